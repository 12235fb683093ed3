//! `openstack_lb_flavor_v2` and `openstack_lb_flavorprofile_v2`

use super::dialect::Octavia;
use crate::clients::openstack::octavia;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

const FLAVORS: Octavia = Octavia::unanchored(octavia::FLAVORS);
const PROFILES: Octavia = Octavia::unanchored(octavia::FLAVOR_PROFILES);

/// A kind of load balancer that users can choose. Needs an administrator.
#[derive(Model)]
pub struct Flavor {
    #[tf(flatten)]
    base: Base,
    /// The flavor's name, unique in the cloud.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the flavor is for.
    #[tf(optional, omit_empty)]
    description: Field<String>,
    /// The profile with the provider's settings.
    #[tf(required, replace, non_empty)]
    flavor_profile_id: Field<String>,
    /// Whether new load balancers may use it. True by default.
    #[tf(optional, computed)]
    enabled: Field<bool>,
}

impl Managed for Flavor {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_flavor_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/FlavorV2")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&FLAVORS, Proof::Unique(&["name"]))
        .held(Held::by(&[&Users::by(octavia::LOAD_BALANCERS, "flavor_id")]));
}

/// Finds a load balancer flavor by its name or id.
#[derive(Model)]
#[tf(exactly_one_of = ["flavor_id", "name"])]
pub struct FlavorLookup {
    #[tf(flatten, computed, filters = ["region", "name"])]
    flavor: Flavor,
    /// The flavor's id.
    #[tf(optional, computed, wire = "id")]
    flavor_id: Field<String>,
}

impl Lookup for FlavorLookup {
    type Client = Session;

    const ABOUT: About = About::data_source("openstack_lb_flavor_v2", Upstream::Sdk, "loadbalancer/getFlavorV2");
    const DIALECT: &'static dyn Dialect = &FLAVORS;
    const KEY: Option<&'static str> = Some("flavor_id");
}

/// Finds a load balancer flavor by its name or id.
#[derive(Model)]
#[tf(deprecated = "Use the data source `openstack_lb_flavor_v2`, which has the same arguments.")]
pub struct DeprecatedFlavorLookup {
    #[tf(flatten)]
    lookup: FlavorLookup,
}

impl Lookup for DeprecatedFlavorLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_loadbalancer_flavor_v2", Upstream::Sdk, "loadbalancer/getLbFlavorDeprecated");
    const DIALECT: &'static dyn Dialect = &FLAVORS;
    const KEY: Option<&'static str> = FlavorLookup::KEY;
}

/// A provider's settings for a load balancer flavor. Needs an administrator.
#[derive(Model)]
pub struct Profile {
    #[tf(flatten)]
    base: Base,
    /// The profile's name. It need not be unique.
    #[tf(required)]
    name: Field<String>,
    /// The provider, such as `amphora`. It cannot change while a flavor uses the profile.
    #[tf(required, non_empty)]
    provider_name: Field<String>,
    /// The settings, as a JSON object. They cannot change while a flavor uses the profile.
    #[tf(required, check = check::text(settings), same_as = same_settings)]
    flavor_data: Field<String>,
}

fn settings(text: &str) -> Result<Map<Json>, String> {
    serde_json::from_str(text).map_err(|_| "is not a JSON object".to_owned())
}

fn same_settings(one: &str, other: &str) -> bool {
    settings(one).is_ok_and(|one| Ok(one) == settings(other))
}

impl Managed for Profile {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_lb_flavorprofile_v2", Upstream::Sdk, Loses::Nothing, "loadbalancer/FlavorprofileV2")
            .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&PROFILES, Proof::Mark("name"))
        .found_by(&["provider_name"])
        .held(Held::by(&[&Users::by(octavia::FLAVORS, "flavor_profile_id")]));
}

/// Finds the one flavor profile that matches all arguments. Needs an administrator.
#[derive(Model)]
pub struct ProfileLookup {
    #[tf(flatten, computed, filters = ["region", "name", "provider_name"])]
    profile: Profile,
    /// The profile's id.
    #[tf(optional, computed, wire = "id", conflicts_with = ["name", "provider_name"])]
    flavorprofile_id: Field<String>,
}

impl Lookup for ProfileLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_lb_flavorprofile_v2", Upstream::Sdk, "loadbalancer/getFlavorprofileV2")
            .unfilled_upstream(&["flavorprofile_id"]);
    const DIALECT: &'static dyn Dialect = &PROFILES;
    const KEY: Option<&'static str> = Some("flavorprofile_id");
}
