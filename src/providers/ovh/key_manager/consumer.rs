//! The consumers of secrets and of containers, and their data sources.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::container::OfContainer;
use super::secret::OfSecret;
use crate::providers::ovh::prelude::*;

const OF_SECRET: Flat = Flat::new("v2/publicCloud/project/{service_name}/keyManager/secret/{secret_id}/consumer", "id");
const OF_CONTAINER: Flat =
    Flat::new("v2/publicCloud/project/{service_name}/keyManager/container/{container_id}/consumer", "id");
/// A consumer's id is made of these, so there is never a second one with the same.
const PROOF: Proof = Proof::Unique(&["service", "resource_type", "resource_id"]);

#[derive(Model)]
#[tf(camel_case)]
struct Consumer {
    /// The id, which encodes `service`, `resource_type` and `resource_id`.
    id: Field<String>,
    /// The service that the user belongs to: `COMPUTE`, `IMAGE`, `LOADBALANCER` or `NETWORK`.
    #[tf(required, replace, non_empty)]
    service: Field<String>,
    /// What the user is: `INSTANCE`, `IMAGE` or `LOADBALANCER`.
    #[tf(required, replace, non_empty)]
    resource_type: Field<String>,
    /// The user's id.
    #[tf(required, replace, non_empty)]
    resource_id: Field<String>,
}

impl Consumer {
    fn derive_id(&mut self) -> Result<()> {
        let parts = [&self.service, &self.resource_type, &self.resource_id].map(Field::text);
        self.id.set(URL_SAFE_NO_PAD.encode(parts.join(":")));
        Ok(())
    }
}

#[derive(Model)]
struct Shown {
    #[tf(flatten, computed)]
    consumer: Consumer,
}

#[derive(Model)]
struct Chosen {
    /// The consumer's id.
    #[tf(required, local, non_empty)]
    consumer_id: Field<String>,
    #[tf(flatten)]
    shown: Shown,
}

#[derive(Model)]
struct Listed {
    /// All that are registered.
    consumers: Field<Vec<Shown>>,
}

/// Registers something as a user of a secret, so that others can see that it is needed.
#[derive(Model)]
pub struct SecretConsumer {
    #[tf(flatten)]
    of: OfSecret,
    #[tf(flatten)]
    consumer: Consumer,
}

impl Managed for SecretConsumer {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_key_manager_secret_consumer",
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudKeyManagerSecretConsumer",
    )
    .identity(&[PROJECT, "secret_id", "service", "resource_type", "resource_id"])
    .deleted_first()
    .immutable();
    const REST: Rest = Rest::object(&OF_SECRET, PROOF);

    fn import(&mut self) -> Result<()> {
        self.consumer.derive_id()
    }
}

/// Reads one registered user of a secret.
#[derive(Model)]
pub struct SecretConsumerLookup {
    #[tf(flatten)]
    of: OfSecret,
    #[tf(flatten)]
    chosen: Chosen,
}

impl Lookup for SecretConsumerLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_secret_consumer", "index/getCloudKeyManagerSecretConsumer");
    const DIALECT: &'static dyn Dialect = &OF_SECRET;
    const KEY: Option<&'static str> = Some("consumer_id");
}

/// Lists the registered users of a secret.
#[derive(Model)]
pub struct SecretConsumerList {
    #[tf(flatten)]
    of: OfSecret,
    #[tf(flatten)]
    listed: Listed,
}

impl Lookup for SecretConsumerList {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_key_manager_secret_consumers", "index/getCloudKeyManagerSecretConsumers");
    const DIALECT: &'static dyn Dialect = &OF_SECRET;

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&json!({ "consumers": found.objects }))?)
    }
}

/// Registers something as a user of a container, so that others can see that it is needed.
#[derive(Model)]
pub struct ContainerConsumer {
    #[tf(flatten)]
    of: OfContainer,
    #[tf(flatten)]
    consumer: Consumer,
}

impl Managed for ContainerConsumer {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_cloud_key_manager_container_consumer",
        Upstream::Framework,
        Loses::Nothing,
        "index/CloudKeyManagerContainerConsumer",
    )
    .identity(&[PROJECT, "container_id", "service", "resource_type", "resource_id"])
    .deleted_first()
    .immutable();
    const REST: Rest = Rest::object(&OF_CONTAINER, PROOF);

    fn import(&mut self) -> Result<()> {
        self.consumer.derive_id()
    }
}

/// Reads one registered user of a container.
#[derive(Model)]
pub struct ContainerConsumerLookup {
    #[tf(flatten)]
    of: OfContainer,
    #[tf(flatten)]
    chosen: Chosen,
}

impl Lookup for ContainerConsumerLookup {
    type Client = Api;

    const ABOUT: About =
        source("ovh_cloud_key_manager_container_consumer", "index/getCloudKeyManagerContainerConsumer");
    const DIALECT: &'static dyn Dialect = &OF_CONTAINER;
    const KEY: Option<&'static str> = Some("consumer_id");
}

/// Lists the registered users of a container.
#[derive(Model)]
pub struct ContainerConsumerList {
    #[tf(flatten)]
    of: OfContainer,
    #[tf(flatten)]
    listed: Listed,
}

impl Lookup for ContainerConsumerList {
    type Client = Api;

    const ABOUT: About =
        source("ovh_cloud_key_manager_container_consumers", "index/getCloudKeyManagerContainerConsumers");
    const DIALECT: &'static dyn Dialect = &OF_CONTAINER;

    fn take(&mut self, found: Found) -> Result<()> {
        Ok(self.absorb(&json!({ "consumers": found.objects }))?)
    }
}
