//! Volumes on a cloud that is slow, full or unreliable.

use serde_json::json;
use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, FaultProxy, Gate, Interrupt, Plan, Rule, Step};

use super::{VOLUME, count, show, volume};
use crate::support::Service::{Identity, Volume};
use crate::support::{Call, Project, lab, scenario};

/// B09, B10
#[test]
fn passing_faults_are_ridden_out_and_no_fault_loses_the_volume() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Volume);
    let arm = |method: &'static str, path: &'static str, faults: Vec<Fault>| {
        let proxy = &proxy;
        Step::outside(move |_| faults.iter().for_each(|fault| proxy.add(Rule::new(method, path, fault.clone()))))
    };
    let forbidden = Fault::answer(403, &[], r#"{"forbidden": {"code": 403, "message": "Not today."}}"#);
    let config = |size: u8| volume(&format!("size = {size}\nname = \"steady\""));
    scenario(provider)
        .step(arm("POST", "*/volumes", vec![Fault::ResetAfter]))
        .step(Apply::config(config(1)).check(|_| assert_eq!(count(api), 1)))
        .step(arm("GET", "*/volumes/*", vec![Fault::answer(429, &[("retry-after", "1")], ""), Fault::ResetBefore]))
        .step(Plan::empty())
        .step(arm("GET", "*/volumes/*", vec![forbidden]))
        .step(Fail::plan(config(1), "Not today."))
        .step(arm("POST", "*/action", vec![Fault::status(503), Fault::ResetAfter]))
        .step(Apply::config(config(3)).check(|state| assert_eq!(show(api, &state.id(VOLUME))["size"], 3)))
        .step(arm("DELETE", "*/volumes/*", vec![Fault::ResetAfter]))
        .check_destroyed(|_| assert_eq!(count(api), 0))
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}

/// B11
#[test]
fn a_volume_that_is_late_broken_or_interrupted_stays_in_state() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(Volume);
    let late = volume(&format!("size = 1\nmetadata = {{ {} = \"\" }}\ntimeouts {{ create = \"9s\" }}", lab::HOLD));
    let broken = volume(&format!("size = 1\nmetadata = {{ {} = \"no disk\" }}", lab::FAIL));
    let gate = Gate::default();
    let only_one = |_: &_| assert_eq!(count(api), 1);
    scenario(provider)
        .step(Fail::apply(late, "timed out").and("creating").tainted(VOLUME))
        .step(Step::outside(|state| {
            api.delete(Volume, &format!("/volumes/{}/metadata/{}", state.id(VOLUME), lab::HOLD))
        }))
        .step(Fail::apply(broken, "has the status error").tainted(VOLUME).check(only_one))
        .step(Step::outside(|_| proxy.add(Rule::new("POST", "*/volumes", Fault::HoldAfter(gate.clone())))))
        .step(
            Interrupt::when(volume("size = 1"), || gate.arrived() > 0)
                .once_stopping(|| gate.open())
                .check(|state| assert_eq!(show(api, &state.id(VOLUME))["size"], 1))
                .check(only_one),
        )
        .check_destroyed(|_| assert_eq!(count(api), 0))
        .run(Cli::Tofu);
}

#[test]
fn an_exceeded_quota_is_named() {
    let project = Project::new();
    lab::admin().put(Volume, &format!("/os-quota-sets/{}", project.id), json!({"quota_set": {"gigabytes": 2}}));
    project
        .member()
        .scenario()
        .step(Fail::apply(volume("size = 3"), "gigabytes quota").and("Request id: req-").absent(VOLUME))
        .step(Apply::config(volume("size = 2")).expect(VOLUME, Create))
        .step(Fail::apply(volume("size = 3"), "gigabytes quota").attr(VOLUME, "size", 2))
        .run(Cli::Tofu);
}

/// B08
#[test]
fn the_v3_endpoint_is_chosen_though_v2_comes_first() {
    let project = Project::new();
    let member = project.member();
    let [keystone, v2] = [Identity, Volume].map(|service| FaultProxy::start(&member.api.origin(service)));
    let endpoint =
        json!({"interface": "public", "region": lab::REGION, "url": format!("{}/v2/{}", v2.url(), project.id)});
    let entry = json!({"type": "volumev2", "name": "cinderv2", "endpoints": [endpoint]});
    keystone.rewrite("\"catalog\": [", &format!("\"catalog\": [{entry}, "));
    let login =
        Call::new("GET", &format!("{}/v3/auth/catalog", keystone.url())).header("x-auth-token", &member.api.token);
    assert_eq!(login.succeed().json()["catalog"][0]["type"], "volumev2");
    scenario(member.provider("").replace(&member.api.origin(Identity), &keystone.url()))
        .step(Apply::config(volume("size = 1")).check(|_| assert_eq!(count(&member.api), 1)))
        .run(Cli::Tofu);
    assert!(v2.requests().is_empty());
}
