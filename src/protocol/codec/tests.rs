use proptest::collection::{btree_map, vec};
use proptest::prelude::*;

use super::*;
use crate::model::{Json, Type};

fn number() -> impl Strategy<Value = Number> {
    prop_oneof![
        any::<i64>().prop_map(Number::Integer),
        any::<f64>().prop_filter_map("NaN", Number::from_exact_float),
        "-?[1-9][0-9]{19,60}(\\.[0-9]{0,40}[1-9])?".prop_filter_map("malformed", |text| Number::parse(&text)),
    ]
}

fn value(unknown: Value) -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        Just(unknown),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<String>().prop_map(Value::from),
    ];
    leaf.prop_recursive(5, 40, 6, |inner| {
        prop_oneof![
            vec(inner.clone(), 0..6).prop_map(Value::List),
            btree_map(any::<String>(), inner, 0..6).prop_map(Value::Map)
        ]
    })
}

fn json(value: &Value) -> Json {
    match value {
        Value::Null | Value::Unknown => Json::Null,
        Value::Bool(flag) => (*flag).into(),
        Value::Number(_) => value.as_integer().into(),
        Value::String(text) => text.as_str().into(),
        Value::List(items) => items.iter().map(json).collect(),
        Value::Map(entries) => entries.iter().map(|(key, entry)| (key.clone(), json(entry))).collect(),
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn msgpack_keeps_nulls_unknowns_and_nesting(value in value(Value::Unknown)) {
        prop_assert_eq!(from_msgpack(&to_msgpack(value.clone())).unwrap(), value);
    }

    #[test]
    fn stored_json_keeps_nulls_and_nesting(value in value(Value::Null)) {
        prop_assert_eq!(from_json(format!("{:#}", json(&value)).as_bytes()).unwrap(), value);
    }

    #[test]
    fn no_number_is_rounded(number in number()) {
        let value = Value::Number(number.clone());
        prop_assert_eq!(&Type::Number.shape(from_msgpack(&to_msgpack(value.clone())).unwrap()), &value);
        if !number.to_string().ends_with("inf") {
            prop_assert_eq!(from_json(number.to_string().as_bytes()).unwrap(), value);
        }
    }

    #[test]
    fn a_damaged_message_is_an_error_or_a_value_that_encodes(
        value in value(Value::Unknown),
        damage in vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        for mut bytes in [to_msgpack(value.clone()), json(&value).to_string().into_bytes()] {
            for (index, byte) in &damage {
                *index.get_mut(&mut bytes) = *byte;
            }
            for decoded in [from_msgpack(&bytes), from_json(&bytes)].into_iter().flatten() {
                prop_assert!(from_msgpack(&to_msgpack(decoded)).is_ok());
            }
        }
    }
}

#[test]
fn a_refined_unknown_is_unknown() {
    // Extension 12 holding {1: false}: "not null".
    assert_eq!(from_msgpack(&[0xc7, 3, 12, 0x81, 1, 0xc2]).unwrap(), Value::Unknown);
}

#[test]
fn numbers_travel_in_the_form_that_the_cli_chooses() {
    let packed = |text| pack(Value::Number(Number::parse(text).unwrap()));
    assert_eq!(packed("7.0"), Pack::from(7));
    assert_eq!(packed("0.5"), Pack::F64(0.5));
    assert_eq!(packed("0.1"), Pack::from("0.1"));
    assert_eq!(packed("18446744073709551616"), Pack::from("18446744073709551616"));
}

#[test]
fn nesting_is_accepted_up_to_the_limit() {
    let nested = |levels| (0..levels).fold(Value::from("leaf"), |inner, _| Value::List(vec![inner]));
    for (levels, is_accepted) in [(DEEPEST_NESTING, true), (DEEPEST_NESTING + 1, false)] {
        assert_eq!(from_msgpack(&to_msgpack(nested(levels))).is_ok(), is_accepted);
        assert_eq!(from_json(json(&nested(levels)).to_string().as_bytes()).is_ok(), is_accepted);
    }
}
