//! The planning rules of `ovh_cloud_instance`.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Plan, State, Step};
use tetra_ovh_sim::{self as sim, Simulator};

use crate::support::*;

fn assert_nothing_put(cloud: &Simulator) -> impl Fn(&State) {
    |_| assert_eq!(sent(cloud, "PUT"), [Value::Null; 0])
}

fn forget_calls(cloud: &Simulator) -> Step<'_> {
    Step::outside(|_| drop(cloud.take_calls()))
}

#[test]
fn security_groups_omitted_listed_removed_and_empty() {
    let cloud = simulator();
    let config = |arguments: &str| resource("security_group", "own", r#"name = "own""#) + &instance("web", arguments);
    let has_only = |name: &'static str| {
        let cloud = &cloud;
        move |state: &State| {
            let id = &cloud.find("/securityGroup", name).unwrap()["id"];
            assert_eq!(web_spec(cloud, state)["securityGroups"], json!([{ "id": id }]));
            assert_eq!(state.get(WEB, "security_group_ids"), json!([id]));
        }
    };
    scenario(&cloud)
        .step(Apply::config(config("")).no_warnings().check(has_only("default")))
        .step(Apply::config(config("security_group_ids = [ovh_cloud_security_group.own.id]")).check(has_only("own")))
        .step(Plan::config(instance("web", "security_group_ids = []")).warns("it is in use"))
        .step(Plan::config(config("").replace(&flavor("b3-8"), &flavor("b3-16"))).warns("restarts it"))
        .step(Plan::config(config("")).nothing_else())
        .step(
            Apply::config(config(r#"power_state = "SHUTOFF"; depends_on = [ovh_cloud_security_group.own]"#))
                .check(has_only("own")),
        )
        .step(
            Apply::config(config("security_group_ids = []"))
                .warns("inbound traffic")
                .check(|state| assert_eq!(web_spec(&cloud, state)["securityGroups"], json!([]))),
        )
        .step(Plan::empty().no_warnings())
        .run(Cli::Tofu);
}

#[test]
fn networks_keep_their_written_order_and_spelling() {
    let cloud = simulator();
    let entries = [
        format!("{{ {} }}", on_network("a", ",")),
        format!(r#"{{ {}, ip = "FD00:0:0::99" }}"#, on_network("b", ",")),
        format!("{{ {}, auto_assign_public_ip = false }}", on_network("a", ",")),
        r#"{ ip = "2001:DB8:0::10" }"#.to_owned(),
        "{ auto_assign_public_ip = true }".to_owned(),
    ];
    let config = |order: &[usize], more: &str| {
        let entries: Vec<_> = order.iter().map(|index| entries[*index].as_str()).collect();
        let web = instance("web", &format!("networks = [{}]; {more}", entries.join(", ")));
        network("a", "10.0.0.0/24") + &network("b", "fd00::/64") + &web
    };
    let drop_public = |state: &State| {
        let private = web_spec(&cloud, state)["networks"].as_array().unwrap()[2..].to_vec();
        assert_accepted(cloud.edit(&web_route(state), &json!({ "networks": private })));
    };
    scenario(&cloud)
        .step(
            Apply::config(config(&[0, 1, 2, 3, 4], ""))
                .attr(WEB, "networks.1.ip", "FD00:0:0::99")
                .attr(WEB, "networks.2.auto_assign_public_ip", false)
                .attr(WEB, "networks.3.ip", "2001:DB8:0::10"),
        )
        .step(import([WEB]))
        .step(forget_calls(&cloud))
        .step(Apply::config(config(&[4, 3, 2, 1, 0], "")).check(assert_nothing_put(&cloud)))
        .step(Apply::after_drift(drop_public).expect(WEB, Update).attr(WEB, "networks.0.auto_assign_public_ip", true))
        .step(
            Apply::config(config(&[], "volume_ids = []; shares = []"))
                .attr(WEB, "networks", json!([]))
                .attr(WEB, "volume_ids", json!([]))
                .attr(WEB, "shares", json!([]))
                .attr(WEB, "current_state.networks", json!([])),
        )
        .run(Cli::Terraform);
}

#[test]
fn mistakes_are_reported_by_validate() {
    let cloud = simulator();
    let automatic = "auto_assign_public_ip = true";
    let networks = format!(
        r#"[{{}}, {{ network_id = "n" }}, {{ {automatic}, ip = "192.0.2.1" }}, {{ {automatic} }}, {{ ip = "1.2.3" }}]"#
    );
    let config = instance("a", &format!(r#"networks = {networks}; power_state = "ASLEEP"; user_data = "not base64""#))
        + &instance("b", r#"shares = [{ id = "s" }, { id = "s" }]; volumes = [{ id = "v", role = "BOOT" }]"#)
        + &instance("c", r#"volume_ids = []; volumes = [{ id = "v" }]"#)
        + &resource(
            "instance",
            "d",
            r#"name = "d"; flavor_id = "f"; volumes = [{ id = "v", role = "BOOT" }, { id = "w", role = "BOOT" }]"#,
        );
    let texts = [
        "`network_id` needs a `subnet_id`",
        "must be alone",
        "Only one entry",
        "not an IP address",
        "SHELVED",
        "base64",
        "listed twice",
        "either from `image_id` or from a BOOT volume",
        "Only one volume",
        "`volume_ids`",
    ];
    let step = texts.into_iter().fold(Fail::validate(config, "asks for nothing"), Fail::and);
    scenario(&cloud).step(step).run(Cli::Tofu);
}

#[test]
fn most_changes_are_made_in_place_and_a_few_replace() {
    let cloud = simulator();
    let surroundings = [
        network("back", "10.0.0.0/24"),
        volume("data", ""),
        resource("storage_file_share_network", "nfs", &format!(r#"name = "nfs"; {}"#, on_network("back", ";"))),
        resource(
            "storage_file_share",
            "files",
            r#"name = "files"; size = 150; protocol = "NFS"; share_type = "STANDARD_1AZ"
               share_network_id = ovh_cloud_storage_file_share_network.nfs.id"#,
        ),
    ]
    .concat();
    let changed = |power: &str| {
        let arguments = format!(
            r#"power_state = "{power}"; networks = [{{ {} }}]; shares = [{{ id = ovh_cloud_storage_file_share.files.id }}]
               volumes = [{{ id = ovh_cloud_storage_block_volume.data.id }}]"#,
            on_network("back", ",")
        );
        let web = named("renamed", &arguments);
        surroundings.clone() + &web.replace(&flavor("b3-8"), &flavor("b3-16"))
    };
    let replaced = |from: &str, to: &str| {
        let config = surroundings.clone() + &instance("web", "").replace(from, to);
        Plan::config(config).expect(WEB, Replace).warns("root disk")
    };
    scenario(&cloud)
        .step(Apply::config(surroundings.clone() + &instance("web", r#"power_state = "SUSPENDED""#)).attr(
            WEB,
            "current_state.power_state",
            "SUSPENDED",
        ))
        .step(
            Apply::config(changed("SHUTOFF"))
                .expect(WEB, Update)
                .no_warnings()
                .known(WEB, "id")
                .known(WEB, "created_at")
                .unknown(WEB, "checksum")
                .attr(WEB, "current_state.name", "renamed")
                .attr(WEB, "current_state.flavor.name", "b3-16")
                .attr(WEB, "current_state.power_state", "SHUTOFF")
                .attr(WEB, "current_state.volumes.0.name", "data")
                .attr(WEB, "current_state.shares.0.access_level", "READ_WRITE")
                .attr(WEB, "shares.0.access_level", json!(null))
                .check(|state| assert_eq!(cloud.root_disk(&state.id(WEB)), Some((None, 0)))),
        )
        .step(import([WEB]))
        .step(replaced("GRA11", "SBG5"))
        .step(replaced(sim::PROJECT, sim::OTHER_PROJECT))
        .step(replaced("region =", "ssh_key_name = \"other\"\nregion ="))
        .step(replaced("region =", "group_id = \"other\"\nregion ="))
        .run(Cli::Tofu);
}

#[test]
fn a_zone_replaces_only_when_configured_otherwise() {
    const REGION: &str = "EU-WEST-PAR";
    let cloud = simulator();
    let config = |zone: &str| {
        let web =
            instance("web", zone).replace("GRA11", REGION).replace(&flavor("b3-8"), &sim::flavor_id(REGION, "b3-8"));
        web.replace(&image("Debian 13"), &sim::image_id(REGION, "Debian 13"))
    };
    scenario(&cloud)
        .step(Apply::config(config("")).attr(WEB, "availability_zone", "eu-west-par-a"))
        .step(Plan::config(config(r#"availability_zone = "eu-west-par-a""#)).nothing_else())
        .step(Apply::config(config(r#"availability_zone = "eu-west-par-b""#)).expect(WEB, Replace))
        .step(Plan::config(config("")).nothing_else())
        .step(Plan::config(config(r#"availability_zone = """#)).nothing_else())
        .run(Cli::Tofu);
}

/// The instance has this user data, and has been reinstalled this often.
fn disk_is<'a>(cloud: &'a Simulator, user_data: &'a str, reinstalls: u32) -> impl Fn(&State) + 'a {
    move |state| {
        let (held, count) = cloud.root_disk(&state.id(WEB)).unwrap();
        assert_eq!((held.unwrap_or_default().as_str(), count), (user_data, reinstalls));
    }
}

#[test]
fn a_new_image_or_user_data_warns_and_reinstalls_and_nothing_else_does() {
    let cloud = simulator();
    let older = |arguments: &str| instance("web", arguments).replace(&image("Debian 13"), &image("Debian 12"));
    let hidden =
        |data: &str, version: u8| older(&format!(r#"user_data_wo = "{data}"; user_data_wo_version = {version}"#));
    scenario(&cloud)
        .secrets(["Zmlyc3Qgb25l", "dGhpcmQgb25l"])
        .step(Apply::config(instance("web", r#"user_data = "Zmlyc3Qgb25l""#)).no_warnings())
        .step(
            Apply::config(instance("web", r#"user_data = "c2Vjb25k""#))
                .warns("`user_data`")
                .warns("restarts it")
                .warns("root disk")
                .check(disk_is(&cloud, "c2Vjb25k", 1)),
        )
        .step(
            Apply::config(instance("web", r#"power_state = "SHUTOFF""#))
                .no_warnings()
                .check(disk_is(&cloud, "c2Vjb25k", 1)),
        )
        .step(
            Apply::config(older(""))
                .expect(WEB, Update)
                .warns("`image_id`")
                .warns("root disk")
                .check(disk_is(&cloud, "c2Vjb25k", 2)),
        )
        .step(Apply::config(hidden("dGhpcmQgb25l", 1)).warns("root disk").not_in_state("dGhpcmQgb25l").check(disk_is(
            &cloud,
            "dGhpcmQgb25l",
            3,
        )))
        .step(
            Apply::config(hidden("aWdub3JlZA==", 1).replace(r#"name = "web""#, r#"name = "www""#))
                .no_warnings()
                .check(disk_is(&cloud, "dGhpcmQgb25l", 3)),
        )
        .step(Apply::config(older(r#"user_data = """#)).warns("root disk").check(disk_is(&cloud, "", 4)))
        .run(Cli::Tofu);
}

#[test]
fn import_then_apply_never_reinstalls() {
    let cloud = simulator();
    let spec = json!({
        "name": "web", "location": { "region": "GRA11" }, "flavor": { "id": flavor("b3-8") },
        "image": { "id": image("Debian 13") }, "userData": "b3JpZ2luYWw=",
    });
    let id = cloud.call("POST", INSTANCES, &json!({ "targetSpec": spec })).1["id"].take();
    let importing = format!("import {{\nto = {WEB}\nid = \"{}/{}\"\n}}\n", sim::PROJECT, id.as_str().unwrap());
    scenario(&cloud)
        .step(
            Apply::config(instance("web", r#"user_data = "b3RoZXI="; power_state = "SHUTOFF""#) + &importing)
                .attr(WEB, "current_state.power_state", "SHUTOFF")
                .check(disk_is(&cloud, "b3JpZ2luYWw=", 0)),
        )
        .step(
            Apply::config(instance("web", r#"user_data = "bmV3""#))
                .warns("root disk")
                .check(disk_is(&cloud, "bmV3", 1)),
        )
        .run(Cli::Terraform);
}

#[test]
fn the_boot_volume_stays_attached_and_another_replaces_the_instance() {
    let cloud = simulator();
    let bootable = format!(r#"volume_type = "CLASSIC"; create_from = {{ image_id = "{}" }}"#, image("Debian 13"));
    let config = |arguments: &str| {
        let arguments = arguments.replace('@', "ovh_cloud_storage_block_volume.");
        let web =
            resource("instance", "web", &format!(r#"name = "web"; flavor_id = "{}"; {arguments}"#, flavor("b3-8")));
        volume("one", &bootable) + &volume("two", &bootable) + &volume("data", "") + &web
    };
    let boots_from = |name: &'static str| {
        let cloud = &cloud;
        move |state: &State| {
            let volumes = cloud.call("GET", &web_route(state), &Value::Null).1["currentState"]["volumes"].take();
            let boot = volumes.as_array().unwrap().iter().find(|volume| volume["role"] == "BOOT");
            assert_eq!(boot.unwrap()["name"], name);
        }
    };
    scenario(&cloud)
        .step(Apply::config(config("volume_ids = [@data.id, @one.id]")).check(boots_from("one")))
        .step(Apply::config(config("volume_ids = [@one.id]")).expect(WEB, Update).check(boots_from("one")))
        .step(Plan::config(config("volume_ids = [@two.id]")).expect(WEB, Replace))
        .step(Plan::config(config(r#"volume_ids = [@one.id]; user_data = "eA==""#)).expect(WEB, Replace))
        .step(forget_calls(&cloud))
        .step(Apply::config(config(r#"volumes = [{ id = @one.id, role = "BOOT" }]"#)).check(assert_nothing_put(&cloud)))
        .step(
            Apply::config(config(r#"volumes = [{ id = @two.id, role = "BOOT" }]"#))
                .expect(WEB, Replace)
                .check(boots_from("two")),
        )
        .run(Cli::Tofu);
}

#[test]
fn terraform_query_finds_instances() {
    let cloud = simulator();
    let query = |workspace: &mut tetra_harness::Workspace| {
        let filter = format!("service_name = \"{}\"\nname = \"WEB\"", sim::PROJECT);
        let block = format!(
            "list \"ovh_cloud_instance\" \"all\" {{\nprovider = ovh\ninclude_resource = true\nconfig {{\n{filter}\n}}\n}}"
        );
        workspace.write("find.tfquery.hcl", block);
        let found = workspace.run(&["query", "-json"]).assert_success();
        let found = found.events("list_resource_found");
        let identities: Vec<_> = found.iter().map(|event| &event["list_resource_found"]["identity"]).collect();
        assert_eq!(identities, [&json!({ "service_name": sim::PROJECT, "id": workspace.state().id(WEB) })]);
    };
    scenario(&cloud)
        .step(Apply::config(instance("web", "") + &instance("db", "")))
        .step(Step::custom(query))
        .run(Cli::Terraform);
}

#[test]
fn a_refresh_of_many_instances_reads_lists() {
    let cloud = simulator();
    let rename_one = |_: &State| {
        let id = cloud.find(INSTANCES, "web-7").unwrap()["id"].take();
        assert_accepted(cloud.edit(&format!("{INSTANCES}/{}", id.as_str().unwrap()), &json!({ "name": "theirs" })));
        cloud.take_calls();
    };
    scenario(&cloud)
        .step(Apply::config(named("web-${count.index}", "count = 40")))
        .step(Step::outside(rename_one))
        .step(Plan::again().expect("ovh_cloud_instance.web[7]", Update).nothing_else())
        .step(Step::outside(|_| assert!(sent(&cloud, "GET").len() < 20)))
        .run(Cli::Tofu);
}
