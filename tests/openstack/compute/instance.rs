//! The life of an instance.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Import, Matcher, Plan, State, Step};

use super::*;
use crate::support::Project;

const USER_DATA_SHA1: &str = "f6c3e6cf066eeeef3eb2dad41a725bffff4ba5a5";

#[test]
fn an_instance_is_created_changed_repaired_and_imported() {
    let project = Project::new();
    let api = &project.member().api;
    // Named so that the guest's order is not the alphabet's.
    let (front, back) = (network(api, "zone-front", 1), network(api, "back", 2));
    let (own_port, second_image) = (port(api, &back), image(api, "second: edition"));
    let (_, admins) = (security_group(api, "web"), security_group(api, "admins"));
    let web = |body: &str| {
        let fixed = format!(
            r#"
            network {{
              name        = "zone-front"
              fixed_ip_v4 = "10.1.0.50"
            }}
            network {{
              uuid           = "{back}"
              access_network = true
            }}
            "#
        );
        let lookup = r#"data "openstack_compute_instance_v2" "web" { id = openstack_compute_instance_v2.web.id }"#;
        instance("web", &format!("{body}{fixed}")) + lookup
    };
    let first = web(r#"
        image_name      = "lab-image"
        flavor_name     = "m1.tiny"
        security_groups = ["web"]
        metadata        = { role = "web", old = "x" }
        tags            = ["a", "b c?"]
    "#);
    let second = web(&format!(
        r#"
        name            = "renamed"
        image_name      = "second: edition"
        flavor_id       = "2"
        security_groups = ["{admins}"]
        metadata        = {{ role = "proxy" }}
        tags            = ["a", "d"]
        power_state     = "shutoff"
        "#
    ));
    let meddle = |state: &State| {
        let path = server_path(state, WEB);
        api.put(Service::Compute, &path, json!({"server": {"name": "meddled"}}));
        api.post(Service::Compute, &format!("{path}/metadata"), json!({"metadata": {"role": "x", "theirs": "y"}}));
        for (method, tag) in [("DELETE", "a"), ("PUT", "theirs")] {
            let call = api.call(Service::Compute, method, &format!("{path}/tags/{tag}"));
            call.header("openstack-api-version", "compute 2.26").succeed();
        }
        api.post(Service::Compute, &format!("{path}/action"), json!({"addSecurityGroup": {"name": "web"}}));
        api.post(Service::Compute, &format!("{path}/action"), json!({"os-start": null}));
        api.wait_for(Service::Compute, &path, "/server/status", "ACTIVE");
        // None of this is a reason to touch the instance.
        api.delete(Service::Image, &format!("/v2/images/{second_image}"));
        api.put(Service::Network, &format!("/v2.0/networks/{front}"), json!({"network": {"name": "other"}}));
        let attachment = json!({"interfaceAttachment": {"port_id": own_port}});
        api.post(Service::Compute, &format!("{path}/os-interface"), attachment);
    };
    project
        .member()
        .scenario()
        .step(
            Apply::config(first)
                .attr(WEB, "flavor_id", "1")
                .attr(WEB, "image_id", lab::image_id())
                .attr(WEB, "network.0.uuid", front.clone())
                .attr(WEB, "network.1.name", "back")
                .attr(WEB, "access_ip_v4", Matcher::contains("10.2.0."))
                .attr(WEB, "created", Matcher::contains(" +0000 UTC"))
                .attr("data.openstack_compute_instance_v2.web", "network.0.fixed_ip_v4", "10.1.0.50")
                .attr("data.openstack_compute_instance_v2.web", "metadata.role", "web"),
        )
        // Which network gives access is the configuration's knowledge alone.
        .step(Import::of([WEB]).ignoring(WEB, &["access_ip_v4", "network.1.access_network"]).then_updates(WEB))
        .step(
            Apply::config(second)
                .expect(WEB, Update)
                .warns("erases the root disk")
                .warns("resizes the instance, which is down")
                .attr(WEB, "flavor_name", "m1.small")
                .attr(WEB, "image_id", second_image.clone())
                .check(|state| {
                    let server = server(state, WEB);
                    assert_eq!((&server["name"], &server["status"]), (&json!("renamed"), &json!("SHUTOFF")));
                    assert_eq!(server["flavor"]["original_name"], "m1.small");
                    assert_eq!(server["image"]["id"], second_image);
                    assert_eq!(server["metadata"], json!({"role": "proxy"}));
                    assert_eq!(server["security_groups"], json!([{"name": "admins"}, {"name": "admins"}]));
                }),
        )
        .step(
            Apply::after_drift(meddle)
                .expect(WEB, Update)
                .no_warnings()
                .attr(WEB, "all_metadata", json!({"role": "proxy", "theirs": "y"}))
                .attr(WEB, "all_tags", json!(["a", "d", "theirs"]))
                .attr(WEB, "network.#", 2)
                .check(|state| assert_eq!(server(state, WEB)["status"], "SHUTOFF")),
        )
        .check_destroyed(|_| assert_eq!(server_names(api), [""; 0]))
        .run(Cli::Tofu);
}

#[test]
fn every_boot_argument_reaches_nova_and_empty_ones_mean_nothing() {
    let project = Project::new();
    let api = &project.member().api;
    let (net, image) = (network(api, "net", 1), lab::image_id());
    let own_port = port(api, &net);
    let config = |user_data: &str, size: u8, power_state: &str| {
        let group = r#"
            resource "openstack_compute_servergroup_v2" "apart" {
              name     = "apart"
              policies = ["soft-anti-affinity"]
            }
            resource "openstack_compute_keypair_v2" "key" { name = "key" }
        "#;
        let web = format!(
            r#"
            image_id          = ""
            image_name        = "lab-image"
            flavor_id         = ""
            flavor_name       = "m1.tiny"
            key_pair          = openstack_compute_keypair_v2.key.name
            user_data         = "{user_data}"
            config_drive      = true
            availability_zone = ""
            security_groups   = []
            tags              = []
            metadata          = {{}}
            power_state       = "{power_state}"
            admin_pass_wo         = "swordfish"
            admin_pass_wo_version = 1
            network {{
              uuid        = "{net}"
              name        = ""
              port        = ""
              fixed_ip_v4 = ""
            }}
            scheduler_hints {{
              group                 = openstack_compute_servergroup_v2.apart.id
              different_host        = []
              build_near_host_ip    = "192.0.2.1/24"
              additional_properties = {{ reservation = "r1" }}
            }}
            "#
        );
        let db = format!(
            r#"
            flavor_id           = "1"
            availability_zone   = "nova"
            stop_before_destroy = true
            force_delete        = true
            network {{ port = "{own_port}" }}
            block_device {{
              source_type           = "image"
              uuid                  = "{image}"
              destination_type      = "volume"
              volume_size           = {size}
              delete_on_termination = true
            }}
            vendor_options {{ detach_ports_before_destroy = true }}
            "#
        );
        format!("{group}{}{}", instance("web", &web), instance("db", &db))
    };
    let status = |expected: &'static str| move |state: &State| assert_eq!(server(state, WEB)["status"], expected);
    project
        .member()
        .scenario()
        .secrets(["swordfish"])
        .step(
            Apply::config(config("#cloud-config", 1, "paused"))
                .attr(WEB, "user_data", USER_DATA_SHA1)
                .attr(WEB, "availability_zone", "nova")
                .attr(WEB, "security_groups", json!(["default"]))
                .attr(DB, "image_id", "Attempt to boot from volume - no image supplied")
                .not_in_state("swordfish")
                .check(status("PAUSED"))
                .check(|state| {
                    let server = server(state, WEB);
                    assert_eq!(server["OS-EXT-SRV-ATTR:user_data"], "I2Nsb3VkLWNvbmZpZw==");
                    assert_eq!((&server["key_name"], &server["config_drive"]), (&json!("key"), &json!("True")));
                    assert_eq!(server["server_groups"], json!([state.id("openstack_compute_servergroup_v2.apart")]));
                    assert_eq!(server["scheduler_hints"]["cidr"], json!(["/24"]));
                    assert_eq!(server["scheduler_hints"]["reservation"], json!(["r1"]));
                }),
        )
        .step(
            Import::of([WEB, DB])
                .ignoring(WEB, &["user_data", "config_drive", "scheduler_hints", "admin_pass_wo_version"])
                .ignoring(DB, &["stop_before_destroy", "force_delete", "vendor_options"])
                .then_updates(WEB)
                .then_updates(DB),
        )
        .step(
            Plan::config(config("#!/bin/sh", 2, "paused"))
                .expect_all([WEB, DB], Replace)
                .warns("the data on its local disks will be lost")
                .warns("the data on the 1 GiB volume "),
        )
        .step(Step::custom(|workspace| {
            let volume = server(&workspace.state(), DB)["os-extended-volumes:volumes_attached"][0]["id"].take();
            let warnings = workspace.run(&["plan", "-destroy", "-json"]).assert_success().warnings();
            assert!(warnings.iter().any(|it| it.mentions(volume.as_str().unwrap())), "{warnings:?}");
        }))
        .step(Apply::config(config("#cloud-config", 1, "shelved_offloaded")).check(status("SHELVED_OFFLOADED")))
        .step(Apply::config(config("#cloud-config", 1, "active")).expect(WEB, Update).check(status("ACTIVE")))
        .check_destroyed(|_| {
            assert_eq!(server_names(api), [""; 0]);
            assert_eq!(api.get(Service::Network, &format!("/v2.0/ports/{own_port}"))["port"]["device_id"], "");
        })
        .run(Cli::Terraform);
}

#[test]
fn an_import_plans_no_change_and_a_query_finds_the_instance() {
    let project = Project::new();
    let api = &project.member().api;
    let (net, image) = (network(api, "net", 1), lab::image_id());
    let web = format!(
        r#"
        flavor_name = "m1.tiny"
        tags        = ["wanted"]
        metadata    = {{ role = "web" }}
        network {{ uuid = "{net}" }}
        block_device {{
          source_type           = "image"
          uuid                  = "{image}"
          destination_type      = "volume"
          volume_size           = 1
          delete_on_termination = true
        }}
        "#
    );
    let query = r#"
        list "openstack_compute_instance_v2" "tagged" {
          provider = openstack
          config { tags = ["wanted"] }
        }
    "#;
    project
        .member()
        .scenario()
        .step(Apply::config(instance("web", &web) + &instance("db", &bare())))
        .step(Import::of([WEB]))
        .step(Step::custom(|workspace| {
            workspace.write("find.tfquery.hcl", query);
            let found = workspace.run(&["query"]).assert_success();
            assert!(
                found.mentions(&workspace.state().id(WEB)) && !found.mentions(&workspace.state().id(DB)),
                "{found}"
            );
        }))
        .step(
            Apply::after_drift(|state| {
                api.delete(Service::Compute, &server_path(state, DB));
                api.wait_until_gone(Service::Compute, &server_path(state, DB));
            })
            .expect(DB, Create),
        )
        .run(Cli::Terraform);
}

#[test]
fn mistakes_are_reported_by_validate() {
    let body = r#"
        power_state  = "asleep"
        network_mode = "auto"
        user_data    = format("%70000s", "!")
        network { fixed_ip_v4 = "10.0.0.256" }
        block_device {
          source_type      = "image"
          destination_type = "volume"
        }
        scheduler_hints { group = "by-name" }
    "#;
    let others = r#"
        resource "openstack_compute_interface_attach_v2" "a" { instance_id = "i" }
        resource "openstack_compute_servergroup_v2" "g" {
          name     = "g"
          policies = ["affinity"]
          rules { max_server_per_host = 2 }
        }
    "#;
    crate::support::scenario(r#"provider "openstack" { auth_url = "http://127.0.0.1:9/v3" }"#)
        .step(
            Fail::validate(instance("web", body) + others, "must be one of \"active\"")
                .and("`network_mode` cannot be set together with `network`")
                .and("Nova allows 65535")
                .and("is not an IPv4 address")
                .and("One of `uuid`, `name`, `port` must be set")
                .and("`uuid` is needed")
                .and("`volume_size` is needed")
                .and("is not a server group's id")
                .and("One of `port_id`, `network_id` must be set")
                .and("works only with the policy"),
        )
        .run(Cli::Tofu);
}
