//! `ovh_storage_efs` and its data source.

use super::prelude::*;

/// Orders Enterprise File Storage, which holds NFS shares. Destroying it terminates the service.
#[derive(Model)]
#[tf(camel_case)]
pub struct Storage {
    #[tf(flatten)]
    terms: Terms,
    /// The id that OVHcloud gave it.
    id: Field<String>,
    /// The same as `id`.
    #[tf(reads = "id")]
    service_name: Field<String>,
    /// The name that the control panel shows.
    #[tf(optional, computed)]
    name: Field<String>,
    /// When it was created.
    created_at: Field<String>,
    /// What access policies know it by.
    #[tf(follows = ["name"])]
    iam: Field<Iam>,
    /// How fast it is, such as `premium`.
    performance_level: Field<String>,
    /// The offer that it runs on.
    product: Field<String>,
    /// The space that its shares can have, in GB.
    quota: Field<i64>,
    /// The region, such as `eu-west-gra`.
    region: Field<String>,
    /// `creating`, `running`, `suspended` and so on.
    status: Field<String>,
}

impl Service for Storage {
    const ABOUT: About = About::resource(
        "ovh_storage_efs",
        Upstream::Framework,
        Loses::Data("its shares and their files"),
        "index/StorageEfs",
    )
    .timeouts(TIMEOUTS)
    .adds(&["timeouts"]);
    const OFFER: &'static Offer = &Offer::new("file storage service", "netapp", "storage/netapp", "service_name");
}

/// Reads an Enterprise File Storage service.
#[derive(Model)]
pub struct StorageLookup {
    #[tf(flatten, except = Terms::NAMES, computed, with = (["service_name"], Attribute::required))]
    storage: Storage,
}

impl Lookup for StorageLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_storage_efs", Upstream::Framework, "index/getStorageEfs");
    const DIALECT: &'static dyn Dialect = &Reading::one("storage/netapp/{service_name}");
}
