//! What becomes of instances when Nova, or the way to it, fails.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Plan, Rule, Step};

use super::*;
use crate::support::{Project, scenario, unique};

#[test]
fn an_instance_that_fails_or_takes_too_long_stays_in_state() {
    let project = Project::new();
    let api = &project.member().api;
    let failing = format!("{}metadata = {{ {} = \"the rack is on fire\" }}", bare(), lab::FAIL);
    let slow = format!("{}metadata = {{ {} = \"x\" }}\ntimeouts {{ create = \"1s\" }}", bare(), lab::HOLD);
    project
        .member()
        .scenario()
        .step(
            Fail::apply(instance("web", &failing) + &instance("db", &slow), "the rack is on fire")
                .and("to be built (last seen: BUILD")
                .tainted(WEB)
                .tainted(DB),
        )
        .step(Plan::again().expect_all([WEB, DB], Replace).warns("the rack is on fire"))
        .check_destroyed(|_| assert_eq!(server_names(api), [""; 0]))
        .run(Cli::Tofu);
}

#[test]
fn a_lost_reply_makes_no_orphan_and_nothing_twice() {
    let (project, flavor) = (Project::new(), unique("flavor"));
    let api = &project.admin().api;
    let (proxy, provider) = project.admin().behind_proxy(Service::Compute);
    let (net, disk) = (network(api, "net", 1), volume(api, None));
    // A namesake that must not be adopted, whose name is no valid regular expression.
    let namesake =
        json!({"name": "web (1", "flavorRef": "1", "imageRef": lab::image_id(), "networks": [{"uuid": net}]});
    let namesake = api.create(Service::Compute, "/servers", "server", namesake);
    let config = |flavor_id: &str| {
        format!(
            r##"
            resource "openstack_compute_instance_v2" "web" {{
              name         = "web (1"
              image_name   = "lab-image"
              flavor_id    = "{flavor_id}"
              network_mode = "none"
              user_data    = "#cloud-config"
              config_drive = true
              availability_zone = "nova"
              key_pair     = openstack_compute_keypair_v2.made.name
            }}
            resource "openstack_compute_keypair_v2" "made" {{ name = "made" }}
            resource "openstack_compute_servergroup_v2" "g" {{
              name     = "g"
              policies = ["affinity"]
            }}
            resource "openstack_compute_flavor_v2" "f" {{
              name  = "{flavor}"
              ram   = 64
              vcpus = 1
              disk  = 1
            }}
            resource "openstack_compute_volume_attach_v2" "disk" {{
              instance_id = openstack_compute_instance_v2.web.id
              volume_id   = "{disk}"
            }}
            resource "openstack_compute_interface_attach_v2" "nic" {{
              instance_id = openstack_compute_instance_v2.web.id
              network_id  = "{net}"
            }}
            "##
        )
    };
    let collections = ["servers", "os-server-groups", "flavors", "os-volume_attachments", "os-interface"];
    for collection in collections.iter().chain(&["os-keypairs"]) {
        proxy.add(Rule::new("POST", &format!("*/{collection}"), Fault::ResetAfter));
    }
    scenario(provider)
        .step(
            Apply::config(config("1"))
                .attr("openstack_compute_keypair_v2.made", "private_key", tetra_harness::Matcher::contains("PRIVATE"))
                .check(|state| {
                    proxy.assert_all_fired();
                    assert_ne!(state.id(WEB), namesake);
                    for collection in collections {
                        assert_eq!(proxy.matching("POST", &format!("*/{collection}")).len(), 1, "{collection}");
                    }
                }),
        )
        .step(Step::outside(|_| proxy.add(Rule::new("POST", "*/action", Fault::ResetAfter))))
        .step(Apply::config(config("2")).check(|state| {
            let actions = proxy.matching("POST", "*/action");
            assert_eq!(actions.iter().filter(|action| action.json().get("resize").is_some()).count(), 1);
            assert_eq!(server(state, WEB)["flavor"]["original_name"], "m1.small");
        }))
        .check_destroyed(|_| assert_eq!(server_names(api), ["web (1"]))
        .run(Cli::Tofu);
    api.delete(Service::Compute, &format!("/servers/{namesake}"));
}

#[test]
fn a_generated_key_is_made_again_if_its_private_half_is_lost_and_never_dropped_unwarned() {
    let project = Project::new();
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    let key = |label: &str, more: &str| {
        format!("resource \"openstack_compute_keypair_v2\" \"{label}\" {{\nname = \"{label}\"\n{more}\n}}\n")
    };
    let (made, given) = (key("made", ""), key("given", &format!("public_key = \"{PUBLIC_KEY}\"")));
    proxy.add(Rule::new("POST", "*/os-keypairs", Fault::ResetAfter));
    // The repeat is answered with 404.
    proxy.add(Rule::new("DELETE", "*/os-keypairs/made", Fault::ResetAfter));
    scenario(provider)
        .step(Apply::config(&made).check(|state| {
            proxy.assert_all_fired();
            let stored = project.member().api.get(Service::Compute, "/os-keypairs/made");
            let attribute = |name| state.string("openstack_compute_keypair_v2.made", name);
            assert_eq!(stored["keypair"]["fingerprint"], attribute("fingerprint"));
            assert!(attribute("private_key").contains("PRIVATE KEY"));
        }))
        .step(Apply::config(made.clone() + &given))
        .step(Plan::config(&made).no_warnings())
        .step(Plan::config(&given).warns("its only private key"))
        .run(Cli::Tofu);
}
