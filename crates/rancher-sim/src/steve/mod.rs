//! The Steve API: Kubernetes objects of any type, in the local cluster and in those that Rancher manages.
//!
//! A type is a [`Type`] in a file of its own, and an entry in [`DECLARED`].

pub(crate) mod core;
mod helm;
mod machine_config;
mod metadata;
mod provisioning;
mod proxy_config;
mod real;
mod repositories;
pub(crate) mod store;
mod view;
mod writes;

use serde_json::{Value, json};

pub(crate) use self::store::Store;
use crate::exchange::{Outcome, Reply, Request};
use crate::world::{Kind, World};

pub(crate) const LOCAL: &str = "local";

#[rustfmt::skip]
static DECLARED: &[&Type] = &[
    &proxy_config::PROXY_CONFIGS,
    &core::CONFIG_MAPS,
    &core::SECRETS,
    &core::STORAGE_CLASSES,
    &helm::APPS,
    &helm::OPERATIONS,
    &helm::SETTINGS,
    &repositories::REPOSITORIES,
    &NAMESPACES,
    &provisioning::CLUSTERS,
];

fn types() -> impl Iterator<Item = &'static Type> {
    DECLARED.iter().copied().chain(machine_config::TYPES.iter())
}

pub(crate) static NAMESPACES: Type = Type { is_namespaced: false, ..Type::new("v1", "Namespace", "namespaces") };

/// One object's address.
#[derive(Clone)]
pub(crate) struct Place {
    pub of: &'static Type,
    pub cluster: String,
    /// `namespace/name`, or the name alone.
    pub id: String,
}

/// An action (`POST ?action=NAME`) or a link (`GET ?link=NAME`) of an object that exists.
pub(crate) type Handler = fn(&mut World, &Place, &Request) -> Outcome;

pub(crate) struct Type {
    pub api_version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub is_namespaced: bool,
    /// Whether the cluster of this id has the type at present.
    pub is_served: fn(&Type, &World, &str) -> bool,
    /// Whether `status` is a subresource, which no client's write changes.
    pub has_status: bool,
    /// Finds an object, which need not be a stored one.
    pub read: fn(&World, &Place) -> Option<Value>,
    /// Steve's formatter, for the reply to a GET of one object.
    pub shown: fn(&mut Value, &Request),
    /// Kubernetes' validation and Rancher's webhooks: checks and amends a new object, given the old one if any.
    /// It runs for dry runs too.
    pub admit: fn(&World, &Place, &mut Value, Option<&Value>) -> Outcome<()>,
    /// The controllers, after a client's create or update. They are given the old object, and queue their work.
    pub written: fn(&mut World, &Place, Option<&Value>),
    /// The controllers, after a client's delete. An object with finalizers stays until they remove it.
    pub deleted: fn(&mut World, &Place, &Value),
    pub actions: &'static [(&'static str, Handler)],
    pub links: &'static [(&'static str, Handler)],
}

impl Type {
    /// A namespaced type of every cluster, which stores what it is sent.
    pub const fn new(api_version: &'static str, kind: &'static str, plural: &'static str) -> Self {
        Self {
            api_version,
            kind,
            plural,
            is_namespaced: true,
            is_served: |_, _, _| true,
            has_status: false,
            read: |world, place| place.get(world).cloned(),
            shown: |_, _| {},
            admit: |_, _, _, _| Ok(()),
            written: |_, _, _| {},
            deleted: |_, _, _| {},
            actions: &[],
            links: &[],
        }
    }

    pub fn at(&'static self, cluster: &str, id: &str) -> Place {
        Place { of: self, cluster: cluster.to_owned(), id: id.to_owned() }
    }

    fn group(&self) -> Option<&'static str> {
        self.api_version.split_once('/').map(|(group, _)| group)
    }

    fn in_group(&self, word: &str) -> String {
        self.group().map_or(word.to_owned(), |group| format!("{group}.{word}")).to_lowercase()
    }

    /// Steve's name for the type, such as `catalog.cattle.io.app`.
    fn id(&self) -> String {
        self.in_group(self.kind)
    }

    /// Kubernetes' name for it, such as `apps.catalog.cattle.io`.
    fn resource(&self) -> String {
        self.group().map_or(self.plural.to_owned(), |group| format!("{}.{group}", self.plural))
    }

    fn is_called(&self, name: &str) -> bool {
        [self.kind, self.plural].iter().any(|word| self.in_group(word).eq_ignore_ascii_case(name))
    }
}

