//! State passes between upstream and tetra, in both directions.

use tetra_harness::{Apply, Plan};

use super::*;
use crate::support::{Project, each_hand_over, unique};

/// Every type, with outputs so that a computed value which differs shows in the plan too.
fn stack(api: &Api) -> String {
    // An administrator sees the networks of every project.
    let net_name = unique("net");
    let (net, image, flavor) = (network(api, &net_name, 1), lab::image_id(), unique("flavor"));
    let (first_port, second_port, disk) = (port(api, &net), port(api, &net), volume(api, None));
    security_group(api, "web");
    format!(
        r##"
        resource "openstack_compute_keypair_v2" "made" {{ name = "made" }}
        resource "openstack_compute_keypair_v2" "given" {{
          name       = "given"
          public_key = "{PUBLIC_KEY}\n"
        }}
        resource "openstack_compute_servergroup_v2" "soft" {{
          name     = "soft"
          policies = ["soft-anti-affinity"]
        }}
        resource "openstack_compute_servergroup_v2" "ruled" {{
          name     = "ruled"
          policies = ["anti-affinity"]
          rules {{ max_server_per_host = 2 }}
        }}
        resource "openstack_compute_flavor_v2" "f" {{
          name        = "{flavor}"
          ram         = 64
          vcpus       = 1
          disk        = 1
          extra_specs = {{ a = "1" }}
        }}
        resource "openstack_compute_instance_v2" "web" {{
          name            = "web"
          image_name      = "lab-image"
          flavor_name     = "m1.tiny"
          key_pair        = openstack_compute_keypair_v2.given.name
          user_data       = "#cloud-config"
          admin_pass      = "swordfish"
          config_drive    = true
          security_groups = ["web"]
          metadata        = {{ role = "web" }}
          tags            = ["a"]
          network {{ name = "{net_name}" }}
          network {{
            uuid           = "{net}"
            fixed_ip_v4    = "10.1.0.252"
            access_network = true
          }}
          scheduler_hints {{
            group          = openstack_compute_servergroup_v2.soft.id
            different_host = []
          }}
          personality {{
            file    = "/etc/motd"
            content = "hello"
          }}
          vendor_options {{ detach_ports_before_destroy = true }}
        }}
        resource "openstack_compute_instance_v2" "db" {{
          name              = "db"
          flavor_id         = "1"
          image_id          = ""
          key_pair          = ""
          user_data         = ""
          availability_zone = "nova"
          tags              = []
          metadata          = {{}}
          power_state       = "shutoff"
          network {{
            port        = "{first_port}"
            fixed_ip_v4 = ""
          }}
          block_device {{
            source_type           = "image"
            uuid                  = "{image}"
            destination_type      = "volume"
            volume_size           = 1
            volume_type           = ""
            delete_on_termination = true
          }}
        }}
        resource "openstack_compute_volume_attach_v2" "disk" {{
          instance_id = openstack_compute_instance_v2.web.id
          volume_id   = "{disk}"
        }}
        resource "openstack_compute_interface_attach_v2" "nic" {{
          instance_id = openstack_compute_instance_v2.db.id
          port_id     = "{second_port}"
        }}
        data "openstack_compute_keypair_v2" "given" {{ name = openstack_compute_keypair_v2.given.id }}
        data "openstack_compute_flavor_v2" "tiny" {{ name = "m1.tiny" }}
        data "openstack_compute_availability_zones_v2" "all" {{}}
        data "openstack_compute_servergroup_v2" "ruled" {{ name = openstack_compute_servergroup_v2.ruled.name }}
        output "instances" {{
          value = [for it in [openstack_compute_instance_v2.web, openstack_compute_instance_v2.db] : [
            it.access_ip_v4, it.access_ip_v6, it.network, it.image_id, it.flavor_name, it.user_data, it.created,
            it.all_metadata, it.all_tags, it.availability_zone, it.hypervisor_hostname, it.power_state, it.key_pair,
          ]]
        }}
        output "others" {{
          value = [
            openstack_compute_servergroup_v2.soft.rules, openstack_compute_keypair_v2.given.user_id,
            openstack_compute_volume_attach_v2.disk.device, openstack_compute_interface_attach_v2.nic.fixed_ip,
            data.openstack_compute_keypair_v2.given, data.openstack_compute_flavor_v2.tiny,
            data.openstack_compute_availability_zones_v2.all, data.openstack_compute_servergroup_v2.ruled,
          ]
        }}
        "##
    )
}

#[test]
#[ignore = "needs PEERS"]
fn peer_outputs_and_data_sources_are_the_same() {
    each_hand_over(|from, to, cli| {
        let project = Project::new();
        let admin = project.admin();
        admin.scenario().step(from).step(Apply::config(stack(&admin.api))).step(to).step(Plan::empty()).run(cli);
    });
}
