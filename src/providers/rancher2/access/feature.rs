//! `rancher2_feature`.

use crate::clients::rancher2::{Client, Type};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::{Common, Norman};

static FEATURES: Type = Type::norman("feature", "features", "feature flag");

/// Turns one of the server's feature flags on or off. Rancher restarts for some of them. Destroying the resource leaves
/// the flag as it is.
#[derive(Model)]
pub struct Feature {
    /// The flag's name, such as `continuous-delivery`.
    #[tf(required, non_empty, replace)]
    name: Field<String>,
    /// Whether the feature is on.
    #[tf(default = false)]
    value: Field<bool>,
    #[tf(flatten)]
    common: Common,
}

const FLAGS: Norman = Norman { progress: |_| Ok(Progress::Done(())), ..Norman::of(&FEATURES) };

impl Managed for Feature {
    type Client = Client;
    const ABOUT: About =
        About::resource("rancher2_feature", Upstream::Sdk, Loses::Nothing, "index/Feature").import_id("NAME");
    const REST: Rest = Rest::singleton(&FLAGS, "name").id("{name}");
}
