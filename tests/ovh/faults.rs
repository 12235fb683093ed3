//! A server that is slow, fails or loses replies.

use serde_json::{Value, json};
use tetra_harness::Action::{Replace, Update};
use tetra_harness::{Apply, Cli, Fail, Interrupt, Plan, State, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault, PROJECT, Simulator};

use crate::support::*;

fn heal(cloud: &Simulator) -> Step<'_> {
    Step::outside(|_| cloud.heal())
}

/// Also B10: a reset during a refresh is retried.
#[test]
fn lost_replies_to_other_calls_than_a_create_are_ridden_out() {
    let cloud = simulator();
    let config = |size: u8| instance("web", "") + &volume("it", "").replace("size = 10", &format!("size = {size}"));
    let faults = [
        Fault::on("GET", VOLUMES, Effect::Reset),
        Fault::on("PUT", VOLUMES, Effect::LoseReply),
        Fault::on("DELETE", INSTANCES, Effect::LoseReply),
    ];
    scenario(&cloud)
        .step(Apply::config(config(10)))
        .step(arm(&cloud, faults))
        .step(Apply::config(config(20)).check(|_| assert_eq!(sent(&cloud, "PUT").len(), 1)))
        .run(Cli::Tofu);
}

#[test]
fn a_create_lists_nothing_first_and_names_what_a_lost_reply_may_have_made() {
    let cloud = simulator();
    let config = volume("it", "") + &resource("ssh_key", "it", r#"name = "key"; public_key = "ssh-ed25519 AAAA me""#);
    let apply = |workspace: &mut Workspace| {
        workspace.configure(&config);
        let outcome = workspace.apply();
        let id = cloud.find(VOLUMES, "it").unwrap()["id"].as_str().unwrap().to_owned();
        outcome.assert_error(&format!("{PROJECT}/{id}"));
        assert_eq!(workspace.state().managed(), ["ovh_cloud_ssh_key.it"], "a name that was free is proof");
        let calls = cloud.take_calls();
        let mut methods = calls.iter().filter(|it| it.request.target.contains(VOLUMES)).map(|it| &it.request.method);
        assert_eq!(methods.next().unwrap(), "POST");
        assert!(methods.all(|method| method == "GET"));
        assert_accepted(cloud.call("DELETE", &format!("{VOLUMES}/{id}"), &Value::Null));
    };
    scenario(&cloud)
        .step(arm(&cloud, [VOLUMES, "/sshKey"].map(|route| Fault::on("POST", route, Effect::LoseReply))))
        .step(Step::custom(apply))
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
            Fail::apply(instance("web", r#"timeouts { create = "3s" }"#), "timed out")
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
        .step(
            Fail::apply(instance("web", r#"power_state = "SHELVED"; timeouts { update = "3s" }"#), "timed out")
                .and("UPDATING"),
        )
        .step(Step::custom(stop_while_busy))
        .step(Step::outside(|state| cloud.set_locked(&state.id(WEB), true)))
        .step(Fail::apply(named("renamed", ""), "Unlock it"))
        .step(Fail::destroy("Unlock it"))
        .step(Step::outside(|state| cloud.set_locked(&state.id(WEB), false)))
        .run(Cli::Tofu);
}
