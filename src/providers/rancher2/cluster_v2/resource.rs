//! `rancher2_cluster_v2`.

use super::spec::Spec;
use super::{DIALECT, conditions, review};
use crate::clients::rancher2::{Client, describe_state, is_denial, norman};
use crate::engine::prelude::*;
use crate::model::Path;
use crate::planning::rancher2::blocks;
use crate::planning::rancher2::cluster_spec::{self, Views};
use crate::planning::refresh::settle;
use crate::planning::yaml;
use crate::providers::rancher2::cluster::RegistrationToken;
use crate::providers::rancher2::metadata::Metadata;
use crate::transport::json::text;

/// An RKE2 or K3s cluster, on machines that Rancher makes or on nodes that join by a command.
///
/// A plan says which pools lose or replace machines. An apply waits until the pools are ready.
#[derive(Model)]
pub struct Cluster {
    /// The namespace and the name, joined by a slash.
    id: Field<String>,
    /// The cluster's name.
    #[tf(required, non_empty, replace, wire = "metadata.name")]
    name: Field<String>,
    /// The Fleet workspace that holds it.
    #[tf(default = "fleet-default", non_empty, replace, wire = "metadata.namespace")]
    fleet_namespace: Field<String>,
    /// The id that other resources take as `cluster_id`.
    #[tf(wire = "status.clusterName")]
    cluster_v1_id: Field<String>,
    /// The Kubernetes revision of the object.
    #[tf(volatile, wire = "metadata.resourceVersion")]
    resource_version: Field<String>,
    /// A kubeconfig, with a token of the provider's user. It is kept for as long as that token is valid.
    #[tf(sensitive, local)]
    kube_config: Field<String>,
    /// The commands by which nodes join.
    #[tf(list, sensitive, local)]
    cluster_registration_token: Field<RegistrationToken>,
    #[tf(flatten, under = "spec", each = Attribute::unsent)]
    spec: Spec,
    #[tf(flatten, under = "metadata")]
    metadata: Metadata,
}

impl Cluster {
    fn address(&self) -> String {
        format!("{}/{}", self.fleet_namespace.text(), self.name.text())
    }

    /// Reads what the management cluster has.
    pub(super) async fn read_access(&mut self, client: &Client, wants_kubeconfig: bool) -> Result<()> {
        let Some(id) = self.cluster_v1_id.non_empty() else { return Ok(()) };
        if management_cluster(client, id).await?.is_none() {
            return Ok(());
        }
        self.cluster_registration_token = RegistrationToken::of(client, id).await?;
        if wants_kubeconfig {
            self.kube_config = client.kubeconfig(id, self.kube_config.text()).await?.into();
        }
        Ok(())
    }

    /// The `live` cluster's spec with the plan's changes.
    fn merged_spec(&self, prior: &Self, live: &Json) -> transport::Result<Json> {
        let (schema, mut seen) = (Spec::schema(), Spec::blank());
        seen.take(&live["spec"]).map_err(|error| *error.cause)?;
        let seen = Spec::from_value(&settle(schema, &prior.spec.shaped(), &seen.shaped()));
        let [base, planned, seen] = [&prior.spec, &self.spec, &seen].map(Spec::as_sent);
        let views = Views { base: Some(&base), planned: Some(&planned), live: Some(&seen) };
        cluster_spec::merge(&live["spec"], views).map_err(|paths| {
            // Only the places are named, since chart values often hold passwords.
            let message =
                format!("someone else has changed the cluster since the plan was made, at {}.", paths.join(", "));
            transport::Error::new(ErrorKind::Conflict, message).with_hint(
                "Nothing was written. Plan again to see the change, then keep it in the configuration or undo it.",
            )
        })
    }
}

/// A user's right to it is granted and taken away apart from that to the provisioning cluster.
async fn management_cluster(client: &Client, id: &str) -> transport::Result<Option<Json>> {
    match client.objects(&norman::CLUSTERS).get(id).await {
        Err(error) if is_denial(&error) => Ok(None),
        found => found.or_absent(),
    }
}

/// Waits, starting from the `latest` sight of the cluster, until it has `reached` the `goal`.
async fn wait_for(job: &Job<'_>, latest: Json, goal: &str, reached: fn(&Json) -> bool) -> transport::Result<Json> {
    if reached(&latest) {
        return Ok(latest);
    }
    let poll = || async {
        let cluster = job.remote.get(text(&latest["id"])).await?;
        Ok(if reached(&cluster) { Progress::Done(cluster) } else { Progress::Pending(conditions::describe(&cluster)) })
    };
    wait::until(goal, poll).await
}

impl Managed for Cluster {
    type Client = Client;
    const ABOUT: About = About::resource(
        "rancher2_cluster_v2",
        Upstream::Sdk,
        Loses::Data("everything that runs in the cluster"),
        "index/ClusterV2",
    )
    .version(1)
    .single_items(&["cluster_registration_token"])
    .import_id("NAMESPACE/NAME")
    .timeouts(Timeouts::minutes(30))
    .uses(&[
        ("cloud_credential_secret_name", "rancher2_cloud_credential"),
        ("rke_config.machine_pools.cloud_credential_secret_name", "rancher2_cloud_credential"),
    ]);
    const REST: Rest = Rest::object(&DIALECT, Proof::Unique(&["name", "fleet_namespace"])).hooks_apply(&[
        "kubernetes_version",
        "rke_config",
        "cloud_credential_secret_name",
        "local_auth_endpoint",
        "agent_env_vars",
        "cluster_agent_deployment_customization",
        "fleet_agent_deployment_customization",
        "default_pod_security_admission_configuration_template_name",
        "default_cluster_role_for_project_members",
        "enable_network_policy",
    ]);

