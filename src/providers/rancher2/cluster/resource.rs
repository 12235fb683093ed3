//! `rancher2_cluster`.

use std::time::Duration;

use super::hosted::{AKS, EKS, GKE, OKE_KEY, SERVICES};
use super::model::Cluster;
use super::registration::RegistrationToken;
use super::rke1::Rke1;
use super::{planning, requests};
use crate::clients::rancher2::norman::CLUSTERS;
use crate::clients::rancher2::{Client, clusters};
use crate::engine::prelude::*;
use crate::providers::rancher2::dialect::Norman;
use crate::transport::json::text;

/// A controller makes the two projects within moments. A user who may not see them would wait for ever.
const TIME_FOR_PROJECTS: Duration = Duration::from_secs(30);
/// Until a controller has seen a change, the cluster looks as if it were done.
const TIME_TO_NOTICE: Duration = Duration::from_secs(1);

/// A cluster may be pending or unavailable for good, and still take changes.
const DIALECT: Norman = Norman {
    progress: |cluster| match text(&cluster["state"]) {
        "updating" | "upgrading" | "initializing" => Ok(Progress::Pending(clusters::describe(cluster))),
        _ => Ok(Progress::Done(())),
    },
    ..Norman::of(&CLUSTERS)
};

impl Managed for Cluster {
    type Client = Client;
    const ABOUT: About = About::resource(
        "rancher2_cluster",
        Upstream::Sdk,
        Loses::Data("its nodes, its workloads and their data"),
        "index/Cluster",
    )
    .version(2)
    .single_items(&["cluster_registration_token"])
    .deleted_first()
    .timeouts(Timeouts::minutes(30));
    const REST: Rest = Rest::object(&DIALECT, Proof::Unique(&["name"])).hooks_apply(Rke1::ARGUMENTS);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        planning::validate(self, diagnostics);
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        planning::plan(self, plan)
    }

    fn data_at_risk(&self) -> Option<String> {
        if self.is_created_by_rancher() {
            return <Self as Managed>::ABOUT.data_at_risk();
        }
        Some("its projects, members and apps in Rancher. The imported cluster itself keeps running".into())
    }

    fn amend_creation(&self, body: &mut Json) {
        requests::complete(self, body);
    }

    fn amend_update(&self, body: &mut Json, prior: &Self, live: &Json, _: &Call) {
        requests::narrow_update(self, prior, live, body);
    }

    fn take(&mut self, object: &Json) -> Result<()> {
        let (known, mut reply) = (self.shaped(), object.clone());
        SERVICES.iter().for_each(|service| service.order_pools(&known, &mut reply));
        // Rancher's own pages store an empty one.
        if !self.imported_config.is_known() && text(&reply["importedConfig"]["privateRegistryURL"]).is_empty() {
            reply.as_object_mut().map(|fields| fields.remove("importedConfig"));
        }
        self.absorb(&reply)?;
        let mut read = self.shaped();
        SERVICES.iter().for_each(|service| service.keep_idle(Self::schema(), &known, &mut read));
        *self = Self::from_value(&read);
        Ok(())
    }

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        let (wants_oke, is_hosted) = (self.oke_config.is_known(), self.becomes_active_by_itself());
        let mut job = Job::open(self, Purpose::Create, cx).await?;
        let created = job.send_create(self).await?;
        if wants_oke && created[OKE_KEY].is_null() {
            let advice = "Activate `oraclecontainerengine` with a rancher2_cluster_driver, and apply again.";
            return Err(Error::new(format!("Rancher dropped the block, since it lacks the driver.\n\n{advice}"))
                .at("oke_config"));
        }
        let id = job.id(self);
        let mut latest = job.remote.finish(&id, created).await.map_err(kept_in_state)?;
        if is_hosted {
            let poll = || async {
                let cluster = job.remote.get(&id).await?;
                let is_active = cluster["state"] == "active";
                Ok(if is_active { Progress::Done(cluster) } else { Progress::Pending(clusters::describe(&cluster)) })
            };
            latest = wait::until("the cluster to be active", poll).await.map_err(kept_in_state)?;
        }
        job.take(self, &latest)?;
        wait_for_projects(&cx.client, &id).await?;
        self.read_companions(&cx.client, true).await
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let presence = engine::read(self, cx).await?;
        // Reading the companions may make tokens.
        if presence == Presence::Present && !cx.is_only_looking() {
            self.read_companions(&cx.client, true).await?;
        }
        Ok(presence)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Client>) -> Result<()> {
        let mut job = Job::open_update(self, prior, cx).await?;
        let mut latest = job.send_update(self, prior).await?;
        if requests::starts_work(self, prior) && latest["state"] == "active" {
            operation::pause(TIME_TO_NOTICE).await?;
            latest = job.remote.get(&job.id(self)).await?;
        }
        job.finish(self, latest).await
    }

    fn upgrade(_version: i64, state: &mut Value) -> Result<()> {
        Rke1::upgrade(state);
        Ok(())
    }
}

impl Cluster {
    fn is_created_by_rancher(&self) -> bool {
        let cluster = self.shaped();
        let is_rke1 = !cluster.get("rke_config").is_empty() || self.driver.text() == "rancherKubernetesEngine";
        is_rke1 || self.oke_config.is_known() || SERVICES.iter().any(|service| service.is_created(&cluster))
    }

    /// Otherwise it may need its registration command run first, which the same apply can only do once this has ended.
    fn becomes_active_by_itself(&self) -> bool {
        let cluster = self.shaped();
        let has = |block| !cluster.get(block).items().is_empty();
        self.oke_config.is_known() || has(AKS.block) || has(GKE.block) || EKS.is_created(&cluster)
    }

    /// The outputs that are objects of their own.
    pub(super) async fn read_companions(&mut self, client: &Client, with_kubeconfig: bool) -> Result<()> {
        let id = self.common.id.text().to_owned();
        let [default, system] = client.built_in_projects(&id).await?;
        self.default_project_id.set(default);
        self.system_project_id.set(system);
        self.cluster_registration_token = RegistrationToken::of(client, &id).await?;
        if with_kubeconfig {
            self.kube_config.set(client.kubeconfig(&id, self.kube_config.text()).await?);
        }
        Ok(())
    }
}

async fn wait_for_projects(client: &Client, id: &str) -> transport::Result<()> {
    let poll = || async {
        let are_made = client.built_in_projects(id).await?.iter().all(|project| !project.is_empty());
        Ok(if are_made { Progress::Done(()) } else { Progress::Pending("they do not exist yet".into()) })
    };
    match operation::at_most(TIME_FOR_PROJECTS, wait::until("the cluster's projects", poll)).await {
        Err(error) if error.is(ErrorKind::Timeout) => operation::check_time(),
        outcome => outcome,
    }
}

fn kept_in_state(error: transport::Error) -> transport::Error {
    if !matches!(error.kind, ErrorKind::Timeout | ErrorKind::Interrupted) {
        return error;
    }
    error.with_hint(
        "Rancher goes on provisioning the cluster. It is in state, tainted: run `untaint` to keep it, or the next apply \
         replaces it. `timeouts.create` sets how long this waits.",
    )
}
