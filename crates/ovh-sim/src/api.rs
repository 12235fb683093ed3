//! Routing, paging and the order in which a request meets faults, authentication and the store.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::mem;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::auth::Auth;
use crate::faults::{self, Effect, Faults};
use crate::kinds::{self, Kind};
use crate::message::{Call, Outcome, Reply, Request, require, text};
use crate::store::{Object, Store};
use crate::table::{TABLE, World};
use crate::{Options, PROJECT, catalogue};

/// Bounds the memory of a simulator whose calls nobody collects.
const CALLS_KEPT: usize = 10_000;

pub struct Api {
    pub store: Store,
    pub world: World,
    pub auth: Auth,
    pub faults: Faults,
    pub calls: VecDeque<Call>,
    page_size: usize,
    journal: Option<PathBuf>,
}

impl Api {
    pub fn new(options: &Options) -> Self {
        Self {
            store: Store::new(options.delay),
            world: World::new(options.delay),
            journal: options.journal.clone(),
            auth: Auth::new(options.clock_skew),
            faults: Faults::default(),
            calls: VecDeque::new(),
            page_size: options.page_size,
        }
    }

    pub fn heal(&mut self) {
        self.faults = Faults::default();
        self.store.finish_all();
        self.world.finish_all();
    }

    /// Answers a request from the network. `None` drops the connection.
    pub fn serve(&mut self, request: Request) -> Option<Reply> {
        let reply = match self.faults.strike(&request) {
            Some(Effect::Reset) => None,
            Some(Effect::Status(status)) => Some(faults::reply_with(status)),
            Some(Effect::Answer(status, body)) => Some(Reply::new(status, body)),
            effect => {
                let reply = self.route(&request, effect.clone()).unwrap_or_else(|refusal| refusal);
                self.note(&request, &reply);
                match effect {
                    Some(Effect::LoseReply) => None,
                    Some(Effect::StatusAfterWork(status)) => Some(faults::reply_with(status)),
                    _ => Some(reply),
                }
            }
        };
        if self.calls.len() == CALLS_KEPT {
            self.calls.pop_front();
        }
        self.calls.push_back(Call { request, status: reply.as_ref().map(|reply| reply.status) });
        reply
    }

    fn note(&self, request: &Request, Reply { status, body, .. }: &Reply) {
        let Some(journal) = &self.journal else { return };
        let Request { method, segments, query, .. } = request;
        let entry = json!({ "method": method, "path": segments, "query": query, "body": request.json(), "status": status, "reply": body });
        // In one write, since many simulators may share the file.
        let written = File::options().create(true).append(true).open(journal);
        written
            .and_then(|mut file| file.write_all(format!("{entry}\n").as_bytes()))
            .expect("the journal can be written");
    }

    /// A call to one of the table's routes, whose work is done at once.
    pub fn call_table(&mut self, method: &str, path: &str, body: &Value) -> Reply {
        let request = Request { method: method.into(), body: body.to_string(), ..Request::default() };
        let segments: Vec<_> = path.split('/').skip(1).collect();
        self.world.advance();
        let served = TABLE.serve(&mut self.world, &segments, &request).unwrap_or(Err(Reply::no_route()));
        if method != "GET" {
            self.world.finish_all();
        }
        served.map_or_else(|refusal| refusal, |body| Reply::new(200, body))
    }

    pub fn call_as_colleague(&mut self, method: &str, route: &str, body: &Value) -> Reply {
        let request = Request { method: method.into(), body: body.to_string(), ..Request::default() };
        let segments: Vec<_> = route.split('/').skip(1).collect();
        let page_size = mem::replace(&mut self.page_size, usize::MAX);
        let reply = self.in_project(PROJECT, &segments, &request, None).unwrap_or_else(|refusal| refusal);
        self.page_size = page_size;
        if method != "GET" {
            self.store.finish_one(text(&reply.body["id"]));
        }
        reply
    }

    pub fn edit(&mut self, route: &str, fields: &Value) -> Reply {
        let Some(object) = route.rsplit('/').next().and_then(|id| self.store.get(id)) else { return Reply::no_route() };
        let mutable = object.kind.fields.iter().filter(|field| field.mutable);
        let spec: Value = mutable
            .map(|field| (field.name, fields.get(field.name).unwrap_or(&object.spec[field.name]).clone()))
            .collect();
        self.call_as_colleague("PUT", route, &json!({ "targetSpec": spec }))
    }

    fn route(&mut self, request: &Request, effect: Option<Effect>) -> Outcome<Reply> {
        let segments: Vec<_> = request.segments.iter().map(String::as_str).collect();
        match (request.method.as_str(), segments.as_slice()) {
            ("GET", ["1.0", "auth", "time"]) => Ok(Reply::new(200, self.auth.now().into())),
            ("POST", ["auth", "oauth2", "token"]) => self.auth.issue_token(request),
            ("GET", ["1.0", "auth", "details"]) => {
                self.auth.check(request)?;
                Ok(Reply::new(200, json!({ "account": "simulated-ovh", "identities": [], "method": "account" })))
            }
            (_, ["1.0" | "v1", route @ ..] | route @ ["v2", ..]) => {
                self.auth.check(request)?;
                let is_json = request.header("content-type").is_some_and(|kind| kind.starts_with("application/json"));
                require(request.body.is_empty() || is_json, "a body must be sent as application/json")?;
                if let Some(outcome) = self.in_table(route, request, effect.clone()) {
                    return outcome;
                }
                let ["v2", "publicCloud", "project", project, route @ ..] = route else {
                    return Err(Reply::no_route());
                };
                if let Some(Effect::Meddle(fields)) = &effect {
                    self.edit(&format!("/{}", route.join("/")), fields);
                }
                self.in_project(project, route, request, effect)
            }
            _ => Err(Reply::no_route()),
        }
    }

