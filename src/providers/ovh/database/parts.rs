//! What the objects in a cluster share.

use crate::engine::Item;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;

pub const ENGINES: [&str; 10] = [
    "clickhouse",
    "grafana",
    "kafka",
    "kafkaConnect",
    "kafkaMirrorMaker",
    "mongodb",
    "mysql",
    "opensearch",
    "postgresql",
    "valkey",
];

pub const STATUS: Status = Status { field: "status", ready: &["READY"], failed: &["ERROR"], gone: &[] };
/// For an object that is never updated.
pub const CREATE_AND_DELETE: Timeouts = Timeouts { update: None, ..Timeouts::minutes(20) };

pub const IN_CLUSTER: &[&str] = &["service_name", "cluster_id", "id"];
pub const IN_ENGINE: &[&str] = &["service_name", "engine", "cluster_id", "id"];

const MOST_RESETS: u32 = 3;

#[derive(Model)]
pub struct InCluster {
    #[tf(flatten)]
    pub project: InProject,
    /// The id of the cluster.
    #[tf(required, replace, local, non_empty)]
    pub cluster_id: Field<String>,
}

/// For the types that serve several engines.
#[derive(Model)]
pub struct InEngine {
    #[tf(flatten)]
    pub cluster: InCluster,
    /// The cluster's engine.
    #[tf(required, replace, local)]
    pub engine: Field<String>,
}

/// For `with` after [`InEngine`]: the engines that the type serves.
pub fn engines(choices: &'static [&'static str]) -> ([&'static str; 1], impl Fn(Attribute) -> Attribute) {
    (["engine"], move |engine: Attribute| engine.one_of(choices))
}

/// A collection in a cluster.
pub const fn members(path: &'static str) -> Flat {
    Flat::new(path, "id").busy_when(is_busy)
}

/// A cluster that is applying one change answers 409 to the next, as it does to a name that is taken.
pub fn is_busy(error: &transport::Error) -> bool {
    let words = format!("{} {}", error.code.as_deref().unwrap_or_default(), error.message).to_lowercase();
    error.status == Some(409) && !words.replace(' ', "").contains("alreadyexist")
}

/// Creates an object that its cluster may not show at once.
pub async fn create_member(item: &mut dyn Item, call: &Call) -> Result<()> {
    let mut job = Job::open(item, Purpose::Create, call).await?;
    job.send_create(item).await?;
    let id = job.id(item);
    let poll = || async {
        let seen = job.remote.get(&id).await.or_absent()?;
        Ok(seen.map_or_else(|| Progress::Pending("it is not shown yet".to_owned()), Progress::Done))
    };
    let seen = wait::until(&format!("the {} to appear", job.remote.noun()), poll).await?;
    job.finish(item, seen).await
}

/// A password that OVHcloud chooses, and shows once.
#[derive(Model)]
pub struct Password {
    /// Any text. Changing it gives a new `password`, and the old one stops working.
    #[tf(optional, unsent, unreadable)]
    pub password_reset: Field<String>,
    /// The password. OVHcloud shows it only when it is made, so after an import it is empty until the next reset.
    #[tf(sensitive, keep_if_absent, follows = ["password_reset"])]
    pub password: Field<String>,
}

/// Whether an update asks for a new password. If not, `item` keeps the one that it has.
pub fn wants_reset(item: &mut dyn Item, prior: &Value) -> bool {
    let is_asked = item.value().get("password_reset").as_id_part() != prior.get("password_reset").as_id_part();
    if !is_asked {
        set(item, "password", prior.get("password").clone());
    }
    is_asked
}

/// Gives `item` a new password, from the route `below` a collection.
pub async fn reset_password(item: &mut impl Managed, flat: &Flat, below: &[&str], call: &Call) -> Result<()> {
    let (opened, route) = (flat.of(item, call)?, [below, &["credentials", "reset"]].concat());
    let send = || opened.objects.write(Method::POST, &route, &Json::Null);
    let mut attempts = 1;
    let reply = loop {
        match wait::while_busy("the password to be reset", is_busy, send).await {
            // Nobody knows the password in a lost reply, so only another one helps.
            Err(error) if error.is(ErrorKind::ReplyLost) && attempts < MOST_RESETS => attempts += 1,
            Err(error) if error.is(ErrorKind::ReplyLost) => {
                return Err(error.with_hint("The old password may no longer work. Apply again for a new one.").into());
            }
            reply => break reply?,
        }
    };
    let missing = || Error::new("OVHcloud's reply to the reset has no password. Apply again for a new one.");
    set(item, "password", reply["password"].as_str().ok_or_else(missing)?);
    call.record_progress(item);
    Ok(())
}

pub fn set(item: &mut dyn Item, name: &str, value: impl Into<Value>) {
    let mut object = item.value();
    object.set(name, value);
    item.assign(&object);
}
