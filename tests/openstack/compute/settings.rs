//! Key pairs, server groups, flavors and zones.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Import, Matcher};

use super::*;
use crate::support::{Project, unique};

const GIVEN: &str = "openstack_compute_keypair_v2.given";
const MADE: &str = "openstack_compute_keypair_v2.made";
const GROUP: &str = "openstack_compute_servergroup_v2.apart";
const FLAVOR: &str = "openstack_compute_flavor_v2.f";

#[test]
fn a_member_manages_key_pairs_and_server_groups() {
    let project = Project::new();
    let api = &project.member().api;
    let config = |most: u8| {
        format!(
            r#"
            resource "openstack_compute_keypair_v2" "given" {{
              name       = "me@example.org"
              public_key = "{PUBLIC_KEY}\n"
            }}
            resource "openstack_compute_keypair_v2" "made" {{
              name       = "made"
              public_key = ""
            }}
            resource "openstack_compute_servergroup_v2" "apart" {{
              name     = "apart"
              policies = ["anti-affinity"]
              rules {{ max_server_per_host = {most} }}
            }}
            resource "openstack_compute_servergroup_v2" "together" {{
              name     = "together"
              policies = ["soft-affinity"]
            }}
            data "openstack_compute_keypair_v2" "given" {{ name = openstack_compute_keypair_v2.given.id }}
            data "openstack_compute_servergroup_v2" "together" {{ name = openstack_compute_servergroup_v2.together.name }}
            data "openstack_compute_availability_zones_v2" "all" {{}}
            data "openstack_compute_flavor_v2" "by_size" {{
              vcpus     = 1
              name      = ""
              min_ram   = 1024
              is_public = true
            }}
            data "openstack_compute_flavor_v2" "by_id" {{ flavor_id = "1" }}
            "#
        )
    };
    project
        .member()
        .scenario()
        .step(
            Apply::config(config(2))
                .attr(MADE, "private_key", Matcher::contains("PRIVATE KEY"))
                .attr(GIVEN, "id", "me@example.org")
                .attr("data.openstack_compute_keypair_v2.given", "user_id", project.member().id.clone())
                .attr("data.openstack_compute_servergroup_v2.together", "policies", json!(["soft-affinity"]))
                .attr("data.openstack_compute_servergroup_v2.together", "project_id", project.id.clone())
                .attr("data.openstack_compute_availability_zones_v2.all", "names", json!(["nova"]))
                .attr("data.openstack_compute_flavor_v2.by_size", "name", "m1.small")
                .attr("data.openstack_compute_flavor_v2.by_id", "name", "m1.tiny"),
        )
        .step(Import::all().ignoring(MADE, &["private_key", "public_key"]))
        .step(tetra_harness::Step::outside(|_| api.delete(Service::Compute, "/os-keypairs/made")))
        .step(Apply::config(config(3)).expect(MADE, Create).expect(GROUP, Replace).nothing_else().check(|state| {
            let call = api.call(Service::Compute, "GET", &format!("/os-server-groups/{}", state.id(GROUP)));
            let group = call.header("openstack-api-version", "compute 2.64").succeed().json();
            assert_eq!(group["server_group"]["rules"], json!({"max_server_per_host": 3}));
        }))
        .check_destroyed(|_| {
            assert_eq!(api.get(Service::Compute, "/os-keypairs")["keypairs"], json!([]));
            assert_eq!(api.get(Service::Compute, "/os-server-groups")["server_groups"], json!([]));
        })
        .run(Cli::Tofu);
}

#[test]
fn an_administrator_manages_flavors_and_the_keys_of_others() {
    let (project, name) = (Project::new(), unique("flavor"));
    let (api, user) = (&project.admin().api, &project.member().id);
    let config = |more: &str| {
        format!(
            r#"
            resource "openstack_compute_flavor_v2" "f" {{
              name      = "{name}"
              ram       = 64
              vcpus     = 1
              disk      = 1
              ephemeral = 2
              {more}
            }}
            data "openstack_compute_flavor_v2" "f" {{ name = openstack_compute_flavor_v2.f.name }}
            resource "openstack_compute_keypair_v2" "given" {{
              name       = "theirs"
              user_id    = "{user}"
              public_key = "{PUBLIC_KEY}"
            }}
            "#
        )
    };
    let path = |state: &State| format!("/flavors/{}", state.id(FLAVOR));
    let specs = |state: &State| api.get(Service::Compute, &(path(state) + "/os-extra_specs"))["extra_specs"].take();
    project
        .admin()
        .scenario()
        .step(
            Apply::config(config("description = \"small\"\nextra_specs = { \"hw:cpu_policy\" = \"shared\", a = 1 }"))
                .attr("data.openstack_compute_flavor_v2.f", "is_public", false)
                .attr("data.openstack_compute_flavor_v2.f", "description", "small")
                .attr("data.openstack_compute_flavor_v2.f", "extra_specs.a", "1")
                .check(|_| drop(project.member().api.get(Service::Compute, "/os-keypairs/theirs"))),
        )
        .step(Import::of([FLAVOR]).with_id(GIVEN, |_| format!("{user}/theirs")))
        .step(Apply::config(config("extra_specs = { a = 2 }")).expect(FLAVOR, Update))
        .step(
            Apply::after_drift(|state| {
                api.post(Service::Compute, &(path(state) + "/os-extra_specs"), json!({"extra_specs": {"b": "3"}}));
            })
            .expect(FLAVOR, Update)
            .check(|state| assert_eq!(specs(state), json!({"a": "2"}))),
        )
        .check_destroyed(|state| assert_eq!(api.find(Service::Compute, &path(state)), None))
        .run(Cli::Tofu);
}
