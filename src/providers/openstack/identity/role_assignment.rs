//! `openstack_identity_role_assignment_v3`

use crate::clients::openstack::keystone::Link;
use crate::providers::openstack::shared::prelude::*;

/// Gives a user or a group a role in a project or a domain.
#[derive(Model)]
#[tf(exactly_one_of = ["user_id", "group_id"], exactly_one_of = ["project_id", "domain_id"])]
pub struct RoleAssignment {
    /// `DOMAIN_ID/PROJECT_ID/GROUP_ID/USER_ID/ROLE_ID` with the unused parts empty, which is also what an import takes.
    id: Field<String>,
    #[tf(flatten)]
    base: Base,
    /// The role to give.
    #[tf(required, replace, non_empty)]
    role_id: Field<String>,
    /// The user who gets the role.
    #[tf(optional, replace)]
    user_id: Field<String>,
    /// The group whose members get the role.
    #[tf(optional, replace)]
    group_id: Field<String>,
    /// The project in which the role holds.
    #[tf(optional, replace)]
    project_id: Field<String>,
    /// The domain on which the role holds. Its projects do not inherit it.
    #[tf(optional, replace)]
    domain_id: Field<String>,
}

impl RoleAssignment {
    async fn link(&self, cx: &Cx) -> Result<Link<'_>> {
        let place = self.project_id.non_empty().map_or(["domains", self.domain_id.text()], |id| ["projects", id]);
        let holder = self.user_id.non_empty().map_or(["groups", self.group_id.text()], |id| ["users", id]);
        let path = [place, holder, ["roles", self.role_id.text()]].concat();
        Ok(Link { service: self.service(cx, ServiceType::Identity).await?, path })
    }
}

impl Resource for RoleAssignment {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_identity_role_assignment_v3",
        Upstream::Sdk,
        Loses::Nothing,
        "identity/RoleAssignment",
    )
    .deleted_first()
    .import_id("DOMAIN_ID/PROJECT_ID/GROUP_ID/USER_ID/ROLE_ID")
    .immutable();

    async fn create(&mut self, cx: &Cx) -> Result<()> {
        self.pin_region(cx);
        let outcome = self.link(cx).await?.make().await;
        if Link::may_exist(&outcome) {
            let parts = [&self.domain_id, &self.project_id, &self.group_id, &self.user_id, &self.role_id];
            self.id.set(parts.map(Field::text).join("/"));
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
        match self.id.text().split('/').collect::<Vec<_>>()[..] {
            [domain, project, group, user, role]
                if domain.is_empty() != project.is_empty() && group.is_empty() != user.is_empty() =>
            {
                [self.domain_id, self.project_id, self.group_id, self.user_id, self.role_id] =
                    [domain, project, group, user, role].map(Field::from);
                Ok(())
            }
            _ => Err(Error::new(
                "The import id must have the form DOMAIN_ID/PROJECT_ID/GROUP_ID/USER_ID/ROLE_ID with the unused \
                 parts empty, as in /PROJECT_ID//USER_ID/ROLE_ID.",
            )),
        }
    }
}
