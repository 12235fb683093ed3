//! `openstack_sharedfilesystem_securityservice_v2`

use super::network::NETWORKS;
use super::{Common, MARKED, kind};
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

pub(super) const SERVICES: Kind =
    kind("security-services", "security_service", "security_services").detailed().vague_when_gone();

/// A directory by which share servers authenticate clients. Once one uses it, only its name and description can change.
#[derive(Model)]
pub struct SecurityService {
    #[tf(flatten)]
    common: Common,
    /// The kind of directory.
    #[tf(required, one_of_any_case = ["active_directory", "kerberos", "ldap"], convert = Conversion::LOWER_CASE)]
    r#type: Field<String>,
    /// The directory's host name or address.
    #[tf(optional, omit_empty)]
    server: Field<String>,
    /// Its domain.
    #[tf(optional, omit_empty)]
    domain: Field<String>,
    /// The organizational unit in which share servers are put.
    #[tf(optional, omit_empty, keep_if_absent)]
    ou: Field<String>,
    /// The address of the name server that knows the domain.
    #[tf(optional, omit_empty)]
    dns_ip: Field<String>,
    /// The user as whom share servers join.
    #[tf(optional, omit_empty)]
    user: Field<String>,
    /// That user's password.
    #[tf(optional, omit_empty, secret, unreadable)]
    password: Field<String>,
}

impl Managed for SecurityService {
    type Client = Session;

    const ABOUT: About = About::resource(
        "openstack_sharedfilesystem_securityservice_v2",
        Upstream::Sdk,
        Loses::Nothing,
        "sharedfilesystem/SecurityService",
    )
    .timeouts(Timeouts::minutes(10));
    const REST: Rest = Rest::object(&SERVICES, MARKED).held(
        Held::by(&[&Users::filtered(NETWORKS.0, "security_service_id")])
            .refused(|it| it.message.contains("assigned to share network")),
    );
}
