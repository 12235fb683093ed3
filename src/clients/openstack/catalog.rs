//! Finding a service's address in the catalog.

use std::collections::BTreeSet;

use super::Token;
use super::settings::{Location, Protocol, ServiceSettings, Settings, UpstreamReading};
use crate::transport::url::{self, Url};
use crate::transport::{Error, ErrorKind, Result};

const FIRST_IN_CATALOG: &str = "the order of the service catalog";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ServiceType {
    BlockStorage,
    Compute,
    Identity,
    Image,
    LoadBalancer,
    Network,
    ObjectStore,
    ContainerInfra,
    Database,
    Dns,
    KeyManager,
    Orchestration,
    SharedFileSystem,
    Workflow,
}

#[derive(Clone, Debug, Default)]
pub struct CatalogEntry {
    pub id: String,
    pub name: String,
    pub service_type: String,
    pub endpoints: Vec<Endpoint>,
}

#[derive(Clone, Debug, Default)]
pub struct Endpoint {
    pub id: String,
    pub region: String,
    pub region_id: String,
    pub interface: String,
    pub url: String,
}

impl ServiceType {
    pub const ALL: [Self; 14] = [
        Self::BlockStorage,
        Self::Compute,
        Self::Identity,
        Self::Image,
        Self::LoadBalancer,
        Self::Network,
        Self::ObjectStore,
        Self::ContainerInfra,
        Self::Database,
        Self::Dns,
        Self::KeyManager,
        Self::Orchestration,
        Self::SharedFileSystem,
        Self::Workflow,
    ];

    /// The official service type.
    pub fn name(self) -> &'static str {
        match self {
            Self::BlockStorage => "block-storage",
            Self::Compute => "compute",
            Self::Identity => "identity",
            Self::Image => "image",
            Self::LoadBalancer => "load-balancer",
            Self::Network => "network",
            Self::ObjectStore => "object-store",
            Self::ContainerInfra => "container-infrastructure-management",
            Self::Database => "database",
            Self::Dns => "dns",
            Self::KeyManager => "key-manager",
            Self::Orchestration => "orchestration",
            Self::SharedFileSystem => "shared-file-system",
            Self::Workflow => "workflow",
        }
    }

    pub fn is_listed_as(self, catalog_type: &str) -> bool {
        self.catalog_types().contains(&catalog_type)
    }

    /// The types under which catalogs list the service, best first.
    fn catalog_types(self) -> Vec<&'static str> {
        match self {
            Self::BlockStorage => vec!["volumev3", "block-storage", "block-store", "volumev2", "volume"],
            Self::ContainerInfra => vec!["container-infra", self.name(), "container-infrastructure"],
            Self::SharedFileSystem => vec!["sharev2", self.name(), "share"],
            Self::Workflow => vec!["workflowv2", self.name()],
            other => vec![other.name()],
        }
    }

    /// The path segment of the API version that we speak.
    fn version(self) -> &'static str {
        match self {
            Self::BlockStorage | Self::Identity => "v3",
            Self::Compute => "v2.1",
            Self::Database => "v1.0",
            Self::Dns | Self::Image | Self::SharedFileSystem | Self::Workflow => "v2",
            Self::LoadBalancer | Self::Network => "v2.0",
            Self::ContainerInfra | Self::KeyManager | Self::ObjectStore | Self::Orchestration => "v1",
        }
    }

    /// The address to which paths are appended. Catalogs list some services with a version and some without.
    fn complete(self, address: Url, token: &Token) -> Result<Url> {
        match (self, split_version(&address), token.project_id()) {
            (Self::Identity, Some((root, _)), _) => url::join(&root, &[self.version()]),
            (Self::ObjectStore, ..) | (_, Some(_), _) => Ok(address),
            // Cinder needed the project in the path until microversion 3.67, and still accepts it. The others need it.
            (Self::BlockStorage | Self::Database | Self::Orchestration, None, Some(project)) => {
                url::join(&address, &[self.version(), project])
            }
            (_, None, _) => url::join(&address, &[self.version()]),
        }
    }
}

/// The address up to its version segment, such as `v2.1`, and that segment.
pub(super) fn split_version(address: &Url) -> Option<(Url, &str)> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_version = |segment: &&str| segment.strip_prefix('v').is_some_and(|rest| rest.split('.').all(is_number));
    let segments: Vec<_> = address.path_segments()?.collect();
    let (before, rest) = segments.split_at(segments.iter().rposition(is_version)?);
    let mut root = address.clone();
    root.set_path(&before.join("/"));
    Some((root, rest.first()?))
}