    fn in_table(&mut self, route: &[&str], request: &Request, effect: Option<Effect>) -> Option<Outcome<Reply>> {
        self.world.advance();
        self.world.effect = effect;
        let served = TABLE.serve(&mut self.world, route, request);
        self.world.effect = None;
        Some(served?.and_then(|body| match body {
            Value::Array(items) if route.starts_with(&["v2"]) && request.method == "GET" => {
                self.page((0..).zip(items), request)
            }
            mut body => {
                if let ["v2", "publicCloud", "project", project, "quota"] = route {
                    crate::usage::fill_in(&mut body, &self.store, project);
                }
                Ok(Reply::new(200, body))
            }
        }))
    }

    fn in_project(
        &mut self,
        project: &str,
        route: &[&str],
        request: &Request,
        effect: Option<Effect>,
    ) -> Outcome<Reply> {
        if !catalogue::PROJECTS.contains(&project) {
            return Err(Reply::no_service());
        }
        self.store.advance();
        match (request.method.as_str(), route) {
            ("GET", ["reference", "instance", "flavor", id @ ..]) => {
                return self.catalogue("Flavor", catalogue::flavors(), id, request);
            }
            ("GET", ["reference", "instance", "image", id @ ..]) => {
                return self.catalogue("Image", catalogue::images(), id, request);
            }
            _ => {}
        }
        let (kind, parent, id) = kinds::locate(route).ok_or_else(Reply::no_route)?;
        if let Some((kind, parent)) = kind.parent.zip(parent) {
            self.find(kind, project, None, parent)?;
        }
        let Some(id) = id else {
            return match request.method.as_str() {
                "GET" => self.list(kind, project, parent, request),
                "POST" => {
                    let body = request.json();
                    let spec = if kind.route == kinds::SSH_KEY.route { &body } else { &body["targetSpec"] };
                    Ok(Reply::new(200, self.store.create((kind, project, parent), spec, effect)?))
                }
                _ => Err(Reply::no_route()),
            };
        };
        let object = self.find(kind, project, parent, id)?;
        match request.method.as_str() {
            "GET" => {
                self.store.note_read(object.serial);
                Ok(Reply::new(200, self.store.render(&self.find(kind, project, parent, id)?)))
            }
            "PUT" => Ok(Reply::new(202, self.store.update(&object, &request.json(), effect)?)),
            "DELETE" => Ok(Reply::new(202, self.store.delete(&object, effect)?)),
            _ => Err(Reply::no_route()),
        }
    }

    fn find(&self, kind: &Kind, project: &str, parent: Option<&str>, id: &str) -> Outcome<Object> {
        let found = self.store.all(kind, project).find(|object| object.id == id && object.parent.as_deref() == parent);
        found.cloned().ok_or_else(|| Reply::missing(kind.noun, id))
    }

    fn list(&self, kind: &Kind, project: &str, parent: Option<&str>, request: &Request) -> Outcome<Reply> {
        let is_instance = kind.route == kinds::INSTANCE.route;
        let passes = |object: &Object| {
            request.query.iter().all(|(filter, wanted)| match filter.as_str() {
                "name" if is_instance => text(&object.spec["name"]).to_lowercase().contains(&wanted.to_lowercase()),
                "region" if is_instance => object.region == *wanted,
                "volumeId" => object.spec["volumeId"] == *wanted,
                _ => true,
            })
        };
        let objects =
            self.store.all(kind, project).filter(|object| object.parent.as_deref() == parent && passes(object));
        let rendered = objects.map(|object| {
            let mut item = self.store.render(object);
            if let Some(current) = item.get_mut("currentState").and_then(Value::as_object_mut) {
                current.remove("shares");
            }
            (object.serial, item)
        });
        self.page(rendered, request)
    }

    fn catalogue(
        &self,
        noun: &str,
        mut entries: impl Iterator<Item = Value>,
        id: &[&str],
        request: &Request,
    ) -> Outcome<Reply> {
        let in_region = |entry: &Value| {
            request.query.iter().all(|(filter, wanted)| filter != "region" || entry["location"]["region"] == *wanted)
        };
        match id {
            [] => self.page((0..).zip(entries.filter(in_region)), request),
            [id] => {
                Ok(Reply::new(200, entries.find(|entry| entry["id"] == *id).ok_or_else(|| Reply::missing(noun, id))?))
            }
            _ => Err(Reply::no_route()),
        }
    }

    /// One page of items that are in order of their keys. The cursor is the key of the next item.
    fn page(&self, items: impl Iterator<Item = (u32, Value)>, request: &Request) -> Outcome<Reply> {
        let bad_header = |_| Reply::invalid("a pagination header is malformed");
        let size = request.header("x-pagination-size").map_or(Ok(self.page_size), str::parse).map_err(bad_header)?;
        let cursor = request.header("x-pagination-cursor").map_or(Ok(0), |key| u32::from_str_radix(key, 16));
        let start = cursor.map_err(bad_header)?;
        let mut items = items.skip_while(|(key, _)| *key < start);
        let page = items.by_ref().take(size.max(1)).map(|(_, item)| item).collect();
        let next = items.next().map(|(key, _)| ("x-pagination-cursor-next", format!("{key:08x}")));
        Ok(Reply { headers: next.into_iter().collect(), ..Reply::new(200, page) })
    }
}
