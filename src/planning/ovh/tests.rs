use proptest::collection::{btree_set, vec};
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::networks::{Mistake, mistakes};
use super::root_disk::{UserData, user_data};
use super::{power, security_groups, spelling};
use crate::model::{Field, Json, Model, Value};
use crate::planning::proposal::propose;
use crate::planning::refresh::settle;
use crate::planning::rivals::{self, Reach, Verdict};

#[derive(Model)]
struct Server {
    #[tf(optional)]
    name: Field<String>,
    #[tf(optional)]
    size: Field<i64>,
    #[tf(unordered, apply = spelling::list)]
    networks: Field<Vec<Interface>>,
    #[tf(unordered, apply = spelling::list)]
    volumes: Field<Vec<String>>,
    #[tf(apply = security_groups::rule)]
    groups: Field<Vec<String>>,
}

#[derive(Model)]
struct Interface {
    #[tf(optional)]
    subnet: Field<String>,
    #[tf(optional, apply = spelling::address)]
    ip: Field<String>,
    #[tf(optional)]
    automatic: Field<bool>,
    #[tf(optional, same_if = |a, b| spelling::both_default("READ_WRITE", a, b))]
    level: Field<String>,
}

fn server(fields: Json) -> Value {
    Server::from_json(&fields).unwrap().to_value()
}

/// The attributes that stop a PUT; `None` if it is not needed.
fn contested(objects: [&Value; 3]) -> Option<Vec<&'static str>> {
    match rivals::compare(Server::schema(), Reach::Whole, objects) {
        Verdict::Satisfied => None,
        Verdict::Write => Some(Vec::new()),
        Verdict::Conflict(attributes) => Some(attributes.iter().map(|it| it.name.as_str()).collect()),
    }
}

fn with_networks(entries: &[Json]) -> Value {
    server(json!({ "networks": entries }))
}

fn plan(config: &Value, prior: &Value, is_imported: bool) -> Value {
    let mut planned = propose(Server::schema(), config, prior);
    spelling::plan_lists(Server::schema(), config, prior, &mut planned, is_imported);
    planned
}

/// A written list, with duplicates, and the same entries as the API spells them, in any order.
fn written_and_echoed() -> impl Strategy<Value = (Vec<Json>, Vec<Json>)> {
    let spellings = vec![
        (json!({ "automatic": true, "ip": "" }), json!({ "automatic": true })),
        (json!({ "ip": "2001:DB8:0:0::10" }), json!({ "ip": "2001:db8::10" })),
        (json!({ "ip": "2001:0db8::0010" }), json!({ "ip": "2001:db8::10" })),
        (json!({ "subnet": "s" }), json!({ "subnet": "s", "level": "READ_WRITE" })),
        (json!({ "subnet": "s", "automatic": false }), json!({ "subnet": "s" })),
        (json!({ "subnet": "s", "level": "READ_ONLY" }), json!({ "subnet": "s", "level": "READ_ONLY" })),
        (json!({ "subnet": "s", "ip": "fd00:0::1" }), json!({ "subnet": "s", "ip": "fd00::1" })),
    ];
    vec(select(spellings), 0..8).prop_flat_map(|pairs| {
        let (written, echoed): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
        (Just(written), Just(echoed).prop_shuffle())
    })
}

