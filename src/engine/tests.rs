//! What no provider's type shows yet, on an API that is a JSON value in memory.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_trait::async_trait;

use super::prelude::*;
use super::{Errand, Holder, Holders, Remote};
use crate::framework::{Call, ProviderDefinition, Session, Stored};

#[derive(Default)]
struct Server {
    firewall: Mutex<Json>,
    posts: Mutex<Vec<Json>>,
    racing: Arc<Racing>,
}

/// Whatever the id, there is one object.
struct InMemory;

#[async_trait]
impl Dialect for InMemory {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(errand.call.connected::<Arc<Server>>()?.as_ref().clone()))
    }
}

#[async_trait]
impl Remote for Arc<Server> {
    fn noun(&self) -> String {
        "firewall".into()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        assert_eq!(id, "7");
        Ok(self.firewall.lock().unwrap().clone())
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        self.posts.lock().unwrap().push(body.clone());
        if body["firewall_id"] == 504 {
            return Err(transport::Error::new(ErrorKind::ReplyLost, "the gateway gave up"));
        }
        Ok(json!({"id": 41}))
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        *self.firewall.lock().unwrap() = body;
        self.get(id).await
    }
}

/// Loses the reply to its first create, and stores that object just after it has answered the second.
#[derive(Default)]
struct Racing {
    keys: Mutex<Vec<Json>>,
    sent: Mutex<Vec<Json>>,
}

struct Races;

#[async_trait]
impl Dialect for Races {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(errand.call.connected::<Arc<Server>>()?.racing.clone()))
    }
}

#[async_trait]
impl Remote for Arc<Racing> {
    async fn get(&self, id: &str) -> transport::Result<Json> {
        let found = self.keys.lock().unwrap().iter().find(|key| key["id"] == id).cloned();
        found.ok_or_else(|| transport::Error::new(ErrorKind::NotFound, "no such key"))
    }

    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        let (mut keys, mut sent) = (self.keys.lock().unwrap(), self.sent.lock().unwrap());
        let listed = keys.clone();
        if sent.len() == 2 {
            let first = std::mem::take(&mut *sent).swap_remove(0);
            keys.extend(Some(first).filter(|it| it["name"] != "lost"));
        }
        Ok(listed)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let mut sent = self.sent.lock().unwrap();
        let key = json!({"id": format!("{}-{}", body["name"].as_str().unwrap(), sent.len() + 1), "name": body["name"]});
        sent.push(key.clone());
        if sent.len() == 1 {
            return Err(transport::Error::new(ErrorKind::ReplyLost, "the gateway gave up"));
        }
        self.keys.lock().unwrap().push(key.clone());
        Ok(key)
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        if id.starts_with("locked") {
            return Err(transport::Error::new(ErrorKind::Forbidden, "it is locked"));
        }
        let mut keys = self.keys.lock().unwrap();
        if keys.iter().any(|key| key["id"] == id && key["in_use"] == true) {
            return Err(transport::Error::new(ErrorKind::Conflict, "it is in use"));
        }
        keys.retain(|key| key["id"] != id);
        Ok(())
    }
}

struct Doors;

#[async_trait]
impl Holders for Doors {
    async fn of(&self, _key: &Value, _call: &Call) -> Result<Vec<Holder>> {
        Ok(vec![Holder::new("door", "1", "front")])
    }
}

/// A key.
#[derive(Model)]
struct Key {
    /// Id.
    id: Field<String>,
    /// Name.
    #[tf(required, replace)]
    name: Field<String>,
}

impl Managed for Key {
    type Client = Arc<Server>;

    const ABOUT: About = About::resource("key", Upstream::Framework, Loses::Nothing, "index/Key");
    const REST: Rest = Rest::object(&Races, Proof::Unique(&["name"]))
        .held(Held::by(&[&Doors]).refused(|error| error.is(ErrorKind::Conflict)));
}

/// A restart.
#[derive(Model)]
struct Restart {
    /// Id.
    id: Field<String>,
    /// Firewall.
    #[tf(required, replace)]
    firewall_id: Field<i64>,
}

impl Managed for Restart {
    type Client = Arc<Server>;

    const ABOUT: About = About::resource("restart", Upstream::Framework, Loses::Nothing, "index/Restart");
    const REST: Rest = Rest::action(&InMemory);
}

/// A rule.
#[derive(Model)]
struct Rule {
    /// Id.
    id: Field<String>,
    /// Firewall.
    #[tf(required, replace, local)]
    firewall_id: Field<i64>,
    /// Port.
    #[tf(required, replace)]
    port: Field<i64>,
    /// Label.
    #[tf(optional)]
    label: Field<String>,
}

impl Managed for Rule {
    type Client = Arc<Server>;

    const ABOUT: About = About::resource("rule", Upstream::Framework, Loses::Nothing, "index/Rule");
    const REST: Rest = Rest::entry(&InMemory, "firewall_id", "rules").id("{firewall_id}/{port}");
}

/// A type with each mistake.
#[derive(Model)]
struct Careless {
    #[tf(flatten, except = ["prot"], with = (["label"], Attribute::local))]
    rule: Rule,
}

impl Managed for Careless {
    type Client = Arc<Server>;

    const ABOUT: About = About::resource("careless", Upstream::Sdk, Loses::Nothing, "index/Careless");
    const REST: Rest = Rest::object(&InMemory, Proof::Unique(&["firewall_id", "nmae"]));
}

thread_local! {
    static SERVER: Arc<Server> = Arc::default();
}

/// No settings.
#[derive(Model)]
struct Sample {
    /// Address.
    #[tf(optional)]
    address: Field<String>,
}

impl Provider for Sample {
    type Client = Arc<Server>;

    const NAME: &'static str = "sample";
    const UPSTREAM_SOURCE: &'static str = "example/sample";

