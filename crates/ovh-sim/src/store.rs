//! The objects, and the work in progress on them.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use jiff::Timestamp;
use serde_json::{Value, json};
use sha1::{Digest, Sha1};

use crate::faults::Effect;
use crate::kinds::{self, Kind};
use crate::message::{Outcome, Reply, require, text};
use crate::{catalogue, shape};

#[derive(Clone)]
pub struct Object {
    pub kind: &'static Kind,
    pub project: String,
    /// The id in the route above this one, for subnets and share ACLs.
    pub parent: Option<String>,
    pub id: String,
    /// Counts up across all objects; addresses and cursors derive from it.
    pub serial: u32,
    pub region: String,
    pub spec: Value,
    /// The spec as of the last work that finished. Null while the object is being created.
    pub applied: Value,
    pub status: &'static str,
    pub user_data: Option<String>,
    pub reinstalls: u32,
    pub locked: bool,
    /// Fields of the spec, and what replies show in their place.
    pub masks: Vec<(String, Value)>,
    /// The private address of each network entry that has a subnet, in the spec's order.
    pub leases: Vec<(String, IpAddr)>,
    built_in: bool,
    work: Option<Work>,
    failures: Vec<String>,
    pub created_at: String,
    updated_at: String,
}

#[derive(Clone)]
struct Work {
    /// CREATING, UPDATING or DELETING.
    status: &'static str,
    started: Instant,
    fault: Option<Effect>,
}

impl Object {
    pub fn is(&self, kind: &Kind) -> bool {
        self.kind.route == kind.route
    }

    fn checksum(&self) -> String {
        hex::encode(Sha1::digest(format!("{}{:?}", self.spec, self.user_data)))
    }

    fn begin(&mut self, status: &'static str, fault: Option<Effect>) {
        self.status = status;
        self.failures.clear();
        self.updated_at = now();
        self.work = Some(Work { status, started: Instant::now(), fault });
    }

    fn require_idle(&self) -> Outcome {
        match self.work.as_ref().map(|work| work.status).or(self.locked.then_some("LOCKED")) {
            None => Ok(()),
            Some(status) => Err(Reply::conflict("ResourceInInvalidState", format!("{} is {status}", self.id))),
        }
    }

    fn tasks(&self) -> Vec<Value> {
        let task = |n: usize, name: &str, status: &str, errors: Value| {
            let id = catalogue::stable_id(&format!("task/{}/{n}", self.id));
            let kind = format!("{}_{name}", self.kind.noun.to_uppercase());
            json!({ "link": format!("/v2/task/{id}"), "id": id, "type": kind, "status": status, "errors": errors })
        };
        let running = self.work.iter().map(|work| task(0, &work.status.replace("ING", "E"), "RUNNING", Value::Null));
        let failed = self.failures.iter().enumerate();
        running
            .chain(failed.map(|(n, message)| task(n, "RECONCILE", "ERROR", json!([{ "message": message }]))))
            .collect()
    }
}

fn now() -> String {
    Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string()
}

pub struct Store {
    objects: Vec<Object>,
    serial: u32,
    delay: Duration,
}

impl Store {
    pub fn new(delay: Duration) -> Self {
        let mut store = Self { objects: Vec::new(), serial: 0, delay };
        for project in catalogue::PROJECTS {
            for (region, _) in catalogue::REGIONS {
                let spec = json!({ "name": "default", "location": { "region": region } });
                let group = store.draft(&kinds::SECURITY_GROUP, project, None, spec.clone());
                store.objects.push(Object { built_in: true, applied: spec, ..group });
            }
        }
        store
    }

    pub fn get(&self, id: &str) -> Option<&Object> {
        self.objects.iter().find(|object| object.id == id)
    }

    pub fn get_mut(&mut self, id: &str) -> Option<&mut Object> {
        self.objects.iter_mut().find(|object| object.id == id)
    }

