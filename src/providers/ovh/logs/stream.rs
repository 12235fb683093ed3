//! `ovh_dbaas_logs_output_graylog_stream` and its data sources.

use async_trait::async_trait;

use super::{Dates, IDENTITY, InService, TIMEOUTS, operated};
use crate::engine::Remote;
use crate::model::Type;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;

const STREAMS: Refined<WithToken> =
    Refined(operated("dbaas/logs/{service_name}/output/graylog/stream", "streamId"), WithToken);

/// A Graylog stream, which receives, indexes and archives logs.
#[derive(Model)]
#[tf(camel_case)]
pub struct Stream {
    /// The same as `stream_id`.
    #[tf(reads = "streamId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The stream's id.
    stream_id: Field<String>,
    /// The stream's name.
    #[tf(required, non_empty)]
    title: Field<String>,
    /// What the stream is for.
    #[tf(required)]
    description: Field<String>,
    /// The stream of whose logs this one shows a part.
    #[tf(optional, replace, omit_empty)]
    parent_stream_id: Field<String>,
    /// The retention that says how long logs can be searched. Defaults to the cluster's.
    #[tf(optional, computed, replace)]
    retention_id: Field<String>,
    /// Whether logs are archived.
    #[tf(optional, computed)]
    cold_storage_enabled: Field<bool>,
    /// How archives are compressed.
    #[tf(optional, computed, apply = keyword(&["DEFLATED", "GZIP", "LZMA", "ZSTD"]))]
    cold_storage_compression: Field<String>,
    /// In which form logs are archived.
    #[tf(optional, computed, apply = keyword(&["ALL", "GELF", "PLAIN"]))]
    cold_storage_content: Field<String>,
    /// Whether OVHcloud sends a mail for each new archive.
    #[tf(optional, computed)]
    cold_storage_notify_enabled: Field<bool>,
    /// For how many years archives are kept.
    #[tf(optional, computed, omit_empty)]
    cold_storage_retention: Field<i64>,
    /// The kind of storage that holds the archives. OVHcloud's published API no longer has it.
    #[tf(optional, computed, keep_if_absent, apply = keyword(&["PCA", "PCS"]))]
    cold_storage_target: Field<String>,
    /// The ids of the keys with which archives are encrypted.
    #[tf(optional, set, omit_empty)]
    encryption_keys_ids: Field<Vec<String>>,
    /// Whether logs are indexed, so that they can be searched. A new stream has this off unless it is set.
    #[tf(optional, computed)]
    indexing_enabled: Field<bool>,
    /// The limit on indexed logs, in GB.
    #[tf(optional, computed, omit_empty)]
    indexing_max_size: Field<i64>,
    /// Whether OVHcloud sends a mail as that limit comes near.
    #[tf(optional, computed)]
    indexing_notify_enabled: Field<bool>,
    /// Whether indexing stops at that limit.
    #[tf(optional, computed)]
    pause_indexing_on_max_size: Field<bool>,
    /// Whether logs can be followed over a WebSocket.
    #[tf(optional, computed)]
    web_socket_enabled: Field<bool>,
    /// The value of `X-OVH-TOKEN` that sends a log to this stream.
    #[tf(sensitive)]
    write_token: Field<String>,
    /// Whether it can have alerts.
    #[tf(volatile)]
    can_alert: Field<bool>,
    /// Whether the account may change it.
    is_editable: Field<bool>,
    /// Whether the account may share it, where the API tells.
    is_shareable: Field<bool>,
    /// How many alerts it has.
    nb_alert_condition: Field<i64>,
    /// How many archives it has.
    nb_archive: Field<i64>,
    #[tf(flatten)]
    dates: Dates,
}

/// One of `choices` in any letter case, or `""`, which is what a stream without archives shows.
fn keyword(choices: &'static [&'static str]) -> impl FnOnce(Attribute) -> Attribute {
    let check = check::one_of(choices, str::eq_ignore_ascii_case).or_empty();
    |attribute| attribute.check(check).same_as(str::eq_ignore_ascii_case).convert(Conversion::UPPER_CASE)
}

impl Managed for Stream {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dbaas_logs_output_graylog_stream",
        Upstream::Sdk,
        Loses::Data("the stream's logs and archives"),
        "Dbaas/LogsOutputGraylogStream",
    )
    .identity(IDENTITY)
    .timeouts(TIMEOUTS)
    .adds(&["timeouts"]);
    const REST: Rest = Rest::object(&STREAMS, Proof::None);

    /// As upstream makes them, a new stream has every switch off that is not set.
    fn amend_creation(&self, body: &mut Json) {
        let switches = Self::schema().attributes.iter().filter(|it| it.is_argument() && matches!(it.ty, Type::Bool));
        for key in switches.filter_map(|it| it.sent_at.as_ref()) {
            body[key] = (body[key] == true).into();
        }
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        let kept = plan.prior.as_ref().and_then(|prior| prior.cold_storage_retention.get());
        if let (Some(from), Some(to @ 1..)) = (kept, self.cold_storage_retention.get())
            && to < from
        {
            let detail =
                format!("`cold_storage_retention` goes from {from} years to {to}. Older archives may be deleted.");
            plan.loses("cold_storage_retention", "A shorter retention loses archived logs", detail);
        }
        Ok(())
    }
}

/// Shows a stream with its token, which is the value of one of its rules.
#[derive(Clone, Copy)]
struct WithToken;

#[async_trait]
impl Habits for WithToken {
    async fn get(&self, plain: &Opened, id: &str) -> transport::Result<Json> {
        let mut stream = plain.get(id).await?;
        let rules = plain.objects.below(&[id, "rule"], "ruleId")?.list_whole(&[]).await?;
        if let Some(rule) = rules.iter().find(|rule| rule["field"] == "X-OVH-TOKEN") {
            stream["writeToken"] = rule["value"].clone();
        }
        Ok(stream)
    }
}

/// Finds a Graylog stream by its title.
#[derive(Model)]
pub struct StreamLookup {
    #[tf(flatten, computed, with = (["service_name", "title"], Attribute::required))]
    stream: Stream,
}

impl Lookup for StreamLookup {
    type Client = Api;

    const ABOUT: About =
        About::data_source("ovh_dbaas_logs_output_graylog_stream", Upstream::Sdk, "Dbaas/getLogsOutputGraylogStream");
    const DIALECT: &'static dyn Dialect = &STREAMS;

    async fn search(&self, cx: &Context<Api>) -> Result<Found> {
        engine::search_in_full(self, cx).await
    }
}

/// Lists the addresses at which a Graylog stream is written and read.
#[derive(Model)]
pub struct UrlList {
    /// The service's name and the stream's id, joined by `/`.
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The stream's id.
    #[tf(required, local)]
    stream_id: Field<String>,
    /// The addresses.
    #[tf(reads = "items")]
    url: Field<Vec<Url>>,
}

#[derive(Model)]
struct Url {
    /// The address.
    address: Field<String>,
    /// What is served there, such as `GRAYLOG_WEBUI` or `TCP_TLS_GELF`.
    r#type: Field<String>,
}

impl Lookup for UrlList {
    type Client = Api;

    const ABOUT: About = About::data_source(
        "ovh_dbaas_logs_output_graylog_stream_url",
        Upstream::Sdk,
        "index/getDbaasLogsOutputGraylogStreamUrl",
    );
    const DIALECT: &'static dyn Dialect =
        &Reading::list("dbaas/logs/{service_name}/output/graylog/stream/{stream_id}/url")
            .id("{service_name}/{stream_id}");
}
