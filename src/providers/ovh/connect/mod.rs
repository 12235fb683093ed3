//! OVHcloud Connect: private links from a point of presence into a vRack.

mod datacenter;
mod extra;
mod pop;
mod service;

use super::prelude::*;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<pop::PopConfig>().data_source::<pop::PopConfigList>();
    registry.resource::<datacenter::DatacenterConfig>().data_source::<datacenter::DatacenterConfigList>();
    registry.resource::<extra::ExtraConfig>().data_source::<extra::ExtraConfigList>();
    registry.data_source::<service::LinkLookup>().data_source::<service::LinkList>();
    registry.data_source::<service::DatacenterList>();
}

#[derive(Model)]
struct Service {
    /// The id of the OVHcloud Connect link.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
}

/// What the server says of every configuration.
#[derive(Model)]
struct Provisioned {
    /// The configuration's number.
    id: Field<i64>,
    /// `active`, `init` or `toDelete`.
    status: Field<String>,
}

/// The API has no update for any of them.
const fn configuration(name: &'static str, pulumi: &'static str, identity: &'static [&'static str]) -> About {
    About::resource(name, Upstream::Framework, Loses::Nothing, pulumi)
        .identity(identity)
        .timeouts(Timeouts { update: None, ..Timeouts::minutes(10) })
        .adds(&["timeouts"])
        .immutable()
        .deleted_first()
}

const fn configurations(path: &'static str) -> Flat {
    Flat::new(path, "id").tasks("ovhCloudConnect/{service_name}/task").key_in_task("resourceId")
}
