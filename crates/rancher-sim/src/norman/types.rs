//! The Norman types that are served, and their top-level fields.

use crate::world::Kind;

pub(super) struct Type {
    pub kind: Kind,
    pub id: &'static str,
    /// What a request may set, as read by [`crate::catalogue::fields`]. Nothing, for a read-only type.
    pub fields: &'static str,
    pub required: &'static [&'static str],
    /// Fields that a PUT silently leaves as they are.
    pub fixed: &'static [&'static str],
}

impl Type {
    const fn read_only(kind: Kind, id: &'static str) -> Self {
        Self { kind, id, fields: "", required: &[], fixed: &[] }
    }

    pub fn collection(&self) -> String {
        format!("{}s", self.id.to_lowercase())
    }

    /// What Kubernetes, which stores the objects, calls them in its errors.
    pub fn resource(&self) -> String {
        match self.kind {
            Kind::CloudCredential => "secrets".into(),
            _ => format!("{}.management.cattle.io", self.collection()),
        }
    }

    pub fn is_writable(&self) -> bool {
        !self.fields.is_empty()
    }
}

pub(super) const TYPES: &[Type] = &[
    Type {
        kind: Kind::CloudCredential,
        id: "cloudCredential",
        fields: "name description labels:map annotations:map",
        required: &[],
        fixed: &[],
    },
    Type {
        kind: Kind::NodeDriver,
        id: "nodeDriver",
        fields: "name description active:flag builtin:flag checksum externalId uiUrl url whitelistDomains:list \
            labels:map annotations:map",
        required: &["url"],
        fixed: &[],
    },
    Type {
        kind: Kind::NodePool,
        id: "nodePool",
        fields: "name clusterId hostnamePrefix nodeTemplateId quantity:number=1 deleteNotReadyAfterSecs:number \
            drainBeforeDelete:flag controlPlane:flag etcd:flag worker:flag nodeTaints:any labels:map annotations:map",
        required: &["clusterId", "hostnamePrefix", "nodeTemplateId"],
        fixed: &["clusterId", "name"],
    },
    Type {
        kind: Kind::NodeTemplate,
        id: "nodeTemplate",
        fields: "name description authCertificateAuthority authKey cloudCredentialId engineEnv:map \
            engineInsecureRegistry:list engineInstallURL=https://releases.rancher.com/install-docker/28.1.sh \
            engineLabel:map engineOpt:map engineRegistryMirror:list engineStorageDriver nodeTaints:any \
            useInternalIpAddress:flag=true labels:map annotations:map",
        required: &[],
        fixed: &["useInternalIpAddress"],
    },
    Type::read_only(Kind::Cluster, "cluster"),
    Type::read_only(Kind::KontainerDriver, "kontainerDriver"),
    Type::read_only(Kind::Setting, "setting"),
];
