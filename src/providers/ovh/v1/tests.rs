//! Types that exist only here, taken through their lives against the mock.

use std::sync::{Arc, Mutex, MutexGuard};

use super::Route;
use super::mock::{self, Account};
use crate::clients::ovh::Client;
use crate::clients::ovh::settings::{Setting, Settings};
use crate::engine::prelude::*;
use crate::framework::{ProviderDefinition, ResourceType, Session, Stored};
use crate::providers::ovh::Api;

const SERVERS: Route = Route::new("ipLoadbalancing/{service_name}/tcp/farm/{farm_id}/server", "serverId")
    .parameters(&["address", "status"]);
const QUOTAS: Route = Route::new("dedicated/nasha/{service_name}/partition/{partition}/quota", "uid")
    .tasks("dedicated/nasha/{service_name}/task");

#[derive(Model)]
struct Server {
    /// Load balancer.
    #[tf(required, replace, local)]
    service_name: Field<String>,
    /// Farm.
    #[tf(required, replace, local)]
    farm_id: Field<i64>,
    /// Id.
    #[tf(wire = "serverId")]
    id: Field<String>,
    /// Address.
    #[tf(required, replace)]
    address: Field<String>,
    /// Port.
    #[tf(optional)]
    port: Field<i64>,
}

impl Managed for Server {
    type Client = Api;

    const ABOUT: About = About::resource("server", Upstream::Sdk, Loses::Nothing, "index/Server").identity(&[
        "service_name",
        "farm_id",
        "id",
    ]);
    const REST: Rest = Rest::object(&SERVERS, Proof::None);
}

#[derive(Model)]
struct FoundServer {
    #[tf(flatten, computed, filters = ["service_name", "farm_id", "port"])]
    server: Server,
}

impl Lookup for FoundServer {
    type Client = Api;

    const ABOUT: About = About::data_source("server", Upstream::Sdk, "index/getServer");
    const DIALECT: &'static dyn Dialect = &SERVERS;
}

#[derive(Model)]
struct Quota {
    /// NAS.
    #[tf(required, replace, local)]
    service_name: Field<String>,
    /// Partition.
    #[tf(required, replace, local)]
    partition: Field<String>,
    /// Id.
    #[tf(local)]
    id: Field<String>,
    /// User.
    #[tf(required, replace)]
    uid: Field<i64>,
    /// Size.
    #[tf(required, replace)]
    size: Field<i64>,
}

impl Managed for Quota {
    type Client = Api;

    const ABOUT: About =
        About::resource("quota", Upstream::Framework, Loses::Nothing, "index/Quota").timeouts(Timeouts::minutes(1));
    const REST: Rest =
        Rest::object(&QUOTAS, Proof::Address("uid")).keyed_by("uid").id("{service_name}/{partition}/{uid}");
}

#[derive(Model)]
struct Sample {
    /// Endpoint.
    #[tf(required)]
    endpoint: Field<String>,
}

impl Provider for Sample {
    type Client = Api;

    const NAME: &'static str = "sample";
    const UPSTREAM_SOURCE: &'static str = "example/sample";

    fn register(registry: &mut Registry<Api>) {
        registry.resource::<Server>().resource::<Quota>().data_source::<FoundServer>();
    }

    async fn configure(self, _: &mut Diagnostics) -> Result<Api> {
        let setting =
            |(name, value): (&'static str, &str)| Setting { name, value: value.into(), origin: "a test".into() };
        let found = [("endpoint", self.endpoint.text()), ("access_token", "token")].map(setting).into();
        Ok(Api(Client::new(&Settings { found, http_headers: Some(Map::new()), ..Settings::default() })))
    }
}

/// Plays the CLI's part for one type.
struct Run {
    kind: &'static str,
    session: Session,
    account: Arc<Mutex<Account>>,
}

/// The state, and the errors as one text.
type Outcome = (Stored, String);

fn errors(diagnostics: &Diagnostics) -> String {
    diagnostics.0.iter().map(|it| format!("{}: {}\n", it.summary, it.detail)).collect()
}

#[track_caller]
fn ok((stored, errors): Outcome) -> Stored {
    assert_eq!(errors, "");
    stored
}

fn value(json: Json) -> Value {
    match json {
        Json::Number(number) => number.as_i64().unwrap().into(),
        Json::String(text) => text.into(),
        Json::Object(fields) => Value::Map(fields.into_iter().map(|(name, it)| (name, value(it))).collect()),
        _ => Value::Null,
    }
}

impl Run {
    async fn new(kind: &'static str) -> Self {
        let account = Arc::<Mutex<Account>>::default();
        let session = Session::new(Arc::new((ProviderDefinition::of::<Sample>().catalog)()));
        session
            .configure(value(json!({ "endpoint": mock::serve(account.clone()).await })), &mut Diagnostics::default())
            .await;
        assert_eq!(session.catalog.resources[kind].faults(), [""; 0]);
        Self { kind, session, account }
    }

