//! Each mistake gives one error, which names the cause and where the value came from.

use tetra_harness::{Cli, Fail, Plan, Workspace, free_port};

use super::{as_user, keystone_proxy, login};
use crate::support::{Project, TETRA, lab, scenario};

#[test]
fn each_mistake_gives_one_error() {
    let project = Project::new();
    let member = project.member();
    let good = as_user(member, lab::auth_url());
    let volume = |alias: &str| {
        format!(
            "\ndata \"openstack_blockstorage_volume_v3\" \"{alias}\" {{\nprovider = openstack.{alias}\nname = \"a\"\n}}"
        )
    };
    let closed = format!("http://127.0.0.1:{}", free_port());
    let swauth = format!(r#"auth_url = "{}"; swauth = true; user_name = "{}""#, lab::swauth_url(), lab::SWAUTH_USER);
    let cases = [
        (
            login("password", &format!(r#"auth_url = "{}"; user_id = "{}""#, lab::auth_url(), member.id)),
            "password = ******** (from OS_PASSWORD)",
        ),
        (
            login("token", &format!(r#"auth_url = "{}"; token = "stale""#, lab::auth_url())),
            "The token may have expired",
        ),
        (login("cloud", r#"cloud = "prod""#), r#"the cloud "prod" (from the provider block) is not in"#),
        (login("down", &format!("{}; max_retries = 1", as_user(member, &closed))), "(tried 2 times)"),
        (
            login("ca", &format!(r#"{good}; cacert_file = "missing.pem""#)),
            "`cacert_file` (from the provider block): cannot read missing.pem",
        ),
        (login("region", &good) + &volume("region"), r#"no endpoint in region "Atlantis" (from OS_REGION_NAME)"#),
        (
            login("service", &format!(r#"{good}; endpoint_overrides = {{ volumev3 = "disks" }}"#)) + &volume("service"),
            "has no disks service",
        ),
        (
            login("swift", &format!(r#"{swauth}; password = "{}""#, lab::PASSWORD)) + &volume("swift"),
            "a Swauth login cannot reach",
        ),
    ];
    let mut workspace = Workspace::new(TETRA, Cli::Tofu, &["openstack"]);
    workspace.set_env("OS_PASSWORD", "wrong-secret");
    workspace.set_env("OS_REGION_NAME", "Atlantis");
    workspace.write("clouds.yaml", "clouds: {test: {}}");
    workspace.configure(cases.iter().map(|(config, _)| config.as_str()).collect::<String>());
    let plan = workspace.plan();
    for (_, expected) in &cases {
        assert_eq!(plan.errors().iter().filter(|error| error.mentions(expected)).count(), 1, "{expected}\n{plan}");
    }
    assert!(plan.errors().len() == cases.len() && !plan.mentions("wrong-secret"), "{plan}");

    workspace.write("clouds.yaml", "clouds:\n  prod:\n    auth:\n      password: file-secret\n     username: a\n");
    workspace.configure(&cases[2].0);
    assert!(!workspace.plan().assert_error("clouds.yaml").assert_error("line 5").mentions("file-secret"));
}

#[test]
fn settings_are_checked_early_and_used_late() {
    let (project, keystone) = (Project::new(), keystone_proxy());
    let good = as_user(project.member(), &keystone.url());
    let group = |settings: &str| {
        let settings = settings.replace("; ", "\n");
        format!(
            "provider \"openstack\" {{\n{settings}\n}}\nresource \"openstack_identity_group_v3\" \"a\" {{ name = \"a\" }}\n"
        )
    };
    let invalid = r#"auth_url = "keystone:5000"; endpoint_type = "private"; max_retries = -1; endpoint_overrides = { network = "neutron:9696/" }"#;
    let unknown =
        group("auth_url = terraform_data.url.output") + r#"resource "terraform_data" "url" { input = "http://a" }"#;
    let without_credentials = group(r#"auth_url = "http://127.0.0.1"; endpoint_overrides = { neutron = "a" }"#);
    let eager = format!("{good}; delayed_auth = false; disable_no_cache_header = true");
    scenario("")
        .step(
            Fail::validate(group(invalid), "must start with https://")
                .and("public, internal or admin")
                .and("at least 0")
                .and("neutron:9696"),
        )
        .step(Plan::config(unknown))
        .step(Plan::config(without_credentials).warns("\"neutron\" has no effect"))
        .step(Plan::config(group(&format!("{good}; use_octavia = true"))).warns("always go through Octavia"))
        .step(tetra_harness::Step::outside(|_| assert!(keystone.requests().is_empty())))
        .step(Plan::config(group(&eager)))
        .run(Cli::Terraform);
    let [request] = &keystone.requests()[..] else { panic!("expected exactly one login") };
    assert_eq!(request.header("cache-control"), None);
}
