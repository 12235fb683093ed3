//! `openstack_identity_role_assignment_v3` and `openstack_identity_inherit_role_assignment_v3`

use crate::clients::openstack::keystone;
use crate::providers::openstack::shared::link::Links;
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
    #[tf(required, replace, non_empty, local)]
    role_id: Field<String>,
    /// The user who gets the role.
    #[tf(optional, replace, local, zeroed)]
    user_id: Field<String>,
    /// The group whose members get the role.
    #[tf(optional, replace, local, zeroed)]
    group_id: Field<String>,
    /// The project in which the role holds.
    #[tf(optional, replace, local, zeroed)]
    project_id: Field<String>,
    /// The domain on which the role holds. Its projects do not inherit it.
    #[tf(optional, replace, local, zeroed)]
    domain_id: Field<String>,
}

const ASSIGNMENTS: Links = Links {
    noun: "role assignment",
    service: ServiceType::Identity,
    named_by: |service, object| keystone::link(service, &RoleAssignment::from_value(object).path()),
};
const INHERITED_ASSIGNMENTS: Links = Links {
    named_by: |service, object| {
        let assignment = RoleAssignment::from_value(object);
        keystone::link(service, &[&["OS-INHERIT"], &assignment.path()[..], &["inherited_to_projects"]].concat())
    },
    ..ASSIGNMENTS
};
const ID_FORM: &str = "{domain_id}/{project_id}/{group_id}/{user_id}/{role_id}";

const fn about(name: &'static str, pulumi: &'static str) -> About {
    About::resource(name, Upstream::Sdk, Loses::Nothing, pulumi)
        .deleted_first()
        .import_id("DOMAIN_ID/PROJECT_ID/GROUP_ID/USER_ID/ROLE_ID")
        .immutable()
}

impl RoleAssignment {
    fn path(&self) -> Vec<&str> {
        let place = self.project_id.non_empty().map_or(["domains", self.domain_id.text()], |id| ["projects", id]);
        let holder = self.user_id.non_empty().map_or(["groups", self.group_id.text()], |id| ["users", id]);
        [place, holder, ["roles", self.role_id.text()]].concat()
    }
}

impl Managed for RoleAssignment {
    type Client = Session;

    const ABOUT: About = about("openstack_identity_role_assignment_v3", "identity/RoleAssignment");
    const REST: Rest = Rest::link(&ASSIGNMENTS, ID_FORM);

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

/// Gives a user or a group a role in all projects below a project or a domain, but not in that one itself.
#[derive(Model)]
pub struct InheritedAssignment {
    /// The project whose subprojects inherit the role.
    #[tf(optional, replace, local, zeroed)]
    project_id: Field<String>,
    /// The domain whose projects inherit the role.
    #[tf(optional, replace, local, zeroed)]
    domain_id: Field<String>,
    #[tf(flatten)]
    assignment: RoleAssignment,
}

impl Managed for InheritedAssignment {
    type Client = Session;

    const ABOUT: About = about("openstack_identity_inherit_role_assignment_v3", "identity/InheritRoleAssignment");
    const REST: Rest = Rest::link(&INHERITED_ASSIGNMENTS, ID_FORM);

    fn import(&mut self) -> Result<()> {
        Managed::import(&mut self.assignment)?;
        *self = Self::from_value(&self.assignment.to_value());
        Ok(())
    }
}
