//! What keeps an order from costing twice, and a service from being lost.

use serde_json::{Value, json};
use tetra_harness::{Action, Cli, Outcome, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault, Simulator};

use crate::support::{scenario, simulator};

const VRACK: &str = "ovh_vrack.it";

fn vrack(duration: &str, patience: &str) -> String {
    format!(
        r#"resource "ovh_vrack" "it" {{
          ovh_subsidiary = "FR"
          name           = "backbone"
          plan {{
            plan_code    = "vrack"
            duration     = "{duration}"
            pricing_mode = "default"
          }}
          timeouts {{ create = "{patience}" }}
        }}
        "#
    )
}

/// The last segment of each write since calls were last looked at, but for those that fill a cart.
fn writes(cloud: &Simulator) -> Vec<String> {
    let writes = cloud.take_calls().into_iter().map(|call| call.request).filter(|it| it.method != "GET");
    let binding = writes.filter(|it| !it.target.contains("/order/cart") || it.target.ends_with("/checkout"));
    binding.map(|mut it| if it.method == "PUT" { it.method } else { it.segments.pop().unwrap() }).collect()
}

#[track_caller]
fn assert_warns(outcome: &Outcome, words: &str) {
    let is_said = outcome.warnings().iter().any(|it| it.summary.contains(words) || it.detail.contains(words));
    assert!(outcome.success() && is_said, "no warning says {words:?}: {outcome}");
}

fn run(cloud: &Simulator, steps: impl Fn(&mut Workspace)) {
    scenario(cloud).step(Step::custom(&steps)).run(Cli::Tofu);
}

#[test]
fn an_order_is_placed_once_and_its_service_is_not_lost() {
    let cloud = simulator();
    run(&cloud, |workspace| {
        workspace.configure(vrack("P1M", "5s"));
        cloud.inject(Fault::on("POST", "/checkout", Effect::LoseReply));
        workspace.apply().assert_error("not sent again");
        assert_eq!(writes(&cloud), ["checkout"]);

        cloud.inject(Fault::on("POST", "/pay", Effect::Stall));
        let late = workspace.apply();
        assert_warns(&late, "places an order");
        assert_warns(&late, "is not complete");
        assert!(workspace.state().id(VRACK).starts_with("order:") && !workspace.state().is_tainted(VRACK));
        cloud.heal();
        workspace.apply().assert_success();
        assert_eq!(writes(&cloud), ["checkout", "pay", "PUT"]);
        let name = workspace.state().string(VRACK, "service_name");
        assert_eq!(cloud.ask("GET", &format!("/vrack/{name}"), &Value::Null).1["name"], "backbone");

        workspace.configure(vrack("P1Y", "5s"));
        let plan = workspace.plan();
        assert_warns(&plan, "recorded, not applied");
        assert_eq!(plan.actions()[VRACK], Action::Update);

        let unseen = json!({ "message": "This service does not exist" });
        cloud.inject(Fault::on("GET", &name, Effect::Answer(404, unseen)));
        cloud.inject(Fault::on("GET", "/auth/details", Effect::Answer(200, json!({ "account": "another-ovh" }))));
        cloud.inject(Fault::on("GET", "/vrack", Effect::Answer(200, json!([]))));
        workspace.plan().assert_error("the account simulated-ovh");
        cloud.heal();

        assert_warns(&workspace.destroy(), "terminates the service");
        assert_eq!(writes(&cloud), ["terminate", "confirmTermination"]);
    });
}

#[cfg(unix)]
#[test]
fn the_order_of_a_killed_run_is_paid_and_taken_over() {
    let cloud = simulator();
    run(&cloud, |workspace| {
        workspace.configure(vrack("P1M", "5m"));
        cloud.inject(Fault::on("POST", "/pay", Effect::Reset));
        let mut apply = workspace.spawn(&["apply", "-auto-approve"]);
        apply.wait_until("the payment", |_| writes(&cloud).iter().any(|it| it == "pay"));
        drop(apply);

        let order = format!("order:{}", cloud.ask("GET", "/me/order", &Value::Null).1[0]);
        workspace.apply().assert_error(&order);
        workspace.configure(format!("{}import {{\nto = {VRACK}\nid = \"{order}\"\n}}", vrack("P1M", "5m")));
        workspace.apply().assert_success();
        assert_eq!(writes(&cloud), ["pay", "PUT"]);
        assert!(workspace.state().id(VRACK).starts_with("pn-"));
        workspace.assert_empty_plan();
    });
}

#[test]
fn a_server_that_exists_is_reinstalled_with_a_warning_and_can_be_kept() {
    let cloud = simulator();
    let server = |os: &str| {
        format!(
            r#"resource "ovh_dedicated_server" "it" {{
              service_name               = "ns3001.ip-203-0-113.eu"
              os                         = "{os}"
              keep_service_after_destroy = true
              run_actions_before_destroy = ["reinstall_only_os"]
            }}"#
        )
    };
    run(&cloud, |workspace| {
        workspace.configure(server("debian12_64"));
        cloud.inject(Fault::on("POST", "/reinstall", Effect::FailTasks(vec!["Disk 2 is missing".into()])));
        workspace.apply().assert_error("Disk 2 is missing");
        assert_eq!(workspace.state().managed(), [""; 0], "a tainted server would be replaced");
        assert_warns(&workspace.apply(), "reinstalls a server that exists");
        workspace.configure(server("debian13_64"));
        assert_warns(&workspace.plan(), "erases all its disks");
        assert_warns(&workspace.destroy(), "all that is on its disks");
        assert_eq!(writes(&cloud), ["reinstall"; 3]);
    });
}
