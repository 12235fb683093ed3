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
    const ONE: About =
        About::data_source("ovh_cloud_instance_group", Upstream::Framework, "index/getCloudInstanceGroup");
    const LIST: (About, &'static str) = (
        About::data_source("ovh_cloud_instance_groups", Upstream::Framework, "index/getCloudInstanceGroups"),
        "instance_groups",
    );
    const ROUTE: &'static str = "compute/instanceGroup";
    const FORM: Form = Form::AsDeclared;
}

impl Enveloped for InstanceGroup {
    const ABOUT: About =
        About::resource("ovh_cloud_instance_group", Upstream::Framework, Loses::Nothing, "index/CloudInstanceGroup")
            .identity(Self::IDENTITY)
            .timeouts(Timeouts::minutes(60));
}
