//! The promises of the shared layers, shown on a resource whose server is a JSON value in memory.

mod gate;
mod lifecycle;
mod mapping;
mod planning;
mod validation;

use std::sync::{Arc, Mutex};

use serde_json::json;

use super::prelude::*;
use super::{Planned, Private, ProviderDefinition, ResourceType, Session, Stored};

/// A disk.
#[derive(Model)]
#[tf(camel_case, at_most_one_of = ["image", "snapshot"])]
struct Disk {
    /// Id.
    id: Field<String>,
    /// Size.
    #[tf(required, range = 1..)]
    size: Field<i64>,
    /// Zone.
    #[tf(optional, computed, replace, wire = "location.zone")]
    zone: Field<String>,
    /// Tier.
    #[tf(default = "slow", one_of_any_case = ["slow", "fast"])]
    tier: Field<String>,
    /// Note.
    #[tf(optional)]
    short_note: Field<String>,
    /// Image.
    #[tf(optional, erases = "the files")]
    image: Field<String>,
    /// Snapshot.
    #[tf(optional, replace, unreadable)]
    snapshot: Field<String>,
    /// Passphrase.
    #[tf(optional, secret)]
    passphrase: Field<String>,
    /// Hosts.
    #[tf(optional, unordered, wire = "hosts[].id")]
    host_ids: Field<Vec<String>>,
    /// Rules.
    #[tf(block, set)]
    rule: Field<Vec<Rule>>,
    /// Revision.
    #[tf(volatile)]
    revision: Field<i64>,
    /// Bytes.
    #[tf(follows = ["size"])]
    bytes: Field<i64>,
}

#[derive(Model)]
struct Rule {
    /// Port.
    #[tf(required)]
    port: Field<i64>,
    /// Label.
    #[tf(optional, computed)]
    label: Field<String>,
}

#[derive(Default)]
struct Server {
    disk: Mutex<Option<Json>>,
    requests: Mutex<Vec<Json>>,
}

impl Server {
    fn write(&self, body: Json) {
        self.requests.lock().unwrap().push(body.clone());
        let mut disk = self.disk.lock().unwrap();
        let disk = disk.get_or_insert(json!({"id": "d1", "location": {"zone": "a"}, "shortNote": "", "bytes": 1}));
        for (key, value) in body.as_object().unwrap().iter().filter(|(key, _)| *key != "snapshot") {
            disk[key] = value.clone();
        }
        disk["revision"] = self.requests.lock().unwrap().len().into();
        for rule in disk["rule"].as_array_mut().into_iter().flatten() {
            rule["label"] = rule.get("label").cloned().unwrap_or(format!("port {}", rule["port"]).into());
        }
        disk["hosts"].as_array_mut().into_iter().for_each(|hosts| hosts.sort_by_key(Json::to_string));
    }
}

impl Resource for Disk {
    type Client = Server;
    const ABOUT: About = About::resource("sample_disk", Upstream::Sdk, Loses::Data("the disk's data"), "index/Disk")
        .version(1)
        .timeouts(Timeouts::minutes(1));

    /// The note says how to go wrong.
    async fn create(&mut self, cx: &Context<Server>) -> Result<()> {
        cx.client.write(self.to_json());
        if self.short_note.text() == "undo" {
            let server = cx.client.clone();
            cx.undo_on_failure("delete the disk", async move {
                server.disk.lock().unwrap().take();
                Ok(())
            });
            return Err(Error::new("the second step failed"));
        }
        self.id.set("d1");
        match self.short_note.text() {
            "panic" => panic!("a slip"),
            "hang" => Ok(wait::until("the disk", || async { Ok(Progress::Pending("creating".into())) }).await?),
            _ => Ok(()),
        }
    }

    async fn read(&mut self, cx: &Context<Server>) -> Result<Presence> {
        let Some(disk) = cx.client.disk.lock().unwrap().clone() else { return Ok(Presence::Gone) };
        self.absorb(&disk)?;
        Ok(Presence::Present)
    }

