//! `ovh_vrack_public_routing_priority`.

use async_trait::async_trait;

use super::{InVrack, PATIENCE, collection};
use crate::engine::Remote;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;

const PRIORITIES: Flat = collection("vrack/{service_name}/publicRoutingPriority", "priorityId");

/// The order in which a region's availability zones carry the traffic of a vRack's public addresses.
#[derive(Model)]
#[tf(camel_case)]
pub struct RoutingPriority {
    #[tf(flatten)]
    place: InVrack,
    /// A region with several zones, such as `eu-west-par`.
    #[tf(required, replace, non_empty)]
    region: Field<String>,
    /// The region's zones, each with its rank.
    #[tf(required, unordered)]
    availability_zones: Field<Vec<Zone>>,
    /// The id that OVHcloud gave the priority.
    priority_id: Field<String>,
    /// The kind of priority, in OVHcloud's words.
    #[tf(volatile)]
    r#type: Field<String>,
    /// The vRack's name.
    vrack: Field<String>,
}

#[derive(Model)]
struct Zone {
    /// The zone, such as `eu-west-par-a`.
    #[tf(optional, computed)]
    name: Field<String>,
    /// Its rank. The zone with 1 is preferred.
    #[tf(optional, computed)]
    priority: Field<i64>,
}

impl Managed for RoutingPriority {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_vrack_public_routing_priority",
        Upstream::Framework,
        Loses::Nothing,
        "index/VrackPublicRoutingPriority",
    )
    .identity(&["service_name", "priority_id"])
    .timeouts(PATIENCE)
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&Refined(PRIORITIES, FoundByRegion), Proof::None)
        .keyed_by("priority_id")
        .id("{service_name}/{priority_id}");

    async fn delete(&self, cx: &Context<Api>) -> Result<()> {
        match engine::delete(self, cx).await {
            Err(error) if error.is(ErrorKind::Forbidden) && error.cause.message.contains("cannot be deleted") => {
                let detail = format!("It is removed from state only, since OVHcloud keeps it: {}", error.cause.message);
                cx.warn("", "The routing priority stays in force", detail);
                Ok(())
            }
            outcome => outcome,
        }
    }
}

/// The task of a create does not name the priority, which is known by its region once that has ended.
#[derive(Clone, Copy)]
struct FoundByRegion;

#[async_trait]
impl Habits for FoundByRegion {
    async fn create(&self, plain: &Opened, body: &Json) -> transport::Result<Json> {
        plain.create(body).await?;
        let find = async {
            plain.finish_task().await?;
            let ours = plain.list(&Query::new()).await?.into_iter().find(|it| it["region"] == body["region"]);
            ours.ok_or_else(|| transport::Error::new(ErrorKind::ReplyLost, "the task ended, and no priority is listed"))
        };
        // The create was accepted, so unless its task says that it failed, the priority may exist.
        find.await.map_err(|error| match (error.kind, error.status) {
            (ErrorKind::Other, None) => error,
            _ => error.with_kind(ErrorKind::ReplyLost),
        })
    }
}
