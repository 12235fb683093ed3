//! Settings that upstream reads in its own way: tetra reaches the same place, or refuses and names both sources.

use serde_json::json;
use tetra_harness::{Apply, Cli, Fail, FaultProxy, Implementation, Plan, Step};

use super::{keystone_proxy, login, scope};
use crate::support::lab::{self, PASSWORD};
use crate::support::{Project, Service, User, scenario};

const NETWORK: &str = r#"resource "openstack_networking_network_v2" "a" { name = "a" }"#;

fn clouds_yaml(user: &User, auth_url: &str, more: &str) -> String {
    let User { name, project_id, .. } = user;
    let who = format!("username: {name}, user_domain_name: Default, password: {PASSWORD}, project_id: '{project_id}'");
    format!("clouds: {{corp: {{auth: {{auth_url: '{auth_url}', {who}}}, {more}}}}}")
}

/// A member of `first`, who is given the same role in `second`.
fn member_of_both<'a>(first: &'a Project, second: &Project) -> &'a User {
    let role = lab::first_id(&lab::admin().get(Service::Identity, "/roles?name=member")["roles"]);
    let grant = format!("/projects/{}/users/{}/roles/{role}", second.id, first.member().id);
    lab::admin().call(Service::Identity, "PUT", &grant).succeed();
    first.member()
}

fn by_name(user: &User, project: &Project) -> String {
    let (url, user, project) = (lab::auth_url(), &user.name, &project.name);
    format!(r#"auth_url = "{url}"; user_name = "{user}"; password = "{PASSWORD}"; tenant_name = "{project}""#)
}

#[test]
fn the_password_of_one_cloud_is_not_posted_to_another() {
    let (project, other) = (Project::new(), keystone_proxy());
    let config = login("a", &format!(r#"auth_url = "{}""#, other.url()));
    scenario("")
        .env("OS_CLOUD", "corp")
        .file("clouds.yaml", clouds_yaml(project.member(), lab::auth_url(), ""))
        .step(Fail::plan(config, r#"(cloud "corp")) was given for"#).and("(from the provider block)"))
        .run(Cli::Tofu);
    assert!(other.requests().is_empty());
}

#[test]
fn a_name_and_an_id_must_mean_one_project() {
    let (named, other) = (Project::new(), Project::new());
    let member = member_of_both(&named, &other);
    let config = login("a", &by_name(member, &named));
    let beside_cloud = login("a", &format!(r#"cloud = "corp"; tenant_id = "{}""#, other.id));
    let with_id = |id: &str| {
        let id = id.to_owned();
        Step::custom(move |workspace| workspace.set_env("OS_PROJECT_ID", &id))
    };
    let is_in_named = |state: &tetra_harness::State| assert_eq!(scope(state, "a", "project_id"), named.id);
    scenario("")
        .file("clouds.yaml", clouds_yaml(member, lab::auth_url(), ""))
        .step(Fail::plan(beside_cloud, "name two logins").and("(from the provider block)").and(r#"(cloud "corp")"#))
        .step(with_id(&other.id))
        .step(Fail::plan(&config, "name two logins").and("(from the provider block)").and("(from OS_PROJECT_ID)"))
        // Upstream is refused there, so it cannot have made anything.
        .step(with_id("no-such-project"))
        .step(Apply::config(&config).check(is_in_named))
        .step(with_id(&named.id))
        .step(Apply::config(&config).check(is_in_named))
        .run(Cli::Tofu);
}

/// The lab has one region, so the catalog is given another in front of it.
fn with_first_region(name: &str) -> FaultProxy {
    let keystone = FaultProxy::start(&lab::admin().origin(Service::Identity));
    let url = format!("{}/elsewhere", keystone.url());
    let endpoint = json!({"interface": "public", "region": name, "region_id": name, "url": url});
    let entry = json!({"type": "network", "name": "neutron", "endpoints": [endpoint]});
    keystone.rewrite(r#""catalog": ["#, &format!(r#""catalog": [{entry}, "#));
    keystone
}

#[test]
fn the_first_of_regions_must_be_where_upstream_works() {
    let (project, keystone) = (Project::new(), with_first_region("North"));
    let regions = format!("regions: [{}, North]", lab::REGION);
    let config = |more: &str| {
        let lookup = r#"data "openstack_networking_port_ids_v2" "all" {}"#;
        format!("provider \"openstack\" {{\ncloud = \"corp\"\n{more}\n}}\n{lookup}")
    };
    scenario("")
        .file("clouds.yaml", clouds_yaml(project.member(), &keystone.url(), &regions))
        .step(Fail::plan(config(""), "two regions").and(r#""North" (from the order of the service catalog)"#))
        .step(Plan::config(config(&format!(r#"region = "{}""#, lab::REGION))))
        // With one region in the catalog there is nothing to disagree about.
        .step(Step::custom(|it| it.write("clouds.yaml", clouds_yaml(project.member(), lab::auth_url(), &regions))))
        .step(Plan::config(config("")))
        .run(Cli::Tofu);
}

#[test]
fn os_debug_logs_each_call_and_no_secret() {
    let project = Project::new();
    let mut workspace = tetra_harness::Workspace::new(crate::support::TETRA, Cli::Tofu, &["openstack"]);
    workspace.configure(login("a", &by_name(project.member(), &project)));
    workspace.set_env("TF_LOG_PROVIDER", "info");
    assert!(!workspace.run(&["plan"]).assert_success().mentions("/v3/auth/tokens"));
    workspace.set_env("OS_DEBUG", "1");
    let logged = workspace.run(&["plan"]).assert_success();
    assert!(logged.mentions("/v3/auth/tokens") && !logged.mentions("gAAAA"), "{logged}");
}

#[test]
#[ignore = "needs PEERS"]
fn peer_objects_in_the_project_of_a_variable_are_not_made_again() {
    let (named, other) = (Project::new(), Project::new());
    let provider = |project| {
        let settings = by_name(member_of_both(&named, &other), project).replace("; ", "\n");
        format!("provider \"openstack\" {{\n{settings}\n}}\n{NETWORK}")
    };
    scenario("")
        .env("OS_PROJECT_ID", &other.id)
        .step(Implementation::Upstream)
        .step(Apply::config(provider(&named)).attr("openstack_networking_network_v2.a", "tenant_id", &*other.id))
        .step(Implementation::Tetra)
        .step(Fail::plan(provider(&named), "name two logins"))
        .step(Apply::config(provider(&other)).nothing_else())
        .run(Cli::Tofu);
}
