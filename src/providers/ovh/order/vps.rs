//! `ovh_vps` and its data sources.

use super::ordered::UNPREPARED;
use super::prelude::*;

const SERVERS: Flat = Flat::new("vps", "name").tasks("vps/{service_name}/tasks");
/// Upstream lets these be set, though no call changes them.
const FIXED: [&str; 8] =
    ["memory_limit", "model", "monitoring_ip_blocks", "name", "offer_type", "state", "vcore", "zone"];

fn fixed(mut attribute: Attribute) -> Attribute {
    attribute.description += " It cannot be changed here.";
    attribute.optional().computed().unsent().recorded()
}

/// Orders a virtual private server. Destroying it terminates the server.
#[derive(Model)]
#[tf(camel_case)]
pub struct Vps {
    #[tf(flatten)]
    terms: Terms,
    /// The same as `service_name`.
    id: Field<String>,
    /// The name that OVHcloud gave it.
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed)]
    display_name: Field<String>,
    /// What it boots from: `local` or `rescue`.
    #[tf(optional, computed, one_of = ["local", "rescue"])]
    netboot_mode: Field<String>,
    /// The console's keyboard: `fr` or `us`.
    #[tf(optional, computed, unsent, one_of = ["fr", "us"])]
    keymap: Field<String>,
    /// Whether OVHcloud pings it.
    #[tf(optional, computed, unsent)]
    sla_monitoring: Field<bool>,
    /// The image to install. A change reinstalls the server.
    #[tf(optional, unsent, unreadable, erases = "its disk")]
    image_id: Field<String>,
    /// The key that the installation lets in. A change reinstalls the server.
    #[tf(optional, unsent, unreadable, erases = "its disk", requires = ["image_id"])]
    public_ssh_key: Field<String>,
    /// Whether an installation leaves out the password that is otherwise mailed.
    #[tf(optional, computed, unsent, unreadable, recorded)]
    do_not_send_password: Field<bool>,
    /// The cluster that it runs in.
    cluster: Field<String>,
    /// What access policies know it by.
    #[tf(follows = ["display_name"])]
    iam: Field<Iam>,
    /// Its memory, in MB.
    #[tf(apply = fixed)]
    memory_limit: Field<i64>,
    /// Its model.
    #[tf(apply = fixed)]
    model: Field<Make>,
    /// The addresses that OVHcloud pings it from.
    #[tf(apply = fixed)]
    monitoring_ip_blocks: Field<Vec<String>>,
    /// The same as `service_name`.
    #[tf(apply = fixed)]
    name: Field<String>,
    /// The range that it belongs to, such as `ssd`.
    #[tf(apply = fixed)]
    offer_type: Field<String>,
    /// What it is doing, such as `running`.
    #[tf(apply = fixed, follows = ["netboot_mode", "image_id", "public_ssh_key"])]
    state: Field<String>,
    /// How many processors it has.
    #[tf(apply = fixed)]
    vcore: Field<i64>,
    /// Where it runs.
    #[tf(apply = fixed)]
    zone: Field<String>,
}

#[derive(Model)]
#[tf(camel_case, each = |it: Attribute| it.optional().computed())]
struct Make {
    /// The model's name.
    name: Field<String>,
    /// Its name in the catalogue.
    offer: Field<String>,
    /// Its generation.
    version: Field<String>,
    /// The options that can be ordered for it.
    available_options: Field<Vec<String>>,
    /// Where it can be had.
    datacenter: Field<Vec<String>>,
    /// Its disk, in GB.
    disk: Field<i64>,
    /// Its memory, in MB.
    memory: Field<i64>,
    /// How many processors it has.
    vcore: Field<i64>,
    /// How many addresses can be added.
    maximum_additionnal_ip: Field<i64>,
}

impl Vps {
    fn needs_installing(&self, prior: Option<&Self>, call: &Call) -> bool {
        let is_new = |prior: &Self| {
            let is_only_recorded = call.is_imported() && prior.image_id.is_null();
            !is_only_recorded
                && (self.image_id != prior.image_id || self.public_ssh_key.text() != prior.public_ssh_key.text())
        };
        !self.image_id.is_null() && prior.is_none_or(is_new)
    }
}

