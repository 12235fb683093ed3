//! `ovh_dbaas_logs_role` and `ovh_dbaas_logs_role_permission_stream`.

use async_trait::async_trait;

use super::{Dates, IDENTITY, InService, TIMEOUTS, TIMEOUTS_WITHOUT_UPDATE, operated};
use crate::engine::Remote;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const ROLES: Flat = operated("dbaas/logs/{service_name}/role", "roleId");
const PERMISSIONS: Flat = operated("dbaas/logs/{service_name}/role/{role_id}/permission", "permissionId");

/// A set of permissions that other Logs Data Platform accounts can be given.
#[derive(Model)]
#[tf(camel_case)]
pub struct Role {
    /// The same as `role_id`.
    #[tf(reads = "roleId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The role's id.
    role_id: Field<String>,
    /// The role's name.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// What the role is for.
    #[tf(required)]
    description: Field<String>,
    /// How many accounts have it.
    nb_member: Field<i64>,
    /// How many permissions it holds.
    nb_permission: Field<i64>,
    #[tf(flatten)]
    dates: Dates,
}

impl Managed for Role {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_dbaas_logs_role", Upstream::Sdk, Loses::Nothing, "Dbaas/LogsRole")
        .identity(IDENTITY)
        .timeouts(TIMEOUTS)
        .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&ROLES, Proof::None);
}

/// Lets the members of a role read a stream.
#[derive(Model)]
#[tf(camel_case)]
pub struct StreamPermission {
    /// The same as `permission_id`.
    #[tf(reads = "permissionId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The role's id.
    #[tf(required, replace, local, non_empty)]
    role_id: Field<String>,
    /// The stream's id.
    #[tf(required, replace, non_empty)]
    stream_id: Field<String>,
    /// The permission's id.
    permission_id: Field<String>,
    /// `READ_ONLY` or `READ_WRITE`.
    permission_type: Field<String>,
}

impl Managed for StreamPermission {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dbaas_logs_role_permission_stream",
        Upstream::Sdk,
        Loses::Nothing,
        "Dbaas/LogsRolePermissionStream",
    )
    .identity(&["service_name", "role_id", "id"])
    .timeouts(TIMEOUTS_WITHOUT_UPDATE)
    .adds(&["timeouts"])
    .immutable();
    const REST: Rest = Rest::object(&Refined(PERMISSIONS, Grants), Proof::None);
}

#[derive(Clone, Copy)]
struct Grants;

#[async_trait]
impl Habits for Grants {
    /// No operation names a permission. It is the one for this stream that the role did not have before.
    async fn create(&self, plain: &Opened, body: &Json) -> transport::Result<Json> {
        let before = plain.objects.list(&[]).await?;
        plain.note_task(&plain.objects.write(Method::POST, &["stream"], body).await?);
        let finding = async {
            plain.finish_task().await?;
            let is_ours = |it: &Json| it["streamId"] == body["streamId"] && !before.contains(&it["permissionId"]);
            let ours = plain.list(&Query::new()).await?.into_iter().find(is_ours);
            ours.ok_or_else(|| transport::Error::new(ErrorKind::Other, "the role has no new permission for the stream"))
        };
        finding.await.map_err(|error| error.with_kind(ErrorKind::ReplyLost))
    }
}
