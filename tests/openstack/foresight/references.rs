//! What a plan says of the things that its creates refer to.

use tetra_harness::{Fault, FaultProxy, Rule};

use super::*;
use crate::support::Project;

fn image(api: &Api, name: &str, min_disk: u32, has_data: bool) {
    let image = json!({"name": name, "disk_format": "raw", "container_format": "bare", "min_disk": min_disk});
    let id = api.post(Service::Image, "/v2/images", image)["id"].as_str().unwrap().to_owned();
    if has_data {
        let upload = api.call(Service::Image, "PUT", &format!("/v2/images/{id}/file"));
        upload.header("content-type", "application/octet-stream").bytes([0; 1024]).succeed();
    }
}

#[test]
fn a_plan_names_all_that_is_missing_and_nothing_that_it_creates() {
    let project = Project::new();
    let (api, (nova, provider)) = (&project.member().api, project.member().behind_proxy(Service::Compute));
    let blank = volume(api, None);
    for (name, min_disk, has_data) in [("large", 5, true), ("empty", 0, false), ("twin", 0, false), ("twin", 0, false)]
    {
        image(api, name, min_disk, has_data);
    }
    let (server, disk) = ("compute_instance_v2", "blockstorage_volume_v3");
    let (share, nfs) = ("sharedfilesystem_share_v2", r#"size = 1; share_proto = "NFS""#);
    let mysql = r#"size = 1; datastore {; type = "mysql"; version = "8.4"; }"#;
    let no_id = |kind: &str| format!("No {kind} has the id \"{NO_SUCH_ID}\"");
    let cases = [
        (server, r#"image_name = "lab-imag""#.into(), r#"No image is named "lab-imag""#.into()),
        (server, r#"image_name = "twin""#.into(), r#"More than one image is named "twin""#.into()),
        (server, r#"image_name = "empty""#.into(), r#"The image "empty" is queued, not active"#.into()),
        (server, r#"image_name = "large""#.into(), "The flavor has a disk of 1 GiB, and the image needs 5 GiB".into()),
        (server, r#"flavor_name = "m1.huge""#.into(), r#"No flavor is named "m1.huge""#.into()),
        (server, format!(r#"flavor_id = "{NO_SUCH_ID}""#), no_id("flavor")),
        (server, r#"key_pair = "mine""#.into(), r#"No key pair is named "mine""#.into()),
        (server, r#"network {; name = "lan"; }"#.into(), r#"No network is named "lan""#.into()),
        (server, format!(r#"network {{; port = "{NO_SUCH_ID}"; }}"#), no_id("port")),
        (
            server,
            r#"security_groups = ["default", "ssh"]"#.into(),
            r#"No security group has the name or id "ssh""#.into(),
        ),
        (server, r#"availability_zone = "mars""#.into(), r#"No compute zone is named "mars""#.into()),
        (server, format!(r#"scheduler_hints {{; group = "{NO_SUCH_ID}"; }}"#), no_id("server group")),
        (server, boot_volume("volume", &format!("{NO_SUCH_ID:?}"), ""), no_id("volume")),
        (server, boot_volume("volume", &format!("{blank:?}"), ""), format!("The volume {blank:?} is not bootable")),
        (disk, r#"size = 1; volume_type = "gold""#.into(), r#"No volume type has the name or id "gold""#.into()),
        (disk, r#"size = 1; availability_zone = "mars""#.into(), r#"No volume zone is named "mars""#.into()),
        (disk, format!(r#"size = 1; snapshot_id = "{NO_SUCH_ID}""#), no_id("snapshot")),
        (
            disk,
            r#"size = 2; image_id = "large""#.into(),
            "A volume of 2 GiB is too small for its image, which needs 5 GiB".into(),
        ),
        ("networking_port_v2", format!(r#"network_id = "{NO_SUCH_ID}""#), no_id("network")),
        (share, format!(r#"{nfs}; share_type = "fast""#), r#"No share type has the name or id "fast""#.into()),
        (share, format!(r#"{nfs}; availability_zone = "mars""#), r#"No share zone is named "mars""#.into()),
        (share, format!(r#"{nfs}; share_network_id = "{NO_SUCH_ID}""#), no_id("share network")),
        (share, format!(r#"{nfs}; snapshot_id = "{NO_SUCH_ID}""#), no_id("share snapshot")),
        ("db_instance_v1", format!(r#"{mysql}; flavor_id = "{NO_SUCH_ID}""#), no_id("flavor")),
        (
            "containerinfra_nodegroup_v1",
            format!(r#"cluster_id = "{NO_SUCH_ID}"; image_id = "lab-kube""#),
            r#"No image has the name or id "lab-kube""#.into(),
        ),
        ("lb_loadbalancer_v2", format!(r#"vip_subnet_id = "{NO_SUCH_ID}""#), no_id("subnet")),
    ];
    let (mut config, mut expected) = (provider, Vec::new());
    for (number, (kind, arguments, warning)) in cases.iter().enumerate() {
        let label = format!("case{number:02}");
        config += &if *kind == server { instance(&label, arguments) } else { resource(kind, &label, arguments) };
        expected.push(format!("{label}: {warning}"));
    }
    config += &resource("compute_keypair_v2", "key", &format!("public_key = {PUBLIC_KEY:?}"));
    config += &resource("networking_network_v2", "net", "");
    config += &resource("networking_secgroup_v2", "group", "");
    config += &instance(
        "sound",
        "key_pair = openstack_compute_keypair_v2.key.name; network {; name = openstack_networking_network_v2.net.name; };
         security_groups = [openstack_networking_secgroup_v2.group.name]",
    );
    let places = r#"region = "RegionOne"; availability_zone = "nova"; share_type = "dhss_false""#;
    config += &resource(share, "sound", &format!("{nfs}; {places}"));
    let mut workspace = workspace(Cli::Tofu);
    workspace.configure(&config);

    let plan = workspace.plan().assert_success();
    assert_eq!(foreseen(&plan), expected);
    assert!(plan.mentions("The cloud offers: "), "{plan}");
    let mut asked: Vec<_> = nova.requests().into_iter().map(|it| format!("{}?{}", it.path, it.query)).collect();
    let count = asked.len();
    asked.sort();
    asked.dedup();
    assert_eq!(asked.len(), count, "something was asked twice: {asked:?}");

    // What policy forbids is not checked.
    nova.add(Rule::new("GET", "*", Fault::status(403)).always());
    let of_nova = ["flavor", "key pair", "compute zone", "server group"];
    expected.retain(|warning| !of_nova.iter().any(|word| warning.contains(word)));
    assert_eq!(foreseen(&workspace.plan().assert_success()), expected);

    workspace.set_env("TETRA_FORESIGHT", "off");
    let asked = nova.requests().len();
    assert_eq!(foreseen(&workspace.plan().assert_success()), [""; 0]);
    assert_eq!(nova.requests().len(), asked);
}

#[test]
fn a_plan_of_new_objects_does_not_wait_for_a_cloud_that_never_answers() {
    let dead = FaultProxy::start(lab::auth_url());
    dead.add(Rule::new("*", "*", Fault::ResetBefore).always());
    let login = "user_name = \"nobody\"\npassword = \"none\"\ntenant_id = \"none\"";
    let provider = format!("provider \"openstack\" {{\nauth_url = \"{}/v3\"\n{login}\n}}\n", dead.url());
    let workspace = workspace(Cli::Tofu);
    workspace.configure(provider + &resource("networking_network_v2", "net", ""));

    assert_eq!(foreseen(&workspace.plan().assert_success()), [""; 0]);
    assert_eq!(dead.requests().len(), 1);
}
