//! `ovh_hosting_privatedatabase_whitelist` and its data source.

use super::{InService, about, with_tasks};
use crate::providers::ovh::prelude::*;

const STATUS: Status = Status { field: "status", ready: &["created"], failed: &[], gone: &[] };
const ENTRIES: Flat = with_tasks("hosting/privateDatabase/{service_name}/whitelist", "ip").status(STATUS);

/// Addresses that may reach a Web Cloud Databases service.
#[derive(Model)]
pub struct Entry {
    #[tf(flatten)]
    place: InService,
    /// An IPv4 address, or a network in CIDR notation.
    #[tf(required, replace, non_empty, apply = spelling::address)]
    ip: Field<String>,
    /// Whose addresses they are.
    #[tf(required)]
    name: Field<String>,
    /// Whether they may connect to the databases.
    #[tf(required)]
    service: Field<bool>,
    /// Whether they may connect by SFTP.
    #[tf(required)]
    sftp: Field<bool>,
}

/// The API knows a single address only as a network.
fn spell_as_network(ip: &mut Field<String>) {
    if !ip.text().contains('/') {
        ip.set(format!("{}/32", ip.text()));
    }
}

impl Managed for Entry {
    type Client = Api;

    const ABOUT: About =
        about("ovh_hosting_privatedatabase_whitelist", Loses::Nothing, "Hosting/PrivateDatabaseAllowlist")
            .import_id("SERVICE_NAME/IP");
    const REST: Rest = Rest::object(&ENTRIES, Proof::Address("ip")).keyed_by("ip").id("{service_name}/{ip}");

    async fn create(&mut self, cx: &Context<Api>) -> Result<()> {
        spell_as_network(&mut self.ip);
        engine::create(self, cx).await
    }

    async fn read(&mut self, cx: &Context<Api>) -> Result<Presence> {
        spell_as_network(&mut self.ip);
        self.place.id.set(format!("{}/{}", self.place.service_name.text(), self.ip.text()));
        engine::read(self, cx).await
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Api>) -> Result<()> {
        spell_as_network(&mut self.ip);
        engine::update(self, prior, cx).await
    }

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        let mut entry = Self::from_value(&self.to_value());
        spell_as_network(&mut entry.ip);
        engine::delete(&entry, cx).await
    }
}

/// Reads what some addresses may reach of a Web Cloud Databases service.
#[derive(Model)]
#[tf(camel_case, at_least_one_of = ["ip"])]
pub struct EntryLookup {
    /// An IPv4 address, or a network in CIDR notation. It must be given.
    #[tf(optional, local, non_empty)]
    ip: Field<String>,
    #[tf(flatten, except = ["ip"], computed, with = (["service_name"], Attribute::required))]
    entry: Entry,
    /// `created`, `creating`, `updating` or `deleting`.
    status: Field<String>,
    /// When the entry was made.
    creation_date: Field<String>,
    /// When it last changed.
    last_update: Field<String>,
}

impl Lookup for EntryLookup {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_hosting_privatedatabase_whitelist",
        Upstream::Sdk,
        "Hosting/getPrivateDatabaseAllowlist",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("hosting/privateDatabase/{service_name}/whitelist/{ip}").id("{service_name}/{ip}");

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let mut lookup = Self::from_value(&self.to_value());
        spell_as_network(&mut lookup.ip);
        engine::search(&lookup, cx).await
    }
}
