//! What becomes of instances when Nova, or the way to it, fails.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Plan, Rule, Running, Step};

use super::*;
use crate::support::{Project, TETRA, scenario, unique};

#[test]
fn an_instance_that_fails_or_takes_too_long_stays_in_state() {
    let project = Project::new();
    let api = &project.member().api;
    let failing = format!("{}metadata = {{ {} = \"the rack is on fire\" }}", bare(), lab::FAIL);
    let slow = format!("{}metadata = {{ {} = \"x\" }}\ntimeouts {{ create = \"20s\" }}", bare(), lab::HOLD);
    project
        .member()
        .scenario()
        .step(
            Fail::apply(instance("web", &failing) + &instance("db", &slow), "the rack is on fire")
                .and("to be built")
                .tainted(WEB)
                .tainted(DB),
        )
        .step(Plan::again().expect_all([WEB, DB], Replace).warns("the rack is on fire"))
        // Nova may list for a moment a server that was deleted while it was being scheduled.
        .check_destroyed(|_| tetra_harness::wait_until("no server is left", || server_names(api).is_empty()))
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
              device      = "/dev/vdz"
              tag         = "data"
            }}
            resource "openstack_compute_interface_attach_v2" "nic" {{
              instance_id = openstack_compute_instance_v2.web.id
              network_id  = "{net}"
              fixed_ip    = "10.1.0.251"
            }}
            "##
        )
    };
    let collections = ["servers", "flavors", "os-volume_attachments", "os-interface"];
    for collection in collections {
        proxy.add(Rule::new("POST", &format!("*/{collection}"), Fault::ResetAfter));
    }
    scenario(provider)
        .step(Apply::config(config("1")).check(|state| {
            proxy.assert_all_fired();
            assert_ne!(state.id(WEB), namesake);
            for collection in collections {
                assert_eq!(proxy.matching("POST", &format!("*/{collection}")).len(), 1, "{collection}");
            }
        }))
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

#[test]
fn of_two_servers_named_node_only_the_one_that_landed_is_adopted() {
    let project = Project::new();
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    let node = |role: &str| instance(role, &format!("name = \"node\"\nuser_data = \"role: {role}\"\n{}", bare()));
    let config = node("master") + &node("worker");
    proxy.add(Rule::new("POST", "*/servers", Fault::ResetBefore));
    proxy.add(Rule::new("POST", "*/servers", Fault::ResetAfter));
    let each_has_its_own = |count: usize| {
        let api = &project.member().api;
        move |state: &State| {
            assert_eq!((state.managed().len(), server_names(api).len()), (count, count));
            for address in state.managed() {
                let (server, role) = (server(state, address), address.rsplit('.').next().unwrap());
                assert_eq!(server["OS-EXT-SRV-ATTR:user_data"], STANDARD.encode(format!("role: {role}")));
                assert_eq!(server["description"], "node");
            }
        }
    };
    scenario(provider)
        .step(Fail::apply(&config, "No such object has turned up").check(each_has_its_own(1)))
        .step(Step::outside(|_| assert_eq!(proxy.matching("POST", "*/servers").len(), 2)))
        // The other request may yet land, for all that tetra knows.
        .step(Step::custom(|workspace| {
            Running::start(workspace.command(TETRA).args(["recover", "--forget-all"])).wait().assert_success();
        }))
        .step(Apply::config(&config).check(each_has_its_own(2)))
        .run(Cli::Tofu);
}

#[test]
fn a_long_storm_taints_no_healthy_server() {
    let project = Project::new();
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    // Far more than `max_retries`, and none with a Retry-After.
    for status in [503, 429] {
        proxy.add(Rule::new("GET", "*/servers/*", Fault::status(status)).times(20));
    }
    scenario(provider)
        .step(Apply::config(instance("web", &bare()) + &instance("db", &bare())).check(|_| proxy.assert_all_fired()))
        .run(Cli::Tofu);
}

#[test]
fn an_interface_that_nothing_proves_ours_is_named_and_the_instances_own_is_not() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Service::Compute);
    let net = network(api, "net", 1);
    let web = instance("web", &bare().replace("network_mode = \"none\"", &format!("network {{ uuid = {net:?} }}")));
    let attach = format!(
        "resource \"openstack_compute_interface_attach_v2\" \"a\" {{\ninstance_id = {WEB}.id\nnetwork_id = {net:?}\n}}"
    );
    proxy.add(Rule::new("POST", "*/os-interface", Fault::ResetAfter));
    scenario(provider)
        .step(Apply::config(&web))
        .step(Step::custom(|workspace| {
            workspace.configure(format!("{web}{attach}"));
            let failed = workspace.apply();
            let state = workspace.state();
            let interfaces = api.get(Service::Compute, &format!("{}/os-interface", server_path(&state, WEB)));
            let ports = interfaces["interfaceAttachments"].as_array().unwrap().iter().map(|it| &it["port_id"]);
            let own = |port: &Value| *port == state.string(WEB, "network.0.port");
            assert_eq!((ports.len(), state.managed()), (2, vec![WEB]), "{failed}");
            ports.for_each(|port| assert_eq!(failed.mentions(port.as_str().unwrap()), !own(port), "{failed}"));
        }))
        .run(Cli::Tofu);
}
