//! A real Kubernetes API server behind Steve. It judges clients' writes, and stores the objects of the types that it has.
//!
//! Rancher's webhooks and controllers are still simulated, and with them `status` and finalizers.

use serde_json::{Value, json};

use super::{NAMESPACES, Place, Type, types};
use crate::Simulator;
use crate::exchange::{Outcome, Reply, text};

/// Sends a method, a path with its query, and a body that may be null. Gives the status and the reply.
type Kubernetes = Box<dyn Fn(&str, &str, &Value) -> (u16, Value) + Send>;

const SIMULATED: [&str; 3] = ["state", "finalizers", "deletionTimestamp"];

pub(crate) struct Real {
    send: Kubernetes,
    kept: Vec<&'static Type>,
}

impl Simulator {
    /// Call it before any object is made. Returns Steve's names for the types that the server has.
    pub fn store_in(&self, send: Kubernetes) -> Vec<String> {
        let is_offered = |of: &&Type| {
            let (_, offer) = send("GET", &root(of), &Value::Null);
            offer["resources"].as_array().into_iter().flatten().any(|resource| resource["name"] == of.plural)
        };
        // Without Kubernetes' controllers, a namespace would never finish being deleted.
        let kept: Vec<_> = types().filter(|of| of.kind != NAMESPACES.kind).filter(is_offered).collect();
        let names = kept.iter().map(|of| of.id()).collect();
        self.world().steve.real = Some(Real { send, kept });
        names
    }
}

fn root(of: &Type) -> String {
    format!("/{}/{}", if of.group().is_some() { "apis" } else { "api" }, of.api_version)
}

fn collection(place: &Place) -> String {
    let within = if place.of.is_namespaced { format!("/namespaces/{}", place.namespace()) } else { String::new() };
    format!("{}{within}/{}", root(place.of), place.of.plural)
}

fn address(place: &Place) -> String {
    format!("{}/{}", collection(place), place.name())
}

impl Real {
    pub fn keeps(&self, of: &Type) -> bool {
        self.kept.iter().any(|kept| std::ptr::eq(*kept, of))
    }

    /// Tries a client's write as it was sent, before the simulator has pruned or amended it. An unknown field fails it.
    pub fn judge(&self, place: &Place, sent: &Value, exists: bool) -> Outcome<()> {
        self.write(place, sent.clone(), exists, "?fieldValidation=Strict&dryRun=All").map(drop)
    }

    /// `object` as Kubernetes stores it, with its defaults and its resource version.
    pub fn store(&self, place: &Place, object: &Value, old: Option<&Value>) -> Outcome<Value> {
        let mut sent = object.clone();
        if let Some(metadata) = sent["metadata"].as_object_mut() {
            let servers = ["uid", "creationTimestamp", "resourceVersion"];
            metadata.retain(|key, _| !SIMULATED.contains(&key.as_str()) && !servers.contains(&key.as_str()));
            metadata.extend(old.map(|old| ("resourceVersion".to_owned(), old["metadata"]["resourceVersion"].clone())));
        }
        let mut stored = self.write(place, sent, old.is_some(), "")?;
        for (key, value) in SIMULATED.into_iter().filter_map(|key| Some((key, object["metadata"].get(key)?))) {
            stored["metadata"][key] = value.clone();
        }
        if let Some(status) = object.get("status") {
            stored["status"] = status.clone();
        }
        Ok(stored)
    }

    pub fn remove(&self, place: &Place) {
        (self.send)("DELETE", &address(place), &Value::Null);
    }

    fn write(&self, place: &Place, mut object: Value, exists: bool, query: &str) -> Outcome<Value> {
        if let Some(fields) = object.as_object_mut() {
            fields.retain(|key, _| key != "status");
            fields.extend([("apiVersion".into(), place.of.api_version.into()), ("kind".into(), place.of.kind.into())]);
        }
        if place.of.is_namespaced && !exists {
            (self.send)("POST", "/api/v1/namespaces", &json!({"metadata": {"name": place.namespace()}}));
        }
        let (method, path) = if exists { ("PUT", address(place)) } else { ("POST", collection(place)) };
        match (self.send)(method, &format!("{path}{query}"), &object) {
            (..300, stored) => Ok(stored),
            (status, refusal) => Err(Reply::error(status, text(&refusal["reason"]), text(&refusal["message"]))),
        }
    }
}