    fn account(&self) -> MutexGuard<'_, Account> {
        self.account.lock().unwrap()
    }

    fn resource(&self) -> &ResourceType {
        &self.session.catalog.resources[self.kind]
    }

    async fn apply(&self, prior: &Stored, config: Json) -> Outcome {
        let (config, mut diagnostics) = (self.resource().schema().shape(value(config)), Diagnostics::default());
        let planned = self.resource().plan(&self.session, prior.clone(), config.clone(), &mut diagnostics).await;
        let state =
            self.resource().apply(&self.session, prior.value.clone(), planned.object, config, &mut diagnostics).await;
        (state, errors(&diagnostics))
    }

    async fn refresh(&self, stored: Stored) -> Outcome {
        let mut diagnostics = Diagnostics::default();
        (self.resource().read(&self.session, stored, &mut diagnostics).await, errors(&diagnostics))
    }

    async fn import(&self, id: &str) -> Outcome {
        self.refresh(self.resource().import_id(id).unwrap()).await
    }
}

fn server(port: u16) -> Json {
    json!({ "service_name": "lb", "farm_id": 7, "address": "10.0.0.1", "port": port })
}

fn quota() -> Json {
    json!({ "service_name": "zpool", "partition": "home", "uid": 1000, "size": 50 })
}

#[tokio::test]
async fn an_object_with_integer_ids_is_created_changed_imported_and_deleted() {
    let run = Run::new("server").await;
    let created = ok(run.apply(&Stored::default(), server(80)).await);
    let changed = ok(run.apply(&created, server(81)).await);
    assert_eq!(
        run.account().servers[&100],
        json!({ "serverId": 100, "backendId": 7, "address": "10.0.0.1", "port": 81 })
    );
    assert_eq!(ok(run.import("lb/7/100").await).value, changed.value);
    assert!(run.resource().import_id("lb/seven/100").is_err());

    assert!(run.apply(&created, server(82)).await.1.contains("`port` was 80 when planned, is 81 now"));
    ok(run.apply(&changed, Json::Null).await);
    assert!(run.account().servers.is_empty());
}

#[tokio::test]
async fn only_the_object_or_its_parent_being_missing_means_gone() {
    let run = Run::new("server").await;
    for id in ["lb/7/100", "lb/8/100"] {
        assert_eq!(ok(run.import(id).await).value, Value::Null);
    }
    assert!(run.import("other/7/100").await.1.contains("Check `service_name`"));
}

#[tokio::test]
async fn a_search_reads_each_id_of_a_list() {
    let run = Run::new("server").await;
    for port in [80, 81, 82] {
        ok(run.apply(&Stored::default(), server(port)).await);
    }
    let (source, mut diagnostics) = (&run.session.catalog.data_sources["server"], Diagnostics::default());
    let config = source.schema().shape(value(json!({ "service_name": "lb", "farm_id": 7, "port": 81 })));
    let found = source.read(&run.session, config, &mut diagnostics).await.unwrap_or_default();
    assert_eq!((found.get("id").as_str(), errors(&diagnostics).as_str()), (Some("101"), ""));
}

#[tokio::test]
async fn a_write_waits_for_its_task() {
    let run = Run::new("quota").await;
    let created = ok(run.apply(&Stored::default(), quota()).await);
    assert_eq!(run.account().quotas[&1000], json!({ "uid": 1000, "size": 50 }));
    assert_eq!(ok(run.import("zpool/home/1000").await).value, created.value);
    ok(run.apply(&created, Json::Null).await);
    assert!(run.account().quotas.is_empty());
}

#[tokio::test]
async fn a_failed_task_gives_its_own_message_and_state_is_kept() {
    let run = Run::new("quota").await;
    run.account().failure = Some("the partition is full");
    let (tainted, error) = run.apply(&Stored::default(), quota()).await;
    assert!(error.contains("task 1 ended in status customerError: the partition is full"), "{error}");
    assert_eq!(tainted.value.get("id").as_str(), Some("zpool/home/1000"));

    let created = ok(run.apply(&Stored::default(), quota()).await);
    run.account().failure = Some("the pool is being scrubbed");
    let (kept, error) = run.apply(&created, Json::Null).await;
    assert!(error.contains("the pool is being scrubbed"), "{error}");
    assert_eq!(kept.value, created.value);
}
