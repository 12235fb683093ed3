//! How to reach the cloud: TLS, retries and endpoints.

use std::collections::BTreeMap;
use std::time::Duration;

use super::clouds::Section;
use super::layers::{Layers, Origin, Value};
use super::{Block, keys, mistake};
use crate::clients::openstack::ServiceType;
use crate::clients::openstack::settings::{Interface, Location, ServiceSettings};
use crate::transport::{Result, http, tls, url};

const INTERFACES: &str = "it must be public, internal or admin";

pub fn http_options(layers: &mut Layers) -> Result<http::Options> {
    let insecure = match layers.take(&[keys::INSECURE, keys::VERIFY]) {
        Some(value) => value.flag()? == (value.key == keys::INSECURE),
        None => false,
    };
    let mut pem = |key| layers.take(&[key]).map(Value::pem);
    let tls = tls::Options { ca: pem(keys::CACERT), cert: pem(keys::CERT), key: pem(keys::KEY), insecure };
    // As upstream has it, OS_DEBUG counts whatever its value, and whatever `enable_logging` says.
    let verbose = layers.flag(keys::ENABLE_LOGGING, false)? | layers.take(&[keys::DEBUG]).is_some();
    let mut options = http::Options { tls, verbose, ..Default::default() };
    if let Some(value) = layers.take(&[keys::MAX_RETRIES]) {
        options.retry.retries =
            Some(value.text.parse().map_err(|_| value.refuse("it must be a whole number, 0 or more"))?);
    }
    layers.note(keys::MAX_RETRIES.name, "until the timeout", Origin::Default);
    if let Some(value) = layers.take(&[keys::API_TIMEOUT]) {
        let seconds = value.text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let patience = seconds.filter(|seconds| !seconds.is_zero());
        options.patience = Some(patience.ok_or_else(|| value.refuse("it must be a positive number of seconds"))?);
    }
    if !layers.flag(keys::DISABLE_NO_CACHE_HEADER, false)? {
        http::set_header(&mut options.headers, "cache-control", "no-cache")?;
    }
    Ok(options)
}

pub fn interface(layers: &mut Layers) -> Result<Interface> {
    match layers.take(&[keys::INTERFACE]) {
        Some(value) => Interface::parse(&value.text).ok_or_else(|| value.refuse(INTERFACES)),
        None => {
            layers.note(keys::INTERFACE.name, Interface::default().name(), Origin::Default);
            Ok(Interface::default())
        }
    }
}

pub fn services(
    layers: &mut Layers,
    block: &Block,
    sections: &[Section],
) -> Result<BTreeMap<ServiceType, ServiceSettings>> {
    let settings = |service| Ok((service, PerService { layers, sections, service }.resolve(block)?));
    ServiceType::ALL.into_iter().map(settings).collect()
}

/// A value of `endpoint_overrides`: a URL, or the type of another catalog entry.
pub fn parse_override(text: &str) -> Result<Location> {
    match text.trim() {
        text if text.contains([':', '/']) => url::parse(text).map(Location::Exact),
        service_type => Ok(Location::CatalogType(service_type.to_owned())),
    }
}

struct PerService<'a> {
    layers: &'a mut Layers,
    sections: &'a [Section],
    service: ServiceType,
}

impl PerService<'_> {
    fn resolve(mut self, block: &Block) -> Result<ServiceSettings> {
        // What the block or a variable says of all services wins over what a file says of one.
        let is_open = |key| self.layers.peek(&[key]).is_none_or(|value| matches!(value.origin, Origin::File(_)));
        let (own_interface, own_region) = (is_open(keys::INTERFACE), is_open(keys::REGION));
        let text = |text: &str| Ok(text.to_owned());
        let interface = |text: &str| Interface::parse(text).ok_or_else(|| mistake(INTERFACES));
        Ok(ServiceSettings {
            location: self.location(block)?,
            interface: if own_interface { self.in_file(&["interface", "endpoint_type"], interface)? } else { None },
            name: self.in_file(&["service_name"], text)?,
            region: if own_region { self.in_file(&["region_name"], text)? } else { None },
        })
    }

    fn location(&mut self, block: &Block) -> Result<Option<Location>> {
        let given = |name| block.endpoint_overrides.get_key_value(name).filter(|(_, text)| !text.trim().is_empty());
        if let Some((name, text)) = keys::service_names(self.service).into_iter().find_map(given) {
            return self.parse(&format!("endpoint_overrides.{name}"), text, Origin::Block, parse_override).map(Some);
        }
        match self.in_file(&["endpoint_override", "endpoint"], |text| url::parse(text).map(Location::Root))? {
            None => self.in_file(&["service_type"], |text| Ok(Location::CatalogType(text.to_owned()))),
            address => Ok(address),
        }
    }

    fn in_file<T>(&mut self, suffixes: &[&str], parse: impl Fn(&str) -> Result<T>) -> Result<Option<T>> {
        let mut prefixes = keys::service_names(self.service);
        prefixes.extend((self.service == ServiceType::BlockStorage).then_some("volume"));
        let with_prefixes = |suffix| prefixes.iter().map(move |prefix| format!("{prefix}_{suffix}").replace('-', "_"));
        let names: Vec<_> = suffixes.iter().flat_map(with_prefixes).collect();
        for section in self.sections {
            if let Some((name, text)) = names.iter().find_map(|name| section.entry.values.get_key_value(name)) {
                let text = self.layers.fill_in(text.trim());
                return self.parse(name, &text, section.origin(), parse).map(Some);
            }
        }
        Ok(None)
    }

    fn parse<T>(&mut self, name: &str, text: &str, origin: Origin, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
        let shown = url::without_password(text);
        self.layers.note(name, &shown, origin.clone());
        parse(text).map_err(|error| error.context(format!("`{name}` is {shown:?} (from {origin})")))
    }
}
