//! `tetra convert node-templates`.

use serde_json::json;
use tetra::planning::rancher2::driver_fields::is_blank;
use tetra_harness::{Cli, Outcome, Running, Workspace};
use tetra_rancher_sim::{CLUSTER_ID, Kind, Release, TOKEN};

use crate::fields::{self, MACHINES, TEMPLATES, samples};
use crate::support::*;

fn convert(workspace: &Workspace, state: impl AsRef<[u8]>) -> Outcome {
    workspace.write("state.json", state);
    Running::start(workspace.command(TETRA).args(["convert", "node-templates", "state.json"])).wait()
}

#[test]
fn converted_templates_apply_with_the_same_values_and_show_no_secret() {
    let (old_server, new_server) = (server(), server());
    new_server.upgrade(Release::V2_12);
    let (old, mut new) = (workspace(&old_server, Cli::Tofu), workspace(&new_server, Cli::Tofu));
    let samples = samples(TEMPLATES);
    let awkward = r#"stackscript_data = "$${a} %%{b} ${"$"}$${c} \"d\" \\ \n é"; tags = sensitive("hush"); token_wo = "hush"; token_wo_version = 2"#;
    let top = r#"for_each = toset(["x y", "x-y"]); description = "d"; engine_opt = { a = "b" }; labels = { team = "a" }
        use_internal_ip_address = false; node_taints {; key = "k"; value = "v"; }; timeouts { create = "5m" }"#;
    let defaults = resource("rancher2_node_template.defaults", r#"name = "Big Nodes!"; vsphere_config {}"#);
    old.configure(fields::config(&samples, 1, |_| true) + &template(top, awkward) + &defaults);
    old.apply().assert_success();
    let state = old.run(&["show", "-json"]).assert_success().stdout;

    let converted = convert(&old, format!("\u{feff}{state}\r\n")).assert_success();
    let printed = &converted.stdout;
    assert!(converted.stderr.contains("Converted 11 of 14"), "{converted}");
    for lost in [
        "description",
        "engine_opt",
        "engine_install_url",
        "node_taints",
        "use_internal_ip_address",
        "azure_config.plan",
        "amazonec2_config.ssh_keypath",
    ] {
        assert!(printed.contains(&format!("# - {lost} has no equivalent.")), "{lost}: {printed}");
    }
    for driver in ["hetzner", "opennebula", "outscale"] {
        assert!(printed.contains(&format!("has no equivalent of {driver}_config.")), "{printed}");
    }
    assert!(!printed.contains("hush"), "{printed}");
    for sample in &samples {
        for secret in sample.fields.iter().filter(|field| field.is("sensitive")) {
            let value = secret.value(1);
            assert!(!printed.contains(&value.to_string()), "{secret:?}: {printed}");
            new.set_env(
                &format!("TF_VAR_{}_{}", sample.name.replace('-', "_"), secret.name()),
                value.as_str().unwrap(),
            );
        }
    }
    for variable in printed.lines().filter_map(|line| line.strip_prefix("variable \"a_")?.strip_suffix("\" {")) {
        new.set_env(&format!("TF_VAR_a_{variable}"), "hush");
    }
    new.configure(printed);
    new.run(&["fmt", "-check", "main.tf"]).assert_success();
    new.apply().assert_success();
    new.assert_empty_plan();

    let (before, after) = (old.state(), new.state());
    for sample in &samples {
        let address = format!("{MACHINES}.{}", sample.name.replace('-', "_"));
        for field in &sample.fields {
            if fields::all().any(|it| it.owner == MACHINES && it.path == field.path) {
                let [was, is] =
                    [before.get(&sample.address(), &sample.path(field)), after.get(&address, &sample.path(field))];
                assert!(was == is || is_blank(&was) && is_blank(&is), "{field:?}: {was} became {is}");
            }
        }
    }
    let awkward = stored(&new_server, &after, "rancher2_machine_config_v2.a_x_y");
    assert_eq!([&awkward["stackscriptData"], &awkward["token"]], ["${a} %{b} $${c} \"d\" \\ \n é", "hush"]);
    assert_eq!(awkward["metadata"]["labels"], json!({"team": "a"}));
    let defaults = stored(&new_server, &after, "rancher2_machine_config_v2.defaults");
    assert_eq!([&defaults["creationType"], &defaults["metadata"]["generateName"]], ["legacy", "nc-big-nodes-"]);
}

#[test]
fn templates_in_modules_are_found_and_other_input_is_explained() {
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["rancher2"]);
    let values = json!({"name": "é", "digitalocean_config": [{"userdata": "docker-user"}]});
    let template = json!({"address": "module.m[0].rancher2_node_template.t", "mode": "managed", "type": TEMPLATES, "values": values});
    let state =
        json!({"format_version": "1.0", "values": {"root_module": {"child_modules": [{"resources": [template]}]}}});
    let printed = convert(&workspace, state.to_string()).assert_success().stdout;
    assert!(
        printed.contains(r#""m_0_t""#) && printed.contains(r#""m-0-t""#) && !printed.contains("docker-user"),
        "{printed}"
    );

    for (input, cause) in [
        (&b"resource {}"[..], "is not JSON"),
        (b"", "try `tetra exec -- tofu show -json |"),
        (b"\xff\xfe{\0}\0", "not UTF-8"),
        (br#"{"version": 4, "resources": []}"#, "raw state file"),
        (br#"{"format_version": "1.2", "planned_values": {}}"#, "this is a plan"),
        (br#"{"format_version": "1.0"}"#, "has no rancher2_node_template"),
    ] {
        let outcome = convert(&workspace, input);
        assert!(!outcome.success() && outcome.stderr.contains(cause) && outcome.stdout.is_empty(), "{outcome}");
    }
}

/// The text of each fenced block of one language.
fn fenced<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[cfg(unix)]
#[test]
fn the_guide_leads_from_a_node_pool_to_an_upgraded_server() {
    const GUIDE: &str = include_str!("../../docs/guides/node-templates-to-machine-configs.md");
    const BEFORE: &str = include_str!("../../examples/rancher2/node-pool/main.tf");
    let (server, mut workspace) = (server(), Workspace::new(TETRA, Cli::Tofu, &["rancher2"]).as_shipped());
    // As for a user of `tetra exec`, no provider is installed.
    std::fs::write(workspace.cli_config(), "provider_installation {}").unwrap();
    workspace.write("versions.tf", "");
    let programs = [TETRA.into(), Cli::Tofu.path()].map(|it| it.parent().unwrap().to_owned());
    workspace.set_env("PATH", std::env::join_paths(programs).unwrap());
    for (name, value) in [
        ("RANCHER_URL", server.url().as_str()),
        ("RANCHER_TOKEN_KEY", TOKEN),
        ("TF_VAR_cluster_id", CLUSTER_ID),
        ("TF_VAR_linode_token", "hush"),
        ("TF_CLI_ARGS_apply", "-auto-approve"),
    ] {
        workspace.set_env(name, value);
    }
    let run = |line: &str| Running::start(workspace.command("/bin/sh").args(["-c", line])).wait().assert_success();
    workspace.configure(BEFORE);
    run("tetra exec -- tofu init && tetra exec -- tofu apply");

    let [convert, build, retire, check] = fenced(GUIDE, "sh").collect::<Vec<_>>()[..] else { panic!("other steps") };
    run(convert);
    workspace.write("cluster.tf", fenced(GUIDE, "terraform").collect::<String>());
    run(build);
    workspace.configure(BEFORE.split_once(r#"resource "rancher2_node_template""#).unwrap().0);
    run(retire);
    assert!([Kind::NodePool, Kind::NodeTemplate].into_iter().all(|kind| server.objects(kind).is_empty()));
    server.upgrade(Release::V2_13);
    run(check);

    let config = stored(&server, &workspace.state(), "rancher2_machine_config_v2.worker");
    assert_eq!([&config["region"], &config["metadata"]["ownerReferences"][0]["name"]], ["fr-par", "successor"]);
}