    fn register(registry: &mut Registry<Arc<Server>>) {
        registry.resource::<Restart>().resource::<Rule>().resource::<Careless>().resource::<Key>();
    }

    async fn configure(self, _: &mut Diagnostics) -> Result<Arc<Server>> {
        Ok(SERVER.with(Arc::clone))
    }
}

async fn connect() -> (Session, Arc<Server>) {
    let session = Session::new(Arc::new((ProviderDefinition::of::<Sample>().catalog)()));
    session.configure(Sample::schema().blank(), &mut Diagnostics::default()).await;
    (session, SERVER.with(Arc::clone))
}

/// Takes `prior` to `config`, or destroys it. Gives the new state, or the errors.
async fn apply<M: Managed>(session: &Session, prior: &Stored, config: Option<M>) -> Result<Stored, String> {
    let (resource, mut said) = (&session.catalog.resources[M::ABOUT.name], Diagnostics::default());
    let config = config.map(|config| config.shaped()).unwrap_or_default();
    let planned = resource.plan(session, prior.clone(), config.clone(), &mut said).await.object;
    let state = resource.apply(session, prior.value.clone(), planned, config, &mut said).await;
    if said.has_errors() { Err(said.0.into_iter().map(|it| it.detail).collect()) } else { Ok(state) }
}

#[tokio::test]
async fn an_action_is_sent_once_and_only_by_a_create() {
    let (session, server) = connect().await;
    let restart = |id: i64| Some(Restart { id: Field::Null, firewall_id: id.into() });
    let state = apply(&session, &Stored::default(), restart(7)).await.unwrap();
    let state = session.catalog.resources["restart"].read(&session, state, &mut Diagnostics::default()).await;
    assert_eq!(state.value.get("id").as_str(), Some("41"));
    assert!(apply::<Restart>(&session, &state, None).await.unwrap().value.is_null());
    let error = apply(&session, &Stored::default(), restart(504)).await.err().unwrap();
    assert!(error.contains("may have been carried out"), "{error}");
    assert_eq!(*server.posts.lock().unwrap(), [json!({"firewall_id": 7}), json!({"firewall_id": 504})]);
}

#[tokio::test(start_paused = true)]
async fn a_create_that_lands_together_with_its_repetition_leaves_one_object() {
    let (session, server) = connect().await;
    let cases: [(_, _, &[&str]); 3] = [
        ("late", "late-1", &["late-1"]),
        ("lost", "lost-2", &["lost-2"]),
        ("locked", "locked-2", &["locked-2", "locked-1"]),
    ];
    for (name, in_state, on_server) in cases {
        let key = Key { id: Field::Null, name: name.into() };
        let state = apply(&session, &Stored::default(), Some(key)).await.unwrap();
        assert_eq!(state.value.get("id").as_str(), Some(in_state));
        let keys = std::mem::take(&mut *server.racing.keys.lock().unwrap());
        assert_eq!(keys.iter().map(|key| key["id"].as_str().unwrap()).collect::<Vec<_>>(), on_server);
    }
}

#[tokio::test(start_paused = true)]
async fn a_held_object_is_waited_for_though_its_type_has_no_timeouts() {
    let (session, server) = connect().await;
    let keys = &server.racing.keys;
    *keys.lock().unwrap() = vec![json!({"id": "a", "in_use": true})];
    let state = Stored { value: Key { id: "a".into(), name: "a".into() }.shaped(), ..Stored::default() };
    let error = apply::<Key>(&session, &state, None).await.err().unwrap();
    assert!(error.contains(r#"door "front""#), "{error}");

    let release = async {
        tokio::time::sleep(Duration::from_secs(30)).await;
        keys.lock().unwrap()[0]["in_use"] = false.into();
    };
    tokio::join!(apply::<Key>(&session, &state, None), release).0.unwrap();
    assert!(keys.lock().unwrap().is_empty());
}

#[tokio::test]
async fn an_entry_with_integer_id_parts_changes_in_place_and_leaves_the_others() {
    let (session, server) = connect().await;
    let rules = || server.firewall.lock().unwrap()["rules"].clone();
    let rule =
        |label: &str| Some(Rule { id: Field::Null, firewall_id: 7.into(), port: 22.into(), label: label.into() });
    *server.firewall.lock().unwrap() = json!({"rules": [{"port": 80}]});
    let state = apply(&session, &Stored::default(), rule("one")).await.unwrap();
    let state = apply(&session, &state, rule("two")).await.unwrap();
    assert_eq!(rules(), json!([{"port": 80}, {"port": 22, "label": "two"}]));

    let resource = &session.catalog.resources["rule"];
    let imported = resource.read(&session, resource.import_id("7/22").unwrap(), &mut Diagnostics::default()).await;
    assert_eq!(imported.value, state.value);
    for malformed in ["7", "7/ssh", "/22"] {
        let error = resource.import_id(malformed).err().unwrap().cause.message;
        assert!(error.contains("FIREWALL_ID/PORT"), "{error}");
    }

    server.firewall.lock().unwrap()["rules"][1]["label"] = "theirs".into();
    let error = apply(&session, &state, rule("three")).await.err().unwrap();
    assert!(error.contains(r#"`label` was "two" when planned, is "theirs" now"#), "{error}");
    apply::<Rule>(&session, &state, None).await.unwrap();
    assert_eq!(rules(), json!([{"port": 80}]));
}

#[tokio::test]
async fn what_a_type_forgets_or_misspells_is_a_fault() {
    let faults = connect().await.0.catalog.resources["careless"].faults();
    let named: Vec<_> = faults.iter().map(|fault| fault.split(':').next().unwrap()).collect();
    assert_eq!(named, ["prot", "nmae", "firewall_id", "label"], "{faults:#?}");
}
