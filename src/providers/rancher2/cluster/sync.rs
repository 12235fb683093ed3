//! `rancher2_cluster_sync`.

use std::time::Duration;

use tokio::time::Instant;

use super::node::Node;
use crate::clients::rancher2::clusters::{self, condition, is_met};
use crate::clients::rancher2::kubeconfig::can_have_kubeconfig;
use crate::clients::rancher2::norman::CLUSTERS;
use crate::clients::rancher2::{Client, is_denial, steve};
use crate::framework::prelude::*;
use crate::transport::json::text;

const CONFIRMATION_INTERVAL: Duration = Duration::from_secs(5);
const CATALOGS: steve::Kind = steve::Kind::global("catalog.cattle.io/v1", "ClusterRepo", "clusterrepos", "catalog");

/// Waits until a cluster is up, so that what runs in it can depend on this. It makes nothing in Rancher but the token
/// of its kubeconfig, and destroying it changes nothing.
#[derive(Model)]
pub struct ClusterSync {
    /// The cluster's id.
    id: Field<String>,
    /// The `id` of a `rancher2_cluster`, or the `cluster_v1_id` of a `rancher2_cluster_v2`.
    #[tf(required, non_empty, replace)]
    cluster_id: Field<String>,
    /// How many times in a row, five seconds apart, the cluster must be seen to be up.
    #[tf(default = 1, range = 1.., unreadable)]
    state_confirm: Field<i64>,
    /// Also waits until the cluster has downloaded each of its catalogs.
    #[tf(default = false, unreadable)]
    wait_catalogs: Field<bool>,
    /// Node pools to create first. A change waits again.
    #[tf(optional, unreadable)]
    node_pool_ids: Field<Vec<String>>,
    /// A refresh makes it false if the cluster is not up, so that the next apply waits again. Leave it out.
    #[tf(default = true)]
    synced: Field<bool>,
    /// A kubeconfig with a token of the provider's user. A refresh replaces it only once that token is no longer valid.
    #[tf(sensitive)]
    kube_config: Field<String>,
    /// The id of the project `Default`.
    default_project_id: Field<String>,
    /// The id of the project `System`.
    system_project_id: Field<String>,
    /// The cluster's nodes, as of the last refresh.
    nodes: Field<Vec<Node>>,
}

impl Resource for ClusterSync {
    type Client = Client;
    const ABOUT: About = About::resource("rancher2_cluster_sync", Upstream::Sdk, Loses::Nothing, "index/ClusterSync")
        .timeouts(Timeouts::minutes(30));

    async fn create(&mut self, cx: &Context<Client>) -> Result<()> {
        self.wait(&cx.client).await.at("cluster_id")?;
        self.read_outputs(&cx.client).await?;
        self.id = self.cluster_id.clone();
        Ok(())
    }

    async fn read(&mut self, cx: &Context<Client>) -> Result<Presence> {
        let found = cx.client.objects(&CLUSTERS).get(self.cluster_id.text()).await.or_absent()?;
        let Some(cluster) = found else { return Ok(Presence::Gone) };
        self.synced.set(is_up(&cluster));
        if is_up(&cluster) {
            self.read_outputs(&cx.client).await?;
        }
        Ok(Presence::Present)
    }

    async fn update(&mut self, _prior: &Self, cx: &Context<Client>) -> Result<()> {
        self.wait(&cx.client).await.at("cluster_id")
    }

    async fn delete(&self, _cx: &Context<Client>) -> Result<()> {
        Ok(())
    }

    fn import(&mut self) -> Result<()> {
        self.cluster_id = self.id.clone();
        Ok(())
    }
}

impl ClusterSync {
    async fn read_outputs(&mut self, client: &Client) -> Result<()> {
        let id = self.cluster_id.text();
        let [default, system] = client.built_in_projects(id).await?;
        self.default_project_id.set(default);
        self.system_project_id.set(system);
        self.nodes.set(client.cluster_nodes(id).await?.iter().map(Node::of).collect::<Result<Vec<_>>>()?);
        self.kube_config.set(client.kubeconfig(id, self.kube_config.text()).await?);
        Ok(())
    }

    async fn wait(&self, client: &Client) -> transport::Result<()> {
        let (id, mut confirmations) = (self.cluster_id.text(), 0);
        while confirmations < self.state_confirm.or_default().max(1) {
            if confirmations > 0 {
                operation::pause(CONFIRMATION_INTERVAL).await?;
            }
            let was_up = wait_until_up(client, id).await?;
            confirmations = if was_up { confirmations + 1 } else { 1 };
        }
        if self.wait_catalogs.is_true() { wait_for_catalogs(client, id).await } else { Ok(()) }
    }
}

/// Rancher sets `Updated` for every kind of cluster once it has nothing left to do.
fn is_up(cluster: &Json) -> bool {
    is_met(cluster, "Updated") && can_have_kubeconfig(cluster)
}

/// Gives whether it was up already.
async fn wait_until_up(client: &Client, id: &str) -> transport::Result<bool> {
    let started = Instant::now();
    let poll = || async {
        match client.objects(&CLUSTERS).get(id).await {
            Ok(cluster) if is_up(&cluster) => Ok(Progress::Done(())),
            Ok(cluster) => Ok(Progress::Pending(clusters::describe(&cluster))),
            // A new cluster, and its owner's right to it, take a moment to appear.
            Err(error)
                if (error.is(ErrorKind::NotFound) || is_denial(&error)) && started.elapsed() < client.timeout() =>
            {
                Ok(Progress::Pending(error.message))
            }
            Err(error) => Err(error),
        }
    };
    if let Ok(Progress::Done(())) = poll().await {
        return Ok(true);
    }
    wait::until("the cluster to be up", poll).await.map(|()| false)
}

async fn wait_for_catalogs(client: &Client, id: &str) -> transport::Result<()> {
    let poll = || async {
        let catalogs = client.steve(id, &CATALOGS).list().await?;
        let downloads =
            |catalog: &Json| ["Downloaded", "OCIDownloaded"].map(|it| condition(&catalog["status"], it).clone());
        let late = catalogs.iter().find(|catalog| downloads(catalog).iter().all(|it| it["status"] != "True"));
        Ok(late.map_or(Progress::Done(()), |catalog| {
            let said = downloads(catalog).map(|it| text(&it["message"]).to_owned()).concat();
            Progress::Pending(format!("{} is not downloaded. {said}", text(&catalog["id"])).trim_end().to_owned())
        }))
    };
    wait::until("the cluster's catalogs", poll).await
}
