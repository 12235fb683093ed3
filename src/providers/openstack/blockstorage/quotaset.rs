//! `openstack_blockstorage_quotaset_v3`

use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;

/// A project's block storage quotas; -1 is unlimited. A quota that is not named stays as it is, also when it is removed
/// from the configuration or the resource is destroyed. Needs an administrator.
#[derive(Model)]
pub struct QuotaSet {
    #[tf(flatten, with = (["id"], Attribute::local))]
    base: Base,
    /// The project.
    #[tf(required, replace, non_empty, local)]
    project_id: Field<String>,
    /// How many volumes it may have.
    #[tf(optional, computed, range = -1..)]
    volumes: Field<i64>,
    /// How many snapshots it may have.
    #[tf(optional, computed, range = -1..)]
    snapshots: Field<i64>,
    /// The total size of its volumes and snapshots, in GiB.
    #[tf(optional, computed, range = -1..)]
    gigabytes: Field<i64>,
    /// The size of its largest volume, in GiB.
    #[tf(optional, computed, range = -1..)]
    per_volume_gigabytes: Field<i64>,
    /// How many backups it may have.
    #[tf(optional, computed, range = -1..)]
    backups: Field<i64>,
    /// The total size of its backups, in GiB.
    #[tf(optional, computed, range = -1..)]
    backup_gigabytes: Field<i64>,
    /// How many volume groups it may have.
    #[tf(optional, computed, range = -1..)]
    groups: Field<i64>,
    /// Quotas for single volume types, under the keys `volumes_TYPE`, `snapshots_TYPE` and `gigabytes_TYPE`.
    #[tf(optional, local, check = check::parses::<i64>("a whole number"))]
    volume_type_quota: Field<Map>,
}

impl Resource for QuotaSet {
    type Client = Session;

    const ABOUT: About =
        About::resource("openstack_blockstorage_quotaset_v3", Upstream::Sdk, Loses::Nothing, "blockstorage/QuoteSetV3")
            .deleted_first()
            .import_id("PROJECT_ID/REGION")
            .timeouts(Timeouts::minutes(10));

    fn import(&mut self) -> Result<()> {
        if let Some((project, region)) = self.base.id.text().split_once('/') {
            (self.project_id, self.base.region) = (project.into(), region.into());
        } else {
            self.project_id = self.base.id.clone();
        }
        Ok(())
    }

    /// Dropping a type's quota from the configuration changes nothing, so it is not planned.
    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        if let Some(prior) = plan.prior.as_ref().and_then(|prior| prior.volume_type_quota.get())
            && !self.volume_type_quota.is_unknown()
            && self.volume_type_quota.or_default().iter().all(|(key, limit)| prior.get(key) == Some(limit))
        {
            self.volume_type_quota.set(prior.clone());
        }
        Ok(())
    }

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        self.send(self.to_json(), cx).await?;
        self.name_after_project();
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        let known = self.volume_type_quota.clone();
        self.fetch(cx).await?;
        if !cx.is_importing() {
            let found = self.volume_type_quota.or_default().into_iter();
            let managed = |known: &Map| found.filter(|(key, _)| known.contains_key(key)).collect();
            self.volume_type_quota = known.get().map(managed).into();
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Cx) -> Result<()> {
        self.send(self.changes_json(prior).unwrap_or_else(|| json!({})), cx).await
    }

    async fn delete(&self, _cx: &Cx) -> Result<()> {
        Ok(())
    }
}

impl QuotaSet {
    fn name_after_project(&mut self) {
        self.base.id.set(format!("{}/{}", self.project_id.text(), self.base.region.text()));
    }

    async fn send(&self, mut limits: Json, cx: &Cx) -> Result<()> {
        for (key, limit) in self.volume_type_quota.or_default() {
            limits[key] = json!(limit.parse::<i64>().ok());
        }
        if limits != json!({}) {
            self.collection_of(cx, cinder::QUOTA_SETS).await?.update(self.project_id.text(), limits).await?;
        }
        Ok(())
    }

    /// Cinder has quotas for any id at all, so they are never gone.
    async fn fetch(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let quotas = self.collection_of(cx, cinder::QUOTA_SETS).await?.get(self.project_id.text()).await?;
        self.absorb(&quotas)?;
        self.volume_type_quota
            .set(scalars(&quotas).filter(|(key, _)| Self::schema().find(key).is_none()).collect::<Map>());
        Ok(())
    }
}

/// A project's block storage quotas; -1 is unlimited. A member can read those of their own project.
#[derive(Model)]
pub struct QuotaSetLookup {
    #[tf(flatten, computed, filters = ["region"], with = (["project_id"], Attribute::required))]
    found: QuotaSet,
}

impl DataSource for QuotaSetLookup {
    type Client = Session;

    const ABOUT: About =
        About::data_source("openstack_blockstorage_quotaset_v3", Upstream::Sdk, "blockstorage/getQuotasetV3");

    async fn read(&mut self, cx: &Cx) -> Result<()> {
        self.found.fetch(cx).await?;
        self.found.name_after_project();
        Ok(())
    }
}
