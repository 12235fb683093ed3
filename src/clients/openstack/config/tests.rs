//! Precedence and file formats, as tables.

use secrecy::ExposeSecret;

use super::*;
use crate::clients::openstack::ServiceType;
use crate::clients::openstack::settings::{Credentials, Domain, Location, OidcGrant, Owned, Scope};

const CLOUDS: &str = "
clouds:
  a:
    region_name: file-region
    interface: internal
    verify: false
    auth: {auth_url: 'https://a/v3', username: ann, password: file-pw, project_name: file-project}
  b:
    auth: {auth_url: 'https://b/v3', username: bob, project_id: b-id, user_domain_name: Staff}
  robot:
    auth_type: v3applicationcredential
    auth: {auth_url: 'https://r', application_credential_id: r-id}
  sso:
    auth_type: v3websso
    auth: {auth_url: 'https://s/v3', project_id: s-id}
";
const OPENRC: &str = "OS_AUTH_URL=https://env/v3 OS_USERNAME=eve OS_PASSWORD=env-pw";

/// `block` and `variables` are `name=value` words. A path in `files` starts with the number of its search folder.
fn resolve_with(block: &str, variables: &str, files: &[(&str, &str)]) -> Resolution {
    let root = tempfile::tempdir().unwrap();
    let folders = ["1", "2"].map(|name| root.path().join(name)).to_vec();
    folders.iter().for_each(|folder| std::fs::create_dir(folder).unwrap());
    files.iter().for_each(|(path, text)| std::fs::write(root.path().join(path), text).unwrap());
    let pairs = |words: &str| {
        let pair = |(name, value): (&str, &str)| (name.into(), value.replace("ROOT", root.path().to_str().unwrap()));
        words.split(' ').filter_map(|word| word.split_once('=')).map(pair).collect()
    };
    resolve(
        &Block { settings: pairs(block), ..Block::default() },
        &Environment { variables: pairs(variables), upstream_folders: folders.clone(), folders },
    )
}

/// The outcome on one line: host, protocol, credentials, scope, region, interface and `insecure` if so.
fn summary(resolution: Resolution) -> String {
    let settings = match resolution.settings {
        Ok(settings) => settings,
        Err(error) => return error.to_string(),
    };
    let domain = |domain: &Domain| match domain {
        Domain::Id(id) => format!("#{id}"),
        Domain::Name(name) => name.clone(),
    };
    let owned = |owned: &Owned| match owned {
        Owned::Id(id) => format!("#{id}"),
        Owned::Name(name, owner) => format!("{name}@{}", domain(owner)),
    };
    let who = match &settings.credentials {
        Credentials::Password { user, password, passcode } => {
            let passcode = passcode.as_ref().map(|code| format!("+{}", code.expose_secret())).unwrap_or_default();
            format!("{}:{}{passcode}", owned(user), password.expose_secret())
        }
        Credentials::Passcode { user, passcode } => format!("{}+{}", owned(user), passcode.expose_secret()),
        Credentials::Incomplete(error) => return error.to_string(),
        Credentials::Token(token) => format!("token:{}", token.expose_secret()),
        Credentials::ApplicationCredentialId { id, secret } => format!("app#{id}:{}", secret.expose_secret()),
        Credentials::ApplicationCredentialName { name, user, .. } => format!("app:{name}/{}", owned(user)),
        Credentials::Oidc { grant: OidcGrant::AccessToken(_), .. } => "oidc-token".to_owned(),
        Credentials::Oidc { grant: OidcGrant::Client(client), .. } => {
            format!("oidc-{}", if client.user.is_some() { "password" } else { "client" })
        }
    };
    let scope = match &settings.scope {
        Scope::Project(project) => owned(project),
        Scope::Domain(name) => format!("domain:{}", domain(name)),
        other => format!("{other:?}"),
    };
    let (host, region) = (settings.auth_url.host_str().unwrap(), settings.region.as_deref().unwrap_or("-"));
    let insecure = if settings.http.tls.insecure { " insecure" } else { "" };
    format!("{host} {:?} {who} {scope} {region} {}{insecure}", settings.protocol, settings.interface.name())
}

