//! A volume's life: waiting for it, growing it, retyping it and deleting it.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{TYPES, VOLUMES};
use crate::clients::openstack::{Collection, Microversion, Service};
use crate::transport::create::{Search, Twins, create_once};
use crate::transport::http::{Method, Request, StatusCode};
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result};

const USER_MESSAGES: Microversion = Microversion(3, 3);
const EXTEND_IN_USE: Microversion = Microversion(3, 42);

/// The fields that steer an operation.
#[derive(Debug, Deserialize)]
pub struct Volume {
    pub status: String,
    pub size: i64,
    /// The type's name, or its id if the type is hidden from this project.
    pub volume_type: Option<String>,
    pub attachments: Vec<Attachment>,
    /// All that Cinder says of it.
    #[serde(skip)]
    pub description: Value,
}

#[derive(Debug, Deserialize)]
pub struct Attachment {
    pub attachment_id: String,
    /// `None` for an attachment to a host outside Nova.
    pub server_id: Option<String>,
    pub device: Option<String>,
}

impl Volume {
    pub fn has_failed(&self) -> bool {
        self.status.starts_with("error")
    }

    /// Whether Cinder is doing nothing to it.
    pub fn is_at_rest(&self) -> bool {
        self.has_failed() || matches!(self.status.as_str(), "available" | "in-use" | "awaiting-transfer")
    }

    pub fn attachment(&self, id: &str) -> Option<&Attachment> {
        self.attachments.iter().find(|attachment| attachment.attachment_id == id)
    }
}

pub struct Volumes(pub(super) Collection);

impl Volumes {
    pub fn new(cinder: &Service) -> Self {
        Self(cinder.collection(VOLUMES))
    }

    pub async fn get(&self, id: &str) -> Result<Volume> {
        let description = self.0.get(id).await?;
        let unusable = |error| Error::new(ErrorKind::Other, format!("Cinder's description of volume {id}: {error}"));
        let volume = Volume::deserialize(&description).map_err(unusable)?;
        Ok(Volume { description, ..volume })
    }

    /// Waits for whatever is under way, such as a backup, to end.
    pub async fn at_rest(&self, id: &str) -> Result<Volume> {
        wait::until(&format!("volume {id} to be ready"), || async {
            let volume = self.get(id).await?;
            Ok(if volume.is_at_rest() { Progress::Done(volume) } else { Progress::Pending(volume.status) })
        })
        .await
    }

    /// As [`Self::at_rest`], but a volume that ends in error is an error.
    pub async fn ready(&self, id: &str) -> Result<Volume> {
        let volume = self.at_rest(id).await?;
        if volume.has_failed() {
            return Err(self.failure(id, format!("volume {id} has the status {}", volume.status)).await);
        }
        Ok(volume)
    }

    /// Grows a volume that is at rest.
    pub async fn extend(&self, id: &str, volume: &Volume, size: i64) -> Result<()> {
        let cinder = match volume.status.as_str() {
            "in-use" => self.0.service().requiring(EXTEND_IN_USE, "growing an attached volume").await?,
            _ => self.0.service().clone(),
        };
        let has_begun = |volume: &Volume| volume.status == "extending" || volume.size >= size;
        Self::new(&cinder).begin(id, "os-extend", json!({"new_size": size}), has_begun).await?;
        let grown = self.ready(id).await?;
        if grown.size < size {
            return Err(self.failure(id, format!("Cinder left volume {id} at {} GiB", grown.size)).await);
        }
        Ok(())
    }

    /// Cinder accepts a retype that it then finds impossible, and says so only by keeping the old type.
    pub async fn retype(&self, id: &str, new_type: &str, migration_policy: &str) -> Result<()> {
        let old = self.at_rest(id).await?;
        if self.is_same_type(new_type, old.volume_type.as_deref().unwrap_or_default()).await? {
            return Ok(());
        }
        let arguments = json!({"new_type": new_type, "migration_policy": migration_policy});
        let has_begun = |volume: &Volume| volume.status == "retyping" || volume.volume_type != old.volume_type;
        self.begin(id, "os-retype", arguments, has_begun).await?;
        let volume = self.ready(id).await?;
        let current = volume.volume_type.as_deref().unwrap_or_default();
        if self.is_same_type(new_type, current).await? {
            return Ok(());
        }
        let message = format!("Cinder would not retype volume {id} to {new_type:?}, and it is still {current:?}");
        let refusal = self.failure(id, message).await;
        Err(match migration_policy {
            "never" => refusal.with_hint("If the data has to move, allow it: `volume_retype_policy = \"on-demand\"`."),
            _ => refusal,
        })
    }

