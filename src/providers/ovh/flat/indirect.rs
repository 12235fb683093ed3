//! The dialect of flat objects whose create does not answer with the object.

use std::sync::Mutex;

use async_trait::async_trait;

use crate::Locked;
use crate::clients::ovh::{Collection, id_text};
use crate::engine::{Errand, Reach, Refusal, Remote};
use crate::model::Object;
use crate::providers::ovh::flat::Opened;
use crate::providers::ovh::prelude::*;
use crate::transport::http::Method;
use crate::transport::json::{items, merged, text};

/// What a create answers with.
#[derive(Clone, Copy)]
pub enum Answer {
    /// An operation of the project. If it does not name the object itself, its first step does.
    Operation,
    /// The same, where the step with this action does.
    Step(&'static str),
    /// An operation of the Logs Data Platform service that the reply names.
    LogOperation,
    /// The new object's id, in this field.
    Id(&'static str),
}

#[derive(Clone, Copy)]
pub struct Indirect {
    objects: Flat,
    answer: Answer,
    creations: Option<Flat>,
    /// The project-wide collection that takes updates and deletes, and a field that only it shows.
    home: Option<(Flat, Option<&'static str>)>,
}

impl Indirect {
    pub const fn new(objects: Flat, answer: Answer) -> Self {
        Self { objects, answer, creations: None, home: None }
    }

    /// Creates are posted here, and not to the collection.
    pub const fn created_at(self, path: &'static str) -> Self {
        Self { creations: Some(Flat::new(path, "id")), ..self }
    }

    /// Updates and deletes go to the same id in `home`, which alone shows the field `also_read`.
    pub const fn changed_at(self, home: Flat, also_read: Option<&'static str>) -> Self {
        Self { home: Some((home, also_read)), ..self }
    }
}

#[async_trait]
impl Dialect for Indirect {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let open = |flat: Flat| flat.opened(errand).map(|opened| opened.objects);
        let operations = match self.answer {
            Answer::LogOperation => "dbaas/logs",
            _ => "cloud/project/{service_name}/operation",
        };
        Ok(Box::new(Calls {
            dialect: *self,
            plain: self.objects.opened(errand)?,
            creations: open(self.creations.unwrap_or(self.objects)).map_err(|error| *error.cause),
            home: open(self.home.map_or(self.objects, |(home, _)| home))?,
            operations: open(Flat::new(operations, "id"))?,
            started: Mutex::default(),
        }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.objects.locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        self.objects.plan(schema, planned, prior, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        self.objects.needs()
    }
}

struct Calls {
    dialect: Indirect,
    plain: Opened,
    /// Only a create has all that this path is made of.
    creations: transport::Result<Collection>,
    home: Collection,
    operations: Collection,
    /// The reply that announced an operation, until that has been waited for.
    started: Mutex<Option<Json>>,
}

impl Calls {
    /// Where, below `operations`, the operation is that a reply announces.
    fn address<'a>(&self, reply: &'a Json) -> Option<Vec<&'a str>> {
        match self.dialect.answer {
            Answer::Id(_) => None,
            Answer::LogOperation => {
                Some(vec![reply["serviceName"].as_str()?, "operation", reply["operationId"].as_str()?])
            }
            Answer::Operation | Answer::Step(_) => Some(vec![reply["id"].as_str()?]),
        }
    }

    fn note(&self, reply: Option<Json>) -> Option<Json> {
        std::mem::replace(&mut *self.started.locked(), reply)
    }

    fn new_id(&self, operation: &Json, has_ended: bool) -> Option<String> {
        let mut steps = items(&operation["subOperations"]).iter();
        let step = match self.dialect.answer {
            Answer::LogOperation => return id_text(&operation["subscriptionId"]),
            Answer::Step(action) => steps.find(|step| step["action"] == action),
            Answer::Operation | Answer::Id(_) => steps.next().filter(|_| has_ended),
        };
        id_text(&operation["resourceId"]).or_else(|| id_text(&step?["resourceId"]))
    }

    /// Waits until the operation names the object that it makes, which may be long before it ends.
    async fn reveal(&self, address: &[&str]) -> transport::Result<String> {
        let poll = || async {
            let operation = self.operations.read(address, &[]).await?;
            let progress = progress(&operation);
            Ok(match (self.new_id(&operation, matches!(progress, Ok(Progress::Done(())))), progress) {
                (Some(id), _) => Progress::Done(Ok(id)),
                (None, Err(failure)) => Progress::Done(Err(failure)),
                (None, Ok(Progress::Pending(seen))) => Progress::Pending(seen),
                (None, Ok(Progress::Done(()))) => {
                    return Err(transport::Error::new(ErrorKind::Other, "it ended and names none"));
                }
            })
        };
        // The create was accepted, so unless the operation itself says that it failed, the object may exist.
        let goal = format!("operation {} to name the new {}", address.last().unwrap_or(&""), self.noun());
        wait::until(&goal, poll).await.map_err(|error| error.with_kind(ErrorKind::ReplyLost))?
    }

    /// An operation that is no longer shown says nothing, so the caller must still look at the object.
    async fn finish_operation(&self) -> transport::Result<()> {
        let reply = self.note(None).unwrap_or_default();
        let Some(address) = self.address(&reply) else { return Ok(()) };
        let poll = || async {
            let operation = self.operations.read(&address, &[]).await.or_absent()?;
            operation.as_ref().map_or(Ok(Progress::Done(())), progress)
        };
        wait::until(&format!("operation {} to end", address.last().unwrap_or(&"")), poll).await
    }
}

/// Neither kind of operation has a message, but the project's say which step went wrong.
fn progress(operation: &Json) -> transport::Result<Progress<()>> {
    let either = |one: &str, other: &str| operation[one].as_str().unwrap_or(text(&operation[other]));
    match either("status", "state") {
        "completed" | "SUCCESS" => Ok(Progress::Done(())),
        status @ ("in-error" | "canceled" | "FAILURE" | "REVOKED") => {
            let step = items(&operation["subOperations"]).iter().find(|step| step["status"] == status);
            let action = step.unwrap_or(operation)["action"].as_str().map(|action| format!(", at {action}"));
            let (id, action) = (either("id", "operationId"), action.unwrap_or_default());
            Err(transport::Error::new(ErrorKind::Other, format!("operation {id} ended in status {status}{action}")))
        }
        status => Ok(Progress::Pending(status.to_owned())),
    }
}

#[async_trait]
impl Remote for Calls {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let object = self.plain.get(id).await?;
        let Some((_, Some(field))) = self.dialect.home else { return Ok(object) };
        match self.home.read(&[id], &[]).await {
            Ok(fuller) => Ok(merged(object, json!({ field: fuller[field] }))),
            // A login that was made for upstream need not be allowed this call.
            Err(error) if matches!(error.status, Some(403 | 404)) => Ok(object),
            Err(error) => Err(error),
        }
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let reply = self.creations.as_ref().map_err(Clone::clone)?.post(body).await?;
        let answer: Json = reply.json()?;
        let id = match (self.dialect.answer, self.address(&answer)) {
            (Answer::Id(field), _) => id_text(&answer[field]).ok_or_else(|| reply.unusable("it names no object"))?,
            (_, Some(address)) => self.reveal(&address).await?,
            (_, None) => return Err(reply.unusable("it names no operation")),
        };
        let named = json!({ "id": id, "operationId": answer["operationId"] });
        self.note(Some(answer));
        Ok(named)
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        self.home.write(Method::PUT, &[id], &body).await
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        self.note(self.home.write(Method::DELETE, &[id], &Json::Null).await.or_absent()?);
        Ok(())
    }

    fn reach(&self) -> Reach {
        self.plain.reach()
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        self.plain.refusal(error)
    }

    fn id_of(&self, object: &Json) -> String {
        id_text(&object["id"]).unwrap_or_else(|| self.plain.id_of(object))
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.plain.created_at(object)
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        self.plain.progress(object)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.finish_operation().await?;
        self.ready(id, self.get(id).await?).await
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        self.finish_operation().await?;
        self.gone(id).await
    }
}
