//! `openstack_blockstorage_quotaset_v3`

use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::prelude::*;
use crate::providers::openstack::shared::quota::{self, Holder};

/// A project's block storage quotas; -1 is unlimited. A quota that is not named stays as it is, also when it is removed
/// from the configuration or the resource is destroyed. Needs an administrator.
#[derive(Model)]
pub struct QuotaSet {
    #[tf(flatten)]
    holder: Holder,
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

impl Managed for QuotaSet {
    type Client = Session;

    const ABOUT: About = quota::about("openstack_blockstorage_quotaset_v3", "blockstorage/QuoteSetV3");
    const REST: Rest = quota::rest(&cinder::QUOTA_SETS).hooks_apply(&["volume_type_quota"]);

    fn import(&mut self) -> Result<()> {
        self.holder.import()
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

    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        let old = prior.volume_type_quota.or_default();
        for (key, limit) in self.volume_type_quota.or_default().iter().filter(|(key, it)| old.get(*key) != Some(it)) {
            body[key] = json!(limit.parse::<i64>().ok());
        }
    }

    fn take(&mut self, quotas: &Json) -> Result<()> {
        self.absorb(quotas)?;
        if let Some(managed) = self.volume_type_quota.get_mut() {
            *managed = of_types(quotas).filter(|(key, _)| managed.contains_key(key)).collect();
        }
        Ok(())
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.fetch(cx.is_importing(), cx).await?;
        if let Some(quotas) = self.volume_type_quota.get_mut().filter(|_| cx.is_importing()) {
            // Every type has quotas, and nobody has to set one that is unlimited.
            quotas.retain(|_, limit| limit != "-1");
        }
        Ok(Presence::Present)
    }

    async fn delete(&self, _cx: &Cx) -> Result<()> {
        Ok(())
    }
}

impl QuotaSet {
    /// Cinder has quotas for any id at all, so they are never gone.
    async fn fetch(&mut self, with_every_type: bool, cx: &Cx) -> Result<()> {
        let quotas = self.collection_of(cx, cinder::QUOTA_SETS).await?.get(self.holder.project_id.text()).await?;
        if with_every_type {
            self.volume_type_quota.set(of_types(&quotas).collect::<Map>());
        }
        self.take(&quotas)
    }
}

fn of_types(quotas: &Json) -> impl Iterator<Item = (String, String)> {
    scalars(quotas).filter(|(key, _)| QuotaSet::schema().find(key).is_none())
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
        let found = &mut self.found;
        found.pin_region(cx);
        found.fetch(true, cx).await?;
        found.holder.name();
        Ok(())
    }
}
