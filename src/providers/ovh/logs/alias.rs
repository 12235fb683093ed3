//! `ovh_dbaas_logs_output_opensearch_alias`.

use async_trait::async_trait;

use super::{Dates, IDENTITY, InService, TIMEOUTS, guard_replacement, operate, operated, take_suffix};
use crate::engine::Remote;
use crate::providers::ovh::flat::{Habits, Opened, Refined};
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::{items, text};

const ALIASES: Flat = operated("dbaas/logs/{service_name}/output/opensearch/alias", "aliasId").sends_changes();
/// Each kind of member: its argument, its route, and its key in a request.
const MEMBERS: [(&str, &str, &str); 2] = [("indexes", "index", "indexId"), ("streams", "stream", "streamId")];

/// One name under which OpenSearch searches several indexes or streams.
#[derive(Model)]
#[tf(camel_case)]
pub struct Alias {
    /// The same as `alias_id`.
    #[tf(reads = "aliasId")]
    id: Field<String>,
    #[tf(flatten)]
    service: InService,
    /// The alias's id.
    alias_id: Field<String>,
    /// What the alias's name ends in.
    #[tf(required, replace, non_empty, unreadable)]
    suffix: Field<String>,
    /// What the alias is for.
    #[tf(required)]
    description: Field<String>,
    /// The ids of the indexes that it covers. Leaving it out leaves them as they are.
    #[tf(optional, computed, set)]
    indexes: Field<Vec<String>>,
    /// The ids of the streams that it covers. Leaving it out leaves them as they are.
    #[tf(optional, computed, set)]
    streams: Field<Vec<String>>,
    /// The alias's name in OpenSearch.
    name: Field<String>,
    /// How many indexes it covers. Setting it has no effect.
    #[tf(optional, computed, unsent, recorded, follows = ["indexes"])]
    nb_index: Field<i64>,
    /// How many streams it covers. Setting it has no effect.
    #[tf(optional, computed, unsent, recorded, follows = ["streams"])]
    nb_stream: Field<i64>,
    /// How many bytes it covers, where the API tells.
    #[tf(volatile)]
    current_size: Field<i64>,
    /// Whether the account may change it.
    is_editable: Field<bool>,
    #[tf(flatten)]
    dates: Dates,
}

impl Managed for Alias {
    type Client = Api;

    const ABOUT: About = About::resource(
        "ovh_dbaas_logs_output_opensearch_alias",
        Upstream::Sdk,
        Loses::Nothing,
        "Dbaas/LogsOutputOpenSearchAlias",
    )
    .identity(IDENTITY)
    .timeouts(TIMEOUTS)
    .adds(&["timeouts"])
    .deleted_first();
    const REST: Rest = Rest::object(&Refined(ALIASES, Members), Proof::None).set_later(&["indexes", "streams"]);

    fn take(&mut self, alias: &Json) -> Result<()> {
        self.absorb(alias)?;
        take_suffix(&mut self.suffix, &self.name, "-a-");
        Ok(())
    }

    fn could_be(&self, alias: &Json) -> bool {
        text(&alias["name"]).ends_with(self.suffix.text())
    }

    async fn plan(&mut self, plan: &Plan<Self>) -> Result<()> {
        guard_replacement(self, plan, &["suffix"]);
        Ok(())
    }
}

/// Shows an alias with its members, which are attached and detached one by one.
#[derive(Clone, Copy)]
struct Members;

#[async_trait]
impl Habits for Members {
    async fn get(&self, plain: &Opened, id: &str) -> transport::Result<Json> {
        plain.finish_task().await?;
        let mut alias = plain.get(id).await?;
        for (argument, route, key) in MEMBERS {
            alias[argument] = plain.objects.below(&[id, route], key)?.list(&[]).await?.into();
        }
        Ok(alias)
    }

    async fn update(&self, plain: &Opened, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        if let Some(description) = body.get("description") {
            operate(plain, Method::PUT, &[id], &json!({ "description": description })).await?;
        }
        for (argument, route, key) in MEMBERS {
            let (Some(wanted), present) = (body[argument].as_array(), items(&live[argument])) else { continue };
            for member in present.iter().filter(|member| !wanted.contains(member)) {
                operate(plain, Method::DELETE, &[id, route, text(member)], &Json::Null).await?;
            }
            for member in wanted.iter().filter(|member| !present.contains(member)) {
                operate(plain, Method::POST, &[id, route], &json!({ key: member })).await?;
            }
        }
        Ok(Json::Null)
    }

    async fn delete(&self, plain: &Opened, id: &str) -> transport::Result<()> {
        let live = self.get(plain, id).await?;
        self.update(plain, id, &live, json!({ "indexes": [], "streams": [] })).await?;
        plain.delete(id).await
    }
}
