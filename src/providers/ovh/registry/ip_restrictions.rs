//! The addresses that may reach a registry: one list for Harbor's interface and API, and one for the images.

use std::collections::BTreeSet;

use super::{InRegistry, REGISTRIES_PATH, SETTING_ID, SETTING_IMPORT_ID};
use crate::providers::ovh::prelude::*;

const RANGES: Conversion = Conversion {
    to_wire: |ranges| renamed(&ranges, "ip_block", "ipBlock"),
    from_wire: |ranges| renamed(&ranges, "ipBlock", "ip_block"),
};

#[derive(Model)]
struct Restrictions {
    #[tf(flatten)]
    registry: InRegistry,
    /// The ranges that are let in. Each has an `ip_block` in CIDR notation, and perhaps a `description`. An empty set
    /// lets every address in.
    #[tf(required, set, wire = "value", convert = RANGES, same_if = same_ranges)]
    ip_restrictions: Field<Vec<Map>>,
}

impl Restrictions {
    fn validate(&self, diagnostics: &mut Diagnostics) {
        let is_valid = |range: &Map| range.get("ip_block").is_some_and(|it| it.parse::<ipnet::IpNet>().is_ok());
        if !self.ip_restrictions.items().iter().all(is_valid) {
            let problem = "Each range needs an `ip_block` in CIDR notation, such as 192.0.2.0/24.";
            diagnostics.invalid("ip_restrictions", problem);
        }
    }
}

fn renamed(ranges: &Json, from: &str, to: &str) -> Json {
    let range = |range: &Json| json!({ to: range[from], "description": range["description"].as_str().unwrap_or("") });
    ranges.as_array().map_or_else(|| ranges.clone(), |ranges| ranges.iter().map(range).collect())
}

/// No description is the same as an empty one.
fn same_ranges(one: &Value, other: &Value) -> bool {
    let parts = |range: &Value| ["ip_block", "description"].map(|name| range.get(name).as_id_part());
    let [one, other] = [one, other].map(|ranges| ranges.items().iter().map(parts).collect::<BTreeSet<_>>());
    one == other
}

/// Declares the resource and the data source of one list.
macro_rules! list {
    ($(#[doc = $doc:literal])* $resource:ident, $(#[doc = $lookup_doc:literal])* $lookup:ident, $word:literal, $pulumi:literal) => {
        $(#[doc = $doc])*
        #[derive(Model)]
        pub struct $resource {
            #[tf(flatten)]
            list: Restrictions,
        }

        impl Managed for $resource {
            type Client = Api;

            const ABOUT: About = About::resource(
                concat!("ovh_cloud_project_containerregistry_ip_restrictions_", $word),
                Upstream::Sdk,
                Loses::Nothing,
                concat!("CloudProject/ContainerRegistryIPRestrictions", $pulumi),
            )
            .import_id(SETTING_IMPORT_ID)
            .deleted_first();
            const REST: Rest = Rest::singleton(
                &Flat::new(REGISTRIES_PATH, "id").document(concat!("ipRestrictions/", $word)),
                "registry_id",
            )
            .id(SETTING_ID);

            fn validate(&self, diagnostics: &mut Diagnostics) {
                self.list.validate(diagnostics);
            }

            /// The body is the bare list.
            fn amend_update(&self, body: &mut Json, _prior: &Self, _live: &Json, _call: &Call) {
                if let Some(ranges) = body.get_mut("value") {
                    *body = ranges.take();
                }
            }

            fn removal(&self, _live: &Json) -> Option<Json> {
                Some(json!([]))
            }
        }

        $(#[doc = $lookup_doc])*
        #[derive(Model)]
        pub struct $lookup {
            #[tf(flatten, computed, filters = ["service_name"], with = (["registry_id"], Attribute::required))]
            list: Restrictions,
        }

        impl Lookup for $lookup {
            type Client = Api;

            const ABOUT: About = About::data_source(
                <$resource as Managed>::ABOUT.name,
                Upstream::Sdk,
                concat!("CloudProject/getContainerRegistryIPRestrictions", $pulumi),
            );
            const DIALECT: &'static dyn Dialect = &Reading::one(concat!(
                "cloud/project/{service_name}/containerRegistry/{registry_id}/ipRestrictions/",
                $word
            ))
            .id(SETTING_ID);
        }
    };
}

list! {
    /// All the addresses that may reach a private registry's web interface and API. Destroying it lets every address in.
    Management,
    /// Reads the addresses that may reach a private registry's web interface and API.
    ManagementLookup,
    "management", "Management"
}

list! {
    /// All the addresses that may pull from a private registry and push to it. Destroying it lets every address in.
    Images,
    /// Reads the addresses that may pull from a private registry and push to it.
    ImagesLookup,
    "registry", "Registry"
}
