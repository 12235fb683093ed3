//! `openstack_identity_user_membership_v3`

use crate::clients::openstack::keystone::Link;
use crate::providers::openstack::shared::prelude::*;

/// Puts a user into a group.
#[derive(Model)]
pub struct Membership {
    /// `USER_ID/GROUP_ID`, which is also what an import takes.
    id: Field<String>,
    #[tf(flatten)]
    base: Base,
    /// The user who joins.
    #[tf(required, replace, non_empty)]
    user_id: Field<String>,
    /// The group that they join.
    #[tf(required, replace, non_empty)]
    group_id: Field<String>,
}

impl Membership {
    async fn link(&self, cx: &Cx) -> Result<Link<'_>> {
        let path = vec!["groups", self.group_id.text(), "users", self.user_id.text()];
        Ok(Link { service: self.service(cx, ServiceType::Identity).await?, path })
    }
}

impl Resource for Membership {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_user_membership_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "identity/UserMembershipV3",
    )
    .deleted_first()
    .import_id("USER_ID/GROUP_ID")
    .immutable();

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let outcome = self.link(cx).await?.make().await;
        if Link::may_exist(&outcome) {
            self.id.set(format!("{}/{}", self.user_id.text(), self.group_id.text()));
        }
        Ok(outcome?)
    }

    async fn read(&mut self, cx: &Cx) -> Result<Presence> {
        self.pin_region(cx);
        Ok(if self.link(cx).await?.exists().await? { Presence::Present } else { Presence::Gone })
    }

    async fn delete(&self, cx: &Cx) -> Result<()> {
        Ok(self.link(cx).await?.remove().await?)
    }

    fn import(&mut self) -> Result<()> {
        let (user, group) = self.base.split_id("USER_ID/GROUP_ID")?;
        (self.user_id, self.group_id) = (user.into(), group.into());
        Ok(())
    }
}
