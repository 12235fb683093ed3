//! Changes that others make between plan and write.

use serde_json::{Value, json};
use tetra_harness::Action::{Delete, Update};
use tetra_harness::{Apply, Cli, Fail, Step, Workspace};
use tetra_ovh_sim::{Effect, Fault};

use crate::support::*;

#[test]
fn a_change_that_the_put_would_undo_stops_it() {
    let cloud = simulator();
    let resize = json!({ "flavor": { "id": flavor("c3-8") } });
    scenario(&cloud)
        .step(Apply::config(instance("web", r#"user_data = "b25l""#)))
        .step(Step::outside(|state| assert_accepted(cloud.edit(&web_route(state), &resize))))
        .step(
            Fail::apply(named("ours", r#"user_data = "b25l""#), "`flavor_id`")
                .arg("-refresh=false")
                .and(flavor("c3-8"))
                .and(flavor("b3-8"))
                .attr(WEB, "name", "web")
                .check(|_| assert_eq!(sent(&cloud, "PUT"), [Value::Null; 0])),
        )
        // Between the last read and the PUT, only the checksum can tell.
        .step(arm(&cloud, [Fault::on("PUT", INSTANCES, Effect::Meddle(json!({ "powerState": "SHUTOFF" })))]))
        .step(Fail::apply(named("ours", r#"user_data = "b25l""#), "`power_state`").check(|state| {
            let spec = web_spec(&cloud, state);
            assert_eq!((&spec["name"], &spec["powerState"]), (&json!("web"), &json!("SHUTOFF")));
        }))
        // User data cannot be read, but a checksum that moved alone gives a change away.
        .step(arm(&cloud, [Fault::on("PUT", INSTANCES, Effect::Meddle(json!({ "userData": "dGhlaXJz" })))]))
        .step(
            Fail::apply(
                named("ours", r#"user_data = "dHdv""#).replace(&flavor("b3-8"), &flavor("c3-8")),
                "`user_data`",
            )
            .check(|state| {
                assert_eq!(cloud.root_disk(&state.id(WEB)), Some((Some("dGhlaXJz".into()), 1)));
            }),
        )
        .run(Cli::Tofu);
}

#[test]
fn a_change_that_the_plan_also_wants_does_not() {
    let cloud = simulator();
    let attached = volume("data", "") + &instance("web", "volume_ids = [ovh_cloud_storage_block_volume.data.id]");
    let checksums_sent = |count: usize| {
        let cloud = &cloud;
        move |_: &_| {
            let puts = sent(cloud, "PUT");
            assert_eq!(puts.len(), count);
            assert!(puts.iter().all(|body| body["checksum"].as_str().is_some_and(|checksum| !checksum.is_empty())));
        }
    };
    scenario(&cloud)
        .step(Apply::config(attached))
        // The volume is destroyed first, which takes it out of the instance's spec.
        .step(
            Apply::config(named("ours", ""))
                .expect("ovh_cloud_storage_block_volume.data", Delete)
                .expect(WEB, Update)
                .check(checksums_sent(1)),
        )
        .step(arm(&cloud, [Fault::on("PUT", INSTANCES, Effect::Meddle(json!({ "name": "web" })))]))
        .step(
            Apply::config(instance("web", r#"power_state = "SHUTOFF""#))
                .attr(WEB, "current_state.power_state", "SHUTOFF")
                .check(checksums_sent(2)),
        )
        .step(arm(&cloud, [Fault::on("PUT", INSTANCES, Effect::Status(409)).times(6)]))
        .step(Apply::config(named("ours", "")).check(checksums_sent(7)))
        .run(Cli::Tofu);
}

/// Two people with copies of one state each save a plan, and apply them at the same moment.
/// `TETRA_RACES=100` runs the full count.
#[test]
fn racing_applies_lose_no_update() {
    let rounds = std::env::var("TETRA_RACES").map_or(3, |count| count.parse().unwrap());
    let cloud = simulator();
    let [first, second] = [Cli::Tofu; 2].map(|cli| Workspace::new(TETRA, cli, &["ovh"]));
    let config =
        |name: &str, power: &str| provider(&cloud) + "\n" + &named(name, &format!(r#"power_state = "{power}""#));
    first.configure(config("web", "ACTIVE"));
    first.apply().assert_success();
    let (state, mut wins, mut stale_puts) = (first.state(), [0; 2], 0);
    for _ in 0..rounds {
        assert_accepted(cloud.edit(&web_route(&state), &json!({ "name": "web", "powerState": "ACTIVE" })));
        let racers = [(&first, config("ours", "ACTIVE")), (&second, config("web", "SHUTOFF"))];
        let planning = racers.map(|(workspace, config)| {
            workspace.write("terraform.tfstate", state.text());
            workspace.configure(config);
            workspace.spawn(&["plan", "-json", "-out", "race.plan"])
        });
        planning.into_iter().for_each(|plan| drop(plan.wait().assert_success()));
        let outcomes = [&first, &second].map(|it| it.spawn(&["apply", "-json", "race.plan"])).map(|apply| apply.wait());

        let spec = web_spec(&cloud, &state);
        let landed = [spec["name"] == "ours", spec["powerState"] == "SHUTOFF"];
        assert_eq!([outcomes[0].success(), outcomes[1].success()], landed, "{spec}\n{}\n{}", outcomes[0], outcomes[1]);
        assert_ne!(landed[0], landed[1], "each plan would undo the other, so exactly one may win");
        let loser = usize::from(landed[0]);
        outcomes[loser].clone().assert_error(["`power_state`", "`name`"][loser]);
        wins[1 - loser] += 1;
        stale_puts += cloud.take_calls().iter().filter(|call| call.status == Some(409)).count();
    }
    println!(
        "{rounds} races: won {wins:?} times; {stale_puts} losers were stopped by the checksum, the rest by the read before it"
    );
}
