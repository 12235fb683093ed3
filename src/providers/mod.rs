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
        let faults: Vec<_> = super::all().into_iter().flat_map(|provider| (provider.catalog)().faults()).collect();
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }
}