impl Service for Vps {
    const ABOUT: About =
        About::resource("ovh_vps", Upstream::Framework, Loses::Data("its disks and addresses"), "Vps/Vps")
            .timeouts(Timeouts::minutes(60))
            .adds(&["timeouts"]);
    const OFFER: &'static Offer = &Offer::new("VPS", "vps", "vps", "service_name");
    const HOOKS_APPLY: &'static [&'static str] = &["keymap", "sla_monitoring", "image_id", "public_ssh_key"];

    fn plan(&mut self, prior: Option<&Self>, call: &Call) -> Result<()> {
        let Some(prior) = prior else {
            if call.recall(UNPREPARED).unwrap_or_default() && !self.image_id.is_null() {
                call.loses("image_id", "This plan installs a VPS", "Whatever is on its disk will be lost.");
            }
            return Ok(());
        };
        let (stored, planned) = (prior.to_value(), self.to_value());
        let is_dropped = |name: &&str| planned.get(name).is_null() && !stored.get(name).is_null();
        if let Some(name) = ["image_id", "public_ssh_key"].into_iter().find(is_dropped) {
            return Err(Error::new("What was installed cannot be taken back. Keep this, or give another.").at(name));
        }
        match FIXED
            .into_iter()
            .find(|name| planned.get(name) != stored.get(name) && !planned.get(name).contains_unknown())
        {
            Some(name) => Err(Error::new(format!("`{name}` only reports what the VPS has. Leave it out.")).at(name)),
            None => Ok(()),
        }
    }

    fn amend_write(&self, body: &mut Json, prior: &Self) {
        if let Some(keymap) = self.keymap.non_empty().filter(|_| self.keymap != prior.keymap) {
            body["keymap"] = keymap.into();
        }
        if let Some(is_on) = self.sla_monitoring.get().filter(|_| self.sla_monitoring != prior.sla_monitoring) {
            body["slaMonitoring"] = (*is_on).into();
        }
    }

    async fn after_write(&self, prior: Option<&Self>, call: &Call) -> Result<()> {
        let (servers, name) = (Self::OFFER.services(call)?, self.service_name.text());
        if let Some(mode) = self.netboot_mode.non_empty() {
            servers.until(name, "change what it boots from", |it| it["netbootMode"] == mode).await?;
        }
        if self.needs_installing(prior, call) {
            let mut body =
                json!({ "imageId": self.image_id.text(), "doNotSendPassword": self.do_not_send_password.is_true() });
            if let Some(key) = self.public_ssh_key.non_empty() {
                body["publicSshKey"] = key.into();
            }
            SERVERS.of(self, call)?.act(Method::POST, &[name, "rebuild"], &body).await.at("image_id")?;
            // Whatever fails from here on, the next apply must not install it again.
            call.forget(UNPREPARED);
            call.record_progress(self);
            servers.until(name, "be installed", |it| it["state"] != "installing").await?;
        }
        Ok(())
    }
}

/// Reads a virtual private server.
#[derive(Model)]
pub struct VpsLookup {
    #[tf(flatten, only = ["cluster", "keymap"], computed)]
    vps: Vps,
    /// The name that OVHcloud gave it.
    #[tf(required, local)]
    service_name: Field<String>,
    /// The same as `service_name`.
    #[tf(reads = "name")]
    id: Field<String>,
    /// The same as `service_name`.
    name: Field<String>,
    /// The name that the control panel shows.
    #[tf(reads = "displayName")]
    displayname: Field<String>,
    /// The `name` and `longname` of where it runs.
    datacenter: Field<Map>,
    /// Its zone there.
    zone: Field<String>,
    /// Its addresses.
    #[tf(set)]
    ips: Field<Vec<String>>,
    /// Its memory, in MB.
    #[tf(reads = "memoryLimit")]
    memory: Field<i64>,
    /// How many processors it has.
    vcore: Field<i64>,
    /// The `name`, `offer` and `version` of its model.
    model: Field<Map>,
    /// What it boots from: `local` or `rescue`.
    #[tf(reads = "netbootMode")]
    netbootmode: Field<String>,
    /// The range that it belongs to, such as `ssd`.
    #[tf(reads = "offerType")]
    offertype: Field<String>,
    /// Whether OVHcloud pings it.
    #[tf(reads = "slaMonitoring")]
    slamonitoring: Field<bool>,
    /// What it is doing, such as `running`.
    state: Field<String>,
    /// Its range, model and generation in one word.
    r#type: Field<String>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

impl DataSource for VpsLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_vps", Upstream::Sdk, "Vps/getVps").pulumi_names(&[("urn", "VpsURN")]);

    async fn read(&mut self, cx: &Context<Api>) -> Result<()> {
        let (servers, name) = (Vps::OFFER.services(cx)?, self.service_name.text());
        let mut vps = servers.show(name).await?;
        let [model, offer, version] =
            ["name", "offer", "version"].map(|it| vps["model"][it].as_str().unwrap_or_default());
        let range = match vps["offerType"].as_str().unwrap_or_default() {
            "cloud" => "ceph-nvme",
            range @ ("ssd" | "classic") => range,
            _ => "",
        };
        let kind = format!("vps_{range}_{model}_{version}");
        vps["model"] = json!({ "name": model, "offer": offer, "version": version });
        vps["type"] = kind.into();
        vps["ips"] = servers.objects.read(&[name, "ips"], &[]).await?;
        let datacenter = servers.objects.read(&[name, "datacenter"], &[]).await?;
        vps["datacenter"] = json!({ "name": datacenter["name"], "longname": datacenter["longName"] });
        Ok(self.absorb(&vps)?)
    }
}

/// Lists the account's virtual private servers.
#[derive(Model)]
pub struct VpsList {
    #[tf(flatten)]
    names: Names,
}

impl Lookup for VpsList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_vpss", Upstream::Sdk, "Vps/getVpss");
    const DIALECT: &'static dyn Dialect = &Reading::list("vps").checksum_id("name");
}
