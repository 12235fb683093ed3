//! Only Swift's own word counts.

use tetra_harness::Action::*;
use tetra_harness::{Apply, Cli, Fail, Fault, Gate, Plan, Rule, Step, wait_until};

use super::{CONTAINER, OBJECT, container, fetch, object, store};
use crate::support::Service::ObjectStore;
use crate::support::{Project, scenario};

const TRANSACTION: &[(&str, &str)] = &[("x-trans-id", "tx0123456789abcdef01234-0065000000")];

#[test]
fn a_gateway_speaks_for_nobody() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(ObjectStore);
    let limits = "timeouts {\nupdate = \"5s\"\ndelete = \"5s\"\n}";
    let config = |content: &str| container("site", "") + &object("a", &format!("content = \"{content}\"\n{limits}"));
    let answer = |method: &'static str, path: &'static str, fault: Fault| {
        let proxy = &proxy;
        Step::outside(move |_| {
            proxy.clear();
            proxy.add(Rule::new(method, path, fault.clone()).always());
        })
    };
    let swifts_page = "<html><h1>Not Found</h1><p>The resource could not be found.</p></html>";
    let is_kept = |state: &tetra_harness::State| {
        assert_eq!(state.get(OBJECT, "content"), "one");
        assert_eq!(fetch(api, "/site/a").text(), "one");
    };
    scenario(provider)
        .step(Apply::config(config("one")))
        .step(answer("*", "*/site/a", Fault::answer(404, TRANSACTION, "not found")))
        .step(Fail::plan(config("one"), "does not confirm"))
        .step(answer("*", "*", Fault::answer(404, TRANSACTION, swifts_page)))
        .step(Fail::plan(config("one"), "does not confirm"))
        .step(answer("HEAD", "*", Fault::answer(200, TRANSACTION, "")))
        .step(Fail::plan(config("one"), "own"))
        .step(answer("PUT", "*", Fault::answer(200, TRANSACTION, "")))
        .step(Fail::apply(config("two"), "own").check(is_kept))
        .step(answer("DELETE", "*", Fault::answer(200, &[], "<h1>Maintenance</h1>")))
        .step(Fail::destroy("200").check(is_kept))
        .step(answer("DELETE", "*", Fault::answer(404, TRANSACTION, swifts_page)))
        .step(Fail::destroy("404").check(is_kept))
        .step(answer("DELETE", "*", Fault::answer(204, TRANSACTION, "")))
        .step(Fail::destroy("timed out").check(is_kept))
        .step(Step::outside(|_| proxy.clear()))
        .run(Cli::Tofu);
}

#[test]
fn an_expired_object_is_gone_though_it_is_still_listed() {
    let project = Project::new();
    let api = &project.member().api;
    project
        .member()
        .scenario()
        .step(Apply::config(container("site", "force_destroy = true") + &object("a", "content = \"one\"")))
        .step(Step::outside(|_| {
            api.call(ObjectStore, "POST", "/site/a").header("x-delete-after", "2").succeed();
            wait_until("it has expired", || fetch(api, "/site/a").status == 404);
            assert_eq!(fetch(api, "/site?format=json").json()[0]["name"], "a");
        }))
        .step(Plan::again().expect(OBJECT, Create).nothing_else())
        .run(Cli::Tofu);
}

#[test]
fn lost_replies_neither_add_nor_remove_a_version() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(ObjectStore);
    store(api, "/old", "");
    let site =
        container("site", "force_destroy = true\nversioning_legacy {\ntype = \"versions\"\nlocation = \"old\"\n}");
    let config = |content: &str| site.clone() + &object("a", &format!("content = \"{content}\""));
    proxy.add(Rule::new("PUT", "*/site", Fault::ResetAfter));
    proxy.add(Rule::new("PUT", "*/site/a", Fault::StatusAfter(504)).times(2));
    proxy.add(Rule::new("DELETE", "*/site/a", Fault::ResetAfter));
    scenario(provider)
        .step(Apply::config(config("one")).attr(CONTAINER, "id", "site"))
        .step(Apply::config(config("two")).check(|_| assert_eq!(proxy.matching("PUT", "*").len(), 3)))
        .step(Apply::config(&site).check(|_| assert_eq!(fetch(api, "/site/a").text(), "one")))
        .run(Cli::Tofu);
    proxy.assert_all_fired();
}

#[test]
fn a_silent_copy_is_sent_once_and_ended_by_its_timeout() {
    let project = Project::new();
    let api = &project.member().api;
    let (proxy, provider) = project.member().behind_proxy(ObjectStore);
    store(api, "/originals", "");
    store(api, "/originals/big", "content");
    proxy.add(Rule::new("PUT", "*/site/a", Fault::HoldBefore(Gate::default())));
    let config = container("site", "") + &object("a", "copy_from = \"originals/big\"\ntimeouts {\ncreate = \"5s\"\n}");
    scenario(provider).step(Fail::apply(config, "timed out").and("id = \"site/a\"").absent(OBJECT)).run(Cli::Tofu);
    assert_eq!(proxy.matching("PUT", "*/site/a").len(), 1);
}
