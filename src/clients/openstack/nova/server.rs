//! One server: looking at it, and asking it to do things one at a time.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{INTERFACES, SERVERS, VOLUME_ATTACHMENTS, since};
use crate::clients::openstack::{Collection, Service};
use crate::transport::http::Method;
use crate::transport::wait::{self, Progress};
use crate::transport::{Error, ErrorKind, OrAbsent, Result, operation};

const MOST_SENDS: usize = 3;
/// How long Nova is given to act on a request whose reply was lost.
const LOST_REPLY_GRACE: Duration = Duration::from_secs(2);
/// A guest may ignore a request to let go of a device, and Nova then gives up without a word.
const DETACH_AGAIN_AFTER: Duration = Duration::from_secs(30);

/// A refusal that passes once the server has finished what it is doing. A lock does not.
pub fn is_busy(refusal: &Error) -> bool {
    refusal.is(ErrorKind::Conflict) && ["task_state", "vm_state building"].iter().any(|it| refusal.message.contains(it))
}

/// What Nova said of a server at one moment.
pub struct Details {
    pub json: Value,
}

impl Details {
    pub fn status(&self) -> &str {
        self.json["status"].as_str().unwrap_or("UNKNOWN")
    }

    /// `None` for a server that boots from a volume.
    pub fn image_id(&self) -> Option<&str> {
        self.json["image"]["id"].as_str()
    }

    pub fn flavor_id(&self) -> &str {
        self.json["flavor"]["id"].as_str().unwrap_or_default()
    }

    pub fn is_deleted(&self) -> bool {
        matches!(self.status(), "DELETED" | "SOFT_DELETED")
    }

    /// What the server is in the middle of.
    pub fn task(&self) -> Option<&str> {
        let is_passing = matches!(self.status(), "BUILD" | "REBUILD" | "RESIZE" | "REVERT_RESIZE" | "MIGRATING");
        self.json["OS-EXT-STS:task_state"].as_str().or(is_passing.then(|| self.status()))
    }

    /// Says why a server is in `ERROR`.
    pub fn fault(&self) -> String {
        let (id, fault) = (self.json["id"].as_str().unwrap_or_default(), &self.json["fault"]);
        match fault["message"].as_str() {
            Some(message) => format!("instance {id} is in status ERROR: {message} (Nova's fault {})", fault["code"]),
            None => format!("instance {id} is in status ERROR, and Nova gives no reason"),
        }
    }

    /// The fixed addresses of the interface with this MAC address, each with its network's name.
    pub fn addresses_of<'a>(&'a self, mac: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.json["addresses"].as_object().into_iter().flatten().flat_map(move |(network, addresses)| {
            let is_wanted =
                move |it: &&Value| it["OS-EXT-IPS-MAC:mac_addr"] == mac && it["OS-EXT-IPS:type"] != "floating";
            let addresses = addresses.as_array().into_iter().flatten().filter(is_wanted);
            addresses.filter_map(|it| Some((network.as_str(), it["addr"].as_str()?)))
        })
    }

    fn outline(&self) -> [&Value; 5] {
        ["status", "OS-EXT-STS:task_state", "flavor", "image", "updated"].map(|key| &self.json[key])
    }
}

pub struct Server {
    nova: Service,
    id: String,
}

