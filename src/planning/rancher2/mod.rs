//! Rancher's plan rules.

pub mod blocks;
pub mod chart_values;
pub mod cluster_spec;
pub mod driver_fields;
pub mod metadata;
pub mod pod_security;
pub mod quantity;
pub mod rollout;
pub mod three_way;
