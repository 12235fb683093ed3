//! Everything the server knows, and the background work that it has yet to finish.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::catalogue::{DRIVERS, Driver};
use crate::exchange::{Outcome, Reply, Request, text};
use crate::faults::Fault;
use crate::{access, norman, steve};

pub(crate) const CREATOR: &str = "user-sim01";

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, clap::ValueEnum)]
pub enum Release {
    /// The last with node templates.
    #[value(name = "2.11")]
    V2_11,
    #[value(name = "2.12")]
    V2_12,
    /// The first without the cluster driver for GKE.
    #[value(name = "2.13")]
    V2_13,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    AuthConfig,
    Certificate,
    CloudCredential,
    Cluster,
    ClusterProxyConfig,
    ClusterRegistrationToken,
    ClusterRoleTemplateBinding,
    DockerCredential,
    Feature,
    GlobalRole,
    GlobalRoleBinding,
    KontainerDriver,
    /// Of every driver. The only kind that Steve serves.
    MachineConfig,
    Namespace,
    NamespacedCertificate,
    NamespacedDockerCredential,
    NamespacedSecret,
    Node,
    NodeDriver,
    NodePool,
    NodeTemplate,
    PodSecurityAdmissionConfigurationTemplate,
    Principal,
    Project,
    ProjectRoleTemplateBinding,
    RoleTemplate,
    Secret,
    Setting,
    Token,
    User,
}

type Work = Box<dyn FnOnce(&mut World) + Send>;

pub(crate) struct World {
    pub url: String,
    pub release: Release,
    pub page_size: usize,
    pub steve: steve::Store,
    pub caller: access::Caller,
    pub faults: Vec<Fault>,
    pub requests: Vec<Request>,
    /// Ids of templates that a node uses, and of credentials that a cluster uses.
    pub held: BTreeSet<String>,
    /// Any other user has rights only to named objects, and those rights are deleted with the object.
    pub is_administrator: bool,
    objects: BTreeMap<(Kind, String), Value>,
    delay: Duration,
    backlog: Vec<(Instant, Work)>,
    revision: u64,
}

impl World {
    pub fn new(url: String, release: Release, delay: Duration, page_size: usize) -> Self {
        let mut world = Self {
            url,
            release,
            page_size: page_size.max(1),
            steve: steve::Store::default(),
            caller: access::Caller::default(),
            faults: Vec::new(),
            requests: Vec::new(),
            held: BTreeSet::new(),
            is_administrator: true,
            objects: BTreeMap::new(),
            delay,
            backlog: Vec::new(),
            revision: 1000,
        };
        norman::seed(&mut world);
        access::seed(&mut world);
        world.upgrade(release);
        world
    }

    pub fn upgrade(&mut self, release: Release) {
        self.release = release;
        if release == Release::V2_13 {
            self.objects.retain(|(kind, _), driver| *kind != Kind::KontainerDriver || driver["builtIn"] != true);
        }
    }

    pub fn handle(&mut self, request: Request, authorized: bool) -> Reply {
        self.catch_up();
        self.requests.push(request.clone());
        let fault = self.faults.iter_mut().find_map(|fault| fault.strikes(&request).then(|| fault.clone()));
        let Some(fault) = fault else {
            return self.route(&request, authorized).unwrap_or_else(|refusal| refusal);
        };
        if fault.after_effect {
            let _lost = self.route(&request, authorized);
        }
        Reply::error(fault.status, "SimulatedFault", format!("simulated fault {}", fault.status))
    }

    fn route(&mut self, request: &Request, authorized: bool) -> Outcome {
        let segments: Vec<&str> = request.path.split('/').filter(|segment| !segment.is_empty()).collect();
        match segments.as_slice() {
            ["ping"] => Ok(Reply::ok("pong".into())),
            ["sim", "faults"] if request.method == "POST" => {
                let fault = serde_json::from_value(request.body.clone());
                self.faults.push(fault.map_err(|error| Reply::error(422, "InvalidBodyContent", error.to_string()))?);
                Ok(Reply::no_content())
            }
            ["v3-public", rest @ ..] => access::route_public(self, request, rest),
            _ if !authorized => Err(Reply::error(401, "Unauthorized", "must authenticate")),
            ["v3", rest @ ..] => norman::route(self, request, rest),
            ["v1", rest @ ..] => steve::route(self, request, steve::LOCAL, rest),
            ["k8s", "clusters", cluster, "v1", rest @ ..] => steve::route(self, request, cluster, rest),
            _ => Err(Reply { status: 404, body: "404 page not found".into() }),
        }
    }

