//! `ovh_dbaas_logs_input`, and the data source of its engines.

use async_trait::async_trait;

use super::{Dates, IDENTITY, InService, operate, operated};
use crate::engine::Remote;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::{fields, text};

const INPUTS: Flat = operated("dbaas/logs/{service_name}/input", "inputId");
const ENGINES: [&str; 2] = ["flowgger", "logstash"];

/// A Logstash or Flowgger that OVHcloud runs, and that feeds a stream. It is started, and restarted by each update.
#[derive(Model)]
#[tf(camel_case)]
pub struct Input {
    /// The same as `input_id`.
    #[tf(reads = "inputId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The input's id.
    input_id: Field<String>,
    /// The input's name.
    #[tf(required, non_empty)]
    title: Field<String>,
    /// What the input is for.
    #[tf(required)]
    description: Field<String>,
    /// The software that it runs. `ovh_dbaas_logs_input_engine` finds one.
    #[tf(required, non_empty)]
    engine_id: Field<String>,
    /// The stream that gets the logs.
    #[tf(required, non_empty)]
    stream_id: Field<String>,
    /// The settings of its engine.
    #[tf(required, block)]
    configuration: Field<Configuration>,
    /// The networks that may send logs to it.
    #[tf(optional, computed, set, omit_empty, apply = spelling::address)]
    allowed_networks: Field<Vec<String>>,
    /// The port on which it listens.
    #[tf(optional, computed)]
    exposed_port: Field<String>,
    /// How many instances run, without `autoscale`. Leaving it out leaves them as they are.
    #[tf(optional, omit_empty, unreadable)]
    nb_instance: Field<i64>,
    /// Whether the number of instances follows the load.
    #[tf(optional)]
    autoscale: Field<bool>,
    /// The fewest instances under `autoscale`.
    #[tf(optional, clear_with_null)]
    min_scale_instance: Field<i64>,
    /// The most instances under `autoscale`.
    #[tf(optional, clear_with_null)]
    max_scale_instance: Field<i64>,
    /// How many instances run now.
    #[tf(volatile, reads = "nbInstance")]
    current_nb_instance: Field<i64>,
    /// The name at which it is reached.
    hostname: Field<String>,
    /// The address at which it is reached.
    public_address: Field<String>,
    /// The certificate that it presents.
    #[tf(sensitive)]
    ssl_certificate: Field<String>,
    /// `INIT`, `PENDING`, `PROCESSING` or `RUNNING`.
    #[tf(volatile)]
    status: Field<String>,
    /// Whether it still runs with older settings.
    #[tf(volatile)]
    is_restart_required: Field<bool>,
    #[tf(flatten)]
    dates: Dates,
}