    async fn update(&mut self, prior: &Self, cx: &Context<Server>) -> Result<()> {
        self.changes_json(prior).into_iter().for_each(|changes| cx.client.write(changes));
        if self.short_note.text() == "fail" { Err(Error::new("refused")) } else { Ok(()) }
    }

    async fn delete(&self, _: &Context<Server>) -> Result<()> {
        Err(transport::Error::new(ErrorKind::NotFound, "no such thing").into())
    }

    fn upgrade(_: i64, state: &mut Value) -> Result<()> {
        state.set("size", state.get("gigabytes").clone());
        Ok(())
    }
}

#[derive(Model)]
struct Sample {
    /// Address.
    #[tf(optional)]
    address: Field<String>,
}

impl Provider for Sample {
    type Client = Server;
    const NAME: &'static str = "sample";
    const UPSTREAM_SOURCE: &'static str = "example/sample";

    fn register(registry: &mut Registry<Server>) {
        registry.resource::<Disk>();
    }

    async fn configure(self, _: &mut Diagnostics) -> Result<Server> {
        Ok(Server::default())
    }
}

/// Plays the CLI's part for one disk.
struct Run {
    session: Session,
    state: Stored,
    diagnostics: Diagnostics,
}

impl Run {
    async fn new() -> Self {
        let session = Session::new(Arc::new((ProviderDefinition::of::<Sample>().catalog)()));
        session.configure(Sample::schema().blank(), &mut Diagnostics::default()).await;
        Self { session, state: Stored::default(), diagnostics: Diagnostics::default() }
    }

    async fn with(config: Json) -> Self {
        let mut run = Self::new().await;
        run.apply(config).await;
        run
    }

    fn disk(&self) -> &ResourceType {
        &self.session.catalog.resources[Disk::ABOUT.name]
    }

    fn server(&self) -> Arc<Server> {
        self.session.call(Value::Null, Private::default()).context().unwrap().client
    }

    fn config(&self, config: Json) -> Value {
        self.disk().schema().shape(value(config))
    }

    async fn plan(&mut self, config: Json) -> Planned {
        let mut diagnostics = Diagnostics::default();
        let planned = self.disk().plan(&self.session, self.state.clone(), self.config(config), &mut diagnostics).await;
        self.diagnostics = diagnostics;
        planned
    }

    async fn apply(&mut self, config: Json) {
        let planned = self.plan(config.clone()).await.object;
        let mut diagnostics = Diagnostics::default();
        let applied =
            self.disk().apply(&self.session, self.state.value.clone(), planned, self.config(config), &mut diagnostics);
        self.state = operation::run(self.session.stop.clone(), applied).await;
        self.diagnostics = diagnostics;
    }

    async fn refresh(&mut self) {
        let mut diagnostics = Diagnostics::default();
        self.state = self.disk().read(&self.session, self.state.clone(), &mut diagnostics).await;
        self.diagnostics = diagnostics;
    }

    async fn is_settled(&mut self, config: Json) -> bool {
        self.refresh().await;
        self.plan(config).await.object.value == self.state.value
    }

    fn said(&self) -> String {
        self.diagnostics.0.iter().map(|it| format!("{}: {}: {}\n", it.path, it.summary, it.detail)).collect()
    }

    fn last_request(&self) -> Json {
        self.server().requests.lock().unwrap().last().unwrap().clone()
    }
}

/// The text "?" stands for an unknown.
fn value(json: Json) -> Value {
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => flag.into(),
        Json::Number(number) => number.as_f64().unwrap().into(),
        Json::String(text) if text == "?" => Value::Unknown,
        Json::String(text) => text.into(),
        Json::Array(items) => Value::List(items.into_iter().map(value).collect()),
        Json::Object(entries) => Value::Map(entries.into_iter().map(|(key, entry)| (key, value(entry))).collect()),
    }
}
