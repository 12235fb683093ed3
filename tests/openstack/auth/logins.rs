//! Each way to log in. One configuration holds many, each as a provider alias.

use serde_json::json;
use tetra_harness::{Apply, Authority, Cli, Fail, TlsProxy};

use super::{as_user, keystone_proxy, login, scope, stand_in};
use crate::support::Service::Identity;
use crate::support::lab::{self, PASSWORD};
use crate::support::{Project, scenario, unique};

#[test]
fn every_method_in_every_scope() {
    let (project, keystone, url) = (Project::new(), lab::admin(), lab::auth_url());
    let member = project.member();
    let domain_name = unique("staff");
    let domain = keystone.create(Identity, "/domains", "domain", json!({"name": domain_name}));
    let ann = json!({"name": "ann", "domain_id": domain, "password": PASSWORD, "default_project_id": project.id});
    let ann = keystone.create(Identity, "/users", "user", ann);
    let role = keystone.get(Identity, "/roles?name=reader")["roles"][0]["id"].as_str().unwrap().to_owned();
    for place in [format!("/projects/{}", project.id), format!("/domains/{domain}"), "/system".to_owned()] {
        keystone.call(Identity, "PUT", &format!("{place}/users/{ann}/roles/{role}")).succeed();
    }
    let credentials = format!("/users/{}/application_credentials", member.id);
    let credential = json!({"name": "ci", "secret": "ci-secret"});
    let credential = member.api.create(Identity, &credentials, "application_credential", credential);
    let trust = json!({"trustor_user_id": member.id, "trustee_user_id": ann, "project_id": project.id,
        "impersonation": true, "roles": [{"id": role}]});
    let trust = member.api.create(Identity, "/OS-TRUST/trusts", "trust", trust);

    let at = format!(r#"auth_url = "{url}""#);
    let as_ann = format!(r#"{at}; user_name = "ann"; password = "{PASSWORD}"; user_domain_id = "{domain}""#);
    let by_credential = format!(r#"{at}; application_credential_secret = "ci-secret"; application_credential"#);
    let token = format!(r#"{at}; token = "{}""#, member.api.token);
    let (user, here) = (member.id.as_str(), project.id.as_str());
    // The alias, its settings, and the user, project and domain that the token must have.
    let cases = [
        ("by_id", as_user(member, url), [user, here, ""]),
        ("unversioned", as_user(member, url.trim_end_matches("v3")), [user, here, ""]),
        ("by_name", format!(r#"{as_ann}; tenant_name = "{}""#, project.name), [&ann, here, ""]),
        ("default_project", as_ann.clone(), [&ann, here, ""]),
        ("domain_by_id", format!(r#"{as_ann}; domain_id = "{domain}""#), [&ann, "", &domain]),
        ("domain_by_name", format!(r#"{as_ann}; domain_name = "{domain_name}""#), [&ann, "", &domain]),
        ("system", format!("{as_ann}; system_scope = true"), [&ann, "", ""]),
        ("trust", format!(r#"{as_ann}; trust_id = "{trust}""#), [user, here, ""]),
        ("token", token.clone(), [user, here, ""]),
        ("rescoped", format!(r#"{token}; tenant_name = "{}""#, project.name), [user, here, ""]),
        ("credential_id", format!(r#"{by_credential}_id = "{credential}"; tenant_id = "other""#), [user, here, ""]),
        ("credential_name", format!(r#"{by_credential}_name = "ci"; user_name = "{}""#, member.name), [user, here, ""]),
    ];
    let config: String = cases.iter().map(|(alias, settings, _)| login(alias, settings)).collect();
    let with_token = config.replace(r#"name     = "token""#, "name = \"token\"\nset_token_id = true");
    scenario("")
        .secrets([PASSWORD, "ci-secret", "gAAAA"])
        .step(Apply::config(with_token).check(|state| {
            for (alias, _, expected) in &cases {
                assert_eq!(
                    ["user_id", "project_id", "domain_id"].map(|it| scope(state, alias, it)),
                    *expected,
                    "{alias}"
                );
            }
            assert_eq!(scope(state, "token", "token_id"), member.api.token);
            assert_eq!(state.text().matches("gAAAA").count(), 1);
            assert_eq!(scope(state, "system", "roles.0.role_name"), "reader");
            assert!(scope(state, "by_id", "service_catalog.0.endpoints.0.url").starts_with("http://127.0.0.1"));
        }))
        .run(Cli::Tofu);

    // B05: the user and the project are in different domains, each given by its own variable.
    let variables = [
        ("OS_AUTH_URL", url),
        ("OS_USERNAME", "ann"),
        ("OS_PASSWORD", PASSWORD),
        ("OS_USER_DOMAIN_NAME", &domain_name),
        ("OS_PROJECT_NAME", &project.name),
        ("OS_PROJECT_DOMAIN_NAME", "Default"),
    ];
    scenario("")
        .envs(variables)
        .step(Apply::config(login("a", "")).check(|state| {
            assert_eq!(
                [scope(state, "a", "user_domain_id"), scope(state, "a", "project_domain_id")],
                [&domain, "default"]
            );
        }))
        .run(Cli::Terraform);
}

/// B01, B03 and B04, with the files where people keep them.
#[test]
fn clouds_yaml_and_tls() {
    let (project, authority, keystone) = (Project::new(), Authority::generate(), keystone_proxy());
    let member = project.member();
    let plain = TlsProxy::start(keystone.port(), &authority.server(), None);
    let mutual = TlsProxy::start(keystone.port(), &authority.server(), Some(&authority));
    let client = authority.client("ci");
    let clouds = format!(
        "clouds:
  strict: &strict
    profile: lab
    auth: {{user_id: '{}', project_id: '{}'}}
  lax: {{<<: *strict, verify: false}}
  trusting: {{<<: *strict, cacert: ~/ca.pem}}",
        member.id, project.id
    );
    let public =
        format!("public-clouds: {{lab: {{region_name: {}, auth: {{auth_url: '{}'}}}}}}", lab::REGION, plain.url());
    let secure = format!("clouds: {{strict: &a {{auth: {{password: {PASSWORD}}}}}, lax: *a, trusting: *a}}");
    let behind_mutual = format!(r#"{}; cacert_file = {:?}"#, as_user(member, &mutual.url()), authority.cert_pem);
    let working = [
        login("lax", r#"cloud = "lax""#),
        login("trusting", r#"cloud = "trusting""#),
        login("insecure", r#"cloud = "strict"; insecure = true"#),
        login("paths", &format!("{behind_mutual}; cert = {:?}; key = {:?}", client.cert_path, client.key_path)),
        login("inline", &format!("{behind_mutual}; cert = {:?}; key = {:?}", client.cert_pem, client.key_pem)),
    ];
    let failing =
        login("strict", r#"cloud = "strict""#) + &login("anonymous", &format!("{behind_mutual}; max_retries = 0"));
    scenario("")
        .file("~/.config/openstack/clouds.yaml", clouds)
        .file("~/.config/openstack/clouds-public.yaml", public)
        .file("secure.yaml", secure)
        .file("~/ca.pem", authority.cert_pem.as_str())
        .step(Fail::plan(failing, "UnknownIssuer").and(format!("cannot log in to OpenStack: POST {}", mutual.url())))
        .step(Apply::config(working.concat()).check(|state| {
            assert_eq!(scope(state, "lax", "region"), lab::REGION);
            assert_eq!(scope(state, "inline", "project_id"), project.id);
        }))
        .run(Cli::Tofu);
}

#[test]
fn identity_v2_and_openid_connect() {
    let project = Project::new();
    let member = project.member();
    let server = stand_in::start(member);
    let v2 = format!(r#"user_name = "old"; tenant_name = "attic"; auth_url = "{server}/legacy"#);
    let oidc = format!(
        r#"auth_url = "{server}/v3"; identity_provider = "corp"; protocol = "openid"; tenant_id = "{}""#,
        project.id
    );
    let client =
        format!(r#"{oidc}; client_id = "ci"; discovery_endpoint = "{server}/.well-known/openid-configuration""#);
    let as_person = r#"auth_type = "v3oidcpassword"; user_name = "ann"; password = "ann-secret""#;
    let cases = [
        ("v2", format!(r#"{v2}/v2.0"; password = "v2-secret""#)),
        ("v2_unversioned", format!(r#"{v2}"; password = "v2-secret""#)),
        ("v2_token", format!(r#"{v2}/v2.0/"; token = "v2-token""#)),
        ("access_token", format!(r#"{oidc}; access_token = "{}""#, stand_in::ACCESS_TOKEN)),
        ("discovered", format!(r#"{client}; client_secret = "client-secret""#)),
        ("direct", format!(r#"{client}; client_secret = "client-secret"; access_token_endpoint = "{server}/token""#)),
        ("person", format!(r#"{client}; client_secret = "client-secret"; {as_person}"#)),
    ];
    // A real call shows that the token and the catalog work.
    let own_project = |alias: &str| {
        format!(
            "\ndata \"openstack_identity_project_v3\" \"{alias}\" {{\nprovider = openstack.{alias}\nproject_id = \"{}\"\n}}",
            project.id
        )
    };
    let config: String = cases.iter().map(|(alias, settings)| login(alias, settings) + &own_project(alias)).collect();
    let refused = login("v2", &format!(r#"{v2}"; password = "wrong""#))
        + &login("client", &format!(r#"{client}; client_secret = "wrong""#));
    scenario("")
        .secrets(["v2-secret", "client-secret", "ann-secret", stand_in::ACCESS_TOKEN])
        .step(Fail::plan(refused, "Invalid user / password").and("invalid_client: Unknown client or secret"))
        .step(Apply::config(config).check(|state| {
            for (alias, _) in &cases {
                assert_eq!(scope(state, alias, "user_id"), member.id);
                assert_eq!(state.string(&format!("data.openstack_identity_project_v3.{alias}"), "name"), project.name);
            }
        }))
        .run(Cli::Tofu);
}
