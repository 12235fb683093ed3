//! The settings of a cluster's components.

use crate::providers::ovh::prelude::*;

#[derive(Model)]
pub struct Components {
    // It comes first because it is sent as the object into which the others go.
    /// The former place of `customization_apiserver`.
    #[tf(apply = unlimited, wire = "customization", deprecated = "Use `customization_apiserver`.")]
    #[tf(conflicts_with = ["customization_apiserver"], follows = ["customization_apiserver"])]
    customization: Field<Former>,
    /// Settings of the API server. Removing the block leaves them as they are.
    #[tf(apply = unlimited, wire = "customization.apiServer", follows = ["customization"])]
    customization_apiserver: Field<ApiServer>,
    /// Settings of kube-proxy.
    #[tf(block, set, wire = "customization.kubeProxy", apply = blank_is_none)]
    customization_kube_proxy: Field<KubeProxy>,
    /// Settings of Cilium, the network of the `standard` plan. What is left out stays as it is.
    #[tf(apply = chosen, wire = "customization.cilium")]
    customization_cilium: Field<Cilium>,
    /// The address ranges within the cluster.
    #[tf(apply = chosen, wire = "ipAllocationPolicy", keep_if_absent)]
    ip_allocation_policy: Field<Ranges>,
}

impl Components {
    /// For `take`. The API server's settings are stored in the form in which they are written.
    pub fn absorb_into(model: &mut impl Model, object: &Json) -> Result<()> {
        let before = Self::from_value(&model.to_value());
        model.absorb(object)?;
        let unused = match (before.customization.is_known(), before.customization_apiserver.is_known()) {
            (false, _) => "customization",
            (true, false) => "customization_apiserver",
            (true, true) => return Ok(()),
        };
        let mut taken = model.to_value();
        taken.set(unused, Value::Null);
        *model = Model::from_value(&taken);
        Ok(())
    }

    fn plugins(&mut self) -> [Option<&mut Plugins>; 2] {
        let former = self.customization.get_mut().and_then(|it| it.apiserver.get_mut());
        [former, self.customization_apiserver.get_mut()].map(|it| it?.admissionplugins.get_mut())
    }

    /// For `plan`. A plugin that moves to one list leaves the other, so a list that is not written may change too.
    pub fn plan(&mut self, prior: &Self, config: &Self) {
        let [mut prior, mut config] = [prior, config].map(|it| Self::from_value(&it.to_value()));
        for ((planned, prior), config) in self.plugins().into_iter().zip(prior.plugins()).zip(config.plugins()) {
            let (Some(planned), Some(prior), Some(config)) = (planned, prior, config) else { continue };
            if config.enabled.is_null() && planned.disabled != prior.disabled {
                planned.enabled = Field::Unknown;
            } else if config.disabled.is_null() && planned.enabled != prior.enabled {
                planned.disabled = Field::Unknown;
            }
        }
    }
}

/// A block for which the server has values when it is left out.
pub fn chosen(attribute: Attribute) -> Attribute {
    attribute.block().set().computed()
}

/// The same, where upstream's schema lets it repeat. The plan refuses a second.
fn unlimited(attribute: Attribute) -> Attribute {
    let mut attribute = chosen(attribute);
    attribute.max_items = None;
    attribute
}

/// A block that is the same as none while it sets nothing, which is how the API shows none.
pub fn blank_is_none(attribute: Attribute) -> Attribute {
    let conversion = Conversion { to_wire: |settings| settings, from_wire: without_blanks };
    attribute.convert(conversion).same_if(|a, b| settings("", a) == settings("", b))
}

fn without_blanks(json: Json) -> Json {
    let Json::Object(fields) = json else { return json };
    let fields: Json = fields.into_iter().map(|(name, value)| (name, without_blanks(value))).collect();
    let is_blank = |value: &Json| value.is_null() || *value == "" || *value == false;
    if fields.as_object().is_some_and(|it| it.values().all(is_blank)) { Json::Null } else { fields }
}

/// Each value that is set, with its path.
fn settings<'a>(path: &str, value: &'a Value) -> Vec<(String, &'a Value)> {
    match value {
        Value::Map(entries) => entries.iter().flat_map(|(name, it)| settings(&format!("{path}.{name}"), it)).collect(),
        Value::List(items) => items.iter().flat_map(|it| settings(path, it)).collect(),
        _ if value.is_empty() => Vec::new(),
        _ => vec![(path.to_owned(), value)],
    }
}

#[derive(Model)]
struct Former {
    /// Settings of the API server.
    #[tf(apply = unlimited, wire = "apiServer")]
    apiserver: Field<ApiServer>,
}

#[derive(Model)]
struct ApiServer {
    /// Which of the optional admission plugins run.
    #[tf(apply = unlimited, wire = "admissionPlugins")]
    admissionplugins: Field<Plugins>,
}

