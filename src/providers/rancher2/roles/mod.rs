//! Roles, their bindings, and the templates for pod security.

mod binding;
mod builtin;
mod global_role;
mod global_role_binding;
mod pod_security;
mod role_template;
mod rule;

use super::dialect::Norman;
use crate::clients::rancher2::{Client, Type};
use crate::framework::prelude::*;

pub fn register(registry: &mut Registry<Client>) {
    registry
        .resource::<binding::ClusterBinding>()
        .resource::<binding::ProjectBinding>()
        .resource::<global_role::GlobalRole>()
        .resource::<global_role_binding::GlobalRoleBinding>()
        .resource::<pod_security::PodSecurityTemplate>()
        .resource::<role_template::RoleTemplate>()
        .data_source::<binding::ClusterBindingLookup>()
        .data_source::<binding::ProjectBindingLookup>()
        .data_source::<global_role::GlobalRoleLookup>()
        .data_source::<global_role_binding::GlobalRoleBindingLookup>()
        .data_source::<pod_security::PodSecurityTemplateLookup>()
        .data_source::<role_template::RoleTemplateLookup>();
}

/// These objects are not waited for: Rancher copies them to its clusters in the background, and any of those may be down.
const fn ready_at_once(of: &'static Type) -> Norman {
    Norman { progress: |_| Ok(Progress::Done(())), ..Norman::of(of) }
}
