//! The flavors and images that instances are made from. They are data sources only.

use super::prelude::*;

/// A size of instance. Its id differs from region to region.
#[derive(Model)]
#[tf(camel_case)]
pub struct Flavor {
    #[tf(flatten, only = ["service_name"])]
    header: Header,
    /// The flavor's id.
    id: Field<String>,
    /// The flavor's name, such as `b3-8`.
    name: Field<String>,
    /// OVHcloud's summary of the flavor.
    description: Field<String>,
    /// The number of virtual CPUs.
    vcpus: Field<i64>,
    /// Memory in MB.
    ram: Field<i64>,
    /// The root disk's size in GB.
    disk: Field<i64>,
    /// Swap space in MB.
    swap: Field<i64>,
    /// The scratch disk's size in GB.
    ephemeral: Field<i64>,
    /// Whether every project may use the flavor.
    is_public: Field<bool>,
    /// Where the flavor is offered.
    location: Field<Location>,
}

impl Kind for Flavor {
    const ROUTE: Route = Route::flat("reference/instance/flavor").parameters(&["region"]);
    const ONE: About = source("ovh_cloud_instance_flavor", "index/getCloudInstanceFlavor");
    const LIST: (About, &'static str) =
        (source("ovh_cloud_instance_flavors", "index/getCloudInstanceFlavors"), "flavors");
    const FORM: Form = Form::AsDeclared;
    const FILTERS: &'static [Filter] = &[Filter::REGION];
}

/// A system to install on an instance. Its id differs from region to region.
#[derive(Model)]
#[tf(camel_case)]
pub struct Image {
    #[tf(flatten, only = ["service_name", "created_at", "updated_at"])]
    header: Header,
    /// The image's id.
    id: Field<String>,
    /// The image's name, such as `Debian 13`.
    name: Field<String>,
    /// `ACTIVE` once the image can be installed.
    status: Field<String>,
    /// `PUBLIC`, `PRIVATE`, `SHARED` or `COMMUNITY`.
    visibility: Field<String>,
    /// The smallest root disk that the image fits, in GB.
    min_disk: Field<i64>,
    /// The least memory that the image needs, in MB.
    min_ram: Field<i64>,
    /// The image's size in bytes.
    size: Field<i64>,
    /// Where the image is offered.
    location: Field<Location>,
}

impl Kind for Image {
    const ROUTE: Route = Route::flat("reference/instance/image").parameters(&["region"]);
    const ONE: About = source("ovh_cloud_instance_image", "index/getCloudInstanceImage");
    const LIST: (About, &'static str) = (source("ovh_cloud_instance_images", "index/getCloudInstanceImages"), "images");
    const FORM: Form = Form::AsDeclared;
    const FILTERS: &'static [Filter] = &[Filter::REGION];
}
