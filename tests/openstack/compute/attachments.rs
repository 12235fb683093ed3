//! Volumes and interfaces that are attached to running instances.

use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Import, Matcher, Plan};

use super::*;
use crate::support::{Project, scenario};

const DISK: &str = "openstack_compute_volume_attach_v2.disk";
const BY_PORT: &str = "openstack_compute_interface_attach_v2.by_port";

fn volume_attachments(api: &Api, id: &str) -> usize {
    api.get(Service::Volume, &format!("/volumes/{id}"))["volume"]["attachments"].as_array().unwrap().len()
}

#[test]
fn attachments_go_with_their_instance_and_another_device_name_only_warns() {
    let project = Project::new();
    let api = &project.member().api;
    let (net, disk) = (network(api, "net", 1), volume(api, None));
    let own_port = port(api, &net);
    let config = |device: &str, tag: &str| {
        let attachments = format!(
            r#"
            resource "openstack_compute_volume_attach_v2" "disk" {{
              instance_id = openstack_compute_instance_v2.web.id
              volume_id   = "{disk}"
              device      = "{device}"
              tag         = "{tag}"
            }}
            resource "openstack_compute_interface_attach_v2" "by_port" {{
              instance_id = openstack_compute_instance_v2.web.id
              port_id     = "{own_port}"
              network_id  = ""
            }}
            resource "openstack_compute_interface_attach_v2" "by_network" {{
              instance_id = openstack_compute_instance_v2.web.id
              network_id  = "{net}"
              fixed_ip    = "10.1.0.251"
            }}
            "#
        );
        instance("web", &bare()) + &attachments
    };
    project
        .member()
        .scenario()
        .step(
            Apply::config(config("", ""))
                .attr(BY_PORT, "fixed_ip", Matcher::contains("10.1.0."))
                .check(|state| assert_eq!(state.id(DISK), format!("{}/{disk}", state.id(WEB))))
                .check(|_| assert_eq!(volume_attachments(api, &disk), 1)),
        )
        // Field report B16
        .step(Plan::config(config("/dev/vdz", "")).nothing_else().warns("not as /dev/vdz"))
        .step(Apply::config(config("/dev/vdz", "data")).expect(DISK, Replace).attr(DISK, "tag", "data"))
        // An attachment goes with its instance.
        .step(tetra_harness::Step::outside(|state| {
            api.delete(Service::Compute, &server_path(state, WEB));
            api.wait_until_gone(Service::Compute, &server_path(state, WEB));
        }))
        .check_destroyed(|_| {
            assert_eq!(volume_attachments(api, &disk), 0);
            assert_eq!(api.get(Service::Network, &format!("/v2.0/ports/{own_port}"))["port"]["device_id"], "");
        })
        .run(Cli::Tofu);
}

/// Includes field report B18.
#[test]
fn attachments_that_share_a_volume_or_an_instance_succeed_in_parallel() {
    let project = Project::new();
    let api = &project.member().api;
    let (net, shared) = (network(api, "net", 1), volume(api, Some(lab::MULTIATTACH_TYPE)));
    let own: Vec<_> = (0..3).map(|_| volume(api, None)).collect();
    let config = instance("web", &format!("count = 3\n{}", bare()))
        + &format!(
            r#"
            resource "openstack_compute_volume_attach_v2" "shared" {{
              count       = 3
              instance_id = openstack_compute_instance_v2.web[count.index].id
              volume_id   = "{shared}"
              multiattach = true
            }}
            resource "openstack_compute_volume_attach_v2" "own" {{
              for_each    = toset({own:?})
              instance_id = openstack_compute_instance_v2.web[0].id
              volume_id   = each.key
            }}
            resource "openstack_compute_interface_attach_v2" "more" {{
              count       = 3
              instance_id = openstack_compute_instance_v2.web[0].id
              network_id  = "{net}"
            }}
            "#
        );
    let counts = || own.iter().chain([&shared]).map(|id| volume_attachments(api, id)).collect::<Vec<_>>();
    project
        .member()
        .scenario()
        .step(Apply::config(config).parallelism(50).check(|_| assert_eq!(counts(), [1, 1, 1, 3])))
        .step(Import::of(["openstack_compute_volume_attach_v2.shared[0]"]))
        .step(
            Apply::config(instance("web", &format!("count = 3\n{}", bare())))
                .parallelism(50)
                .check(|_| assert_eq!(counts(), [0; 4])),
        )
        .run(Cli::Tofu);
}

#[test]
fn ignore_volume_confirmation_asks_cinder_nothing() {
    let project = Project::new();
    let api = &project.member().api;
    let (cinder, provider) = project.member().behind_proxy(Service::Volume);
    let disk = volume(api, None);
    let attachment = format!(
        r#"resource "openstack_compute_volume_attach_v2" "disk" {{
          instance_id = openstack_compute_instance_v2.web.id
          volume_id   = "{disk}"
          vendor_options {{ ignore_volume_confirmation = true }}
        }}"#
    );
    let is_attached = |_: &State| {
        api.wait_for(Service::Volume, &format!("/volumes/{disk}"), "/volume/status", "in-use");
        assert_eq!(cinder.requests().len(), 0);
    };
    scenario(provider).step(Apply::config(instance("web", &bare()) + &attachment).check(is_attached)).run(Cli::Tofu);
}
