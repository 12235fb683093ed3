//! What links a volume type to a project, and to QoS specs.

use crate::clients::openstack::cinder::{QOS_SPECS, TYPES};
use crate::clients::openstack::keystone::Link;
use crate::providers::openstack::shared::prelude::*;
use crate::transport::http::Method;

/// Lets a project use a private volume type. Needs an administrator.
#[derive(Model)]
pub struct TypeAccess {
    #[tf(flatten)]
    base: Base,
    /// The private volume type.
    #[tf(required, replace, non_empty)]
    volume_type_id: Field<String>,
    /// The project that may use it.
    #[tf(required, replace, non_empty)]
    project_id: Field<String>,
}

impl Resource for TypeAccess {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_blockstorage_volume_type_access_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "blockstorage/VolumeTypeAccessV3",
    )
    .deleted_first()
    .import_id("VOLUME_TYPE_ID/PROJECT_ID")
    .immutable();

    fn import(&mut self) -> Result<()> {
        let (volume_type, project) = self.base.split_id("VOLUME_TYPE_ID/PROJECT_ID")?;
        (self.volume_type_id, self.project_id) = (volume_type.into(), project.into());
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let granted = match self.act("addProjectAccess", cx).await {
            // The project has access already, perhaps by a first attempt whose reply was lost.
            Err(error) if error.is(ErrorKind::Conflict) => Ok(()),
            other => other,
        };
        if Link::may_exist(&granted) {
            self.base.id.set(format!("{}/{}", self.volume_type_id.text(), self.project_id.text()));
        }
        Ok(granted?)
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let cinder = self.locate(cx, ServiceType::BlockStorage).await?;
        let path = [TYPES.path, self.volume_type_id.text(), "os-volume-type-access"];
        is_listed(cinder.list(&path, "volume_type_access", NO_FILTER).await, "project_id", &self.project_id)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        match self.act("removeProjectAccess", cx).await {
            // A type that was made public has no list to be removed from.
            Err(error) if error.is(ErrorKind::Invalid) && error.message.contains("public volume type") => Ok(()),
            other => other,
        }
        .map_err(Into::into)
    }
}

impl TypeAccess {
    async fn act(&self, action: &str, cx: &Cx) -> transport::Result<()> {
        let cinder = cx.client.service(ServiceType::BlockStorage, self.base.region.non_empty()).await?;
        let request = cinder.request(Method::POST, &[TYPES.path, self.volume_type_id.text(), "action"])?;
        cinder
            .send(request.json(&json!({action: {"project": self.project_id.text()}})).repeatable(true))
            .await
            .map(drop)
    }
}

/// Applies QoS specs to the volumes of a type, which can have only one set of them. Needs an administrator.
#[derive(Model)]
pub struct QosAssociation {
    #[tf(flatten)]
    base: Base,
    /// The QoS specs.
    #[tf(required, replace, non_empty)]
    qos_id: Field<String>,
    /// The volume type.
    #[tf(required, replace, non_empty)]
    volume_type_id: Field<String>,
}

impl Resource for QosAssociation {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_blockstorage_qos_association_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "blockstorage/QosAssociationV3",
    )
    .deleted_first()
    .import_id("QOS_ID/VOLUME_TYPE_ID")
    .immutable();

    fn import(&mut self) -> Result<()> {
        let (qos, volume_type) = self.base.split_id("QOS_ID/VOLUME_TYPE_ID")?;
        (self.qos_id, self.volume_type_id) = (qos.into(), volume_type.into());
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        self.act("associate", cx).await?;
        self.base.id.set(format!("{}/{}", self.qos_id.text(), self.volume_type_id.text()));
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let cinder = self.locate(cx, ServiceType::BlockStorage).await?;
        let path = [QOS_SPECS.path, self.qos_id.text(), "associations"];
        is_listed(cinder.list(&path, "qos_associations", NO_FILTER).await, "id", &self.volume_type_id)
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        self.act("disassociate", cx).await
    }
}

impl QosAssociation {
    async fn act(&self, action: &str, cx: &Cx) -> Result<()> {
        let cinder = self.service(cx, ServiceType::BlockStorage).await?;
        let request = cinder.request(Method::GET, &[QOS_SPECS.path, self.qos_id.text(), action])?;
        // This GET is a write, so Ctrl-C must not abandon it as it does a read.
        operation::cleanup(cinder.send(request.query("vol_type_id", self.volume_type_id.text()))).await?;
        Ok(())
    }
}

fn is_listed(list: transport::Result<Vec<Json>>, key: &str, id: &Field<String>) -> Result<Presence> {
    let is_there = list.or_absent()?.unwrap_or_default().iter().any(|entry| entry[key] == id.text());
    Ok(if is_there { Presence::Present } else { Presence::Gone })
}
