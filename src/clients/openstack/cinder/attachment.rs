//! Attaching a volume to a host that Nova does not manage.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Volume, Volumes};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, lock, operation};

/// How long each step that tidies up may take, past the deadline or Ctrl-C.
const TIME_TO_TIDY: Duration = Duration::from_secs(20);

/// Describes the host to the storage back end, in os-brick's terms.
#[derive(Serialize)]
pub struct Connector<'a> {
    pub host: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ip: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub initiator: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub os_type: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub platform: Option<&'a str>,
    pub multipath: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wwpns: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wwnns: Vec<&'a str>,
}

pub struct Attach<'a> {
    pub connector: Connector<'a>,
    pub device: &'a str,
    pub mode: &'a str,
}

/// How the host reaches the volume. Holds secrets, so it has no `Debug`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Connection {
    pub driver_volume_type: Option<String>,
    pub mount_point_base: Option<String>,
    pub data: Map<String, Value>,
}

#[derive(Debug, PartialEq)]
pub enum Detached {
    Fully,
    /// Cinder refuses to close any connection of a volume that has several attachments, or one of Nova's.
    ConnectionLeftOpen,
}

impl Volumes {
    /// Gives the new attachment's id. After a failure the volume is as it was, and the connection is closed.
    pub async fn attach(&self, id: &str, attach: &Attach<'_>) -> Result<(String, Connection)> {
        let _turn = lock::exclusive("volume", id).await?;
        let before = self.ready(id).await?;
        // The reservation keeps everyone else from attaching, so the attachment that appears during it is ours.
        // That is the only way to tell: Cinder gives no id, and hides the host's name from ordinary users.
        match self.begin(id, "os-reserve", json!({}), |volume| volume.status == "attaching").await {
            Ok(()) => {}
            Err(error) if !matches!(error.status, Some(400..=499)) => {
                return Err(self.undo_reservation(id, error).await);
            }
            Err(error) if before.attachments.is_empty() => return Err(error),
            Err(error) => return Err(error.with_hint("Only a volume of a multiattach type can be attached twice.")),
        }
        let before = match self.get(id).await {
            Ok(reserved) => reserved,
            Err(error) => return Err(self.undo_reservation(id, error).await),
        };
        let connection = match self.connect(id, &attach.connector).await {
            Ok(connection) => connection,
            Err(error) => return Err(self.undo_connection(id, &before, &attach.connector, error).await),
        };
        let arguments = json!({"host_name": attach.connector.host, "mountpoint": attach.device, "mode": attach.mode});
        let attached = self.repeatable(id, "os-attach", arguments).await;
        // Whatever the reply, and even after Ctrl-C, an attachment that was made has to be found.
        let after = briefly(self.get(id)).await.map_err(|error| {
            error.with_hint(format!("The volume may now be attached. See `openstack volume show {id}`, and import it."))
        })?;
        // Asking twice for one host succeeds, so after a refusal whatever is new is someone else's.
        let is_refused = attached.as_ref().is_err_and(|error| matches!(error.status, Some(400..=499)));
        let new = if is_refused { Vec::new() } else { new_attachments(&before, &after, attach.device) };
        let error = match &new[..] {
            [] => attached.err().unwrap_or_else(|| Error::new(ErrorKind::Other, "Cinder made no new attachment")),
            [ours] => return Ok((ours.clone(), connection)),
            several => {
                let mut error = Error::new(ErrorKind::ReplyLost, "the volume has several new attachments");
                error.candidates = several.iter().map(|attachment| format!("{id}/{attachment}")).collect();
                return Err(error.with_hint("Nothing proves which is this host's. Import the right one."));
            }
        };
        Err(self.undo_connection(id, &before, &attach.connector, error).await)
    }

