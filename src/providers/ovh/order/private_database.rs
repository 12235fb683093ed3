//! `ovh_hosting_privatedatabase` and its data source.

use super::prelude::*;

const PARAMETERS: Conversion = Conversion {
    to_wire: |parameters| parameters,
    from_wire: |details| {
        let entry = |it: &Json| Some((it["key"].as_str()?.to_owned(), Json::from(it["value"].as_str()?)));
        details.as_array().into_iter().flatten().filter_map(entry).collect()
    },
};

/// Orders a Web Cloud Databases server. Destroying it terminates the server.
#[derive(Model)]
#[tf(camel_case)]
pub struct Server {
    #[tf(flatten)]
    terms: BlockTerms,
    /// The same as `service_name`.
    #[tf(reads = "serviceName")]
    id: Field<String>,
    /// The name that OVHcloud gave it. It can be written down once it is known, but not chosen.
    #[tf(optional, computed, unsent)]
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed)]
    display_name: Field<String>,
    /// Parameters of the database engine. Those that are left out keep their values, and state shows them all.
    #[tf(optional, computed, unsent, reads = "config.details", convert = PARAMETERS)]
    advanced_configuration: Field<Map>,
    /// How many processors it has.
    cpu: Field<i64>,
    /// Its memory, in MB.
    #[tf(reads = "ram.value")]
    ram: Field<i64>,
    /// Its disk space, in the unit of the control panel.
    #[tf(reads = "quotaSize.value")]
    quota_size: Field<i64>,
    /// The disk space in use, in the unit of the control panel.
    #[tf(reads = "quotaUsed.value")]
    quota_used: Field<i64>,
    /// Where it runs.
    datacenter: Field<String>,
    /// The host that clients connect to.
    hostname: Field<String>,
    /// The port that clients connect to.
    port: Field<i64>,
    /// The host that serves its logs by SFTP.
    hostname_ftp: Field<String>,
    /// The port that serves its logs by SFTP.
    port_ftp: Field<i64>,
    /// What it runs on, such as `docker`.
    infrastructure: Field<String>,
    /// `public`, or `classic` if only web hosting plans reach it.
    offer: Field<String>,
    /// The machine that it runs on.
    server: Field<String>,
    /// Whether it runs, such as `started` or `stopped`.
    state: Field<String>,
    /// The engine, such as `postgresql`.
    r#type: Field<String>,
    /// The engine and its version, such as `postgresql_17`.
    version: Field<String>,
    /// The same, for people.
    version_label: Field<String>,
    /// The version alone.
    version_number: Field<f64>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

impl Service for Server {
    const ABOUT: About = About::resource(
        "ovh_hosting_privatedatabase",
        Upstream::Sdk,
        Loses::Data("its databases"),
        "Hosting/PrivateDatabase",
    )
    .timeouts(TIMEOUTS)
    .adds(ADDED_TIMEOUTS)
    .pulumi_names(&[("urn", "DatabaseURN")]);
    const OFFER: &'static Offer = &Offer {
        annex: Some("config"),
        ..Offer::new("database server", "privateSQL", "hosting/privateDatabase", "service_name")
    };
    const HOOKS_APPLY: &'static [&'static str] = &["advanced_configuration", "service_name"];

    fn plan(&mut self, prior: Option<&Self>, _call: &Call) -> Result<()> {
        if let (Some(wanted), Some(all)) =
            (self.advanced_configuration.get(), prior.and_then(|it| it.advanced_configuration.get()))
            && wanted.iter().all(|(key, value)| all.get(key) == Some(value))
        {
            self.advanced_configuration.set(all.clone());
        }
        Ok(())
    }

    async fn after_write(&self, prior: Option<&Self>, call: &Call) -> Result<()> {
        let wanted = self.advanced_configuration.or_default();
        if wanted.is_empty() || prior.is_some_and(|it| it.advanced_configuration == self.advanced_configuration) {
            return Ok(());
        }
        let (servers, name) = (Self::OFFER.services(call)?, self.service_name.text());
        let parameters: Json = wanted.iter().map(|(key, value)| json!({ "key": key, "value": value })).collect();
        let body = json!({ "parameters": parameters });
        servers.objects.write(Method::POST, &[name, "config", "update"], &body).await.at("advanced_configuration")?;
        Ok(servers.until(name, "apply its parameters", |it| it["config"]["status"] != "updating").await?)
    }
}

/// Reads a Web Cloud Databases server.
#[derive(Model)]
pub struct ServerLookup {
    #[tf(flatten, except = BlockTerms::NAMES, except = ["advanced_configuration", "service_name"], computed)]
    found: Server,
    /// The name that OVHcloud gave it.
    #[tf(required, local)]
    service_name: Field<String>,
}

impl Lookup for ServerLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_hosting_privatedatabase", Upstream::Sdk, "Hosting/getPrivateDatabase");
    const DIALECT: &'static dyn Dialect = &Reading::one("hosting/privateDatabase/{service_name}");
}