/// Where the API begins for the cluster that a request's path names.
pub(crate) fn root(path: &str) -> String {
    let cluster = path.strip_prefix("/k8s/clusters/").and_then(|rest| rest.split('/').next());
    format!("/k8s/clusters/{}/v1", cluster.unwrap_or(LOCAL))
}

/// Kubernetes' refusal of a field's value.
pub(crate) fn invalid(message: impl Into<String>) -> Reply {
    Reply::error(422, "Invalid", message)
}

pub(crate) fn route(world: &mut World, request: &Request, cluster: &str, path: &[&str]) -> Outcome {
    check_tunnel(world, cluster)?;
    let served: Vec<_> = types().filter(|of| (of.is_served)(of, world, cluster)).collect();
    let find = |name: &str| served.iter().copied().find(|of| of.is_called(name));
    let (of, rest) = match path {
        [] => return Ok(Reply::ok(json!({"type": "apiRoot"}))),
        ["schemas"] => {
            let all: Vec<_> = served.iter().map(|of| view::schema(world, cluster, of)).collect();
            return Ok(Reply::ok(json!({"type": "collection", "data": all})));
        }
        ["schemas", id] => {
            let schema = find(id).map(|of| Reply::ok(view::schema(world, cluster, of)));
            return schema.ok_or_else(|| Reply::not_found("no such schema"));
        }
        ["apiextensions.k8s.io.customresourcedefinitions", name] if world.is_administrator => {
            return definition(world, cluster, name);
        }
        // Steve has no words for an unknown type.
        [collection, rest @ ..] => (find(collection).ok_or(Reply { status: 404, body: Value::Null })?, rest),
    };
    let is_collection = rest.len() <= usize::from(of.is_namespaced);
    match request.method.as_str() {
        "GET" if is_collection => Ok(view::list(world, cluster, of, rest.first().copied(), request)),
        "POST" if is_collection => writes::create(world, cluster, of, request),
        _ if is_collection => Err(not_supported(request)),
        _ => route_object(world, request, &of.at(cluster, &rest.join("/"))),
    }
}

fn route_object(world: &mut World, request: &Request, place: &Place) -> Outcome {
    let mut stored = (place.of.read)(world, place).ok_or_else(|| world.absent(&place.of.resource(), place.name()))?;
    let handler = |handlers: &[(&str, Handler)], name: &str| handlers.iter().find(|it| it.0 == name).map(|it| it.1);
    match (request.method.as_str(), request.query.get("action")) {
        ("POST", Some(action)) => {
            let unknown = || Reply::error(422, "InvalidAction", format!("Invalid action: {action}"));
            handler(place.of.actions, action).ok_or_else(unknown)?(world, place, request)
        }
        ("GET", _) => match request.query.get("link").and_then(|link| handler(place.of.links, link)) {
            Some(link) => link(world, place, request),
            None => {
                (place.of.shown)(&mut stored, request);
                Ok(Reply::ok(view::object(world, place, stored)))
            }
        },
        ("PUT", _) => writes::replace(world, place, &stored, &request.body),
        ("DELETE", _) => Ok(writes::delete(world, place, stored)),
        _ => Err(not_supported(request)),
    }
}

fn not_supported(request: &Request) -> Reply {
    Reply::error(403, "PermissionDenied", format!("Method {} not supported", request.method))
}

/// Rancher passes a request on without looking whether the cluster exists.
fn check_tunnel(world: &World, cluster: &str) -> Outcome<()> {
    if cluster == LOCAL || world.get(Kind::Cluster, cluster).is_some() {
        return Ok(());
    }
    if !world.is_administrator {
        return Err(Reply { status: 401, body: Value::Null });
    }
    let cause = format!("lost connection to cluster: failed to find Session for client stv-cluster-{cluster}");
    Err(Reply { status: 500, body: cause.into() })
}

/// A type that has objects has its definition, whether or not Steve shows it.
fn definition(world: &World, cluster: &str, name: &str) -> Outcome {
    let is_defined = |of: &Type| (of.is_served)(of, world, cluster) || store::all(world, cluster, of).next().is_some();
    if types().any(|of| of.resource() == name && is_defined(of)) {
        return Ok(Reply::ok(json!({"id": name, "metadata": {"name": name}})));
    }
    Err(Reply::not_found(format!("customresourcedefinitions.apiextensions.k8s.io \"{name}\" not found")))
}