    /// Opens the volume to a host. Asking again for the same host gives the same connection.
    pub async fn connect(&self, id: &str, connector: &Connector<'_>) -> Result<Connection> {
        let request = self.action(id, "os-initialize_connection", json!({"connector": connector}))?;
        let mut reply: Value = self.0.service().send(request.repeatable(true)).await?.json()?;
        let info = reply.get_mut("connection_info").map(Value::take).unwrap_or_default();
        // serde's message would quote the value, which can be a secret.
        serde_json::from_value(info).map_err(|_| Error::new(ErrorKind::Other, "Cinder gave no usable connection"))
    }

    /// Succeeds also when the attachment or the volume is gone already.
    pub async fn detach(&self, id: &str, attachment: &str, connector: &Connector<'_>) -> Result<Detached> {
        let _turn = lock::exclusive("volume", id).await?;
        let is_attached = |volume: Option<Volume>| volume.is_some_and(|volume| volume.attachment(attachment).is_some());
        if !is_attached(self.at_rest(id).await.or_absent()?) {
            return Ok(Detached::Fully);
        }
        let closed_first = self.disconnect(id, connector).await?;
        let detached = self.repeatable(id, "os-detach", json!({"attachment_id": attachment})).await;
        if is_attached(briefly(self.get(id)).await.or_absent()?) {
            let kept = || Error::new(ErrorKind::Other, "Cinder accepted the detach, but the volume is still attached");
            return Err(detached.err().unwrap_or_else(kept));
        }
        // With one attachment fewer, Cinder may now allow it.
        let closed = closed_first || briefly(self.disconnect(id, connector)).await?;
        Ok(if closed { Detached::Fully } else { Detached::ConnectionLeftOpen })
    }

    /// `false` if Cinder refuses because of the volume's other attachments.
    async fn disconnect(&self, id: &str, connector: &Connector<'_>) -> Result<bool> {
        // Some back ends take a connector without a host to mean every host.
        if connector.host.is_empty() {
            return Ok(false);
        }
        match self.repeatable(id, "os-terminate_connection", json!({"connector": connector})).await {
            Err(error) if error.is(ErrorKind::Conflict) => Ok(false),
            other => other.or_absent().map(|_| true),
        }
    }

    /// Takes back the connection and the reservation. Gives `cause`, with whatever is left over.
    async fn undo_connection(&self, id: &str, before: &Volume, connector: &Connector<'_>, mut cause: Error) -> Error {
        let host = connector.host;
        // A host has one connection however often it is attached, so closing it could cut off a disk in use.
        if before.attachments.iter().any(|attachment| attachment.server_id.is_none()) {
            cause.hint = Some(format!(
                "The volume may be attached to {host} already, so the connection to that host was left open. If it \
                 is, import the attachment: `openstack volume show {id}` lists its id."
            ));
        } else if !briefly(self.disconnect(id, connector)).await.unwrap_or(false) {
            cause.message += &format!("\nThe connection to {host} could not be closed again.");
        }
        self.undo_reservation(id, cause).await
    }

    async fn undo_reservation(&self, id: &str, mut cause: Error) -> Error {
        if let Err(error) = briefly(self.repeatable(id, "os-unreserve", json!({}))).await {
            cause.message += &format!(
                "\nThe volume may still be reserved: {}\nIf it stays `attaching`, an administrator can reset it with \
                 `openstack volume set --state`.",
                error.message
            );
        }
        cause
    }

    async fn repeatable(&self, id: &str, action: &str, arguments: Value) -> Result<()> {
        self.accept(self.action(id, action, arguments)?.repeatable(true)).await
    }
}

async fn briefly<F: Future>(step: F) -> F::Output {
    operation::cleanup(operation::at_most(TIME_TO_TIDY, step)).await
}

fn new_attachments(before: &Volume, after: &Volume, device: &str) -> Vec<String> {
    let fitting = after.attachments.iter().filter(|it| it.server_id.is_none() && it.device.as_deref() == Some(device));
    fitting.map(|it| it.attachment_id.clone()).filter(|id| before.attachment(id).is_none()).collect()
}
