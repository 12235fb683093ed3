//! `ovh_domain_name_servers` and `ovh_domain_ds_records`: what the registry publishes for a domain.
//!
//! Their tasks are waited for before anything is recorded, since replacing a tainted one would take the domain offline.

use async_trait::async_trait;

use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const DOMAINS: Flat = Flat::new("domain", "domain").tasks("domain/{domain}/task");
const TIMEOUTS: Timeouts = Timeouts { read: Some(1), takes_default: true, ..Timeouts::minutes(10) };

#[derive(Model)]
struct OfDomain {
    /// The domain's name.
    #[tf(local)]
    id: Field<String>,
    /// The name of a domain that is registered with OVHcloud.
    #[tf(required, replace, local, non_empty)]
    domain: Field<String>,
}

/// The name servers of a domain. Destroying it returns the domain to OVHcloud's own.
#[derive(Model)]
pub struct NameServers {
    #[tf(flatten)]
    of: OfDomain,
    /// The servers that answer for the domain.
    #[tf(required, block, set, min_items = 2, max_items = 8, wire = "nameServers")]
    servers: Field<Vec<Server>>,
}

#[derive(Model)]
struct Server {
    /// The server's name, without a dot at the end.
    #[tf(required, non_empty, check = without_last_dot(), same_as = str::eq_ignore_ascii_case)]
    host: Field<String>,
    /// The server's address, which the registry needs if the server's name is within the domain.
    #[tf(default = "", omit_empty, check = check::ip_address().or_empty(), apply = spelling::address)]
    ip: Field<String>,
}

fn without_last_dot() -> check::Check {
    check::text(|host| if host.ends_with('.') { Err("must not end in a dot".to_owned()) } else { Ok(()) })
}

impl Managed for NameServers {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_domain_name_servers", Upstream::Sdk, Loses::Nothing, "Domain/NameServers")
            .timeouts(TIMEOUTS)
            .deleted_first();
    const REST: Rest = Rest::singleton(&Refined(DOMAINS, Servers), "domain").id("{domain}");

    fn removal(&self, _live: &Json) -> Option<Json> {
        Some(json!({ "nameServerType": "hosted" }))
    }
}

#[derive(Clone, Copy)]
struct Servers;

#[async_trait]
impl Habits for Servers {
    async fn get(&self, plain: &Opened, domain: &str) -> transport::Result<Json> {
        let mut servers = plain.objects.below(&[domain, "nameServer"], "id")?.list_whole(&[]).await?;
        servers.retain(|server| server["toDelete"] != true);
        Ok(json!({ "nameServers": servers }))
    }

    async fn update(&self, plain: &Opened, domain: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        if body["nameServerType"].is_null() {
            return plain.act(Method::POST, &[domain, "nameServers", "update"], &body).await;
        }
        plain.objects.write(Method::PUT, &[domain], &body).await?;
        let poll = || async {
            let service = plain.objects.get(domain).await?;
            let is_external = service["nameServerType"] == "external";
            Ok(if is_external { Progress::Pending("external".to_owned()) } else { Progress::Done(service) })
        };
        wait::until("the domain to return to OVHcloud's name servers", poll).await
    }
}

/// The DNSSEC keys that the registry vouches for, for a domain whose zone is signed elsewhere. Destroying it removes all.
#[derive(Model)]
pub struct DsRecords {
    #[tf(flatten)]
    of: OfDomain,
    /// The keys.
    #[tf(required, block, unordered, min_items = 1, max_items = 4, wire = "keys")]
    ds_records: Field<Vec<Key>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Key {
    /// The algorithm with which the key signs.
    #[tf(required, one_of = ALGORITHMS.map(|it| it.0), convert = ALGORITHM)]
    algorithm: Field<String>,
    /// What the key signs.
    #[tf(required, one_of = FLAGS.map(|it| it.0), convert = FLAG)]
    flags: Field<String>,
    /// The public key, in base64.
    #[tf(required, non_empty)]
    public_key: Field<String>,
    /// The key's tag.
    #[tf(required, range = 1..=65535)]
    tag: Field<i64>,
}

const ALGORITHMS: [(&str, u16); 7] = [
    ("RSASHA1", 5),
    ("RSASHA1_NSEC3_SHA1", 7),
    ("RSASHA256", 8),
    ("RSASHA512", 10),
    ("ECDSAP256SHA256", 13),
    ("ECDSAP384SHA384", 14),
    ("ED25519", 15),
];
const FLAGS: [(&str, u16); 2] = [("ZONE_SIGNING_KEY", 256), ("KEY_SIGNING_KEY", 257)];
const ALGORITHM: Conversion =
    Conversion { to_wire: |name| number_of(&ALGORITHMS, name), from_wire: |number| name_of(&ALGORITHMS, number) };
const FLAG: Conversion =
    Conversion { to_wire: |name| number_of(&FLAGS, name), from_wire: |number| name_of(&FLAGS, number) };

fn number_of(table: &[(&str, u16)], name: Json) -> Json {
    table.iter().find(|it| name == it.0).map_or(name, |it| it.1.into())
}

fn name_of(table: &[(&str, u16)], number: Json) -> Json {
    table.iter().find(|it| number == it.1).map_or(number, |it| it.0.into())
}

impl Managed for DsRecords {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_domain_ds_records", Upstream::Sdk, Loses::Nothing, "Domain/DSRecords")
        .timeouts(TIMEOUTS)
        .deleted_first();
    const REST: Rest = Rest::singleton(&Refined(DOMAINS, Keys), "domain").id("{domain}");

    fn removal(&self, live: &Json) -> Option<Json> {
        Some(json!({ "keys": [] })).filter(|none| none != live)
    }
}

#[derive(Clone, Copy)]
struct Keys;

#[async_trait]
impl Habits for Keys {
    async fn get(&self, plain: &Opened, domain: &str) -> transport::Result<Json> {
        let mut keys = plain.objects.below(&[domain, "dsRecord"], "id")?.list_whole(&[]).await?;
        keys.retain(|key| key["status"] != "removed");
        Ok(json!({ "keys": keys }))
    }

    async fn update(&self, plain: &Opened, domain: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        plain.act(Method::POST, &[domain, "dsRecord"], &body).await
    }
}
