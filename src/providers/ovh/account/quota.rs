//! `ovh_cloud_quota` and its data source.

use super::quota_limits::Observed;
use crate::providers::ovh::dialect::{document, fill_zeros};
use crate::providers::ovh::prelude::*;

const QUOTA: Route = Route::enveloped("quota").alone();

/// The quota profiles of a project's regions. Destroying it leaves them as they are.
#[derive(Model)]
#[tf(camel_case)]
pub struct Quota {
    #[tf(flatten)]
    header: Header,
    /// Keeps OVHcloud from raising the quotas by itself.
    #[tf(required)]
    prevent_automatic_quota_upgrade: Field<bool>,
    /// The regions whose profile is set. The others keep theirs.
    #[tf(required, unordered)]
    regions: Field<Vec<RegionProfile>>,
    /// The limits in force and their use.
    #[tf(volatile)]
    current_state: Field<Observed>,
}

#[derive(Model)]
struct RegionProfile {
    /// The region, such as `GRA11`.
    #[tf(required, non_empty, wire = "location.region")]
    region: Field<String>,
    /// The name of one of `current_state.available_profiles`.
    #[tf(required, non_empty)]
    profile: Field<String>,
}

impl Managed for Quota {
    type Client = Api;

    const ABOUT: About = QUOTA.about("ovh_cloud_quota", Loses::Nothing, "index/CloudQuota").identity(&[PROJECT]);
    const REST: Rest = Rest::singleton(&QUOTA, PROJECT);

    /// The API shows all of the project's regions, which only an import takes.
    fn take(&mut self, object: &Json) -> Result<()> {
        let managed = self.regions.get().map(|all| all.iter().map(|it| it.region.or_default()).collect::<Vec<_>>());
        self.absorb(object)?;
        if let Some((regions, managed)) = self.regions.get_mut().zip(managed) {
            regions.retain(|it| managed.contains(&it.region.or_default()));
        }
        Ok(())
    }

    async fn delete(&self, _cx: &Context<Api>) -> Result<()> {
        Ok(())
    }
}

/// Reads a project's quotas, and how much of them is used.
#[derive(Model)]
pub struct QuotaLookup {
    /// Shows only this region.
    #[tf(optional, unreadable)]
    region: Field<String>,
    #[tf(flatten, computed, with = ([PROJECT], Attribute::required))]
    quota: Quota,
}

impl Lookup for QuotaLookup {
    type Client = Api;

    const ABOUT: About = source("ovh_cloud_quota", "index/getCloudQuota");
    const DIALECT: &'static dyn Dialect =
        &Reading::one("v2/publicCloud/project/{service_name}/quota").parameters(&["region"]);

    fn take(&mut self, found: Found) -> Result<()> {
        self.absorb(&document(found.only()?, &[]))?;
        let mut shown = self.to_value();
        fill_zeros(Self::schema(), &mut shown, false);
        *self = Self::from_value(&shown);
        Ok(())
    }
}