    fn amend_creation(&self, body: &mut Json) {
        body["spec"] = self.spec.as_sent();
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let mut spec = Spec::from_value(&self.spec.to_value());
        spec.take(&object["spec"])?;
        self.absorb(object)?;
        self.spec = spec;
        Ok(())
    }

    fn could_be(&self, object: &Json) -> bool {
        let mut seen = Spec::blank();
        let pools = |spec: &Spec| spec.as_sent()["rkeConfig"]["machinePools"].take();
        seen.take(&object["spec"]).is_ok()
            && seen.kubernetes_version == self.spec.kubernetes_version
            && pools(&seen) == pools(&self.spec)
    }

    fn validate(&self, diagnostics: &mut Diagnostics) {
        review::validate(Spec::schema(), &Path::default(), &self.spec.shaped(), diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let schema = Spec::schema();
        let prior = plan.prior.as_ref().map(|it| it.spec.shaped()).unwrap_or_default();
        let (mut planned, is_left_open) = (self.spec.shaped(), self.spec.rke_config.is_unknown());
        blocks::settle(schema, plan.config(), &prior, &mut planned);
        self.spec = Spec::from_value(&planned);
        if is_left_open {
            self.spec.rke_config = Field::Unknown;
        }
        if let Some(prior) = plan.prior.as_ref().filter(|prior| prior.address() == self.address()) {
            review::warn_of_harm(self.name.text(), &prior.spec, &self.spec, plan);
        }
        Ok(())
    }

    fn data_at_risk(&self) -> Option<String> {
        if self.spec.rke_config.get().is_none_or(|it| it.machine_pools.items().is_empty()) {
            return <Self as Managed>::ABOUT.data_at_risk();
        }
        Some("its machines, everything that runs on them, and the machine configs of its pools".into())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let sent = job.send_create(self).await?;
        let readable = job.remote.finish(self.id.text(), sent).await?;
        let created = wait_for(&job, readable, "Rancher to take up the cluster", conditions::is_created).await?;
        job.take(self, &created)?;
        self.read_access(&cx.client, false).await?;
        let ready = wait_for(&job, created, "the cluster's machines", conditions::is_provisioned).await;
        let ready = ready.map_err(|error| {
            error.with_hint(
                "The cluster is in state, and Rancher goes on with it. Run `untaint` to keep it, or the next apply \
                 replaces it. If it only needs longer, raise `timeouts.create`.",
            )
        })?;
        job.take(self, &ready)?;
        self.read_access(&cx.client, true).await
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        // Reading the access may make tokens.
        if presence == Presence::Present && !cx.is_only_looking() {
            self.read_access(&cx.client, true).await?;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let (job, base) = (Job::open_update(self, prior, cx).await?, prior.to_value());
        let change = |live: &Json| {
            let (mut body, spec) = (job.update_body(self, &base, live)?, self.merged_spec(prior, live)?);
            if spec != live["spec"] {
                body.get_or_insert_default()["spec"] = spec;
            }
            Ok(body)
        };
        let mut latest = job.remote.edit(self.id.text(), &change).await?;
        if self.spec.as_sent() != prior.spec.as_sent() {
            cx.record_progress(self);
            latest = wait_for(&job, latest, "the cluster's machines", conditions::is_provisioned).await?;
        }
        job.take(self, &latest)
    }

    async fn delete(&self, cx: &Context<Client>) -> Result<()> {
        engine::delete(self, cx).await?;
        let Some(id) = self.cluster_v1_id.non_empty() else { return Ok(()) };
        // Until that has gone too, Rancher refuses another cluster of this name.
        let poll = || async {
            let left = management_cluster(&cx.client, id).await?;
            Ok(left.map_or(Progress::Done(()), |cluster| Progress::Pending(describe_state(&cluster))))
        };
        Ok(wait::until("the management cluster to be deleted", poll).await?)
    }

    fn import(&mut self) -> Result<()> {
        match self.id.text().split_once('/') {
            Some((namespace, name)) if !namespace.is_empty() && !name.is_empty() => Ok(()),
            _ => Err(Error::new(format!("The import id {:?} does not have the form NAMESPACE/NAME.", self.id.text()))),
        }
    }

    /// Version 0 had each `machine_selector_config.config` as a map.
    fn upgrade(_version: i64, state: &mut Value) -> Result<()> {
        let upgrade = |selector: &mut Value| {
            if let Value::Map(settings) = selector.get("config") {
                let mapping = settings.iter().map(|(key, it)| (key.clone(), Json::from(it.as_str()))).collect();
                selector.set("config", yaml::render(&mapping));
            }
        };
        if let Some(configs) = state.get_mut("rke_config") {
            configs.for_each_child(|it| {
                it.get_mut("machine_selector_config").into_iter().for_each(|all| all.for_each_child(upgrade))
            });
        }
        Ok(())
    }
}
