//! The data sources for the flavors and images that instances are made of.

use crate::providers::ovh::cloud_network::parts::Scope;
use crate::providers::ovh::prelude::*;

#[derive(Model)]
#[tf(camel_case)]
struct Flavor {
    /// The flavor's id, which differs between regions.
    id: Field<String>,
    /// The flavor's name, such as `b3-8`.
    name: Field<String>,
    /// The region that offers it.
    region: Field<String>,
    /// Its family.
    r#type: Field<String>,
    /// The kind of system that it is licensed for, such as `linux` or `windows`.
    os_type: Field<String>,
    /// The number of virtual processors.
    vcpus: Field<i64>,
    /// The size of the memory, as OVHcloud gives it.
    ram: Field<i64>,
    /// The size of the local disk, in GB.
    disk: Field<i64>,
    /// The limit on incoming traffic, in Mbit/s.
    inbound_bandwidth: Field<i64>,
    /// The limit on outgoing traffic, in Mbit/s.
    outbound_bandwidth: Field<i64>,
    /// Whether it is in stock.
    available: Field<bool>,
    /// How many more instances of it the project's quota allows.
    quota: Field<i64>,
    /// What can be done with its instances.
    capabilities: Field<Vec<Capability>>,
    /// What it is billed as.
    plan_codes: Field<PlanCodes>,
}

#[derive(Model)]
struct Capability {
    /// `failoverip`, `resize`, `snapshot` or `volume`.
    name: Field<String>,
    /// Whether the flavor allows it.
    enabled: Field<bool>,
}

#[derive(Model)]
struct PlanCodes {
    /// The plan for billing by the hour.
    hourly: Field<String>,
    /// The plan for billing by the month.
    monthly: Field<String>,
}

/// Reads a flavor of instance.
#[derive(Model)]
pub struct FlavorLookup {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    #[tf(flatten, with = (["id"], Attribute::required))]
    flavor: Flavor,
}

impl Lookup for FlavorLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_flavor", Upstream::Framework, "index/getCloudProjectFlavor");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/flavor/{id}");
}

/// Lists the flavors of instance that a project can use.
#[derive(Model)]
pub struct FlavorList {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// Only those of this region.
    #[tf(optional, computed, keep_if_absent)]
    region: Field<String>,
    /// Only those with exactly this name.
    #[tf(optional, local)]
    name_filter: Field<String>,
    /// The flavors.
    #[tf(set, reads = "items")]
    flavors: Field<Vec<Flavor>>,
}

impl Lookup for FlavorList {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_cloud_project_flavors", Upstream::Framework, "CloudProject/getFlavors");
    const DIALECT: &'static dyn Dialect = &Reading::list("cloud/project/{service_name}/flavor").parameters(&["region"]);

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        if let (Some(name), Some(flavors)) = (self.name_filter.get(), self.flavors.get_mut()) {
            flavors.retain(|flavor| flavor.name.text() == name);
        }
        Ok(())
    }
}

#[derive(Model)]
#[tf(camel_case)]
pub struct Image {
    /// The image's id, which differs between regions.
    id: Field<String>,
    /// The image's name.
    name: Field<String>,
    /// The region that has it.
    region: Field<String>,
    /// The kind of system, such as `linux` or `windows`.
    r#type: Field<String>,
    /// The account to log in as.
    user: Field<String>,
    /// `active` once instances can be made of it.
    status: Field<String>,
    /// `public` or `private`.
    visibility: Field<String>,
    /// Its size, in GiB.
    size: Field<f64>,
    /// The smallest disk that it fits on, in GB.
    min_disk: Field<i64>,
    /// The least memory that it needs.
    min_ram: Field<i64>,
    /// The only family of flavors that it runs on, if it has one.
    flavor_type: Field<String>,
    /// What it is billed as, if anything.
    plan_code: Field<String>,
    /// Its tags.
    tags: Field<Vec<String>>,
    /// When it was made.
    creation_date: Field<String>,
}

/// Reads an image.
#[derive(Model)]
pub struct ImageLookup {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// The id of the image to read.
    #[tf(required, local, non_empty)]
    image_id: Field<String>,
    #[tf(flatten)]
    image: Image,
}

impl Lookup for ImageLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_image", Upstream::Framework, "CloudProject/getImage");
    const DIALECT: &'static dyn Dialect = &Reading::one("cloud/project/{service_name}/image/{image_id}");
}

/// Lists the images that a project can use.
#[derive(Model)]
#[tf(camel_case)]
pub struct ImageList {
    #[tf(flatten, only = [PROJECT])]
    scope: Scope,
    /// Only those of this region.
    #[tf(optional, computed, keep_if_absent)]
    region: Field<String>,
    /// Only those of this kind of system.
    #[tf(optional, computed, keep_if_absent, one_of = ["baremetal-linux", "bsd", "linux", "windows"])]
    os_type: Field<String>,
    /// Only those that run on this family of flavors.
    #[tf(optional, computed, keep_if_absent)]
    flavor_type: Field<String>,
    /// The images.
    #[tf(set, reads = "items")]
    images: Field<Vec<Image>>,
}

impl Lookup for ImageList {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_cloud_project_images", Upstream::Framework, "CloudProject/getImages");
    const DIALECT: &'static dyn Dialect =
        &Reading::list("cloud/project/{service_name}/image").parameters(&["region", "osType", "flavorType"]);
}
