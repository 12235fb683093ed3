//! What can be installed on a dedicated server, booted on it and ordered for it.

use super::OnServer;
use crate::providers::ovh::prelude::*;

const BOOTS: Flat = Flat::new("dedicated/server/{service_name}/boot", "bootId");

/// Reads an installation template: an operating system for dedicated servers.
#[derive(Model)]
#[tf(camel_case)]
pub struct Template {
    /// The template's name.
    #[tf(reads = "templateName")]
    id: Field<String>,
    /// The template's name, such as `debian12_64`.
    #[tf(required, non_empty)]
    template_name: Field<String>,
    /// 32 or 64.
    bit_format: Field<i64>,
    /// What it is meant for, such as `basic` or `virtualisation`.
    category: Field<String>,
    /// The system's name, for people.
    description: Field<String>,
    /// The distribution, such as `debian`.
    distribution: Field<String>,
    /// The day after which it can no longer be installed.
    end_of_install: Field<String>,
    /// The kind of system, such as `linux` or `windows`.
    family: Field<String>,
    /// The line within that family.
    subfamily: Field<String>,
    /// The file systems that its partitions can have.
    filesystems: Field<Vec<String>>,
    /// Always null: OVHcloud no longer says whether it supports hardware RAID.
    #[tf(nullable)]
    hard_raid_configuration: Field<bool>,
    /// The questions that `customizations` can answer.
    inputs: Field<Vec<Input>>,
    /// The licences that it comes under.
    #[tf(list)]
    license: Field<Licenses>,
    /// Who makes what it installs.
    #[tf(list)]
    project: Field<Projects>,
    /// Whether its partitions can be logical volumes.
    #[tf(nullable)]
    lvm_ready: Field<bool>,
    /// Whether its partitions are fixed.
    no_partitioning: Field<bool>,
    /// Whether its software RAID can only be of level 1.
    soft_raid_only_mirroring: Field<bool>,
}

#[derive(Model)]
struct Input {
    /// The customization's name.
    name: Field<String>,
    /// What it sets.
    description: Field<String>,
    /// The kind of answer, such as `hostname` or `enum`.
    r#type: Field<String>,
    /// The possible answers, if they are a fixed few.
    r#enum: Field<Vec<String>>,
    /// The answer that holds when none is given.
    default: Field<String>,
    /// Whether it must be answered.
    mandatory: Field<bool>,
}

#[derive(Model)]
struct Licenses {
    /// That of the operating system.
    #[tf(set)]
    os: Field<License>,
    /// That of the application on top of it.
    #[tf(set)]
    usage: Field<License>,
}

#[derive(Model)]
struct License {
    /// The licences' SPDX names.
    name: Field<Vec<String>>,
    /// Where the terms are.
    url: Field<String>,
}

#[derive(Model)]
struct Projects {
    /// The operating system.
    #[tf(list)]
    os: Field<Project>,
    /// The application on top of it.
    #[tf(list)]
    usage: Field<Project>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Project {
    /// The project's name.
    name: Field<String>,
    /// The version that is installed.
    version: Field<String>,
    /// Its home page.
    url: Field<String>,
    /// Where that version's release notes are.
    release_notes: Field<String>,
    /// Who runs it.
    governance: Field<Vec<String>>,
}

impl Lookup for Template {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_dedicated_installation_template", Upstream::Sdk, "index/getInstallationTemplate");
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicated/installationTemplate/{template_name}");

