//! A server is not deleted or rebuilt while what is to follow cannot be had.

use std::collections::BTreeSet;

use tetra_harness::Action;

use super::*;
use crate::support::Project;

const KEPT: &str = "It is kept, because what is to replace it cannot be created.";

#[test]
fn a_server_outlives_every_apply_that_could_not_replace_it() {
    let project = Project::new();
    let (api, (nova, provider)) = (&project.member().api, project.member().behind_proxy(Service::Compute));
    let data = volume(api, None);
    let mut workspace = workspace(Cli::Terraform);
    let config = |key: &str, arguments: &str| {
        let attachment = format!(
            "resource \"openstack_compute_volume_attach_v2\" \"data\" {{\ninstance_id = {WEB}.id\nvolume_id = {data:?}\n}}\n"
        );
        let flavor = if arguments.contains("flavor") { "" } else { r#"flavor_name = "m1.small""# };
        let web = instance("web", &format!("key_pair = openstack_compute_keypair_v2.key.name; {flavor}; {arguments}"));
        let key_pair = resource("compute_keypair_v2", "key", &format!("public_key = {PUBLIC_KEY:?}"));
        provider.clone() + &key_pair.replace(r#"name = "key""#, &format!("name = {key:?}")) + &web + &attachment
    };
    workspace.configure(config("first", ""));
    assert_eq!(foreseen(&workspace.apply().assert_success()), [""; 0]);
    let (before, asked) = (workspace.state(), nova.requests().len());
    let assert_untouched = |workspace: &Workspace| {
        let server = api.get(Service::Compute, &format!("/servers/{}", before.id(WEB)))["server"].take();
        assert_eq!((&server["status"], &server["flavor"]["id"]), (&json!("ACTIVE"), &json!("2")));
        assert_eq!(server["os-extended-volumes:volumes_attached"][0]["id"], data);
        assert_eq!(workspace.state().instance(WEB)["private"], before.instance(WEB)["private"]);
    };

    workspace.run(&["plan", "-refresh=false", "-detailed-exitcode"]).assert_success();
    assert_eq!(nova.requests().len(), asked, "a plan without changes asked something");

    // A misspelt image together with new user data, by way of a saved plan.
    let misspelt = config("first", r#"image_name = "lab-imag"; user_data = "new""#);
    workspace.configure(&misspelt);
    let plan = workspace.run(&["plan", "-json", "-out=saved"]).assert_success();
    assert_eq!(foreseen(&plan), [r#"web: No image is named "lab-imag""#]);
    workspace.run(&["apply", "-json", "saved"]).assert_error(KEPT).assert_error(r#"No image is named "lab-imag""#);
    assert_untouched(&workspace);

    // A rebuild, together with a resize that cannot be done.
    workspace.configure(config("first", &format!(r#"image_id = "{NO_SUCH_ID}"; flavor_name = "m1.tiny""#)));
    let refused = workspace.apply().assert_error("It is left as it is");
    let shrinking = "web: A resize cannot shrink the root disk from 20 to 1 GiB".to_owned();
    assert!(foreseen(&refused).contains(&shrinking), "{refused}");
    assert_untouched(&workspace);

    // The new key pair is created only after the server is deleted, and a new server may have a smaller disk.
    workspace.switch_cli(Cli::Tofu);
    workspace.configure(config("second", r#"flavor_name = "m1.tiny""#));
    assert_eq!(foreseen(&workspace.apply().assert_success()), [""; 0]);
    assert_ne!(workspace.state().id(WEB), before.id(WEB));

    workspace.configure(&misspelt);
    workspace.destroy().assert_success();
}

#[test]
fn a_server_is_kept_when_its_replacement_is_asked_for_or_lacks_a_new_volume() {
    let project = Project::new();
    let (api, provider) = (&project.member().api, project.member().provider(""));
    let key = json!({"keypair": {"name": "mine", "public_key": PUBLIC_KEY}});
    api.post(Service::Compute, "/os-keypairs", key);
    let workspace = workspace(Cli::Tofu);
    workspace.configure(provider.clone() + &instance("web", r#"key_pair = "mine""#));
    workspace.apply().assert_success();
    let before = workspace.state();

    api.delete(Service::Compute, "/os-keypairs/mine");
    let replace = ["apply", "-auto-approve", "-json", &format!("-replace={WEB}")];
    workspace.run(&replace).assert_error(r#"No key pair is named "mine""#);
    assert_eq!(workspace.state().instance(WEB)["private"], before.instance(WEB)["private"]);
    workspace.run(&["taint", WEB]).assert_success();
    workspace.apply().assert_error(KEPT);

    // The new boot volume is what cannot be created.
    let root = resource("blockstorage_volume_v3", "root", &format!("size = 1; image_id = {NO_SUCH_ID:?}"));
    let disk = boot_volume("volume", "openstack_blockstorage_volume_v3.root.id", "");
    workspace.configure(provider + &root + &instance("web", &disk));
    workspace.apply().assert_error(KEPT).assert_error("No image has the name or id");
    assert_eq!(api.get(Service::Compute, &format!("/servers/{}", before.id(WEB)))["server"]["status"], "ACTIVE");
    api.delete(Service::Compute, &format!("/servers/{}", before.id(WEB)));
}

#[test]
fn a_share_and_a_volume_outlive_a_misspelt_type_or_region() {
    let project = Project::new();
    let workspace = workspace(Cli::Tofu);
    let configure = |share_type: &str, region: &str, more: &str| {
        let files = format!(r#"size = 1; share_proto = "NFS"; share_type = "{share_type}"; {more}"#);
        let data = resource("blockstorage_volume_v3", "data", &format!(r#"size = 1; region = "{region}"; {more}"#));
        workspace
            .configure(project.member().provider("") + &resource("sharedfilesystem_share_v2", "files", &files) + &data);
    };
    let ids = || {
        let state = workspace.state();
        ["sharedfilesystem_share_v2.files", "blockstorage_volume_v3.data"]
            .map(|it| state.id(&format!("openstack_{it}")))
    };
    configure("dhss_false", "RegionOne", "");
    assert_eq!(foreseen(&workspace.apply().assert_success()), [""; 0]);
    let before = ids();

    let expected = [r#"data: No region is named "Region1""#, r#"files: No share type has the name or id "dhss""#];
    for more in ["", "lifecycle {; create_before_destroy = true; }"] {
        configure("dhss", "Region1", more);
        let refused = workspace.apply();
        // The apply plans a successor that comes first a second time.
        assert_eq!(BTreeSet::from_iter(foreseen(&refused)), expected.map(String::from).into());
        refused.assert_error(if more.is_empty() { KEPT } else { "Share type not found" });
        assert_eq!(ids(), before);
    }

    // The successor comes first, and its predecessor's deletion is then not held up.
    configure("dhss_false", "RegionOne", "lifecycle {; create_before_destroy = true; }");
    let replace = ["apply", "-auto-approve", "-json", "-replace=openstack_blockstorage_volume_v3.data"];
    workspace.run(&replace).assert_success();
    assert_ne!(ids()[1], before[1]);
    project.member().api.wait_until_gone(Service::Volume, &format!("/volumes/{}", before[1]));
    workspace.destroy().assert_success();
}

#[test]
fn any_type_outlives_a_misspelt_region() {
    let project = Project::new();
    let workspace = workspace(Cli::Tofu);
    let types = ["networking_router_v2", "networking_addressscope_v2", "compute_keypair_v2"];
    let configure = |region: &str| {
        let resources = types.map(|it| resource(it, "it", &format!("region = {region:?}")));
        workspace.configure(project.member().provider("") + &resources.concat());
    };
    let ids = || types.map(|it| workspace.state().id(&format!("openstack_{it}.it")));
    configure("RegionOne");
    assert_eq!(foreseen(&workspace.apply().assert_success()), [""; 0]);
    let before = ids();

    configure("Region1");
    let refused = workspace.apply();
    assert_eq!(refused.errors().iter().filter(|it| it.mentions(KEPT)).count(), types.len(), "{refused}");
    assert_eq!(ids(), before);

    configure("RegionOne");
    workspace.run(&["plan", "-detailed-exitcode"]).assert_success();
    workspace.destroy().assert_success();
}

#[test]
fn reordering_ports_keeps_the_boot_volume() {
    let project = Project::new();
    let api = &project.member().api;
    let network = api.create(Service::Network, "/v2.0/networks", "network", json!({}));
    let subnet = json!({"network_id": network, "ip_version": 4, "cidr": "10.1.0.0/24"});
    api.create(Service::Network, "/v2.0/subnets", "subnet", subnet);
    let ports = [(); 2].map(|()| api.create(Service::Network, "/v2.0/ports", "port", json!({"network_id": network})));
    let root = volume(api, Some(&lab::image_id()));
    let workspace = workspace(Cli::Tofu);
    let gate = "refuse_data_loss = true";
    let configure = |order: [usize; 2]| {
        let interfaces = order.map(|at| format!("network {{; port = {:?}; }};", ports[at])).concat();
        let disk = boot_volume("volume", &format!("{root:?}"), "delete_on_termination = true");
        let web = resource("compute_instance_v2", "web", &format!(r#"flavor_id = "1"; {interfaces}{disk}"#));
        workspace.configure(project.member().provider(gate) + &web);
    };
    configure([0, 1]);
    workspace.apply().assert_success();

    configure([1, 0]);
    assert_eq!(workspace.apply().assert_success().actions()[WEB], Action::Replace);
    let path = format!("/volumes/{root}");
    assert_eq!(api.get(Service::Volume, &path)["volume"]["attachments"][0]["server_id"], workspace.state().id(WEB));

    // The successor has `delete_on_termination` again.
    workspace.destroy().assert_error("refuses to lose data").assert_error(&root);
    workspace.configure(project.member().provider(""));
    workspace.destroy().assert_success();
    api.wait_until_gone(Service::Volume, &path);
}