    pub fn all<'a>(&'a self, kind: &'a Kind, project: &'a str) -> impl Iterator<Item = &'a Object> {
        self.objects.iter().filter(move |object| object.is(kind) && object.project == project)
    }

    /// The other objects of a kind in `object`'s project and region.
    pub fn near<'a>(&'a self, kind: &'a Kind, object: &'a Object) -> impl Iterator<Item = &'a Object> {
        self.all(kind, &object.project).filter(|other| other.region == object.region && other.serial != object.serial)
    }

    pub fn user_objects(&self) -> impl Iterator<Item = &Object> {
        self.objects.iter().filter(|object| !object.built_in)
    }

    /// Finishes the work whose time has come.
    pub fn advance(&mut self) {
        let delay = self.delay;
        self.finish(|_, work| match work.fault {
            Some(Effect::Stall | Effect::ReadyEarly(1..)) => false,
            _ => work.started.elapsed() >= delay,
        });
    }

    pub fn finish_all(&mut self) {
        self.finish(|_, _| true);
    }

    pub fn finish_one(&mut self, id: &str) {
        self.finish(|object, _| object == id);
    }

    fn finish(&mut self, is_due: impl Fn(&str, &Work) -> bool) {
        let mut deleted = Vec::new();
        self.objects.retain_mut(|object| {
            match object.work.take_if(|work| is_due(&object.id, work)) {
                None => {}
                Some(Work { fault: Some(Effect::FailTasks(messages)), .. }) => {
                    (object.status, object.failures) = ("ERROR", messages);
                }
                Some(Work { status: "DELETING", .. }) => {
                    deleted.push(object.id.clone());
                    return false;
                }
                Some(_) => (object.status, object.applied) = ("READY", object.spec.clone()),
            }
            true
        });
        for id in deleted {
            self.objects.iter_mut().for_each(|object| kinds::forget_volume(object, &id));
        }
    }

    /// Counts one read of an object that shows READY early.
    pub fn note_read(&mut self, serial: u32) {
        if let Some(object) = self.objects.iter_mut().find(|object| object.serial == serial)
            && let Some(Work { fault: Some(Effect::ReadyEarly(reads)), .. }) = &mut object.work
        {
            *reads = reads.saturating_sub(1);
            object.status = "READY";
        }
    }

    pub fn render(&self, object: &Object) -> Value {
        let Object { kind, spec, created_at, updated_at, .. } = object;
        if object.is(&kinds::SSH_KEY) {
            return json!({
                "name": spec["name"], "publicKey": spec["publicKey"], "createdAt": created_at, "updatedAt": updated_at,
            });
        }
        let mut spec = spec.clone();
        object.masks.iter().for_each(|(field, shown)| spec[field] = shown.clone());
        let current = if object.applied.is_null() { Value::Null } else { (kind.observe)(self, object) };
        json!({
            "id": object.id, "checksum": object.checksum(), "createdAt": created_at, "updatedAt": updated_at,
            "resourceStatus": object.status, "currentTasks": object.tasks(), "targetSpec": spec, "currentState": current,
        })
    }

    fn draft(&mut self, kind: &'static Kind, project: &str, parent: Option<&str>, spec: Value) -> Object {
        self.serial += 1;
        let owner = parent.or(spec["share"]["id"].as_str()).and_then(|id| self.get(id));
        let region = spec["location"]["region"].as_str().or(owner.map(|owner| &*owner.region)).unwrap_or_default();
        Object {
            kind,
            project: project.into(),
            parent: parent.map(Into::into),
            id: uuid::Uuid::new_v4().to_string(),
            serial: self.serial,
            region: region.into(),
            spec,
            applied: Value::Null,
            status: "READY",
            user_data: None,
            reinstalls: 0,
            locked: false,
            masks: Vec::new(),
            leases: Vec::new(),
            built_in: false,
            work: None,
            failures: Vec::new(),
            created_at: now(),
            updated_at: now(),
        }
    }

    pub fn create(
        &mut self,
        (kind, project, parent): (&'static Kind, &str, Option<&str>),
        sent: &Value,
        fault: Option<Effect>,
    ) -> Outcome<Value> {
        let spec = shape::check_object(&kind.fields.iter().collect::<Vec<_>>(), sent, "targetSpec")?;
        let mut object = self.draft(kind, project, parent, spec);
        if let Some(region) = object.spec["location"]["region"].as_str() {
            let zones = catalogue::zones(region).ok_or_else(|| Reply::invalid(format!("unknown region {region}")))?;
            let zone = text(&object.spec["location"]["availabilityZone"]);
            require(zone.is_empty() || zones.contains(&zone), format!("{region} has no availability zone {zone}"))?;
        }
        self.accept(&mut object, None)?;
        if !object.is(&kinds::SSH_KEY) {
            object.begin("CREATING", fault);
        }
        self.objects.push(object.clone());
        Ok(self.render(&object))
    }

    /// A mutable field that the request leaves out is cleared, unless the kind keeps it.
    pub fn update(&mut self, before: &Object, body: &Value, fault: Option<Effect>) -> Outcome<Value> {
        let (mutable, fixed): (Vec<_>, Vec<_>) = before.kind.fields.iter().partition(|field| field.mutable);
        if mutable.is_empty() {
            return Err(Reply::error(405, "Client::MethodNotAllowed", "This object cannot be changed"));
        }
        let mut spec = shape::check_object(&mutable, &body["targetSpec"], "targetSpec")?;
        // An absent or empty checksum forces the write.
        if !["", &before.checksum()].contains(&text(&body["checksum"])) {
            return Err(crate::faults::reply_with(409));
        }
        before.require_idle()?;
        for field in fixed.into_iter().filter(|field| !before.spec[field.name].is_null()) {
            spec[field.name] = before.spec[field.name].clone();
        }
        let mut object = Object { spec, ..before.clone() };
        self.accept(&mut object, Some(before))?;
        object.begin("UPDATING", fault);
        Ok(self.replace(object))
    }

    pub fn delete(&mut self, object: &Object, fault: Option<Effect>) -> Outcome<Value> {
        if object.is(&kinds::SSH_KEY) {
            self.objects.retain(|other| other.serial != object.serial);
            return Ok(Value::Null);
        }
        if object.status == "DELETING" {
            return Err(Reply::conflict("ResourceAlreadyBeingDeleted", format!("{} is being deleted", object.id)));
        }
        object.require_idle()?;
        if let Some(user) = self.objects.iter().find(|user| kinds::holds(user, object)) {
            let message = format!("{} {} is used by {} {}", object.kind.noun, object.id, user.kind.noun, user.id);
            return Err(Reply::conflict("ResourceInUse", message));
        }
        let mut object = object.clone();
        object.begin("DELETING", fault);
        Ok(self.replace(object))
    }

    fn replace(&mut self, object: Object) -> Value {
        if let Some(stored) = self.objects.iter_mut().find(|stored| stored.serial == object.serial) {
            stored.clone_from(&object);
        }
        self.render(&object)
    }

    /// Checks what a spec refers to, then applies the kind's own rules and defaults.
    fn accept(&self, object: &mut Object, before: Option<&Object>) -> Outcome {
        let parent = object.kind.parent.zip(object.parent.as_deref());
        for (kind, id) in shape::references(object.kind.fields, &object.spec).into_iter().chain(parent) {
            let found = self.all(kind, &object.project).find(|other| other.id == id && other.region == object.region);
            let found = found.ok_or_else(|| Reply::invalid(format!("no {} {id} in {}", kind.noun, object.region)))?;
            require(!found.applied.is_null() && found.status != "DELETING", format!("{id} is {}", found.status))?;
        }
        (object.kind.prepare)(self, object, before)
    }
}