fn entry(values: [Value; 4]) -> Value {
    Value::Map(
        ["network_id", "subnet_id", "ip", "auto_assign_public_ip"].map(String::from).into_iter().zip(values).collect(),
    )
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn networks_come_back_as_written((written, echoed) in written_and_echoed()) {
        let written = with_networks(&written);
        prop_assert_eq!(&settle(Server::schema(), &written, &with_networks(&echoed)), &written);
    }

    #[test]
    fn an_entry_added_elsewhere_is_drift_and_goes_last((mut written, mut live) in written_and_echoed(), at in 0..8_usize) {
        let before = with_networks(&written);
        live.insert(at.min(live.len()), json!({ "ip": "192.0.2.1" }));
        written.push(json!({ "ip": "192.0.2.1" }));
        prop_assert_eq!(settle(Server::schema(), &before, &with_networks(&live)), with_networks(&written));
    }

    #[test]
    fn reordering_reaches_state_but_not_the_server((written, echoed) in written_and_echoed()) {
        let (config, prior) = (with_networks(&written), with_networks(&echoed));
        let planned = plan(&config, &prior, false);
        prop_assert_eq!(&planned, &config);
        prop_assert_eq!(contested([&prior, &planned, &prior]), None);
    }

    #[test]
    fn an_import_plans_nothing_and_takes_the_written_order_with_its_first_change((written, echoed) in written_and_echoed()) {
        let mut imported = with_networks(&echoed);
        spelling::prepare_import(Server::schema(), &mut imported);
        prop_assert_eq!(&plan(&with_networks(&written), &imported, true), &imported);
        let renamed = server(json!({ "name": "new", "networks": written }));
        prop_assert_eq!(&plan(&renamed, &imported, true), &renamed);
    }

    #[test]
    fn a_list_is_written_exactly_when_no_change_would_be_undone(
        [base, planned, live] in prop::array::uniform3(btree_set("[a-d]", 0..4)),
    ) {
        let undoes = base.symmetric_difference(&live).any(|id| planned.contains(id) != live.contains(id));
        let expected = match (undoes, planned == live) {
            (true, _) => Some(vec!["volumes"]),
            (false, true) => None,
            (false, false) => Some(Vec::new()),
        };
        let [base, planned, live] = [base, planned, live].map(|ids| server(json!({ "volumes": ids })));
        prop_assert_eq!(contested([&base, &planned, &live]), expected);
    }

    #[test]
    fn every_overwritten_scalar_is_named(names in [0..3_u8, 0..3, 0..3], sizes in [0..3_u8, 0..3, 0..3]) {
        let [base, planned, live] = [0, 1, 2].map(|n| server(json!({ "name": names[n], "size": sizes[n] })));
        let lost = [("name", names), ("size", sizes)].into_iter().filter(|(_, [b, p, l])| l != b && l != p);
        let named = contested([&base, &planned, &live]).unwrap_or_default();
        prop_assert_eq!(named, lost.map(|(name, _)| name).collect::<Vec<_>>());
    }

    #[test]
    fn only_the_four_shapes_pass_and_an_unknown_value_gets_the_benefit_of_the_doubt(
        values in prop::array::uniform4(select(vec![Value::Null, "".into(), "x".into(), Value::Unknown])),
    ) {
        let shapes = [[0, 0, 0, 1], [0, 0, 1, 0], [1, 1, 0, 0], [1, 1, 1, 0]];
        let fits = |shape: &[u8; 4]| shape.iter().zip(&values).all(|(set, it)| it.is_unknown() || (*set == 0) == it.is_empty());
        let (passes, can_be_right) = (mistakes(&[entry(values.clone())]).is_empty(), shapes.iter().any(fits));
        prop_assert!(passes == can_be_right || passes && values.contains(&Value::Unknown));
    }

    #[test]
    fn security_groups_are_kept_or_exactly_as_listed(configured in option::of(vec("[ab]", 0..3)), held in vec("[ab]", 0..3)) {
        let (config, prior) = (server(json!({ "groups": configured })), server(json!({ "groups": held })));
        let planned = plan(&config, &prior, false);
        prop_assert_eq!(&planned, if configured.is_some() { &config } else { &prior });
        prop_assert_eq!(plan(&config, &Value::Null, false).get("groups").is_unknown(), configured.is_none());
        let warns = security_groups::stops_inbound_traffic(prior.get("groups"), planned.get("groups"));
        prop_assert_eq!(warns, configured == Some(Vec::new()) && !held.is_empty());
    }

    #[test]
    fn an_import_or_an_unchanged_value_never_reinstalls(value in option::of("[ab]{0,2}"), was_imported: bool) {
        prop_assert_ne!(user_data(None, value.as_deref(), true), UserData::Reinstalls);
        prop_assert_eq!(user_data(value.as_deref(), value.as_deref(), was_imported), UserData::Untouched);
        prop_assert_eq!(user_data(value.as_deref(), None, was_imported), UserData::Untouched);
        prop_assert_eq!(user_data(Some("c"), value.as_deref(), was_imported) == UserData::Reinstalls, value.is_some());
    }

    #[test]
    fn one_stopover_is_enough(from in option::of(select(&power::STATES[..])), to in select(&power::STATES[..])) {
        if let Some(via) = power::stopover(from, to) {
            prop_assert_eq!((power::stopover(from, via), power::stopover(Some(via), to)), (None, None));
        }
    }
}

#[test]
fn only_frozen_states_need_a_stopover() {
    assert_eq!(power::stopover(Some("PAUSED"), "SHUTOFF"), Some("ACTIVE"));
    assert_eq!(power::stopover(None, "SUSPENDED"), Some("ACTIVE"));
    assert_eq!(power::stopover(Some("SHUTOFF"), "SHELVED"), None);
}

#[test]
fn a_second_automatic_entry_is_the_one_blamed() {
    let automatic = entry([Value::Null, Value::Null, Value::Null, true.into()]);
    assert_eq!(mistakes(&[automatic.clone(), automatic]), [(1, Mistake::SecondAutomatic)]);
}
