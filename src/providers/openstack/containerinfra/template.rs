//! `openstack_containerinfra_clustertemplate_v1`

use super::Common;
use super::dialect::TEMPLATES;
use crate::providers::openstack::shared::fallback::Fallback;
use crate::providers::openstack::shared::holders::Users;
use crate::providers::openstack::shared::prelude::*;

const NAME: &str = "openstack_containerinfra_clustertemplate_v1";
const IMAGE: Fallback = Fallback { argument: "image", variable: "OS_MAGNUM_IMAGE" };
const FLAVOR: Fallback = Fallback { argument: "flavor", variable: "OS_MAGNUM_FLAVOR" };
const MASTER_FLAVOR: Fallback = Fallback { argument: "master_flavor", variable: "OS_MAGNUM_MASTER_FLAVOR" };

/// What clusters are made from. While one uses it, little more than its name and visibility can change.
#[derive(Model)]
pub struct Template {
    #[tf(flatten)]
    common: Common,
    /// The template's name. It need not be unique.
    #[tf(required, non_empty)]
    name: Field<String>,
    /// The container orchestration engine: `kubernetes`.
    #[tf(required, non_empty)]
    coe: Field<String>,
    /// The name or id of the machines' image. Needed unless `OS_MAGNUM_IMAGE` is set.
    #[tf(optional, computed, wire = "image_id")]
    image: Field<String>,
    /// The image's distribution. On creation Magnum takes it from the image's `os_distro`.
    #[tf(optional, computed)]
    cluster_distro: Field<String>,
    /// Whether the machines are virtual (`vm`, the default) or bare metal (`bm`).
    #[tf(optional, computed)]
    server_type: Field<String>,
    /// The flavor of the nodes. Defaults to `OS_MAGNUM_FLAVOR`.
    #[tf(optional, computed, optional_upstream, wire = "flavor_id")]
    flavor: Field<String>,
    /// The flavor of the control plane. Defaults to `OS_MAGNUM_MASTER_FLAVOR`.
    #[tf(optional, computed, optional_upstream, wire = "master_flavor_id")]
    master_flavor: Field<String>,
    /// The name of the key pair of all machines.
    #[tf(optional, clear_with_null)]
    keypair_id: Field<String>,
    /// The external network through which a cluster is reached.
    #[tf(optional, clear_with_null)]
    external_network_id: Field<String>,
    /// The network that the machines are on. A new one by default.
    #[tf(optional, clear_with_null)]
    fixed_network: Field<String>,
    /// The subnet in it.
    #[tf(optional, clear_with_null)]
    fixed_subnet: Field<String>,
    /// The name server of a new subnet.
    #[tf(optional, clear_with_null)]
    dns_nameserver: Field<String>,
    /// The pods' network, such as `calico`.
    #[tf(optional, computed)]
    network_driver: Field<String>,
    /// What provides persistent volumes, such as `cinder`.
    #[tf(optional, clear_with_null)]
    volume_driver: Field<String>,
    /// The container runtime's storage driver, such as `overlay2`.
    #[tf(optional, clear_with_null)]
    docker_storage_driver: Field<String>,
    /// The size of each machine's volume for containers, in GiB.
    #[tf(optional, clear_with_null)]
    docker_volume_size: Field<i64>,
    /// The port of the Kubernetes API.
    #[tf(optional, clear_with_null, range = 1024..=65535)]
    apiserver_port: Field<i64>,
    /// Settings for the driver.
    #[tf(optional, omit_empty)]
    labels: Field<Map>,
    /// The machines' proxy for HTTP.
    #[tf(optional, clear_with_null)]
    http_proxy: Field<String>,
    /// The machines' proxy for HTTPS.
    #[tf(optional, clear_with_null)]
    https_proxy: Field<String>,
    /// The hosts that they reach directly, joined by commas.
    #[tf(optional, clear_with_null)]
    no_proxy: Field<String>,
    /// A registry that they may use without TLS.
    #[tf(optional, clear_with_null)]
    insecure_registry: Field<String>,
    /// Whether each machine gets a floating IP.
    #[tf(default = false)]
    floating_ip_enabled: Field<bool>,
    /// Whether a load balancer stands in front of the control plane.
    #[tf(default = false)]
    master_lb_enabled: Field<bool>,
    /// Whether a cluster gets a registry of its own.
    #[tf(default = false)]
    registry_enabled: Field<bool>,
    /// Whether the Kubernetes API goes without TLS.
    #[tf(default = false)]
    tls_disabled: Field<bool>,
    /// Whether all projects may use it. Needs an administrator.
    #[tf(default = false)]
    public: Field<bool>,
    /// Whether it is left out of lists. Needs an administrator.
    #[tf(default = false)]
    hidden: Field<bool>,
    /// The user who created the template.
    user_id: Field<String>,
}

impl Managed for Template {
    type Client = Session;

    const ABOUT: About = About::resource(NAME, Upstream::Sdk, Loses::Nothing, "containerinfra/ClusterTemplate")
        .timeouts(Timeouts { update: None, ..Timeouts::minutes(10) });
    const REST: Rest = Rest::object(&TEMPLATES, Proof::Mark("name"))
        .found_by(&[])
        .held(Held::by(&[&Users::at(super::dialect::CLUSTERS.0, "cluster_template_id")]));

    fn validate(&self, diagnostics: &mut Diagnostics) {
        IMAGE.require(self, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        [IMAGE, FLAVOR, MASTER_FLAVOR].iter().for_each(|fallback| fallback.plan(self, plan));
        Ok(())
    }

    /// An empty flavor is left out of bodies, as something for the server to choose.
    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        let flavors = [
            ("flavor_id", &self.flavor, &prior.flavor),
            ("master_flavor_id", &self.master_flavor, &prior.master_flavor),
        ];
        for (key, ..) in flavors.iter().filter(|(_, new, old)| new.non_empty().is_none() && old.non_empty().is_some()) {
            body[key] = Json::Null;
        }
    }
}

/// Finds a cluster template by its name or id.
#[derive(Model)]
pub struct TemplateLookup {
    #[tf(flatten, computed, filters = ["region"], with = (["name"], |it: Attribute| it.required().local()))]
    template: Template,
}

impl Lookup for TemplateLookup {
    type Client = Session;

    const ABOUT: About = About::data_source(NAME, Upstream::Sdk, "containerinfra/getClusterTemplate");
    const DIALECT: &'static dyn Dialect = &TEMPLATES;
    const KEY: Option<&'static str> = Some("name");
}
