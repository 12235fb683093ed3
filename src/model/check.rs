//! Rules for one configured value, used as `#[tf(check = check::cidr())]`.

use std::ops::{Bound, RangeBounds};
use std::sync::Arc;
use std::time::Duration;

use super::Value;

type Rule = dyn Fn(&Value) -> Result<(), String> + Send + Sync;

/// Sees only known, non-null values. Its error continues the sentence "The value …", and must not
/// quote the value, which may be a secret.
#[derive(Clone)]
pub struct Check {
    rule: Arc<Rule>,
    /// The accepted texts, where the rule is a list of them.
    pub choices: Vec<&'static str>,
}

impl Check {
    pub fn new(rule: impl Fn(&Value) -> Result<(), String> + Send + Sync + 'static) -> Self {
        Self { rule: Arc::new(rule), choices: Vec::new() }
    }

    pub fn apply(&self, value: &Value) -> Result<(), String> {
        (self.rule)(value)
    }

    /// Lets `""` through, for arguments where upstream takes it as "not set".
    pub fn or_empty(self) -> Self {
        let rule = self.rule;
        Self {
            choices: self.choices,
            ..Self::new(move |value| if value.as_str() == Some("") { Ok(()) } else { rule(value) })
        }
    }
}

/// The text must get through `parse`.
pub fn text<T>(parse: impl Fn(&str) -> Result<T, String> + Send + Sync + 'static) -> Check {
    Check::new(move |value| value.as_str().map_or(Ok(()), |text| parse(text).map(drop)))
}

/// The text must parse as a `T`, which `expected` describes: "an IP address".
pub fn parses<T: std::str::FromStr>(expected: &'static str) -> Check {
    text(move |text| text.parse::<T>().map_err(|_| format!("is not {expected}")))
}

pub fn non_empty() -> Check {
    text(|text| if text.is_empty() { Err("must not be empty".to_owned()) } else { Ok(()) })
}

pub fn one_of(choices: &[&'static str], same: fn(&str, &str) -> bool) -> Check {
    let accepted = choices.to_vec();
    let check = text(move |text| {
        accepted.iter().any(|choice| same(choice, text)).then_some(()).ok_or_else(|| {
            format!("must be one of {}", accepted.iter().map(|it| format!("{it:?}")).collect::<Vec<_>>().join(", "))
        })
    });
    Check { choices: choices.to_vec(), ..check }
}

pub fn range(range: impl RangeBounds<i64>) -> Check {
    let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
    Check::new(move |value| match (value.as_integer(), bounds) {
        (Some(number), _) if bounds.contains(&number) => Ok(()),
        (None, _) => Ok(()),
        (_, (Bound::Included(low), Bound::Included(high))) => Err(format!("must be from {low} to {high}")),
        (Some(number), (Bound::Included(low), _)) if number < low => Err(format!("must be at least {low}")),
        (_, (_, Bound::Included(high))) => Err(format!("must be at most {high}")),
        (_, (_, Bound::Excluded(limit))) => Err(format!("must be less than {limit}")),
        _ => Err("is out of range".to_owned()),
    })
}

pub fn ip_address() -> Check {
    parses::<std::net::IpAddr>("an IP address")
}

pub fn cidr() -> Check {
    parses::<ipnet::IpNet>("a network in CIDR notation, such as 192.0.2.0/24")
}

pub fn regex() -> Check {
    text(|text| regex_lite::Regex::new(text).map_err(|error| format!("is not a regular expression: {error}")))
}

pub fn duration() -> Check {
    text(parse_duration)
}

/// Reads a duration as Go writes it: `90s`, `1h30m`, `1.5h`, `100ms` or `0`.
pub fn parse_duration(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    if text == "0" {
        return Ok(Duration::ZERO);
    }
    let signed: jiff::SignedDuration =
        text.parse().map_err(|_| "is not a duration; give a number and a unit, such as \"30s\" or \"1h30m\"")?;
    signed.try_into().map_err(|_| "must not be negative".to_owned())
}
