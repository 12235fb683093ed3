//! Logs Data Platform: the streams, indexes and inputs of a service, and who may use them.

mod alias;
mod cluster;
mod credentials;
mod index;
mod input;
mod role;
mod stream;

use super::flat::Opened;
use super::prelude::*;
use crate::transport::http::Method;

const TIMEOUTS: Timeouts = Timeouts::minutes(30);
/// For the types that never change in place.
const TIMEOUTS_WITHOUT_UPDATE: Timeouts = Timeouts { update: None, ..TIMEOUTS };
const IDENTITY: &[&str] = &["service_name", "id"];

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<cluster::Cluster>().resource::<input::Input>().resource::<stream::Stream>();
    registry.resource::<index::Index>().resource::<alias::Alias>();
    registry.resource::<role::Role>().resource::<role::StreamPermission>();
    registry.resource::<credentials::Token>().resource::<credentials::EncryptionKey>();
    registry.data_source::<cluster::ClusterLookup>().data_source::<cluster::ClusterList>();
    registry.data_source::<cluster::RetentionLookup>().data_source::<input::EngineLookup>();
    registry.data_source::<stream::StreamLookup>().data_source::<stream::UrlList>();
    registry.data_source::<index::IndexLookup>().data_source::<credentials::EncryptionKeyLookup>();
}

#[derive(Model)]
struct InService {
    /// The name of the Logs Data Platform service, such as `ldp-ab-12345`.
    #[tf(required, replace, local, non_empty)]
    service_name: Field<String>,
}

#[derive(Model)]
#[tf(camel_case)]
struct Dates {
    /// When it was created.
    created_at: Field<String>,
    /// When it last changed.
    #[tf(volatile)]
    updated_at: Field<String>,
}

/// Every write answers with an operation, which names the object under the same key as the object does.
const fn operated(path: &'static str, key: &'static str) -> Flat {
    Flat::new(path, key).tasks("dbaas/logs/{service_name}/operation").key_in_task(key).busy_when(is_busy)
}

fn is_busy(error: &transport::Error) -> bool {
    error.code.as_deref() == Some("Client::Forbidden::Busy")
}

/// Sends a write once the service is free for it, and waits for its operation.
async fn operate(objects: &Opened, method: Method, below: &[&str], body: &Json) -> transport::Result<()> {
    wait::while_busy("the service to be free", is_busy, || objects.act(method.clone(), below, body)).await.map(drop)
}

/// Upstream plans an update for these arguments and sends nothing, so its users do not expect a replacement.
fn guard_replacement<R: Resource>(planned: &R, plan: &Plan<R>, arguments: &[&str]) {
    let (prior, planned) = (plan.prior.as_ref().map(R::to_value).unwrap_or_default(), planned.to_value());
    for name in arguments.iter().filter(|name| !prior.get(name).is_empty() && prior.get(name) != planned.get(name)) {
        let what = format!(
            "`{name}` cannot change in place, so this plan replaces the object. To keep it, set `{name}` to {}.",
            prior.get(name)
        );
        plan.require_acceptance(*name, what);
    }
}

/// OpenSearch's name for an object is the account's, a `mark` such as `-i-`, and the suffix. Only an import needs that.
fn take_suffix(suffix: &mut Field<String>, name: &Field<String>, mark: &str) {
    if let (None, Some((_, found))) = (suffix.non_empty(), name.text().split_once(mark)) {
        suffix.set(found);
    }
}
