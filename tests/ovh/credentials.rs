//! Settings and the three ways to authenticate.

use tetra_harness::{Apply, Cli, Fail, Outcome, Plan, Running, Scenario, Step, Workspace, wait_until};
use tetra_ovh_sim::{self as sim, Effect, Fault, Options, Request, Simulator};

use crate::support::*;

fn with_settings<'a>(cloud: &'a Simulator, settings: &str) -> Scenario<'a> {
    scenario(cloud).preamble(format!("provider \"ovh\" {{\n{}\n}}", settings.replace(';', "\n")))
}

fn requests(cloud: &Simulator) -> Vec<Request> {
    cloud.take_calls().into_iter().map(|call| call.request).collect()
}

/// Also B19: no call needs a right beyond the resource in use.
#[test]
fn signed_requests_follow_the_servers_clock_and_carry_the_configured_headers() {
    let cloud = Simulator::start(Options { clock_skew: -7200, ..Options::default() }).unwrap();
    let lookups = ["/reference/", "/quota", "/region"];
    lookups.iter().for_each(|route| cloud.inject(Fault::on("GET", route, Effect::Status(403)).always()));
    let settings = r#"user_agent_extra = "pipeline/7"
                      http_headers     = { X-Team = "storage" }
                      api_rate_limit   = 200
                      endpoint"#;
    scenario(&cloud)
        .preamble(provider(&cloud).replace("endpoint", settings))
        .env("OVH_HTTP_HEADERS_0", "X-Ignored: because the block has headers")
        .secrets([sim::APPLICATION_SECRET, sim::CONSUMER_KEY])
        .step(Apply::config(named("a b&c=é/?#", "")))
        .step(Step::outside(|_| {
            let (clock, others): (Vec<_>, Vec<_>) =
                requests(&cloud).into_iter().partition(|it| it.target == "/1.0/auth/time");
            assert!(!clock.is_empty() && clock.iter().all(|request| request.header("x-ovh-signature").is_none()));
            for request in others {
                let is_own =
                    request.target.starts_with(&format!("/v2/publicCloud/project/{}{INSTANCES}", sim::PROJECT));
                assert!(is_own || lookups.iter().any(|route| request.target.contains(route)), "{}", request.target);
                assert!(request.header("user-agent").unwrap().ends_with(" - pipeline/7"));
                let headers = ["x-team", "x-schemas-version", "accept", "x-ignored"].map(|name| request.header(name));
                let version = request.target.starts_with("/v2/").then_some("0.0");
                assert_eq!(headers, [Some("storage"), version, Some("application/json"), None]);
            }
        }))
        .run(Cli::Tofu);
}

