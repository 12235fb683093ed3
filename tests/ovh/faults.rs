//! A server that is slow, fails or loses replies.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Interrupt, Plan, State, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault, Simulator};

use crate::support::*;

fn heal(cloud: &Simulator) -> Step<'_> {
    Step::outside(|_| cloud.heal())
}

fn tracks_everything(cloud: &Simulator) -> impl Fn(&State) {
    |state| assert_eq!(cloud.leftovers().len(), state.managed().len(), "{:?}", cloud.leftovers())
}

/// Also B10: a reset during a refresh is retried.
#[test]
fn lost_replies_make_no_duplicates() {
    let cloud = simulator();
    let config = |size: u8| {
        instance("web", "")
            + &volume("twins", "count = 3").replace("size = 10", &format!("size = {size}"))
            + &resource("floating_ip", "twins", "count = 2")
            + &resource("ssh_key", "it", r#"name = "key"; public_key = "ssh-ed25519 AAAA me\n""#)
    };
    scenario(&cloud)
        .step(arm(
            &cloud,
            [
                Fault::on("POST", INSTANCES, Effect::LoseReply),
                Fault::on("POST", "/sshKey", Effect::LoseReply),
                Fault::on("POST", "/floating", Effect::LoseReply).always(),
                Fault::on("POST", VOLUMES, Effect::StatusAfterWork(504)),
                // This one never arrives, so the twin that already exists must not be taken for it.
                Fault::on("POST", VOLUMES, Effect::Reset),
            ],
        ))
        .step(Apply::config(config(10)).check(tracks_everything(&cloud)))
        .step(arm(
            &cloud,
            [
                Fault::on("GET", VOLUMES, Effect::Reset),
                Fault::on("GET", INSTANCES, Effect::Status(429)),
                Fault::on("GET", "/floating", Effect::Status(503)),
                Fault::on("PUT", VOLUMES, Effect::LoseReply),
                Fault::on("DELETE", INSTANCES, Effect::LoseReply),
            ],
        ))
        .step(Apply::config(config(20)).attr("ovh_cloud_storage_block_volume.twins[2]", "current_state.size", 20))
        .run(Cli::Tofu);
}

#[test]
fn without_the_right_to_list_a_lost_reply_is_reported_and_not_repeated() {
    let cloud = simulator();
    let remove_orphan = |_: &State| {
        let orphans = cloud.leftovers();
        assert_eq!(orphans.len(), 1);
        assert_accepted(cloud.call("DELETE", &orphans[0], &Value::Null));
    };
    scenario(&cloud)
        .step(arm(
            &cloud,
            [
                Fault::on("GET", "/instance?", Effect::Status(403)).always(),
                Fault::on("POST", INSTANCES, Effect::LoseReply),
            ],
        ))
        .step(Fail::apply(instance("web", ""), "may exist").absent(WEB))
        .step(Step::outside(|state| {
            cloud.heal();
            remove_orphan(state);
            cloud.inject(Fault::on("GET", "/instance?", Effect::Status(403)).always());
        }))
        .step(Apply::again())
        .run(Cli::Tofu);
}

#[test]
fn only_a_definite_not_found_removes_an_object() {
    let cloud = simulator();
    let config = instance("web", "");
    let answer = |body: Value| Fault::on("GET", &format!("{INSTANCES}/"), Effect::Answer(404, body));
    let about = |class: &str| answer(json!({ "class": format!("Client::NotFound{class}"), "message": "Not found" }));
    scenario(&cloud)
        .step(Apply::config(&config))
        .step(arm(
            &cloud,
            [
                Fault::on("GET", INSTANCES, Effect::Status(403)),
                Fault::on("GET", INSTANCES, Effect::Status(404)),
                answer(json!({ "message": "no Route matched with those values" })),
                about("::ErrPCIProjectNotFound"),
                about("::InstanceGroupDoesNotExist"),
            ],
        ))
        .step(Fail::plan(&config, "unauthorizedActionsByIAM").and("SIM."))
        .step(Fail::plan(&config, "Check `service_name`"))
        .step(Fail::plan(&config, "not the API's own"))
        .step(Fail::plan(&config, "no list confirms"))
        .step(Fail::plan(&config, "no list confirms"))
        .step(Apply::after_drift(|state| {
            assert_accepted(cloud.call("DELETE", &web_route(state), &Value::Null));
            cloud.inject(about(""));
        }))
        .run(Cli::Tofu);
}

#[test]
fn errors_name_each_failed_task_and_leave_work_for_the_next_plan() {
    let cloud = simulator();
    let fail = |method| {
        let tasks = Effect::FailTasks(vec!["no host has room".into(), "the port is down".into()]);
        arm(&cloud, [Fault::on(method, "/compute/instance", tasks)])
    };
    let stopped = instance("web", r#"power_state = "SHUTOFF""#);
    scenario(&cloud)
        .step(fail("POST"))
        .step(
            Fail::apply(instance("web", ""), "no host has room")
                .and("the port is down")
                .and("INSTANCE_RECONCILE")
                .tainted(WEB),
        )
        .step(Apply::again().expect(WEB, Replace))
        .step(fail("PUT"))
        .step(Fail::apply(&stopped, "no host has room").and("the port is down"))
        .step(Plan::again().arg("-refresh=false").expect(WEB, Update))
        .step(Apply::again().expect(WEB, Update).attr(WEB, "resource_status", "READY").attr(
            WEB,
            "current_state.power_state",
            "SHUTOFF",
        ))
        .step(fail("DELETE"))
        .step(Fail::destroy("the port is down").check(|state| assert!(state.has(WEB))))
        .run(Cli::Tofu);
}

#[test]
fn ready_with_a_task_left_is_not_finished() {
    let cloud = simulator();
    scenario(&cloud)
        .step(arm(&cloud, ["POST", "PUT"].map(|method| Fault::on(method, INSTANCES, Effect::ReadyEarly(3)))))
        .step(Apply::config(instance("web", "")).attr(WEB, "current_state.power_state", "ACTIVE"))
        .step(Apply::config(instance("web", r#"power_state = "SHELVED""#)).attr(
            WEB,
            "current_state.power_state",
            "SHELVED",
        ))
        .run(Cli::Tofu);
}

/// B21.
#[test]
fn a_timeout_or_ctrl_c_keeps_the_id() {
    let cloud = simulator();
    let stall = || arm(&cloud, [Fault::on("POST", INSTANCES, Effect::Stall)]);
    let is_tracked = |state: &State| assert_eq!(json!(state.id(WEB)), cloud.find(INSTANCES, "web").unwrap()["id"]);
    scenario(&cloud)
        .step(stall())
        .step(
            Fail::apply(instance("web", r#"timeouts { create = "1s" }"#), "timed out")
                .and("INSTANCE_CREATE")
                .tainted(WEB)
                .check(is_tracked),
        )
        .step(heal(&cloud))
        .step(stall())
        .step(
            Interrupt::when(instance("web", ""), || {
                cloud.find(INSTANCES, "web").is_some_and(|it| it["resourceStatus"] == "CREATING")
            })
            .check(is_tracked),
        )
        .step(heal(&cloud))
        .run(Cli::Tofu);
}

#[test]
fn a_busy_instance_is_waited_for_and_a_locked_one_is_not() {
    let cloud = simulator();
    let stop_while_busy = |workspace: &mut Workspace| {
        workspace.configure(instance("web", r#"power_state = "SHUTOFF""#));
        cloud.take_calls();
        let mut apply = workspace.spawn(&["apply", "-auto-approve", "-json"]);
        apply.wait_until("a PUT is refused", |_| cloud.take_calls().iter().any(|call| call.status == Some(409)));
        cloud.heal();
        apply.wait().assert_success();
        assert_eq!(web_spec(&cloud, &workspace.state())["powerState"], "SHUTOFF");
    };
    scenario(&cloud)
        .step(Apply::config(instance("web", "")))
        .step(arm(&cloud, [Fault::on("PUT", INSTANCES, Effect::Stall)]))
        .step(Fail::apply(instance("web", r#"power_state = "SHELVED"; timeouts { update = "1s" }"#), "timed out").attr(
            WEB,
            "resource_status",
            "UPDATING",
        ))
        .step(Step::custom(stop_while_busy))
        .step(Step::outside(|state| cloud.set_locked(&state.id(WEB), true)))
        .step(Fail::apply(named("renamed", ""), "Unlock it"))
        .step(Fail::destroy("Unlock it"))
        .step(Step::outside(|state| cloud.set_locked(&state.id(WEB), false)))
        .run(Cli::Tofu);
}