    /// Modules index into `os` and `usage`, which upstream fills with an empty item where the API has null.
    fn take(&mut self, found: Found) -> Result<()> {
        let mut template = found.only()?;
        for key in ["license", "project"] {
            if let Some(parts) = template.get_mut(key).and_then(Json::as_object_mut) {
                parts.retain(|_, part| !part.is_null());
                for part in ["os", "usage"] {
                    parts.entry(part).or_insert(json!({}));
                }
            }
        }
        Ok(self.absorb(&template)?)
    }
}

/// Lists the installation templates that OVHcloud offers.
#[derive(Model)]
pub struct TemplateList {
    /// A checksum of the names.
    id: Field<String>,
    /// The templates' names, sorted.
    #[tf(reads = "items")]
    result: Field<Vec<String>>,
}

impl Lookup for TemplateList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_dedicated_installation_templates", Upstream::Sdk, "index/getInstallationTemplates");
    const DIALECT: &'static dyn Dialect = &Reading::list("dedicated/installationTemplate").checksum_id("templateName");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        self.result.get_mut().into_iter().for_each(|names| names.sort());
        Ok(())
    }
}

/// Lists the ways in which a dedicated server can boot.
#[derive(Model)]
pub struct BootList {
    #[tf(flatten)]
    server: OnServer,
    /// A checksum of the ids.
    id: Field<String>,
    /// Lists only modes of this kind.
    #[tf(optional, local, one_of = ["harddisk", "internal", "ipxeCustomerScript", "network", "power", "rescue"])]
    boot_type: Field<String>,
    /// Lists only modes with this kernel, such as `rescue12-customer`.
    #[tf(optional, local)]
    kernel: Field<String>,
    /// The ids of the boot modes.
    result: Field<Vec<i64>>,
}

impl Lookup for BootList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dedicated_server_boots", Upstream::Sdk, "Dedicated/getServerBoots");
    const DIALECT: &'static dyn Dialect = &BOOTS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        let boots = BOOTS.of(self, cx)?.objects;
        let filter = self.boot_type.non_empty().map(|kind| ("bootType".to_owned(), kind.to_owned()));
        let query = Vec::from_iter(&filter);
        let ids = match self.kernel.non_empty() {
            None => boots.list(&query).await?,
            Some(kernel) => {
                let all = boots.list_whole(&query).await?;
                all.iter().filter(|boot| boot["kernel"] == kernel).map(|boot| boot["bootId"].clone()).collect()
            }
        };
        let mut texts: Vec<_> = ids.iter().map(|id| format!("{id}-")).collect();
        texts.sort();
        let list = json!({ "id": engine::list_id(&texts.concat()), "result": ids });
        Ok(Found::new("list of boot modes", Query::new(), vec![list]))
    }
}

#[derive(Model)]
struct Orderable {
    #[tf(flatten)]
    server: OnServer,
    /// The server's service name.
    id: Field<String>,
    /// Whether more bandwidth can be ordered.
    orderable: Field<bool>,
}

/// Reads the public bandwidth that can be ordered for a dedicated server.
#[derive(Model)]
pub struct Bandwidth {
    #[tf(flatten)]
    offer: Orderable,
    /// The speeds of the Platinum offer, in Mbit/s.
    #[tf(reads = "platinum")]
    platinium: Field<Vec<i64>>,
    /// The speeds of the Premium offer, in Mbit/s.
    premium: Field<Vec<i64>>,
    /// The speeds of the Ultimate offer, in Mbit/s.
    ultimate: Field<Vec<i64>>,
}

impl Lookup for Bandwidth {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_dedicated_server_orderable_bandwidth",
        Upstream::Sdk,
        "index/getDedicatedServerOrderableBandwidth",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("dedicated/server/{service_name}/orderable/bandwidth").id("{service_name}");
}

/// Reads the vRack bandwidth that can be ordered for a dedicated server.
#[derive(Model)]
pub struct VrackBandwidth {
    #[tf(flatten)]
    offer: Orderable,
    /// The speeds on offer, in Mbit/s.
    vrack: Field<Vec<i64>>,
}

impl Lookup for VrackBandwidth {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_dedicated_server_orderable_bandwidth_vrack",
        Upstream::Sdk,
        "index/getDedicatedServerOrderableBandwidthVrack",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("dedicated/server/{service_name}/orderable/bandwidthvRack").id("{service_name}");
}
