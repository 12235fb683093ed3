//! Terraform's numbers, which have any size and precision.

use std::fmt;

/// Enough decimal places to write any `f64` exactly.
const EXACT_PLACES: usize = 1074;

/// One spelling per number, so that `==` compares values. The ordering only serves to sort sets.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Number {
    Integer(i64),
    /// Everything else, as decimal text that is never rounded.
    Decimal(String),
}

impl Number {
    pub fn parse(text: &str) -> Option<Self> {
        if let Ok(integer) = text.parse() {
            return Some(Self::Integer(integer));
        }
        if text.parse::<f64>().ok()?.is_nan() {
            return None;
        }
        let is_plain_fraction = text.contains('.') && !text.contains(['e', 'E']);
        let text = if is_plain_fraction { text.trim_end_matches('0').trim_end_matches('.') } else { text };
        Some(text.parse().map_or_else(|_| Self::Decimal(text.to_owned()), Self::Integer))
    }

    /// The float's exact value, which for 0.1 has 55 digits.
    pub fn from_exact_float(float: f64) -> Option<Self> {
        Self::parse(&format!("{float:.EXACT_PLACES$}"))
    }

    /// The float that is this very number, if there is one.
    pub fn as_exact_float(&self) -> Option<f64> {
        let float = self.nearest_float();
        (Self::from_exact_float(float).as_ref() == Some(self)).then_some(float)
    }

    pub fn nearest_float(&self) -> f64 {
        match self {
            Self::Integer(integer) => *integer as f64,
            Self::Decimal(text) => text.parse().unwrap_or_default(),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Decimal(text) => text.fmt(f),
        }
    }
}