    /// Queues a controller's work, to be done after `steps` times the delay.
    pub fn later(&mut self, steps: u32, work: impl FnOnce(&mut World) + Send + 'static) {
        self.backlog.push((Instant::now() + self.delay * steps, Box::new(work)));
        self.backlog.sort_by_key(|(due, _)| *due);
    }

    /// Queues a change to an object, which is dropped if the object has gone by then.
    pub fn change_later(&mut self, steps: u32, kind: Kind, id: &str, change: impl FnOnce(&mut Value) + Send + 'static) {
        let id = id.to_owned();
        self.later(steps, move |world| {
            world.change(kind, &id, change);
        });
    }

    pub fn catch_up(&mut self) {
        while self.backlog.first().is_some_and(|(due, _)| *due <= Instant::now()) {
            let (_, work) = self.backlog.remove(0);
            work(self);
        }
    }

    pub fn get(&self, kind: Kind, id: &str) -> Option<&Value> {
        self.objects.get(&(kind, id.to_owned()))
    }

    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Value> {
        self.objects.iter().filter(move |((of, _), _)| *of == kind).map(|(_, object)| object)
    }

    /// Stores an object under its `id`, and returns it as stored.
    pub fn put(&mut self, kind: Kind, mut object: Value) -> Value {
        if kind == Kind::MachineConfig {
            self.revision += 1;
            object["metadata"]["resourceVersion"] = self.revision.to_string().into();
        }
        self.objects.insert((kind, text(&object["id"]).to_owned()), object.clone());
        object
    }

    /// The refusal of a request for an object that does not exist, in the words of Kubernetes.
    pub fn absent(&self, resource: &str, name: &str) -> Reply {
        if self.is_administrator {
            return Reply::not_found(format!("{resource} \"{name}\" not found"));
        }
        Reply::error(403, "Forbidden", format!("{resource} \"{name}\" is forbidden: User \"{CREATOR}\" has no access"))
    }

    /// Returns whether there was such an object.
    pub fn change(&mut self, kind: Kind, id: &str, change: impl FnOnce(&mut Value)) -> bool {
        let Some(mut object) = self.get(kind, id).cloned() else { return false };
        change(&mut object);
        self.put(kind, object);
        true
    }

    pub fn remove(&mut self, kind: Kind, id: &str) -> bool {
        self.objects.remove(&(kind, id.to_owned())).is_some()
    }

    /// The drivers whose fields the APIs know at present.
    pub fn active_drivers(&self) -> impl Iterator<Item = &'static Driver> {
        DRIVERS.iter().filter(|driver| {
            self.all(Kind::NodeDriver).any(|object| object["name"] == driver.name && object["state"] == "active")
        })
    }

    /// The active drivers, and those whose credentials also serve a hosted Kubernetes and so are always known.
    pub fn installed_drivers(&self) -> impl Iterator<Item = &'static Driver> {
        DRIVERS.iter().filter(|driver| {
            matches!(driver.name, "amazonec2" | "azure" | "google")
                || self.active_drivers().any(|active| active.name == driver.name)
        })
    }

    /// One page of `objects`, which are in id order, and the id that starts the next.
    pub fn page(&self, mut objects: Vec<Value>, request: &Request, cursor: &str) -> (Vec<Value>, Option<String>) {
        if let Some(first) = request.query.get(cursor) {
            objects.retain(|object| text(&object["id"]) >= first.as_str());
        }
        let asked = request.query.get("limit").and_then(|limit| limit.parse().ok());
        let limit = asked.unwrap_or(usize::MAX).clamp(1, self.page_size);
        let next = objects.get(limit).map(|object| text(&object["id"]).to_owned());
        objects.truncate(limit);
        (objects, next)
    }
}

/// Five characters, as Kubernetes appends to a generated name.
pub(crate) fn random_suffix() -> String {
    (0..5).filter_map(|_| fastrand::choice(b"bcdfghjklmnpqrstvwxz2456789")).copied().map(char::from).collect()
}
