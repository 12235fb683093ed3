//! OpenStack's times are in UTC, and most do not say so.

use jiff::Timestamp;

use crate::framework::prelude::*;

/// RFC 3339 for us, and without a zone on the wire.
pub const ZONELESS: Conversion = Conversion {
    to_wire: |time| respell(&time, |time| time.strftime("%Y-%m-%dT%H:%M:%S.%6f").to_string()),
    from_wire: |time| respell(&time, |time| time.to_string()),
};

/// An output in RFC 3339 form, to the second.
pub const TO_THE_SECOND: Conversion =
    Conversion { to_wire: |time| time, from_wire: |time| respell(&time, |time| time.strftime("%FT%TZ").to_string()) };

/// An output that upstream stores as Go prints it.
pub const AS_GO_PRINTS: Conversion = Conversion {
    to_wire: |time| time,
    from_wire: |time| respell(&time, |time| time.strftime("%F %T +0000 UTC").to_string()),
};

/// When an object was made and changed: `#[tf(flatten)] times: Times`.
#[derive(Model)]
pub struct Times {
    /// When the object was created.
    #[tf(convert = TO_THE_SECOND)]
    created_at: Field<String>,
    /// When the object was last changed.
    #[tf(volatile, convert = TO_THE_SECOND)]
    updated_at: Field<String>,
}

/// Where the object has no such time, upstream stores the one that Go's clock starts at.
pub fn with_go_zeros(mut object: Json, keys: &[&str]) -> Json {
    for key in keys {
        if let Some(time @ Json::Null) = object.as_object_mut().map(|fields| fields.entry(*key).or_insert(Json::Null)) {
            *time = "0001-01-01T00:00:00Z".into();
        }
    }
    object
}

pub fn rfc3339() -> check::Check {
    check::parses::<Timestamp>("a time in RFC 3339 form, such as 2030-01-31T12:00:00Z")
}

/// To the second, which is all that upstream's state keeps.
pub fn same_instant(one: &str, other: &str) -> bool {
    parse(one).zip(parse(other)).is_some_and(|(one, other)| one.as_second() == other.as_second())
}

fn parse(text: &str) -> Option<Timestamp> {
    text.parse().or_else(|_| format!("{text}Z").parse()).ok()
}

fn respell(time: &Json, spell: fn(Timestamp) -> String) -> Json {
    time.as_str().and_then(parse).map_or_else(|| time.clone(), |time| spell(time).into())
}