    /// Whether a type's name or id stands for the type that a volume `reports`.
    pub async fn is_same_type(&self, name_or_id: &str, reports: &str) -> Result<bool> {
        if name_or_id == reports || uuid::Uuid::try_parse(name_or_id).is_err() {
            return Ok(name_or_id == reports);
        }
        let found = self.0.service().collection(TYPES).get(name_or_id).await.or_absent()?;
        Ok(found.is_some_and(|found| found["name"] == reports))
    }

    /// Has Nova take the volume from every server that it is attached to.
    pub async fn detach_from_servers(&self, id: &str, volume: &Volume, nova: &Service) -> Result<()> {
        for server in volume.attachments.iter().filter_map(|attachment| attachment.server_id.as_deref()) {
            let path = ["servers", server, "os-volume_attachments", id];
            let goal = format!("server {server} to release volume {id}");
            let detach = || async {
                self.at_rest(id).await?;
                nova.delete(&path).await.or_absent()
            };
            wait::while_busy(&goal, crate::clients::openstack::nova::is_busy, detach).await?;
        }
        wait::until(&format!("volume {id} to be detached"), || async {
            let volume = self.get(id).await?;
            let is_free = volume.is_at_rest() && volume.attachments.is_empty();
            Ok(if is_free { Progress::Done(()) } else { Progress::Pending(volume.status) })
        })
        .await
    }

    /// Deletes a volume that is at rest and has no attachment. [`Self::gone`] waits for the end.
    pub async fn begin_delete(&self, id: &str) -> Result<()> {
        if let Err(refusal) = self.0.delete(id).await.or_absent() {
            // A repeated request is refused, because the first one is being carried out.
            if self.get(id).await.or_absent()?.is_some_and(|volume| volume.status != "deleting") {
                return Err(refusal);
            }
        }
        Ok(())
    }

    pub async fn gone(&self, id: &str) -> Result<()> {
        wait::until(&format!("volume {id} to be deleted"), || async {
            match self.get(id).await.or_absent()? {
                None => Ok(Progress::Done(())),
                Some(volume) if volume.status == "deleting" => Ok(Progress::Pending(volume.status)),
                Some(volume) => {
                    Err(self.failure(id, format!("volume {id} was not deleted: it is {}", volume.status)).await)
                }
            }
        })
        .await
    }

    /// Sends an action that Cinder refuses while it is under way. After a lost reply, the volume shows whether it began.
    pub(super) async fn begin(
        &self,
        id: &str,
        action: &str,
        arguments: Value,
        has_begun: impl Fn(&Volume) -> bool,
    ) -> Result<()> {
        let request = self.action(id, action, arguments)?;
        let search = || async { Ok(if has_begun(&self.get(id).await?) { Search::Ours(()) } else { Search::Nothing }) };
        create_once(Twins::Refused, || self.accept(request.clone()), search).await.map_err(|error| match error.kind {
            ErrorKind::ReplyLost => {
                error.with_hint(format!("It may yet take effect. See `openstack volume show {id}`."))
            }
            _ => error,
        })
    }

    pub(super) fn action(&self, id: &str, action: &str, arguments: Value) -> Result<Request> {
        Ok(self.0.request(Method::POST, &[id, "action"])?.json(&json!({action: arguments})))
    }

    pub(super) async fn accept(&self, action: Request) -> Result<()> {
        self.0.service().send_expecting(StatusCode::ACCEPTED, action).await.map(drop)
    }

    /// Adds Cinder's reason, which it keeps apart from the volume, and only for some faults.
    async fn failure(&self, id: &str, what: String) -> Error {
        let query = [("resource_uuid", id), ("sort", "created_at:desc")];
        let messages = self.0.service().at(USER_MESSAGES).list(&["messages"], "messages", &query).await;
        // Old releases ignore the filter.
        let newest = messages.unwrap_or_default().into_iter().find(|message| message["resource_uuid"] == id);
        match newest.as_ref().and_then(|message| Some((message["user_message"].as_str()?, &message["request_id"]))) {
            Some((reason, request)) => Error {
                request_id: request.as_str().map(str::to_owned),
                ..Error::new(ErrorKind::Other, format!("{what}. Cinder's latest message about it: {reason}"))
            },
            None => Error::new(ErrorKind::Other, what).with_hint("The cloud's operator can find why in Cinder's log."),
        }
    }
}
