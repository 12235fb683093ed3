//! Looking up key pairs, server groups, flavors and zones, and the keys of other users.

use serde_json::json;
use tetra_harness::{Apply, Cli, Import, Matcher};

use super::*;
use crate::support::{Project, unique};

const GIVEN: &str = "openstack_compute_keypair_v2.given";
const MADE: &str = "openstack_compute_keypair_v2.made";
const GROUP: &str = "openstack_compute_servergroup_v2.apart";

#[test]
fn a_member_finds_key_pairs_server_groups_flavors_and_zones() {
    let project = Project::new();
    let api = &project.member().api;
    let config = format!(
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
              rules {{ max_server_per_host = 2 }}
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
    );
    project
        .member()
        .scenario()
        .step(
            Apply::config(config)
                .attr(MADE, "private_key", Matcher::contains("PRIVATE KEY"))
                .attr(GIVEN, "id", "me@example.org")
                .attr("data.openstack_compute_keypair_v2.given", "user_id", project.member().id.clone())
                .attr("data.openstack_compute_servergroup_v2.together", "policies", json!(["soft-affinity"]))
                .attr("data.openstack_compute_servergroup_v2.together", "project_id", project.id.clone())
                .attr("data.openstack_compute_availability_zones_v2.all", "names", json!(["nova"]))
                .attr("data.openstack_compute_flavor_v2.by_size", "name", "m1.small")
                .attr("data.openstack_compute_flavor_v2.by_id", "name", "m1.tiny")
                .attr(GROUP, "rules.0.max_server_per_host", 2),
        )
        .check_destroyed(|_| {
            assert_eq!(api.get(Service::Compute, "/os-keypairs")["keypairs"], json!([]));
            assert_eq!(api.get(Service::Compute, "/os-server-groups")["server_groups"], json!([]));
        })
        .run(Cli::Tofu);
}

#[test]
fn an_administrator_finds_private_flavors_and_manages_the_keys_of_others() {
    let (project, name) = (Project::new(), unique("flavor"));
    let user = &project.member().id;
    let config = format!(
        r#"
            resource "openstack_compute_flavor_v2" "f" {{
              name      = "{name}"
              ram       = 64
              vcpus     = 1
              disk      = 1
              ephemeral = 2
              description = "small"
              extra_specs = {{ a = 1 }}
            }}
            data "openstack_compute_flavor_v2" "f" {{ name = openstack_compute_flavor_v2.f.name }}
            resource "openstack_compute_keypair_v2" "given" {{
              name       = "theirs"
              user_id    = "{user}"
              public_key = "{PUBLIC_KEY}"
            }}
            "#
    );
    project
        .admin()
        .scenario()
        .step(
            Apply::config(config)
                .attr("data.openstack_compute_flavor_v2.f", "is_public", false)
                .attr("data.openstack_compute_flavor_v2.f", "description", "small")
                .attr("data.openstack_compute_flavor_v2.f", "extra_specs.a", "1")
                .check(|_| drop(project.member().api.get(Service::Compute, "/os-keypairs/theirs"))),
        )
        .step(Import::of([GIVEN]).with_id(GIVEN, |_| format!("{user}/theirs")))
        .run(Cli::Tofu);
}
