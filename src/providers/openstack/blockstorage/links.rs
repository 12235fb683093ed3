//! What links a volume type to a project, and to QoS specs.

use crate::clients::openstack::cinder;
use crate::providers::openstack::shared::link::Links;
use crate::providers::openstack::shared::prelude::*;

/// Lets a project use a private volume type. Needs an administrator.
#[derive(Model)]
pub struct TypeAccess {
    #[tf(flatten)]
    base: Base,
    /// The private volume type.
    #[tf(required, replace, non_empty, local)]
    volume_type_id: Field<String>,
    /// The project that may use it.
    #[tf(required, replace, non_empty, local)]
    project_id: Field<String>,
}

const ACCESS: Links = Links {
    noun: "volume type access",
    service: ServiceType::BlockStorage,
    named_by: |service, it| {
        cinder::type_access(service, &it.get("volume_type_id").as_id_part(), &it.get("project_id").as_id_part())
    },
};

impl Managed for TypeAccess {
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
    const REST: Rest = Rest::link(&ACCESS, "{volume_type_id}/{project_id}");
}

/// Applies QoS specs to the volumes of a type, which can have only one set of them. Needs an administrator.
#[derive(Model)]
pub struct QosAssociation {
    #[tf(flatten)]
    base: Base,
    /// The QoS specs.
    #[tf(required, replace, non_empty, local)]
    qos_id: Field<String>,
    /// The volume type.
    #[tf(required, replace, non_empty, local)]
    volume_type_id: Field<String>,
}

const ASSOCIATIONS: Links = Links {
    noun: "QoS association",
    service: ServiceType::BlockStorage,
    named_by: |service, it| {
        cinder::qos_association(service, &it.get("qos_id").as_id_part(), &it.get("volume_type_id").as_id_part())
    },
};

impl Managed for QosAssociation {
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
    const REST: Rest = Rest::link(&ASSOCIATIONS, "{qos_id}/{volume_type_id}");
}
