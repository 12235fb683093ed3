//! Holds every resource type to the promises, through its fixture. See docs/testing.md.

#[cfg(feature = "etcd")]
mod etcd;
#[cfg(any(feature = "openstack", feature = "rancher2"))]
mod key_pairs;
#[cfg(feature = "rancher2")]
mod kubernetes;
#[cfg(feature = "openstack")]
mod openstack;
#[cfg(feature = "ovh")]
mod ovh;
#[cfg(feature = "rancher2")]
mod rancher2;

use std::process::ExitCode;

use tetra::framework::ResourceType;
use tetra::model::Object;
use tetra_harness::Schedule;
use tetra_suite::{Declared, NewId, Site, System};

fn main() -> ExitCode {
    tetra_suite::main(vec![
        #[cfg(feature = "etcd")]
        system("etcd", etcd::site, tetra_suite::plain_id),
        #[cfg(feature = "openstack")]
        system("openstack", openstack::site, openstack::new_id),
        #[cfg(feature = "ovh")]
        system("ovh", ovh::site, tetra_ovh_sim::new_id),
        #[cfg(feature = "rancher2")]
        system("rancher2", rancher2::site, tetra_suite::plain_id),
    ])
}

fn system(provider: &'static str, site: fn(&str, &Schedule) -> Site, new_id: NewId) -> System {
    let catalog = (tetra::providers::find(provider).unwrap().catalog)();
    assert_eq!(catalog.faults(), [""; 0], "the suite can say nothing of a type that is misdeclared");
    System {
        provider,
        tetra: env!("CARGO_BIN_EXE_tetra").into(),
        checkout: env!("CARGO_MANIFEST_DIR").into(),
        is_simulated: matches!(provider, "ovh" | "rancher2"),
        types: catalog.resources.values().map(|resource| (resource.name.to_owned(), declared(resource))).collect(),
        data_sources: catalog.data_sources.keys().map(ToString::to_string).collect(),
        new_id,
        site,
    }
}

fn declared(resource: &ResourceType) -> Declared {
    let mut declared = Declared::default();
    if resource.import_form != Some("") {
        declared.identity = resource.identity.iter().map(ToString::to_string).collect();
    }
    add_attributes(&mut declared, "", resource.schema());
    declared
}

fn add_attributes(declared: &mut Declared, parent: &str, object: &Object) {
    for attribute in &object.attributes {
        let path = format!("{parent}{}", attribute.name);
        declared.replacing.extend(attribute.forces_replacement.then(|| path.clone()));
        declared.unreadable.extend((attribute.is_unreadable || attribute.is_write_only).then(|| path.clone()));
        if let Some(nested) = attribute.ty.object() {
            add_attributes(declared, &format!("{path}."), nested);
        }
    }
}
