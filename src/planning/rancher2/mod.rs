//! Rancher's plan rules.

pub mod driver_fields;
pub mod metadata;
