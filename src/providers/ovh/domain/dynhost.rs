//! `ovh_domain_zone_dynhost_login` and `ovh_domain_zone_dynhost_record`.

use crate::providers::ovh::prelude::*;
use crate::transport::json::{merged, text};

const LOGINS: Flat = Flat::new("domain/zone/{zone_name}/dynHost/login", "login");
const RECORDS: Flat = Flat::new("domain/zone/{zone_name}/dynHost/record", "id").parameters(&["subDomain"]);

#[derive(Model)]
struct InZone {
    /// The zone's name, such as `example.com`.
    #[tf(required, replace, local, non_empty)]
    zone_name: Field<String>,
    /// The zone's name, as OVHcloud spells it.
    zone: Field<String>,
}

/// A login with which a device updates its own DynHost record.
#[derive(Model)]
#[tf(camel_case)]
pub struct Login {
    /// The zone and the login, joined by `/`.
    id: Field<String>,
    #[tf(flatten)]
    place: InZone,
    /// What follows the zone's name and a hyphen in the login.
    #[tf(required, replace, non_empty)]
    login_suffix: Field<String>,
    /// The whole login.
    login: Field<String>,
    /// The login's password.
    #[tf(required, secret, unreadable, unsent)]
    password: Field<String>,
    /// The name within the zone that the login may update, or `*` for all.
    #[tf(required)]
    sub_domain: Field<String>,
}

impl Managed for Login {
    type Client = Api;

    const ABOUT: About =
        About::resource("ovh_domain_zone_dynhost_login", Upstream::Framework, Loses::Nothing, "Domain/DynhostLogin")
            .import_id("ZONE_NAME/LOGIN")
            .deleted_first();
    const REST: Rest = Rest::object(&LOGINS, Proof::Unique(&["login_suffix"]))
        .keyed_by("login")
        .id("{zone_name}/{login}")
        .hooks_apply(&["password"]);

    fn amend_creation(&self, body: &mut Json) {
        body["password"] = self.password.text().into();
    }

    fn take(&mut self, login: &Json) -> Result<()> {
        let suffix = text(&login["login"]).strip_prefix(&format!("{}-", text(&login["zone"])));
        let derived = suffix.map(|suffix| json!({ "loginSuffix": suffix }));
        Ok(self.absorb(&merged(login.clone(), derived.unwrap_or_default()))?)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        engine::update(self, prior, cx).await?;
        if self.password != prior.password {
            super::change_password(LOGINS.of(self, cx)?, self.login.text(), &self.password).await?;
        }
        Ok(())
    }
}

/// A record whose address a device can change with a DynHost login.
#[derive(Model)]
#[tf(camel_case)]
pub struct Record {
    /// The number that OVHcloud gave the record.
    id: Field<i64>,
    #[tf(flatten)]
    place: InZone,
    /// The record's name within the zone.
    #[tf(optional, computed)]
    sub_domain: Field<String>,
    /// The address. Name it in `ignore_changes` if a device keeps it up to date.
    #[tf(optional, computed, check = check::ip_address(), apply = spelling::address)]
    ip: Field<String>,
    /// How many seconds answers may be cached.
    ttl: Field<i64>,
}

impl Managed for Record {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_domain_zone_dynhost_record",
        Upstream::Framework,
        Loses::Nothing,
        "index/DomainZoneDynhostRecord",
    )
    .identity(&["zone_name", "id"]);
    const REST: Rest = Rest::object(&RECORDS, Proof::None).found_by(&["subDomain"]);
}
