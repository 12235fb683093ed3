//! `ovh_cloud_instance_group`.

use super::prelude::*;

/// A rule on which hosts a set of instances may run. An instance joins through its `group_id`.
#[derive(Model)]
#[tf(camel_case)]
pub struct InstanceGroup {
    #[tf(flatten, except = ["updated_at"])]
    header: Header,
    #[tf(flatten, only = ["region"])]
    region: Region,
    /// The group's name.
    #[tf(required, replace, non_empty)]
    name: Field<String>,
    /// `AFFINITY` keeps the members on one host, and `ANTI_AFFINITY` on different ones.
    #[tf(required, replace, one_of = ["AFFINITY", "ANTI_AFFINITY"])]
    policy: Field<String>,
    /// The group as OVHcloud observes it.
    current_state: Field<Observed>,
}

#[derive(Model)]
struct Observed {
    /// The name in effect.
    name: Field<String>,
    /// The policy in effect.
    policy: Field<String>,
    /// Where the group is.
    location: Field<Location>,
    /// The instances in the group.
    members: Field<Vec<Reference>>,
}

impl Kind for InstanceGroup {
    const ROUTE: Route = Route::enveloped("compute/instanceGroup");
    const ONE: About = source("ovh_cloud_instance_group", "index/getCloudInstanceGroup");
    const LIST: (About, &'static str) =
        (source("ovh_cloud_instance_groups", "index/getCloudInstanceGroups"), "instance_groups");
    const FORM: Form = Form::AsDeclared;
}

impl Managed for InstanceGroup {
    type Client = Api;

    const ABOUT: About =
        Self::ROUTE.about("ovh_cloud_instance_group", Loses::Nothing, "index/CloudInstanceGroup").immutable();
    const REST: Rest = Rest::object(&Self::ROUTE, Proof::None);
}