/// Each line is `block | variables | summary`, with `RC` for a sourced openrc file.
fn check_table(table: &str, holds: impl Fn(&str, &str) -> bool) {
    let rows = table.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
    let failures = rows.filter_map(|row| {
        let [block, variables, expected] = row.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let actual = summary(resolve_with(block, &variables.replace("RC", OPENRC), &[("1/clouds.yaml", CLOUDS)]));
        (!holds(&actual, expected)).then(|| format!("{row}\n  gave {actual}"))
    });
    let failures: Vec<_> = failures.collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn precedence() {
    let table = "
        // The block wins over everything, and OS_CLOUD is only a fallback.
        cloud=a | OS_CLOUD=b | a V3 ann@#default:file-pw file-project@#default file-region internal insecure
        cloud=a password=pw tenant_id=7 region=r insecure=false endpoint_type=adminURL | RC OS_REGION_NAME=x OS_INSECURE=1 | a V3 ann@#default:pw #7 r admin
        user_name=tom | RC | env V3 tom@#default:env-pw Implied - public
        auth_url=https://own user_name=tom password=pw | OS_CLOUD=none | own Newest tom@#default:pw Implied - public
        auth_url=https://own auth_type=password user_name=tom password=pw | OS_CLOUD=a | own Newest tom@#default:pw Implied - public
        auth_url=https://a password=pw | OS_CLOUD=a | a Newest ann@#default:pw file-project@#default file-region internal insecure
        // Variables that say how to connect win over the file. Those that say who logs in only fill its gaps.
        | OS_CLOUD=a OS_REGION_NAME=r OS_INSECURE=False OS_INTERFACE=public | a V3 ann@#default:file-pw file-project@#default r public
        cloud=a | RC OS_PROJECT_ID=9 OS_TOKEN=t | a V3 ann@#default:file-pw file-project@#default file-region internal insecure
        cloud=b | RC OS_AUTH_URL=https://b/ OS_USER_DOMAIN_ID=x | b V3 bob@Staff:env-pw #b-id - public
        cloud=robot | RC OS_AUTH_URL= OS_APPLICATION_CREDENTIAL_SECRET=s OS_PROJECT_NAME=p | r V3 app#r-id:s Implied - public
        // Empty is unset.
        cloud= password= region= | RC OS_CLOUD= OS_TOKEN= | env V3 eve@#default:env-pw Implied - public
        // An id and a name are one setting. Within one source the id wins.
        tenant_name=p | RC OS_PROJECT_ID=9 | env V3 eve@#default:env-pw p@#default - public
        | RC OS_PROJECT_ID=9 OS_PROJECT_NAME=p OS_USER_ID=5 | env V3 #5:env-pw #9 - public
        | RC OS_TENANT_NAME=old OS_PROJECT_NAME=new | env V3 eve@#default:env-pw old@#default - public
        // Domains and scopes.
        | RC OS_PROJECT_NAME=p OS_USER_DOMAIN_NAME=U OS_PROJECT_DOMAIN_ID=pd | env V3 eve@U:env-pw p@#pd - public
        | RC OS_PROJECT_NAME=p OS_DOMAIN_NAME=D | env V3 eve@D:env-pw p@D - public
        default_domain=x | RC OS_PROJECT_NAME=p | env V3 eve@#x:env-pw p@#x - public
        domain_name=D | RC OS_USER_DOMAIN_ID=u | env V3 eve@#u:env-pw domain:D - public
        system_scope=true | RC OS_PROJECT_NAME=p | env V3 eve@#default:env-pw System - public
        system_scope=false | RC OS_SYSTEM_SCOPE=all | env V3 eve@#default:env-pw Implied - public
        | RC OS_SYSTEM_SCOPE=all | env V3 eve@#default:env-pw System - public
        | RC OS_TRUST_ID=t OS_PROJECT_ID=9 | env V3 eve@#default:env-pw Trust(\"t\") - public
        // The strongest source with a secret picks the method.
        | RC OS_AUTH_TOKEN=t | env V3 token:t Implied - public
        | RC OS_TOKEN=t OS_AUTH_TYPE=password | env V3 eve@#default:env-pw Implied - public
        password=pw | RC OS_TOKEN=t OS_AUTH_TYPE=token | env V3 eve@#default:pw Implied - public
        application_credential_name=n application_credential_secret=s | RC | env V3 app:n/eve@#default Implied - public
        cloud=robot user_id=5 password=pw | | r Newest #5:pw Implied - public
        cloud=sso | OS_TOKEN=t | s V3 token:t #s-id - public
        // Upstream never looks at `auth_type`. The first is field report B52.
        | OS_AUTH_URL=https://env/v3 OS_AUTH_TYPE=v3application_credential OS_APPLICATION_CREDENTIAL_ID=i OS_APPLICATION_CREDENTIAL_SECRET=s | env V3 app#i:s Implied - public
        | RC OS_AUTH_TYPE=v3samlpassword OS_PROJECT_ID=9 | env V3 eve@#default:env-pw #9 - public
        | RC OS_AUTH_TYPE=v3oidcpassword OS_PROJECT_ID=9 | env V3 eve@#default:env-pw #9 - public
        access_token=t identity_provider=i protocol=openid | RC | env V3 oidc-token Implied - public
        client_id=c client_secret=s discovery_endpoint=https://i identity_provider=i protocol=o | RC | env V3 oidc-client Implied - public
        client_id=c client_secret=s discovery_endpoint=https://i identity_provider=i protocol=o | RC OS_AUTH_TYPE=v3oidcpassword | env V3 oidc-password Implied - public
        // One-time codes.
        | RC OS_AUTH_TYPE=v3totp OS_PASSCODE=012 | env V3 eve@#default+012 Implied - public
        | RC OS_AUTH_TYPE=v3multifactor OS_AUTH_METHODS=v3totp,V3Password OS_PASSCODE=1 | env V3 eve@#default:env-pw+1 Implied - public
        | RC OS_AUTH_TYPE=v3multifactor OS_AUTH_METHODS=v3totp OS_PASSCODE=1 | env V3 eve@#default+1 Implied - public
        | RC OS_AUTH_TYPE=v3multifactor OS_AUTH_METHODS=v3totp,v3tokenlessauth OS_TOKEN=t | env V3 token:t Implied - public
        // The version in the URL wins over one that is stated.
        auth_url=https://env/v2.0/ | RC OS_IDENTITY_API_VERSION=3 | env V2 eve@#default:env-pw Implied - public
        auth_url=https://env | RC OS_IDENTITY_API_VERSION=2.0 | env V2 eve@#default:env-pw Implied - public
        auth_url=https://env | RC OS_AUTH_TYPE=v2password | env V2 eve@#default:env-pw Implied - public
    ";
    check_table(table, |actual, expected| actual == expected);
}

#[test]
fn a_mistake_is_named_with_its_source() {
    let table = "
        | | clouds.yaml has: a, b, robot, sso
        | OS_CLOUD=c | the cloud \"c\" (from OS_CLOUD) is not in
        cloud=c | OS_CLIENT_CONFIG_FILE=/no/such.yaml | OS_CLIENT_CONFIG_FILE names /no/such.yaml, which does not exist
        cloud=b | | there are no OpenStack credentials
        auth_type=v3multifactor | RC OS_AUTH_METHODS=v3password,v3totp | needs `passcode`
        auth_type=v3multifactor | RC OS_AUTH_METHODS=v3password,v3tokenlessauth | these factors cannot be combined
        cloud=robot | RC | needs `application_credential_secret`
        cloud=sso | RC | `auth_type` is \"v3websso\" (from
        auth_url=keystone:5000 | RC | (from the provider block): not a usable URL: it must start with https://
        auth_url=https://k password=pw | | a login with `password` (from the provider block) needs `user_id` or `user_name`
        | RC OS_INSECURE=maybe | `insecure` is \"maybe\" (from OS_INSECURE): it must be true or false
        | RC OS_INTERFACE=private | (from OS_INTERFACE): it must be public, internal or admin
        max_retries=-1 | RC | `max_retries` is \"-1\"
        access_token=t | RC | needs `identity_provider`
    ";
    check_table(table, |actual, expected| actual.contains(expected));
}

#[test]
fn a_secret_goes_only_to_its_own_url() {
    let table = "
        auth_url=https://other/v3 | OS_CLOUD=a | was given for https://a/v3 (from
        auth_url=https://other/v3 cloud=a | | and is not sent to https://other/v3 (from the provider block)
        auth_url=https://a/tenant/v3 | OS_CLOUD=a | is not sent to
        auth_url=http://a/v3 | OS_CLOUD=a | is not sent to
        auth_url=https://other | RC | `password` (from OS_PASSWORD) was given for https://env/v3 (from OS_AUTH_URL)
        cloud=b | RC | `password` (from OS_PASSWORD) was given for
        cloud=sso | RC OS_TOKEN=t | `token` (from OS_TOKEN) was given for
        cloud=robot | RC OS_APPLICATION_CREDENTIAL_SECRET=s | `application_credential_secret` (from
        auth_url=https://k user_id=5 password=pw | RC OS_PASSCODE=1 | `passcode` (from OS_PASSCODE) was given for
        access_token_endpoint=https://j/token | OS_AUTH_URL=https://k OS_CLIENT_ID=c OS_CLIENT_SECRET=s OS_DISCOVERY_ENDPOINT=https://i OS_IDENTITY_PROVIDER=i OS_PROTOCOL=o | is not sent to https://j/token
        // Upstream would leave the block aside, and manage the other cloud.
        auth_url=https://own user_name=tom password=pw | OS_CLOUD=a | two clouds: https://own (from the provider block), and https://a/v3 (from
        // One Keystone has several spellings, and a secret without a URL is for any.
        auth_url=https://A:443/ | OS_CLOUD=a | ann@#default:file-pw
        auth_url=https://other | OS_USERNAME=eve OS_PASSWORD=env-pw | eve@#default:env-pw
    ";
    check_table(table, |actual, expected| actual.contains(expected));
}

#[test]
fn upstreams_reading_is_kept_beside_ours() {
    let file = "clouds: {c: {regions: [one, two], auth: {auth_url: 'https://env/v3', username: ann, password: pw, \
                tenant_name: ignored}}, d: {region_name: r, auth: {project_name: p}}}";
    let read = |block: &str, variables: &str| {
        let files = [("1/clouds.yml", "clouds: {c: {auth: {project_id: ours}}, d: {}}"), ("2/clouds.yaml", file)];
        let upstream = resolve_with(block, &format!("{OPENRC} {variables}"), &files).settings.unwrap().upstream?;
        Some((upstream.scope, upstream.region.unwrap_or_default()))
    };
    let by_id = |id: &str, region: &str| Some((Scope::Project(Owned::Id(id.into())), region.to_owned()));
    assert_eq!(read("tenant_name=p", "OS_PROJECT_ID=9 OS_REGION_NAME=x"), by_id("9", "x"));
    assert_eq!(read("system_scope=true region=", "OS_TENANT_ID=8 OS_PROJECT_ID=9 OS_REGION_NAME=x"), by_id("8", ""));
    assert_eq!(read("cloud=d tenant_id=7", "OS_TENANT_ID=8 OS_PROJECT_ID=9"), by_id("9", "r"));
    assert_eq!(read("cloud=c tenant_id=7", ""), Some((Scope::Implied, String::new())));
    assert_eq!(read("tenant_id=7", "OS_APPLICATION_CREDENTIAL_ID=i"), Some((Scope::Implied, String::new())));
    assert_eq!(read("tenant_id=7", "OS_USER_ID=5"), None);
    assert_eq!(read("trust_id=t", ""), None);
}

#[test]
fn a_lone_entry_is_not_chosen_unasked() {
    let file = "clouds: {unrelated: {auth: {auth_url: 'https://k/v3', user_id: 5, password: pw}}}";
    let error = summary(resolve_with("", "", &[("1/clouds.yaml", file)]));
    assert!(error.starts_with("no OpenStack cloud is chosen") && error.contains("has: unrelated"), "{error}");
}

#[test]
fn files_are_found_and_merged() {
    let public = "
public-clouds:
  vendor:
    auth: {auth_url: 'https://{region_name}.vendor/v3', user_domain_id: vendor, project_domain_name: Vendor}
    regions: [one, {name: two, values: {interface: admin, auth: {project_name: second}}}]";
    let files = [
        ("1/clouds.yml", "clouds: {c: {profile: vendor, auth: {username: u, password: old, user_domain_name: Own}}}"),
        ("2/clouds.yaml", "never: [read"),
        ("2/secure.json", r#"{"clouds": {"c": {"auth": {"password": "new", "project_name": "first"}}}}"#),
        ("2/clouds-public.yaml", public),
        ("other.yaml", "clouds: {c: {auth: {auth_url: 'https://other/v3', user_id: 5, password: third}}}"),
    ];
    let with = |variables| summary(resolve_with("cloud=c", variables, &files));
    assert_eq!(with(""), "one.vendor V3 u@Own:new first@Vendor one public");
    assert_eq!(with("OS_REGION_NAME=two"), "two.vendor V3 u@Own:new second@Vendor two admin");
    assert_eq!(with("OS_CLIENT_CONFIG_FILE=ROOT/other.yaml"), "other V3 #5:new first@#default - public");
    assert_eq!(with("OS_CLIENT_SECURE_FILE=ROOT/other.yaml"), "other V3 #5:third Implied one public");
    assert!(
        summary(resolve_with("cloud=c", "", &files[..1])).contains("profile \"vendor\" is not in a clouds-public.yaml")
    );
}

#[test]
fn a_file_reads_the_same_however_it_was_typed() {
    let clean = "clouds:\n  c:\n    verify: false\n    region_name: r\n    auth:\n      auth_url: https://k/v3\n      \
                 username: u\n      password: PW\n      project_id: 0123\n";
    let read = |text: &str| summary(resolve_with("cloud=c", "", &[("1/clouds.yaml", text)]));
    let merged = format!("base: &base {{verify: false}}\n{}", clean.replace("verify: false", "<<: *base"));
    let forms = [
        clean.replace('\n', "\r\n"),
        format!("\u{feff}---\n{clean}"),
        clean.replace("auth_url", "auth-url").replace("username", "Username").replace("project_id", "tenant_id"),
        clean.replace("false", "'False'").replace("https://k/v3", "' https://k/v3 '"),
        clean.replace("verify: false", "insecure: yes"),
        clean.replace("region_name: r", "region_name: r, s\n    networks: [{name: n}]"),
        merged,
    ];
    for text in forms {
        assert_eq!(read(&text), "k V3 u@#default:PW #0123 r public insecure", "{text}");
    }
    for password in ["0123", "1.10", "1e3", "no", "0x1F", "a{region_name}b", "99999999999999999999999"] {
        assert!(read(&clean.replace("PW", password)).contains(&format!(":{password} ")), "{password}");
    }
    let from_crlf_openrc = resolve_with("", &format!("{} OS_TOKEN=\r", OPENRC.replace(' ', "\r ") + "\r"), &[]);
    assert_eq!(summary(from_crlf_openrc), "env V3 eve@#default:env-pw Implied - public");
}

#[test]
fn a_broken_file_is_refused_without_quoting_it() {
    let deep = format!("x: {}{}", "[".repeat(5000), "]".repeat(5000));
    let aliases = (1..12).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9)));
    let multiplying = format!("a0: &a0 [x]\n{}", aliases.collect::<String>());
    for (text, expected) in [
        ("clouds:\n  c:\n    auth:\n      password: hunter2\n     username: u\n", "line 5"),
        ("clouds:\n  c:\n    auth:\n      password: 'hunter2\n", "line "),
        ("clouds:\n  c:\n    auth:\n      password: *hunter2\n", "line 4"),
        ("clouds:\n  c:\n    auth:\n      password: {hunter2}\n", "line 4"),
        ("clouds:\n  c:\n    auth:\n      password: !hunter2\n", "line 4"),
        ("clouds:\n  c:\n    auth: hunter2\n", "line 3"),
        ("clouds:\n  c:\n    password:\u{a0}hunter2\n", "line 3 has a no-break space"),
        (&deep, "line 1"),
        (&multiplying, "line "),
        (&"# padding\n".repeat(500_000), "larger than the limit of 4 MiB"),
    ] {
        let error = summary(resolve_with("cloud=c", "", &[("1/clouds.yaml", text)]));
        assert!(error.contains("clouds.yaml") && error.contains(expected) && !error.contains("hunter2"), "{error}");
    }
}

