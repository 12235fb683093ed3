//! The data sources that have no resource: what can be ordered, and certificates.

use super::parts::{InCluster, InEngine, engines};
use crate::providers::ovh::prelude::*;

/// Reads the engines, plans and flavors of the clusters that a project can order.
#[derive(Model)]
pub struct Capabilities {
    #[tf(flatten)]
    project: InProject,
    /// The software that clusters can run.
    #[tf(set)]
    engines: Field<Vec<Engine>>,
    /// The sizes of nodes.
    #[tf(set)]
    flavors: Field<Vec<Flavor>>,
    /// Further choices that an order has.
    #[tf(set)]
    options: Field<Vec<Choice>>,
    /// The service levels.
    #[tf(set)]
    plans: Field<Vec<Level>>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Engine {
    /// The value for a cluster's `engine`.
    name: Field<String>,
    /// What the engine is.
    description: Field<String>,
    /// The versions on offer.
    #[tf(set)]
    versions: Field<Vec<String>>,
    /// The version that OVHcloud suggests.
    default_version: Field<String>,
    /// The TLS modes that clients can ask for.
    #[tf(set)]
    ssl_modes: Field<Vec<String>>,
}

#[derive(Model)]
struct Flavor {
    /// The value for a cluster's `flavor`.
    name: Field<String>,
    /// The number of cores.
    core: Field<i64>,
    /// The memory in GB.
    memory: Field<i64>,
    /// The storage in GB.
    storage: Field<i64>,
}

#[derive(Model)]
struct Choice {
    /// The option's name.
    name: Field<String>,
    /// The type of its value.
    r#type: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Level {
    /// The value for a cluster's `plan`.
    name: Field<String>,
    /// What the plan offers.
    description: Field<String>,
    /// How long backups are kept, as an ISO 8601 duration.
    backup_retention: Field<String>,
}

impl Lookup for Capabilities {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_capabilities",
        Upstream::Sdk,
        "CloudProjectDatabase/getCapabilities",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/database/capabilities").id("{service_name}");
}

/// Reads the authority that signed a cluster's TLS certificates.
#[derive(Model)]
pub struct Certificates {
    #[tf(flatten, with = engines(&["clickhouse", "kafka", "mysql", "postgresql"]))]
    place: InEngine,
    /// The authority's certificate, in PEM form.
    ca: Field<String>,
}

impl Lookup for Certificates {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_certificates",
        Upstream::Sdk,
        "CloudProjectDatabase/getCertificates",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/database/{engine}/{cluster_id}/certificates");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        self.place.cluster.project.id.set(engine::list_id(self.ca.text()));
        Ok(())
    }
}

/// Reads the client certificate with which a user logs in to a Kafka cluster.
#[derive(Model)]
pub struct KafkaAccess {
    #[tf(flatten)]
    cluster: InCluster,
    /// The id of the user.
    #[tf(required, local, non_empty)]
    user_id: Field<String>,
    /// The certificate, in PEM form.
    cert: Field<String>,
    /// Its private key, in PEM form.
    #[tf(sensitive)]
    key: Field<String>,
}

impl Lookup for KafkaAccess {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_cloud_project_database_kafka_user_access",
        Upstream::Sdk,
        "CloudProjectDatabase/getKafkaUserAccess",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::one("cloud/project/{service_name}/database/kafka/{cluster_id}/user/{user_id}/access");

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&found.only()?)?;
        self.cluster.project.id.set(engine::list_id(self.cert.text()));
        Ok(())
    }
}