/// The address of `service` in `region`, which is any region if `None`.
pub(super) fn locate(settings: &Settings, token: &Token, service: ServiceType, region: Option<&str>) -> Result<Url> {
    let own = settings.services.get(&service).cloned().unwrap_or_default();
    let is_providers = region == settings.region.as_deref();
    let region = own.region.as_deref().filter(|_| is_providers).or(region);
    let types = match &own.location {
        Some(Location::Exact(address)) if address.path() != "/" => return Ok(address.clone()),
        Some(Location::Exact(address) | Location::Root(address)) => return service.complete(address.clone(), token),
        Some(Location::CatalogType(name)) if service.is_listed_as(name) => {
            [vec![name.as_str()], service.catalog_types()].concat()
        }
        Some(Location::CatalogType(name)) => vec![name.as_str()],
        None => service.catalog_types(),
    };
    let interface = own.interface.unwrap_or(settings.interface).name();
    let listed: Vec<&Endpoint> = types
        .iter()
        .flat_map(|wanted| token.catalog.iter().filter(move |entry| entry.service_type == *wanted))
        .filter(|entry| own.name.as_ref().is_none_or(|name| entry.name == *name))
        .flat_map(|entry| &entry.endpoints)
        .collect();
    // Swauth knows neither regions nor interfaces.
    let fits = |endpoint: &Endpoint, region: Option<&str>| {
        settings.protocol == Protocol::Swauth || endpoint.interface == interface && endpoint.is_in(region)
    };
    let is_outdated = |endpoint: &&&Endpoint| {
        let address = url::parse(&endpoint.url).ok();
        let major = |version: &str| version.split('.').next().map(str::to_owned);
        address.as_ref().and_then(split_version).is_some_and(|(_, found)| major(found) != major(service.version()))
    };
    let best_in = |region| listed.iter().filter(|endpoint| fits(endpoint, region)).min_by_key(is_outdated);
    match best_in(region) {
        Some(endpoint) => {
            // There is one Keystone for all regions.
            if let Some(upstream) =
                settings.upstream.as_ref().filter(|_| is_providers && service != ServiceType::Identity)
                && let Some(theirs) = best_in(upstream.region.as_deref()).filter(|theirs| theirs.url != endpoint.url)
            {
                return Err(two_regions(settings, service, &own, [endpoint, theirs], upstream));
            }
            let address = url::parse(&endpoint.url);
            service.complete(address.map_err(|error| error.context(format!("the {} endpoint", service.name())))?, token)
        }
        // There is one Keystone for all regions, and an unscoped token has no catalog to find it in.
        None if service == ServiceType::Identity && settings.protocol != Protocol::Swauth => {
            service.complete(settings.auth_url.clone(), token)
        }
        None => Err(not_listed(settings, token, service, &own, region, &listed)),
    }
}

impl Endpoint {
    fn is_in(&self, region: Option<&str>) -> bool {
        region.is_none_or(|region| self.region == region || self.region_id == region)
    }
}

fn two_regions(
    settings: &Settings,
    service: ServiceType,
    own: &ServiceSettings,
    [ours, theirs]: [&Endpoint; 2],
    upstream: &UpstreamReading,
) -> Error {
    let origin = match (&own.region, &settings.region) {
        (Some(_), _) => "the service's own `region_name` in clouds.yaml",
        (None, Some(_)) => &settings.origins.region,
        (None, None) => FIRST_IN_CATALOG,
    };
    let message = format!(
        "the settings name two regions for the {} service: {:?} (from {origin}), and {:?} (from {}), by which \
         upstream goes",
        service.name(),
        ours.region,
        theirs.region,
        upstream.region_origin.as_deref().unwrap_or(FIRST_IN_CATALOG)
    );
    Error::new(ErrorKind::Settings, message)
        .with_hint("From the wrong one, every object would seem deleted. Set `region` in the provider block.")
}

fn not_listed(
    settings: &Settings,
    token: &Token,
    service: ServiceType,
    own: &ServiceSettings,
    region: Option<&str>,
    listed: &[&Endpoint],
) -> Error {
    let name = match &own.location {
        Some(Location::CatalogType(name)) => name,
        _ => service.name(),
    };
    let (message, hint) = if settings.protocol == Protocol::Swauth {
        (
            format!("a Swauth login cannot reach the {name} service"),
            "Log in through Keystone for anything but Swift.".into(),
        )
    } else if token.catalog.is_empty() {
        let hint =
            format!("Name the project to work in, with `tenant_name` or `tenant_id`.\n{}", settings.origins.login);
        (format!("cannot find the {name} service: the login has no project, and so no service catalog"), hint)
    } else if listed.is_empty() {
        let types = distinct(token.catalog.iter().map(|entry| &entry.service_type));
        let called = own.name.as_ref().map(|name| format!(" named {name:?}")).unwrap_or_default();
        let hint = format!("It lists: {types}. If the service exists, give its URL in `endpoint_overrides`.");
        (format!("the service catalog has no {name} service{called}"), hint)
    } else if let Some(region) = region.filter(|_| !listed.iter().any(|endpoint| endpoint.is_in(region))) {
        let is_providers = settings.region.as_deref() == Some(region);
        let origin = if is_providers { &settings.origins.region } else { "this block's `region`" };
        let hint = format!("It is offered in: {}.", distinct(listed.iter().map(|endpoint| &endpoint.region)));
        (format!("the {name} service has no endpoint in region {region:?} (from {origin})"), hint)
    } else {
        let offered = distinct(listed.iter().filter(|each| each.is_in(region)).map(|each| &each.interface));
        let interface = own.interface.unwrap_or(settings.interface).name();
        (
            format!("the {name} service has no {interface} endpoint"),
            format!("Set `endpoint_type` to one of: {offered}."),
        )
    };
    Error::new(ErrorKind::Settings, message).with_hint(hint)
}

