//! Times of expiry, which the API shows in a zone of its own.

use jiff::Timestamp;

use crate::providers::ovh::prelude::*;

/// For `apply`: a time in RFC 3339 form, of which another spelling is no change.
pub fn instant(attribute: Attribute) -> Attribute {
    let form = check::parses::<Timestamp>("a time in RFC 3339 form, such as 2030-01-31T12:00:00Z");
    attribute.check(form.or_empty()).same_as(|one, other| in_utc(one) == in_utc(other))
}

pub fn in_utc(time: &str) -> String {
    time.parse::<Timestamp>().map_or_else(|_| time.to_owned(), |time| time.to_string())
}
