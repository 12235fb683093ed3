//! Tokens that expire, and servers that stumble.

use tetra_harness::{Apply, Cli, Fail, Fault, Gate, Plan, Rule, Step, Workspace};

use super::{as_user, keystone_proxy, stand_in};
use crate::support::Service::{Identity, Volume};
use crate::support::{Project, TETRA, lab, scenario, unique};

fn provider(settings: &str) -> String {
    format!("provider \"openstack\" {{\n{}\n}}\n", settings.replace("; ", "\n"))
}

/// B07
#[test]
fn one_login_serves_all_calls_when_the_token_ends_mid_apply() {
    const GROUPS: usize = 8;
    let (project, keystone, gate) = (Project::new(), keystone_proxy(), Gate::default());
    let settings = as_user(project.admin(), &keystone.url());
    let groups = format!(
        "resource \"openstack_identity_group_v3\" \"a\" {{\ncount = {GROUPS}\nname = \"{}-${{count.index}}\"\n}}",
        unique("group")
    );
    let workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    workspace.configure(provider(&settings) + &groups);
    let logins = || keystone.matching("POST", "*/auth/tokens").len();

    keystone.add(Rule::new("POST", "*/groups", Fault::HoldBefore(gate.clone())).times(GROUPS));
    let mut apply = workspace.spawn(&["apply", "-auto-approve"]);
    apply.wait_until("all creates to be under way", |_| gate.arrived() == GROUPS);
    let held = &keystone.matching("POST", "*/groups")[0];
    assert_eq!(held.header("cache-control"), Some("no-cache"));
    lab::admin()
        .call(Identity, "DELETE", "/auth/tokens")
        .header("x-subject-token", held.header("x-auth-token").unwrap())
        .succeed();
    gate.open();
    apply.wait().assert_success();
    assert_eq!((logins(), keystone.matching("POST", "*/groups").len()), (2, 2 * GROUPS));

    // A second 401 is an error, and so is the first if the provider may not log in again.
    for (more, attempts) in [("", 2), ("; allow_reauth = false", 1)] {
        keystone.clear();
        keystone.add(Rule::new("GET", "*/groups/*", Fault::status(401)).always());
        workspace.configure(provider(&format!("{settings}{more}")) + &groups);
        workspace.run(&["plan", "-json", "-target=openstack_identity_group_v3.a[0]"]).assert_error("401 Unauthorized");
        assert_eq!((logins(), keystone.matching("GET", "*/groups/*").len()), (attempts, attempts));
    }
    keystone.clear();
    workspace.destroy().assert_success();
}

const VOLUME: &str = r#"resource "openstack_blockstorage_volume_v3" "a" { size = 1 }"#;

/// B09 and B10
#[test]
fn a_refresh_rides_out_throttling_and_resets() {
    let project = Project::new();
    let (cinder, provider) = project.member().behind_proxy(Volume);
    let throttled = || Rule::new("GET", "*/volumes/*", Fault::answer(429, &[("retry-after", "0")], ""));
    scenario("")
        .step(Apply::config(format!("{provider}{VOLUME}")))
        .step(Step::outside(|_| {
            cinder.add(throttled());
            cinder.add(Rule::new("GET", "*/volumes/*", Fault::ResetAfter));
        }))
        .step(Plan::empty())
        .step(Step::outside(|_| cinder.add(throttled().times(2))))
        .step(Fail::plan(
            provider.replace("tenant_id", "max_retries = 1\ntenant_id") + VOLUME,
            "429 Too Many Requests (tried 2 times)",
        ))
        .run(Cli::Tofu);
    cinder.assert_all_fired();
}

/// B08
#[test]
fn a_volume_goes_to_v3_though_the_catalog_lists_v2_first() {
    let project = Project::new();
    let member = project.member();
    let server = stand_in::start(member);
    scenario(provider(&format!(r#"auth_url = "{server}/legacy/v2.0"; token = "v2-token"; tenant_name = "attic""#)))
        .step(Apply::config(VOLUME).check(|state| {
            let path = format!("/volumes/{}", state.id("openstack_blockstorage_volume_v3.a"));
            assert_eq!(member.api.get(Volume, &path)["volume"]["status"], "available");
        }))
        .run(Cli::Tofu);
}
