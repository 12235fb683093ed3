//! Provider settings and every way to log in. Precedence has its table beside the code, in `config/tests.rs`.

mod bad_input;
mod doctor;
mod faults;
mod logins;
mod services;
mod stand_in;
mod switching;
mod totp;

use tetra_harness::{FaultProxy, State};

use crate::support::{Service, User, lab};

/// A provider of its own with these settings, given as `name = value; ...`, and a data source that logs it in.
fn login(alias: &str, settings: &str) -> String {
    format!(
        r#"
        provider "openstack" {{
          alias = "{alias}"
          {}
        }}
        data "openstack_identity_auth_scope_v3" "{alias}" {{
          provider = openstack.{alias}
          name     = "{alias}"
        }}"#,
        settings.replace("; ", "\n")
    )
}

/// An attribute of the scope that [`login`] read.
fn scope(state: &State, alias: &str, attribute: &str) -> String {
    state.string(&format!("data.openstack_identity_auth_scope_v3.{alias}"), attribute)
}

/// The settings with which `user` logs in to their project at `auth_url`.
fn as_user(user: &User, auth_url: &str) -> String {
    let User { id, project_id, .. } = user;
    format!(r#"auth_url = "{auth_url}"; user_id = "{id}"; password = "{}"; tenant_id = "{project_id}""#, lab::PASSWORD)
}

/// A proxy for logins and, through the catalog, for all other calls to Keystone.
fn keystone_proxy() -> FaultProxy {
    FaultProxy::start(&lab::admin().origin(Service::Identity)).rewriting_backend_url()
}