impl Server {
    pub fn new(nova: Service, id: &str) -> Self {
        Self { nova, id: id.to_owned() }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn nova(&self) -> &Service {
        &self.nova
    }

    pub fn interfaces(&self) -> Collection {
        self.nova.collection(INTERFACES).under(&self.id)
    }

    pub fn volumes(&self) -> Collection {
        self.nova.collection(VOLUME_ATTACHMENTS).under(&self.id)
    }

    /// With its tags, where the cloud has them.
    pub async fn show(&self) -> Result<Details> {
        let nova = self.nova.up_to(since::SERVER_TAGS).await?;
        let details = Details { json: nova.collection(SERVERS.listed_in_full()).get(&self.id).await? };
        // A list is no proof of a deletion.
        if details.is_deleted() {
            return Ok(Details { json: nova.collection(SERVERS).get(&self.id).await? });
        }
        Ok(details)
    }

    /// Puts interfaces in the order in which the guest has them.
    pub async fn in_guest_order(&self, mut interfaces: Vec<Value>) -> Result<Vec<Value>> {
        if interfaces.len() > 1 {
            // Nova tells it only by the order of the keys in `addresses`, which parsing would lose.
            let reply = self.nova.send(self.nova.request(Method::GET, &["servers", &self.id])?).await?;
            let text = reply.text();
            interfaces.sort_by_key(|it| it["mac_addr"].as_str().and_then(|mac| text.find(mac)).unwrap_or(usize::MAX));
        }
        Ok(interfaces)
    }

    /// Waits until the server is in the middle of nothing. It may then be in `ERROR`.
    pub async fn idle(&self, goal: &str) -> Result<Details> {
        self.wait_until(goal, |_| true).await
    }

    /// Waits until the server is idle, and either `is_done` or in `ERROR`.
    pub async fn wait_until(&self, goal: &str, is_done: impl Fn(&Details) -> bool + Sync) -> Result<Details> {
        wait::until(&format!("instance {} to {goal}", self.id), || async {
            let details = self.show().await?;
            Ok(match details.task() {
                Some(task) => Progress::Pending(format!("{}, {task}", details.status())),
                None if details.status() == "ERROR" || is_done(&details) => Progress::Done(details),
                None => Progress::Pending(details.status().to_owned()),
            })
        })
        .await
    }

    /// Starts an action on the server as it was seen `before`. If the reply is lost, the action is
    /// sent again only when the server shows no sign of it.
    pub async fn act(&self, before: &Details, action: &str, arguments: Value) -> Result<()> {
        let servers = self.nova.collection(SERVERS);
        let mut sends = 0;
        loop {
            sends += 1;
            let send = || servers.action(&self.id, action, arguments.clone());
            match wait::while_busy(&format!("instance {} to accept `{action}`", self.id), is_busy, send).await {
                Err(error) if error.is(ErrorKind::ReplyLost) && sends < MOST_SENDS => {
                    operation::pause(LOST_REPLY_GRACE).await?;
                    if self.show().await?.outline() != before.outline() {
                        return Ok(());
                    }
                }
                other => return other.map(drop),
            }
        }
    }

    /// Posts below the server's address, for requests that do no harm when repeated.
    pub async fn post(&self, below: &str, body: &Value) -> Result<()> {
        let request = self.nova.request(Method::POST, &["servers", &self.id, below])?.json(body).repeatable(true);
        let send = || self.nova.send(request.clone());
        wait::while_busy(&format!("instance {} to accept a change", self.id), is_busy, send).await.map(drop)
    }

    /// The error for an `action` that Nova accepted and then did not carry out, leaving the server as in `details`.
    pub async fn failure(&self, action: &str, details: &Details) -> Error {
        if details.status() == "ERROR" {
            return Error::new(ErrorKind::Other, details.fault());
        }
        let message =
            format!("Nova accepted `{action}` but did not carry it out; the instance is {}", details.status());
        let mut error = Error::new(ErrorKind::Other, message)
            .with_hint(format!("`openstack server event list {}` shows what went wrong.", self.id));
        // The history is newest first. It only adds to an error, so its own failure does not matter.
        let history = self.nova.get(&["servers", &self.id, "os-instance-actions"]).await.unwrap_or_default();
        error.request_id = history["instanceActions"][0]["request_id"].as_str().map(str::to_owned);
        error
    }

    /// Takes the interface or volume `id` out of `devices`, and waits until it is gone.
    pub async fn detach(&self, devices: &Collection, id: &str, is_passing: fn(&Error) -> bool) -> Result<()> {
        let goal = format!("{id} to be detached from instance {}", self.id);
        loop {
            let attempt = || async { devices.delete(id).await.or_absent() };
            wait::while_busy(&goal, |refusal| is_busy(refusal) || is_passing(refusal), attempt).await?;
            let asked = Instant::now();
            let poll = || async {
                Ok(match devices.get(id).await.or_absent()? {
                    Some(_) if asked.elapsed() < DETACH_AGAIN_AFTER => Progress::Pending("still attached".into()),
                    left => Progress::Done(left.is_none()),
                })
            };
            if wait::until(&goal, poll).await? {
                return Ok(());
            }
        }
    }

    /// `force` skips the time for which a cloud may keep deleted servers.
    pub async fn delete(&self, force: bool) -> Result<()> {
        let mut sends = 0;
        loop {
            sends += 1;
            if force {
                self.post("action", &json!({"forceDelete": null})).await?;
            } else {
                let servers = self.nova.collection(SERVERS);
                wait::while_busy("the instance to be free to delete", is_busy, || servers.delete(&self.id)).await?;
            }
            match self.wait_until("be deleted", Details::is_deleted).await.or_absent()? {
                // A build that is aborted by the delete passes through ERROR.
                Some(left) if !left.is_deleted() && sends < MOST_SENDS => {}
                Some(left) if !left.is_deleted() => return Err(Error::new(ErrorKind::Other, left.fault())),
                _ => return Ok(()),
            }
        }
    }
}
