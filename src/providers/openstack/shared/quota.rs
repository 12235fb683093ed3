//! What the quotas of all services share. They are settings of a project, and outlive their resource.

use super::prelude::*;

#[derive(Model)]
pub struct Holder {
    #[tf(flatten, with = (["id"], Attribute::local))]
    base: Base,
    /// The project.
    #[tf(required, replace, non_empty, local)]
    pub project_id: Field<String>,
}

impl Holder {
    /// The region may be left out.
    pub fn import(&mut self) -> Result<()> {
        if let Some((project, region)) = self.base.id.text().split_once('/') {
            (self.project_id, self.base.region) = (project.into(), region.into());
        } else {
            self.project_id = self.base.id.clone();
        }
        Ok(())
    }

    /// Gives a data source its id.
    pub fn name(&mut self) {
        self.base.id.set(format!("{}/{}", self.project_id.text(), self.base.region.text()));
    }
}

pub const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi)
        .deleted_first()
        .import_id("PROJECT_ID/REGION")
        .timeouts(Timeouts::minutes(10))
}

pub const fn rest(dialect: &'static dyn Dialect) -> Rest {
    Rest::singleton(dialect, "project_id").id("{project_id}/{region}")
}

/// One quota: `#[tf(apply = quota::limit)]`.
pub fn limit(attribute: Attribute) -> Attribute {
    attribute.optional().computed().range(-1..)
}
