//! `openstack_identity_service_v3` and `openstack_identity_endpoint_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::prelude::*;

/// An entry of the service catalog. Needs an administrator.
#[derive(Model)]
pub struct CatalogService {
    #[tf(flatten)]
    base: Base,
    /// The service's name, such as `nova`.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The type by which clients find it, such as `compute`.
    #[tf(required, non_empty)]
    r#type: Field<String>,
    /// What the service is for.
    #[tf(optional)]
    description: Field<String>,
    /// Whether logins see it in their catalog.
    #[tf(default = true)]
    enabled: Field<bool>,
}

impl Managed for CatalogService {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_identity_service_v3", Upstream::Sdk, Loses::Nothing, "identity/ServiceV3");
    const REST: Rest = Rest::object(&keystone::SERVICES, Proof::Mark("description")).found_by(&["type"]);
}

/// Finds the one service of the catalog that matches all arguments. Needs an administrator.
#[derive(Model)]
pub struct ServiceLookup {
    #[tf(flatten, computed, filters = ["region", "name", "type", "enabled"], with = (["enabled"], Attribute::unsent))]
    service: CatalogService,
}

impl Lookup for ServiceLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_service_v3", Upstream::Sdk, "identity/getService")
        .optional_upstream(&["name", "type", "enabled"]);
    const DIALECT: &'static dyn Dialect = &keystone::SERVICES;
}

/// An address of a service in the catalog. Needs an administrator.
#[derive(Model)]
pub struct Endpoint {
    #[tf(flatten)]
    base: Base,
    /// The service.
    #[tf(required, non_empty)]
    service_id: Field<String>,
    /// The region that the address serves. Keystone creates one that it does not know.
    #[tf(required, non_empty, wire = "region")]
    endpoint_region: Field<String>,
    /// Who the address is meant for.
    #[tf(default = "public", one_of = ["public", "internal", "admin"])]
    interface: Field<String>,
    /// The address.
    #[tf(required, non_empty)]
    url: Field<String>,
    /// A name for people.
    #[tf(optional)]
    name: Field<String>,
    /// The service's name.
    #[tf(local, follows = ["service_id"])]
    service_name: Field<String>,
    /// The service's type.
    #[tf(local, follows = ["service_id"])]
    service_type: Field<String>,
}

impl Managed for Endpoint {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_identity_endpoint_v3", Upstream::Sdk, Loses::Nothing, "identity/EndpointV3");
    const REST: Rest = Rest::object(&keystone::ENDPOINTS, Proof::Mark("name")).found_by(&["service_id"]);

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        if presence == Presence::Present {
            let services = self.collection_of(cx, keystone::SERVICES).await?;
            let service = CatalogService::from_json(&services.get(self.service_id.text()).await?)?;
            (self.service_name, self.service_type) = (service.name, service.r#type);
        }
        Ok(presence)
    }
}

/// Finds the one endpoint of the catalog that matches all arguments. Needs an administrator.
#[derive(Model)]
pub struct EndpointLookup {
    #[tf(flatten, computed, filters = ["region", "name", "endpoint_region", "service_id", "service_name", "service_type"])]
    #[tf(with = (["interface"], |it: Attribute| it.default("public")), with = (["name"], Attribute::unsent))]
    #[tf(with = (["endpoint_region"], |it: Attribute| it.sends("region_id")))]
    #[tf(with = (["service_name"], |it: Attribute| it.reads("service.name")))]
    #[tf(with = (["service_type"], |it: Attribute| it.reads("service.type")))]
    endpoint: Endpoint,
}

impl Lookup for EndpointLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_identity_endpoint_v3", Upstream::Sdk, "identity/getEndpoint")
        .optional_upstream(&["name", "endpoint_region", "service_id", "service_name", "service_type"]);
    const DIALECT: &'static dyn Dialect = &keystone::ENDPOINTS;

    /// Most endpoints have no `name` at all.
    fn matches(&self, endpoint: &Json) -> bool {
        self.endpoint.name.non_empty().is_none_or(|name| endpoint["name"] == name)
    }

    async fn search(&self, cx: &Cx) -> Result<Found> {
        let mut found = engine::search(self, cx).await?;
        let wanted = [("name", &self.endpoint.service_name), ("type", &self.endpoint.service_type)];
        let query: Vec<_> = wanted.iter().filter_map(|(key, text)| Some((key, text.non_empty()?))).collect();
        let services = self.collection_of(cx, keystone::SERVICES).await?.list(&query).await?;
        found.objects.retain_mut(|endpoint| {
            let service = services.iter().find(|service| service["id"] == endpoint["service_id"]);
            let fields = service.zip(endpoint.as_object_mut());
            fields.map(|(service, fields)| fields.insert("service".into(), service.clone())).is_some()
        });
        Ok(found)
    }
}