/// B20: Pulumi sends unset settings as empty strings. Also B07: a token that ends mid-run is renewed.
#[test]
fn oauth2_comes_from_the_environment_and_is_renewed_once() {
    let cloud = simulator();
    let expire_midway = |workspace: &mut Workspace| {
        cloud.inject(Fault::on("POST", VOLUMES, Effect::Stall));
        workspace.configure(volume("it", ""));
        let apply = workspace.spawn(&["apply", "-auto-approve", "-json"]);
        wait_until("the volume is being created", || cloud.find(VOLUMES, "it").is_some());
        cloud.take_calls();
        cloud.expire_tokens();
        cloud.heal();
        apply.wait().assert_success();
        assert_eq!(requests(&cloud).iter().filter(|request| request.target == "/auth/oauth2/token").count(), 1);
    };
    with_settings(&cloud, r#"application_key = ""; application_secret = ""; consumer_key = ""; endpoint = """#)
        .envs([
            ("OVH_ENDPOINT", &*cloud.endpoint()),
            ("OVH_CLIENT_ID", sim::CLIENT_ID),
            ("OVH_CLIENT_SECRET", sim::CLIENT_SECRET),
        ])
        .secrets([sim::CLIENT_SECRET])
        .step(Step::custom(expire_midway))
        .step(Step::outside(|_| cloud.inject(Fault::on("GET", VOLUMES, Effect::Status(401)).times(2))))
        .step(Fail::plan(volume("it", ""), "401"))
        .step(Step::custom(|workspace| workspace.set_env("OVH_CLIENT_SECRET", "wrong")))
        .step(Fail::plan(volume("it", ""), "client authentication failed"))
        .step(Step::custom(|workspace| workspace.set_env("OVH_CLIENT_SECRET", sim::CLIENT_SECRET)))
        .run(Cli::Tofu);
}

#[test]
fn settings_come_from_the_block_then_variables_then_files() {
    let cloud = simulator();
    let (endpoint, lookup) = (cloud.endpoint(), data("ssh_keys", ""));
    let home = format!(
        "[default]\nendpoint={endpoint}\n[{endpoint}]\napplication_key=old\napplication_secret=old\nconsumer_key=old\n"
    );
    let local = format!("\u{feff}; mine\r[{endpoint}]\r\n  Application_Key = {} ; renewed\r\n", sim::APPLICATION_KEY);
    with_settings(&cloud, &format!(r#"consumer_key = "{}""#, sim::CONSUMER_KEY))
        .file("~/.ovh.conf", home)
        .file("ovh.conf", local)
        .envs([("OVH_APPLICATION_SECRET", sim::APPLICATION_SECRET), ("OVH_CONSUMER_KEY", "old")])
        .envs([
            ("OVH_HTTP_HEADERS_0", "X-One: 1"),
            ("OVH_HTTP_HEADERS_1", "no colon"),
            ("OVH_HTTP_HEADERS_3", "X-Three: after a gap"),
        ])
        .step(Plan::config(&lookup))
        .step(Step::outside(|_| {
            let last = requests(&cloud).pop().unwrap();
            assert_eq!([last.header("x-one"), last.header("x-three")], [Some("1"), None]);
        }))
        .step(Step::custom(|workspace| workspace.set_env("OVH_ACCESS_TOKEN", sim::ACCESS_TOKEN)))
        .step(Fail::plan(&lookup, "more than one way").and("in ./ovh.conf").and("`access_token` from OVH_ACCESS_TOKEN"))
        .step(Step::custom(|workspace| workspace.remove_env("OVH_ACCESS_TOKEN")))
        .run(Cli::Tofu);
}

/// B56.
#[test]
fn a_file_that_names_two_accounts_needs_a_choice() {
    let cloud = simulator();
    let (endpoint, lookup) = (cloud.endpoint(), data("ssh_keys", ""));
    let work =
        format!("[default]\nprofile=work\n[profile:work]\nendpoint={endpoint}\naccess_token={}\n", sim::ACCESS_TOKEN);
    let plain = format!(
        "[default]\nendpoint={endpoint}\n[{endpoint}]\nclient_id={}\nclient_secret={}\n",
        sim::CLIENT_ID,
        sim::CLIENT_SECRET
    );
    let choose = |profile: &'static str| Step::custom(move |workspace| workspace.set_env("OVH_PROFILE", profile));
    let used_profile = |expected: bool| {
        let cloud = &cloud;
        Step::outside(move |_| {
            let bearer = format!("Bearer {}", sim::ACCESS_TOKEN);
            assert_eq!(requests(cloud).pop().unwrap().header("authorization") == Some(&bearer), expected);
        })
    };
    with_settings(&cloud, "")
        .file("~/.ovh.conf", work)
        .step(Plan::config(&lookup))
        .step(used_profile(true))
        .step(Step::custom(|workspace| workspace.write("ovh.conf", "[default]\nprofile=wrok\n")))
        .step(Fail::plan(&lookup, "no [profile:wrok] has credentials"))
        .step(Step::custom(move |workspace| workspace.write("ovh.conf", &plain)))
        .step(Fail::plan(&lookup, "OVH_PROFILE=work").and("OVH_PROFILE=default").and("in ./ovh.conf"))
        .step(choose("wrok"))
        .step(Fail::plan(&lookup, "has no credentials"))
        .step(Step::outside(|_| assert!(requests(&cloud).is_empty())))
        .step(choose("default"))
        .step(Plan::config(&lookup))
        .step(used_profile(false))
        .step(choose("work"))
        .step(Plan::config(&lookup))
        .step(used_profile(true))
        .run(Cli::Tofu);
}

#[test]
fn wrong_settings_wait_for_a_call_when_asked_to() {
    let cloud = simulator();
    let endpoint = format!(r#"endpoint = "{}""#, cloud.endpoint());
    let set = |settings: String| {
        Step::custom(move |it| it.write("preamble.tf", format!("provider \"ovh\" {{\n{settings}\n}}")))
    };
    with_settings(&cloud, &format!(r#"{endpoint}; client_id = "me""#))
        .step(Fail::plan(volume("it", ""), "`client_secret` is not set"))
        .step(set(format!("{endpoint}\nignore_init_error = true")))
        .step(Plan::config(volume("it", "")).warns("every call will fail"))
        .step(Fail::apply(volume("it", ""), "no OVHcloud credentials"))
        .step(Step::outside(|_| assert!(requests(&cloud).is_empty())))
        .step(set(format!("{endpoint}\naccess_token = \"{}\"", sim::ACCESS_TOKEN)))
        .step(Apply::again())
        .step(Step::outside(|_| {
            let is_for_the_volume = |target: &str| target.starts_with("/v2/") || target.ends_with("/region");
            assert!(requests(&cloud).iter().all(|request| is_for_the_volume(&request.target)));
        }))
        .run(Cli::Tofu);
}

#[test]
fn doctor_names_the_origin_of_each_setting_and_hides_secrets() {
    let cloud = simulator();
    let mut workspace = Workspace::new(TETRA, Cli::Tofu, &["ovh"]);
    let doctor = |workspace: &Workspace| -> Outcome { Running::start(workspace.command(TETRA).arg("doctor")).wait() };
    let (endpoint, key, secret) = (cloud.endpoint(), sim::APPLICATION_KEY, sim::APPLICATION_SECRET);
    let file =
        format!("[default]\nendpoint={endpoint}\n[{endpoint}]\napplication_key={key}\napplication_secret={secret}\n");
    workspace.write("~/.ovh.conf", &file);
    workspace.set_env("OVH_CONSUMER_KEY", sim::CONSUMER_KEY);

    let report = doctor(&workspace).assert_success().to_string();
    for shown in ["simulated-ovh", key, "~/.ovh.conf", "OVH_CONSUMER_KEY"] {
        assert!(report.contains(shown), "{shown} is not in {report}");
    }
    assert!(!report.contains(secret) && !report.contains(sim::CONSUMER_KEY), "{report}");

    workspace.write("~/.ovh.conf", file.replace("application_key=", "stray words\napplication_key="));
    let report = doctor(&workspace).to_string();
    assert!(report.contains("neither a comment") && !report.contains(secret), "{report}");
}
