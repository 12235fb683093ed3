//! Cloud Disk Array, a Ceph cluster, and who may reach it.

use async_trait::async_trait;

use super::PATIENCE_WITHOUT_UPDATES;
use crate::clients::ovh::Collection;
use crate::engine::{Errand, Remote};
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

const ACLS: Flat = Flat::new("dedicated/ceph/{service_name}/acl", "id");
const TASKS: Flat = Flat::new("dedicated/ceph/{service_name}/task", "id");

/// Lets a network reach a Cloud Disk Array.
#[derive(Model)]
pub struct Acl {
    /// The id that OVHcloud gave the rule.
    id: Field<String>,
    /// The cluster's id.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
    /// The network's first address.
    #[tf(required, replace, check = check::ip_address(), apply = spelling::address)]
    network: Field<String>,
    /// The network's mask, such as `255.255.255.0`.
    #[tf(required, replace, check = check::ip_address(), apply = spelling::address)]
    netmask: Field<String>,
    /// `IPV4` or `IPV6`.
    family: Field<String>,
}

impl Managed for Acl {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_dedicated_ceph_acl", Upstream::Sdk, Loses::Nothing, "Dedicated/CephAcl")
        .identity(&["service_name", "id"])
        .timeouts(PATIENCE_WITHOUT_UPDATES)
        .adds(&["timeouts"])
        .deleted_first();
    const REST: Rest = Rest::object(&Acls, Proof::None);
}

/// A write answers with nothing but the id of a task, and that task never names the rule.
struct Acls;

#[async_trait]
impl Dialect for Acls {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let cluster = errand.object.get("service_name").as_id_part();
        Ok(Box::new(Rules { cluster, plain: ACLS.opened(errand)?, tasks: TASKS.opened(errand)?.objects }))
    }

    fn needs(&self) -> Vec<&'static str> {
        ACLS.needs()
    }
}

struct Rules {
    cluster: String,
    plain: Opened,
    tasks: Collection,
}

impl Rules {
    async fn find(&self, wanted: &Json) -> transport::Result<Option<Json>> {
        let address = |rule: &Json, key: &str| rule[key].as_str()?.parse::<std::net::IpAddr>().ok();
        let is_wanted = |rule: &Json| ["network", "netmask"].iter().all(|it| address(rule, it) == address(wanted, it));
        Ok(self.list(&Query::new()).await?.into_iter().find(is_wanted))
    }

    /// The outer error leaves the task's fate open. The inner one is its failure.
    async fn outcome(&self, task: &Json) -> transport::Result<transport::Result<()>> {
        let id = self.tasks.id_of(task);
        let poll = || async {
            let steps = self.tasks.read(&[&id], &[]).await?;
            Ok(match steps[0]["state"].as_str().unwrap_or_default() {
                "DONE" => Progress::Done(Ok(())),
                "FAILED" => {
                    let failure = format!("task {id} ({}) ended in status FAILED", steps[0]["name"]);
                    Progress::Done(Err(transport::Error::new(ErrorKind::Other, failure)))
                }
                state => Progress::Pending(state.to_owned()),
            })
        };
        wait::until(&format!("task {id} to end"), poll).await
    }
}

#[async_trait]
impl Remote for Rules {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        // The new rule is known only by its network, so one that is there already would pass for it.
        if let Some(theirs) = self.find(body).await? {
            let id = format!("{}/{}", self.cluster, self.id_of(&theirs));
            return Err(*engine::exists_already(&<Acl as Managed>::ABOUT, &id).cause);
        }
        let network = ["network", "netmask"].map(|key| body[key].as_str().unwrap_or_default()).join("/");
        let task = self.plain.objects.write(Method::POST, &[], &json!({ "aclList": [network] })).await?;
        let may_exist = |error: transport::Error| error.with_kind(ErrorKind::ReplyLost);
        self.outcome(&task).await.map_err(may_exist)??;
        let unlisted = || transport::Error::new(ErrorKind::ReplyLost, "the task is done, but the rule is not listed");
        self.find(body).await.map_err(may_exist)?.ok_or_else(unlisted)
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        match self.plain.objects.write(Method::DELETE, &[id], &Json::Null).await.or_absent()? {
            Some(task) => self.outcome(&task).await?,
            None => Ok(()),
        }
    }
}

/// Reads a Cloud Disk Array.
#[derive(Model)]
#[tf(camel_case)]
pub struct ClusterLookup {
    /// The cluster's id.
    #[tf(reads = "serviceName")]
    id: Field<String>,
    /// The cluster's id.
    #[tf(required, non_empty)]
    service_name: Field<String>,
    /// The version of Ceph. If it is set, the cluster must have it.
    #[tf(optional, computed)]
    ceph_version: Field<String>,
    /// What the cluster is doing. If it is set, the cluster must be in it.
    #[tf(optional, computed, one_of = ["CREATING", "INSTALLED", "DELETING", "DELETED", "TASK_IN_PROGRESS"])]
    status: Field<String>,
    /// The addresses of the monitors, which clients connect to.
    ceph_mons: Field<Vec<String>>,
    /// The profile by which data is placed, such as `OPTIMAL`.
    crush_tunables: Field<String>,
    /// Its name in the control panel.
    label: Field<String>,
    /// The region that houses it.
    region: Field<String>,
    /// Its size in TB.
    size: Field<f64>,
    /// `ACTIVE` or `SUSPENDED`.
    state: Field<String>,
    /// The name by which policies refer to it.
    #[tf(reads = "iam.urn")]
    urn: Field<String>,
}

impl Lookup for ClusterLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dedicated_ceph", Upstream::Sdk, "Dedicated/getCeph")
        .pulumi_names(&[("urn", "CephURN")]);
    const DIALECT: &'static dyn Dialect = &Reading::one("dedicated/ceph/{service_name}");
}
