//! Refusals, races and faults, among them the situations that users have reported.

use serde_json::json;
use tetra_harness::Action::{Create, Update};
use tetra_harness::{Apply, Cli, Fail, Plan, State, Step};
use tetra_rancher_sim::{Fault, Kind, Options, Release, Simulator, TOKEN};

use crate::support::*;

#[test]
fn b25_a_delete_in_use_is_retried_then_explained_and_stays_in_state() {
    let server = &server();
    let timeouts = r#"timeouts { delete = "2s" }"#;
    let config = credential(timeouts, r#"token = "t""#) + &template(timeouts, "");
    let each = |act: fn(&tetra_rancher_sim::Simulator, &str)| {
        move |state: &State| [CREDENTIAL, TEMPLATE].iter().for_each(|address| act(server, &state.id(address)))
    };
    scenario(server)
        .step(Apply::config(config))
        .step(Step::outside(each(|server, id| server.hold(id))))
        .step(
            Fail::destroy("Template is in use by a node.")
                .and("referenced by provisioning cluster")
                .and("to be free to delete")
                .and("Delete what holds it")
                .check(|state| {
                    assert_eq!(state.managed(), [CREDENTIAL, TEMPLATE]);
                    assert!(server.take_requests().iter().filter(|it| it.method == "DELETE").count() > 2);
                }),
        )
        .step(Step::outside(each(|server, id| server.release(id))))
        .step(Apply::config(template("", "")))
        // The final destroy gets through once the refusals end.
        .step(Step::outside(|_| server.inject(Fault::status("DELETE", "nodetemplates", 405).times(3))))
        .run(Cli::Tofu);
}

#[test]
fn a_template_that_a_pool_uses_is_foreseen_and_the_pool_is_named() {
    let server = &server();
    let held = template(r#"timeouts { delete = "2s" }"#, "");
    scenario(server)
        .step(Apply::config(held + &pool("")))
        .step(Step::custom(|workspace| {
            let id = format!("{:?}", workspace.state().id(TEMPLATE));
            workspace.configure(pool("").replace(&format!("{TEMPLATE}.id"), &id));
            let failed = workspace.apply().assert_error("- node pool \"a\"");
            assert!(failed.mentions("goes on naming it in `node_template_id`"), "{failed}");
        }))
        .step(Apply::config(template("", "") + &pool("")))
        .run(Cli::Tofu);
}

#[test]
fn b26_a_machine_config_update_keeps_what_others_wrote() {
    let server = &server();
    let config = |region: &str| machine("", &format!(r#"region = "{region}"; tags = "ours""#));
    let meddle = |state: &State| {
        edit(server, state, MACHINE, |object| {
            object["common"] = json!({"labels": {"set": "elsewhere"}});
            object["metadata"]["ownerReferences"] = json!([{"kind": "Cluster", "name": "prod"}]);
        });
        server.inject(Fault::status("PUT", "linodeconfigs", 409).times(1));
    };
    let rival = |state: &State| edit(server, state, MACHINE, |object| object["region"] = "theirs".into());
    scenario(server)
        .step(Apply::config(config("one")))
        .step(Step::outside(meddle))
        // Without a refresh, the resource version in state is stale.
        .step(Apply::config(config("two")).arg("-refresh=false").expect(MACHINE, Update).check(|state| {
            let object = stored(server, state, MACHINE);
            assert_eq!(
                [&object["region"], &object["tags"], &object["common"]["labels"]["set"]],
                ["two", "ours", "elsewhere"]
            );
            assert_eq!(object["metadata"]["ownerReferences"][0]["name"], "prod");
        }))
        .step(Plan::config(config("three")).warns("replace the machines that cluster \"prod\""))
        .step(Step::outside(rival))
        .step(
            Fail::apply(config("three"), "in `linode_config`, `region` was \"two\" when planned")
                .arg("-refresh=false")
                .attr(MACHINE, "linode_config.0.region", "two")
                .check(|state| assert_eq!(stored(server, state, MACHINE)["region"], "theirs")),
        )
        .step(Step::outside(|_| server.inject(Fault::status("PUT", "linodeconfigs", 422).times(1))))
        .step(Fail::apply(config("three"), "simulated fault 422").attr(MACHINE, "linode_config.0.region", "theirs"))
        .step(Apply::again().expect(MACHINE, Update))
        .run(Cli::Tofu);
}

#[test]
fn b27_an_api_url_that_is_unknown_until_apply() {
    let server = &server();
    let config = |generation: u8| {
        resource("terraform_data.server", &format!(r#"input = "{}"; triggers_replace = {generation}"#, server.url()))
            + &hcl(&format!(
                r#"provider "rancher2" {{; api_url = terraform_data.server.output; token_key = "{TOKEN}"; }}"#
            ))
            + &template("", &format!(r#"label = "{generation}""#))
    };
    scenario(server)
        .preamble("")
        .step(Apply::config(config(1)))
        .step(Step::outside(|_| drop(server.take_requests())))
        .step(Plan::config(config(2)).expect(TEMPLATE, Update).warns("were not refreshed"))
        .step(Step::outside(|_| assert_eq!(server.take_requests().len(), 0)))
        .step(
            Apply::config(config(2))
                .check(|state| assert_eq!(stored(server, state, TEMPLATE)["linodeConfig"]["label"], "2")),
        )
        .run_both();
}

#[test]
fn lost_replies_leave_one_object_each_and_no_mark() {
    let server = &server();
    for collection in ["cloudcredentials", "nodetemplates", "nodepools", "nodedrivers", "linodeconfigs"] {
        ["POST", "PUT", "DELETE"].iter().for_each(|method| server.inject(Fault::lost_reply(method, collection)));
    }
    server.inject(Fault::status("GET", "/ping", 503).times(2));
    // A new object is off limits until its owner's role binding exists.
    server.inject(Fault::status("GET", "nodepools/", 403).times(2));
    let config = |word: &str| {
        let top = format!(r#"annotations = {{ kept = "yes" }}; labels = {{ {word} = "1" }}"#);
        credential(&top, &format!(r#"token = "{word}""#))
            + &template(&format!("count = 2; {top}"), &format!(r#"token = "{word}"; label = "{word}""#))
            + &machine(&top, &format!(r#"tags = "{word}""#))
            + &pool(&top).replace(".a.id", ".a[0].id")
            + &driver(DRIVER, "hetzner", &format!(r#"name = "Hetzner Cloud"; active = true; {top}"#))
    };
    let kinds = [Kind::CloudCredential, Kind::NodeTemplate, Kind::NodePool, Kind::MachineConfig, Kind::NodeDriver];
    let one_each_unmarked = |_: &State| {
        let made =
            kinds.map(|kind| server.objects(kind).into_iter().filter(|it| it["builtin"] != true).collect::<Vec<_>>());
        assert_eq!(made.each_ref().map(Vec::len), [1, 2, 1, 1, 1]);
        for object in made.iter().flatten().map(ToString::to_string) {
            assert!(!object.contains("tetra") && object.contains("kept"), "{object}");
        }
        // Nodes inherit a pool's labels and annotations at once, and a machine config is part of its machines.
        let mut reach_guests = server.take_requests();
        reach_guests.retain(|it| it.path.contains("nodepools") || it.path.contains("linodeconfigs"));
        assert!(reach_guests.iter().all(|it| !it.body.to_string().contains("tetra")));
    };
    let lose_updates = |_: &State| {
        ["cloudcredentials", "nodetemplates"].iter().for_each(|it| server.inject(Fault::lost_reply("PUT", it)));
    };
    scenario(server)
        .step(Apply::config(config("one")).no_warnings().check(one_each_unmarked))
        .step(Step::outside(lose_updates))
        .step(Apply::config(config("two")).check(one_each_unmarked))
        .run(Cli::Tofu);
}

#[test]
fn the_mark_of_the_first_release_is_no_change() {
    let server = &server();
    let top = r#"annotations = { team = "a" }"#;
    let mark = |state: &State| {
        for address in [CREDENTIAL, TEMPLATE, POOL] {
            edit(server, state, address, |object| object["annotations"]["tetra.cattle.io/creation"] = "1".into());
        }
    };
    scenario(server)
        .step(Apply::config(credential(top, r#"token = "t""#) + &template("", "") + &pool(top)))
        .step(Step::outside(mark))
        .step(Plan::empty())
        .run(Cli::Tofu);
}

#[test]
fn a_standard_user_learns_that_a_machine_config_went_with_its_cluster() {
    let server = &server();
    server.demote();
    let refuse_once = |_: &State| server.inject(Fault::status("GET", "linodeconfigs/", 403).times(1));
    scenario(server)
        .step(Apply::config(machine("", "") + &template("", "")))
        .step(Step::outside(refuse_once))
        .step(Fail::plan(machine("", "") + &template("", ""), "403 Forbidden"))
        .step(Apply::after_drift(|state| remove(server, state, MACHINE)).expect(MACHINE, Create))
        .step(Step::outside(|state| remove(server, state, MACHINE)))
        .step(Apply::config("").arg("-refresh=false"))
        .run(Cli::Tofu);
}

#[test]
fn a_403_removes_an_object_only_if_a_list_lacks_it() {
    let server = &Simulator::start(Options { page_size: 1, ..Options::default() }).unwrap();
    server.demote();
    let config = template("", "") + &resource("rancher2_node_template.b", r#"name = "b"; linode_config {}"#);
    let refuse = |path: &'static str| {
        Step::outside(move |_| {
            server.clear_faults();
            server.inject(Fault::status("GET", path, 403));
        })
    };
    scenario(server)
        .step(Apply::config(&config))
        .step(refuse("nodetemplates/"))
        .step(Fail::plan(&config, "since Rancher lists it"))
        .step(Step::outside(|state| remove(server, state, TEMPLATE)))
        .step(refuse("nodetemplates"))
        .step(Fail::plan(&config, "gave no list"))
        .step(Apply::after_drift(|_| server.clear_faults()).expect(TEMPLATE, Create).nothing_else().warns("to be gone"))
        .step(Step::outside(|state| remove(server, state, TEMPLATE)))
        .step(Apply::config("").arg("-refresh=false"))
        .run(Cli::Tofu);
}

#[test]
fn a_404_for_something_else_removes_no_object() {
    let server = &server();
    let config = template("", "") + &machine("", "");
    let set_state = |state: &'static str| {
        move |_: &State| assert!(server.edit(Kind::NodeDriver, "linode", |driver| driver["state"] = state.into()))
    };
    let unknown_credential =
        resource("rancher2_node_template.b", r#"name = "b"; cloud_credential_id = "cc:none"; linode_config {}"#);
    scenario(server)
        .step(
            Fail::apply(config.clone() + &unknown_credential, "cloud credential not found")
                .and("cloud_credential_id ="),
        )
        .step(Step::outside(set_state("inactive")))
        .step(Fail::plan(&config, "only while its node driver is active"))
        .step(Step::outside(set_state("active")))
        .run(Cli::Tofu);
}

#[test]
fn a_server_without_node_templates_says_so() {
    let server = &server();
    let guide = "docs/guides/node-templates-to-machine-configs.md";
    let lookup = hcl(r#"data "rancher2_node_template" "a" { name = "a" }"#);
    scenario(server)
        .step(Apply::config(template("", "")))
        .step(Step::outside(|_| server.upgrade(Release::V2_12)))
        .step(Fail::plan(template("", ""), "has no node templates").and(guide))
        .step(Step::custom(|workspace| {
            remove(server, &workspace.state(), TEMPLATE);
            workspace.run(&["state", "rm", TEMPLATE]).assert_success();
        }))
        .step(Fail::plan(lookup, guide))
        .step(Fail::apply(template("", "") + &machine("", ""), guide).absent(TEMPLATE).attr(
            MACHINE,
            "kind",
            "LinodeConfig",
        ))
        .run(Cli::Tofu);
}

#[test]
fn a_secret_that_becomes_write_only_stays_out_of_state_when_its_update_fails() {
    let server = &server();
    let write_only =
        |version: u8| machine("", &format!(r#"root_pass_wo = "second"; root_pass_wo_version = {version}"#));
    scenario(server)
        .step(Apply::config(machine("", r#"root_pass = "first""#)))
        .step(Step::outside(|_| server.inject(Fault::status("PUT", "linodeconfigs", 422).times(1))))
        .step(Fail::apply(write_only(1), "simulated fault 422"))
        // As if the write had landed all the same.
        .step(Step::outside(|state| {
            edit(server, state, MACHINE, |object| {
                object["rootPass"] = "second".into();
                object["metadata"]["ownerReferences"] = json!([{"kind": "Cluster", "name": "prod"}]);
            });
        }))
        .step(Apply::again().arg("-refresh-only").not_in_state("second").never_settles())
        .step(Apply::again().expect(MACHINE, Update).not_in_state("second"))
        .step(Plan::config(write_only(2)).warns("replace the machines"))
        .run(Cli::Tofu);
}

#[test]
fn a_refresh_of_many_templates_shares_a_list() {
    let server = &server();
    let reads = || server.take_requests().iter().filter(|it| it.path.contains("nodetemplates")).count();
    scenario(server)
        .step(Apply::config(template("count = 40", "")))
        .step(Step::outside(|_| assert!(reads() > 40)))
        .step(Plan::empty())
        .step(Step::outside(|_| assert!(reads() <= 25)))
        .run(Cli::Tofu);
}