#[derive(Model)]
#[tf(exactly_one_of = ENGINES)]
struct Configuration {
    /// For a Flowgger.
    #[tf(block)]
    flowgger: Field<Flowgger>,
    /// For a Logstash.
    #[tf(block)]
    logstash: Field<Logstash>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Flowgger {
    /// The form of each log.
    #[tf(required, one_of_any_case = ["CAPNP", "GELF", "LTSV", "RFC5424"], convert = Conversion::UPPER_CASE)]
    log_format: Field<String>,
    /// How one log is told from the next.
    #[tf(required, one_of_any_case = ["CAPNP", "LINE", "NUL", "SYSLEN"], convert = Conversion::UPPER_CASE)]
    log_framing: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Logstash {
    /// What stands in the pipeline's `input` section.
    #[tf(required, convert = ESCAPED)]
    input_section: Field<String>,
    /// What stands in its `filter` section.
    #[tf(default = "", convert = ESCAPED)]
    filter_section: Field<String>,
    /// Grok patterns that the filters may use.
    #[tf(default = "", convert = ESCAPED)]
    pattern_section: Field<String>,
}

/// The API takes a section as it is, and shows it escaped for HTML.
const ESCAPED: Conversion = Conversion { to_wire: |section| section, from_wire: unescaped };

fn unescaped(section: Json) -> Json {
    let entities = [
        ("&lt;", "<"),
        ("&gt;", ">"),
        ("&quot;", "\""),
        ("&#34;", "\""),
        ("&#39;", "'"),
        ("&#x27;", "'"),
        ("&amp;", "&"),
    ];
    entities.iter().fold(text(&section).to_owned(), |section, (entity, plain)| section.replace(entity, plain)).into()
}

impl Managed for Input {
    type Client = Api;

    const ABOUT: About = About::resource("ovh_dbaas_logs_input", Upstream::Sdk, Loses::Nothing, "Dbaas/LogsInput")
        .identity(IDENTITY)
        .timeouts(Timeouts::minutes(60));
    const REST: Rest = Rest::object(&Refined(INPUTS, Running), Proof::None).set_later(&["configuration"]);

    fn validate(&self, diagnostics: &mut Diagnostics) {
        if self.autoscale.is_true() && self.nb_instance.or_default() != 0 {
            diagnostics.invalid("nb_instance", "`nb_instance` cannot be set together with `autoscale = true`.");
        }
    }

    /// A count that is no longer set is left to the server, and a new count alone needs the whole body too.
    fn amend_update(&self, body: &mut Json, prior: &Self, _live: &Json, _call: &Call) {
        if *body != json!({}) || self.nb_instance.or_default() != prior.nb_instance.or_default() {
            transport::json::merge(body, self.mutable_json());
        }
        if let Some(fields) = body.as_object_mut() {
            fields.retain(|name, value| name != "nbInstance" || *value != 0);
        }
    }

    /// The server always has a count, which is drift only for those who set one.
    fn take(&mut self, input: &Json) -> Result<()> {
        self.absorb(input)?;
        if self.nb_instance.or_default() != 0 && self.current_nb_instance.is_known() {
            self.nb_instance = self.current_nb_instance.clone();
        }
        Ok(())
    }
}

/// Shows an input with its engine's settings, and keeps it running with them.
#[derive(Clone, Copy)]
struct Running;

/// Waits out a start or a stop, and tells whether the input then runs.
async fn is_running(inputs: &Opened, id: &str) -> transport::Result<bool> {
    let poll = || async {
        Ok(match text(&inputs.get(id).await?["status"]) {
            "PROCESSING" => Progress::Pending("PROCESSING".to_owned()),
            status => Progress::Done(status == "RUNNING"),
        })
    };
    wait::until("the input to end what it is doing", poll).await
}

#[async_trait]
impl Habits for Running {
    async fn get(&self, plain: &Opened, id: &str) -> transport::Result<Json> {
        plain.finish_task().await?;
        let mut input = plain.get(id).await?;
        // Neither of these being absent means that the input is gone.
        let engine = plain.objects.read(&["engine", text(&input["engineId"])], &[]).await.or_absent()?;
        let named = engine.map(|engine| text(&engine["name"]).to_lowercase());
        input["configuration"] = json!({});
        for engine in ENGINES.into_iter().filter(|engine| named.as_ref().is_none_or(|name| name == engine)) {
            let settings = plain.objects.read(&[id, "configuration", engine], &[]).await.or_absent()?;
            input["configuration"][engine] = settings.unwrap_or_default();
        }
        Ok(input)
    }

    async fn update(&self, plain: &Opened, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        let mut own = fields(body);
        let configuration = own.remove("configuration").unwrap_or_default();
        if !own.is_empty() {
            operate(plain, Method::PUT, &[id], &own.into()).await?;
        }
        for engine in ENGINES.into_iter().filter(|engine| configuration[engine].is_object()) {
            operate(plain, Method::PUT, &[id, "configuration", engine], &configuration[engine]).await?;
        }
        Ok(Json::Null)
    }

    async fn complete(&self, plain: &Opened, id: &str) -> transport::Result<()> {
        let action = if is_running(plain, id).await? { "restart" } else { "start" };
        operate(plain, Method::POST, &[id, action], &Json::Null).await
    }

    async fn delete(&self, plain: &Opened, id: &str) -> transport::Result<()> {
        if is_running(plain, id).await? {
            operate(plain, Method::POST, &[id, "end"], &Json::Null).await?;
        }
        plain.delete(id).await
    }
}

/// Finds the software, in one version, that an input can run.
#[derive(Model)]
#[tf(camel_case)]
pub struct EngineLookup {
    /// The engine's id.
    #[tf(reads = "engineId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// `LOGSTASH` or `FLOWGGER`, in any letter case.
    #[tf(optional, computed)]
    name: Field<String>,
    /// Its version, such as `8.x`.
    #[tf(optional, computed)]
    version: Field<String>,
    /// Whether OVHcloud is retiring it. Such an engine is found only if this is `true`.
    #[tf(optional, computed)]
    is_deprecated: Field<bool>,
}

impl Lookup for EngineLookup {
    type Client = Api;

    const ABOUT: About = About::data_source("ovh_dbaas_logs_input_engine", Upstream::Sdk, "Dbaas/getLogsInputEngine");
    const DIALECT: &'static dyn Dialect = &Flat::new("dbaas/logs/{service_name}/input/engine", "engineId");

    fn matches(&self, engine: &Json) -> bool {
        (engine["isDeprecated"] == true) == self.is_deprecated.is_true()
    }
}
