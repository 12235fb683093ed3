//! The four providers: one file per resource, joining the framework to a client.

#[cfg(feature = "etcd")]
pub mod etcd;
#[cfg(feature = "openstack")]
pub mod openstack;
#[cfg(feature = "ovh")]
pub mod ovh;
#[cfg(feature = "rancher2")]
pub mod rancher2;

use crate::framework::ProviderDefinition;

pub fn all() -> Vec<ProviderDefinition> {
    vec![
        #[cfg(feature = "etcd")]
        ProviderDefinition::of::<etcd::Etcd>(),
        #[cfg(feature = "openstack")]
        ProviderDefinition::of::<openstack::OpenStack>(),
        #[cfg(feature = "ovh")]
        ProviderDefinition::of::<ovh::Ovh>(),
        #[cfg(feature = "rancher2")]
        ProviderDefinition::of::<rancher2::Rancher>(),
    ]
}

pub fn find(name: &str) -> Option<ProviderDefinition> {
    all().into_iter().find(|provider| provider.name == name)
}

#[cfg(test)]
mod tests {
    use crate::framework::LookupType;

    #[test]
    fn the_types_with_legacy_rules_are_the_documented_ones() {
        let architecture = include_str!("../../docs/architecture.md");
        for catalog in super::all().into_iter().map(|provider| (provider.catalog)()) {
            for (name, resource) in &catalog.resources {
                assert_eq!(resource.needs_legacy_rules(), architecture.contains(&format!("| `{name}` |")), "{name}");
            }
        }
    }

    #[test]
    fn declarations_are_sound() {
        let mut faults = Vec::new();
        for catalog in super::all().into_iter().map(|provider| (provider.catalog)()) {
            let lookups =
                [&catalog.data_sources, &catalog.ephemerals, &catalog.lists].into_iter().flat_map(|it| it.values());
            let schemas =
                lookups.map(|it: &LookupType| (it.name, it.schema())).chain([(catalog.name, catalog.settings)]);
            for (name, schema) in schemas {
                faults.extend(schema.faults().into_iter().map(|fault| format!("{name}.{fault}")));
            }
            for resource in catalog.resources.values() {
                faults.extend(resource.faults().into_iter().map(|fault| format!("{}.{fault}", resource.name)));
            }
        }
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