fn distinct<'a>(names: impl Iterator<Item = &'a String>) -> String {
    Vec::from_iter(names.map(String::as_str).collect::<BTreeSet<_>>()).join(", ")
}

#[cfg(test)]
mod tests {
    use super::ServiceType::{BlockStorage, Compute, Identity, Image, LoadBalancer, Network, ObjectStore};
    use super::*;
    use crate::clients::openstack::Named;
    use crate::clients::openstack::config::{self, Block};

    /// `catalog` is `type=url` words, all public and in the provider's region.
    fn find(service: ServiceType, catalog: &str, overridden: Option<(&str, &str)>) -> String {
        let owned = |(name, value): (&str, &str)| (name.to_owned(), value.to_owned());
        let settings = [("auth_url", "https://login/v3"), ("token", "t"), ("region", "r")].map(owned).into();
        let block = Block { settings, endpoint_overrides: overridden.map(owned).into_iter().collect() };
        let settings = config::resolve(&block, &Default::default()).settings.unwrap();
        let entry = |(service_type, url): (String, String)| {
            let endpoint = Endpoint { url, region: "r".into(), interface: "public".into(), ..Endpoint::default() };
            CatalogEntry { service_type, endpoints: vec![endpoint], ..CatalogEntry::default() }
        };
        let catalog = catalog.split(' ').filter_map(|word| word.split_once('=')).map(owned).map(entry).collect();
        let token = Token { catalog, project: Some(Named { id: "p".into(), ..Named::default() }), ..Token::default() };
        locate(&settings, &token, service, Some("r")).map_or_else(|error| error.message, String::from)
    }

    #[test]
    fn addresses_from_the_catalog() {
        for (service, catalog, expected) in [
            (BlockStorage, "volumev2=http://c/v2/p volumev3=http://c/v3/p", "http://c/v3/p"),
            (BlockStorage, "volumev3=http://c/v3/p volumev2=http://c/v2/p", "http://c/v3/p"),
            (BlockStorage, "block-storage=http://c/v2/p volume=http://c/v3/p", "http://c/v3/p"),
            (BlockStorage, "block-storage=http://c/volume", "http://c/volume/v3/p"),
            (Compute, "compute=http://n/v2/p", "http://n/v2/p"),
            (Compute, "compute=http://n/compute/", "http://n/compute/v2.1"),
            (Identity, "identity=http://k/identity/v2.0/", "http://k/identity/v3"),
            (Identity, "image=http://g", "https://login/v3"),
            (Image, "image=http://v2.example/dev1", "http://v2.example/dev1/v2"),
            (LoadBalancer, "load-balancer=http://o/v2/", "http://o/v2/"),
            (Network, "network=http://q:9696", "http://q:9696/v2.0"),
            (ObjectStore, "object-store=http://s/swift", "http://s/swift"),
            (Network, "image=http://g", "the service catalog has no network service"),
        ] {
            assert_eq!(find(service, catalog, None), expected, "{catalog}");
        }
    }

    #[test]
    fn overridden_addresses() {
        let catalog = "volumev3=http://a/v3/p block-storage=http://b/v3/p disks=http://d/v3/p";
        for (service, name, value, expected) in [
            (BlockStorage, "volumev3", "block-storage", "http://b/v3/p"),
            (BlockStorage, "volumev3", "disks", "http://d/v3/p"),
            (BlockStorage, "volumev2", "http://old/v2/p", "http://a/v3/p"),
            (Network, "network", "https://gateway/net/", "https://gateway/net/"),
            (Network, "network", "https://q:9696", "https://q:9696/v2.0"),
            (LoadBalancer, "octavia", "https://o/v2/", "https://o/v2/"),
        ] {
            assert_eq!(find(service, catalog, Some((name, value))), expected, "{name} = {value}");
        }
    }
}