#[test]
fn settings_of_one_service() {
    let file = "clouds: {c: {region_name: r, volume_endpoint_override: 'https://{region_name}.disks', \
                compute_interface: admin, image_service_type: pictures, network_region_name: hub}}";
    let services = |variables: &str| {
        resolve_with("cloud=c", &format!("{OPENRC} {variables}"), &[("1/clouds.yaml", file)]).settings.unwrap().services
    };
    let own = services("");
    assert!(
        matches!(&own[&ServiceType::BlockStorage].location, Some(Location::Root(url)) if url.as_str() == "https://r.disks/")
    );
    assert!(matches!(&own[&ServiceType::Image].location, Some(Location::CatalogType(name)) if name == "pictures"));
    assert_eq!(own[&ServiceType::Compute].interface.unwrap().name(), "admin");
    assert_eq!(own[&ServiceType::Network].region.as_deref(), Some("hub"));
    assert_eq!(services("OS_INTERFACE=public")[&ServiceType::Compute].interface, None);
}

#[test]
fn what_is_shown_has_sources_and_no_secrets() {
    let block = "cloud=a auth_url=https://me:hunter2@a/v3 key=-----BEGIN-hunter2";
    let effective = resolve_with(block, OPENRC, &[("1/clouds.yaml", CLOUDS)]).effective;
    let password = effective.iter().find(|setting| setting.name == "password").unwrap();
    assert!(password.origin.to_string().ends_with("clouds.yaml (cloud \"a\")"));
    assert_eq!(password.overrides, [Origin::Variable("OS_PASSWORD")]);
    let shown = format!("{effective:?}");
    assert!(!shown.contains("hunter2") && !shown.contains("-pw"), "{shown}");
}
