//! State that moves between upstream and tetra.

use tetra_harness::{Apply, Cli, Implementation, Plan};

use super::{count, types};
use crate::support::{Project, each_hand_over, lab, unique};

fn hand_over(from: Implementation, to: Implementation, cli: Cli) {
    let project = Project::new();
    let of_type = "description = \"Tier\"\nextra_specs = { a = \"1\" }";
    let config = types::config(&unique("tier"), &project.id, of_type, "consumer = \"both\"\nspecs = { x = \"1\" }")
        + &format!(
            r#"
            resource "openstack_blockstorage_volume_v3" "plain" {{ size = 1 }}
            resource "openstack_blockstorage_volume_v3" "full" {{
              size                 = 1
              name                 = "full"
              description          = "Everything"
              image_id             = "{}"
              volume_type          = "multiattach"
              volume_retype_policy = "on-demand"
              enable_online_resize = true
              metadata             = {{ a = "1" }}
              scheduler_hints {{ same_host = [openstack_blockstorage_volume_v3.plain.id] }}
              timeouts {{ create = "5m" }}
            }}
            resource "openstack_blockstorage_volume_attach_v3" "a" {{
              volume_id = openstack_blockstorage_volume_v3.plain.id
              host_name = "metal"
              device    = "auto"
              initiator = "iqn.2026-01.test.lab:metal"
            }}
            resource "openstack_blockstorage_quotaset_v3" "a" {{
              project_id = "{}"
              volumes    = 9
            }}
            data "openstack_blockstorage_availability_zones_v3" "all" {{}}
            data "openstack_blockstorage_volume_v3" "full" {{ name = openstack_blockstorage_volume_v3.full.name }}
            output "found" {{
              value = [data.openstack_blockstorage_availability_zones_v3.all, data.openstack_blockstorage_volume_v3.full]
            }}
            "#,
            lab::image_id(),
            project.id,
        );
    project
        .admin()
        .scenario()
        .step(from)
        .step(Apply::config(config))
        .step(to)
        .step(Plan::empty())
        .check_destroyed(|_| assert_eq!(count(&project.admin().api), 0))
        .run(cli);
}

#[test]
#[ignore = "needs PEERS"]
fn peer_state_moves_both_ways() {
    each_hand_over(hand_over);
}