#[derive(Model)]
struct Plugins {
    /// Those that run. By default `AlwaysPullImages` and `NodeRestriction` do.
    #[tf(optional, computed, unordered)]
    enabled: Field<Vec<String>>,
    /// Those that do not.
    #[tf(optional, computed, unordered)]
    disabled: Field<Vec<String>>,
}

#[derive(Model)]
struct KubeProxy {
    /// For the mode `iptables`.
    #[tf(block, set)]
    iptables: Field<Syncing>,
    /// For the mode `ipvs`.
    #[tf(block, set)]
    ipvs: Field<Ipvs>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Syncing {
    /// The least time between two refreshes of the rules, such as `PT30S`.
    #[tf(apply = duration)]
    min_sync_period: Field<String>,
    /// The most time between two refreshes of the rules, such as `PT60S`.
    #[tf(apply = duration)]
    sync_period: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Ipvs {
    #[tf(flatten)]
    syncing: Syncing,
    /// How connections are spread over a service's pods.
    #[tf(optional, omit_empty, one_of = ["rr", "lc", "dh", "sh", "sed", "nq"])]
    scheduler: Field<String>,
    /// How long a TCP session lasts after a FIN. `PT0S` keeps the system's value.
    #[tf(apply = duration)]
    tcp_fin_timeout: Field<String>,
    /// How long an idle TCP session lasts. `PT0S` keeps the system's value.
    #[tf(apply = duration)]
    tcp_timeout: Field<String>,
    /// How long an idle UDP session lasts. `PT0S` keeps the system's value.
    #[tf(apply = duration)]
    udp_timeout: Field<String>,
}

/// In ISO 8601 form. The API respells it, and writes zero as `P0D`.
fn duration(attribute: Attribute) -> Attribute {
    fn parse(text: &str) -> Option<jiff::SignedDuration> {
        let span: jiff::Span = text.parse().ok().filter(|_| text.starts_with('P'))?;
        span.to_duration(jiff::civil::Date::ZERO).ok()
    }
    let check = check::text(|text| parse(text).ok_or_else(|| "is not a duration such as \"PT60S\"".to_owned()));
    attribute.optional().omit_empty().check(check.or_empty()).same_as(|a, b| parse(a).is_some() && parse(a) == parse(b))
}

#[derive(Model)]
#[tf(camel_case)]
struct Cilium {
    /// The cluster's number in a mesh, which no other member may have.
    #[tf(optional, computed, omit_empty)]
    cluster_id: Field<i64>,
    /// Joins the pod networks of several clusters.
    #[tf(apply = chosen)]
    cluster_mesh: Field<Mesh>,
    /// Observes the traffic between pods.
    #[tf(apply = chosen)]
    hubble: Field<Hubble>,
}

#[derive(Model)]
pub struct Switch {
    /// Whether it is on.
    #[tf(optional, computed)]
    enabled: Field<bool>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Mesh {
    #[tf(flatten)]
    switch: Switch,
    /// How the other clusters reach this one.
    #[tf(apply = chosen)]
    api_server: Field<MeshServer>,
}

#[derive(Model)]
#[tf(camel_case)]
struct MeshServer {
    /// The port on each node, for the type `NodePort`.
    #[tf(optional, computed, omit_empty)]
    node_port: Field<i64>,
    /// `LoadBalancer` or `NodePort`.
    #[tf(optional, computed)]
    service_type: Field<String>,
}

#[derive(Model)]
struct Hubble {
    #[tf(flatten)]
    switch: Switch,
    /// Gathers what all nodes observe.
    #[tf(apply = chosen)]
    relay: Field<Switch>,
    /// The web interface.
    #[tf(apply = chosen)]
    ui: Field<HubbleUi>,
}

#[derive(Model)]
#[tf(camel_case)]
struct HubbleUi {
    #[tf(flatten)]
    switch: Switch,
    /// The share of a node that its backend gets.
    #[tf(apply = chosen)]
    backend_resources: Field<Share>,
    /// The share of a node that its frontend gets.
    #[tf(apply = chosen)]
    frontend_resources: Field<Share>,
}

#[derive(Model)]
struct Share {
    /// The most that it may use.
    #[tf(apply = chosen)]
    limits: Field<Amounts>,
    /// What is reserved for it.
    #[tf(apply = chosen)]
    requests: Field<Amounts>,
}

#[derive(Model)]
struct Amounts {
    /// Processor time, such as `500m`.
    #[tf(optional, computed)]
    cpu: Field<String>,
    /// Memory, such as `256Mi`.
    #[tf(optional, computed)]
    memory: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Ranges {
    /// The range from which pods get their addresses.
    #[tf(optional, computed, replace)]
    pods_ipv4_cidr: Field<String>,
    /// The range from which services get their addresses.
    #[tf(optional, computed, replace)]
    services_ipv4_cidr: Field<String>,
}
