//! Keystone's times are in UTC, and most do not say so.

use jiff::Timestamp;

use crate::framework::prelude::*;

/// RFC 3339 for us, and Keystone's own form on the wire.
pub const TIME: Conversion = Conversion {
    to_wire: |time| respell(&time, |time| time.strftime("%Y-%m-%dT%H:%M:%S.%6f").to_string()),
    from_wire: |time| respell(&time, |time| time.to_string()),
};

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
