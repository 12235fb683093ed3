//! Networks, routers and security groups, on Neutron.

use super::shared::prelude::*;

pub fn register(_registry: &mut Registry<Session>) {}
