//! The dialect of what is attached to an instance. Nova takes one such change at a time.

use async_trait::async_trait;

use super::volume_attach::VolumeAttach;
use crate::clients::openstack::cinder;
use crate::clients::openstack::nova::{self, Server, since};
use crate::engine::{Errand, Refusal, Remote};
use crate::providers::openstack::shared::prelude::*;
use crate::transport::lock::{self, Turn};

#[derive(Clone, Copy)]
pub enum Devices {
    Interfaces,
    Volumes,
}

#[async_trait]
impl Dialect for Devices {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(self.attached(errand).await?))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        nova::SERVERS.locate(object, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        vec!["instance_id"]
    }
}

impl Devices {
    async fn attached(self, Errand { purpose, object, call, .. }: Errand<'_>) -> Result<Attached> {
        let (session, region) = (call.connected::<Session>()?, object.get("region").as_str());
        let mut nova = session.service(ServiceType::Compute, region).await?;
        let (is_write, mut turns, mut volumes) = (purpose != Purpose::Read, Vec::new(), None);
        if let Self::Volumes = self {
            nova = nova.up_to(if is_write { since::SHELVED_ATTACHMENTS } else { since::ATTACHMENT_TAG_SHOWN }).await?;
            if purpose == Purpose::Create {
                for (name, version) in [("tag", since::ATTACHMENT_TAG), ("multiattach", since::MULTIATTACH)] {
                    if !object.get(name).is_empty() {
                        nova = nova.requiring(version, &format!("`{name}`")).await.at(name)?;
                    }
                }
                if !VolumeAttach::from_value(object).trusts_nova() {
                    volumes =
                        Some(session.service(ServiceType::BlockStorage, region).await?.collection(cinder::VOLUMES));
                }
            }
            // Always the volume's turn first, so that no two attachments wait for each other.
            if is_write {
                turns.push(lock::exclusive("volume", &object.get("volume_id").as_id_part()).await?);
            }
        }
        let server = Server::new(nova, &object.get("instance_id").as_id_part());
        if is_write {
            turns.push(lock::exclusive("instance", server.id()).await?);
        }
        let mut attached = Attached { devices: self, server, volumes, earlier: Vec::new(), _turns: turns };
        if let (Self::Interfaces, Purpose::Create, "") = (self, purpose, &*object.get("port_id").as_id_part()) {
            attached.earlier = match attached.list(&Query::new()).await {
                Err(refusal) if refusal.is(ErrorKind::Forbidden) => Vec::new(),
                listed => listed.at("instance_id")?,
            };
        }
        Ok(attached)
    }
}

/// One instance's interfaces or volumes.
struct Attached {
    devices: Devices,
    server: Server,
    /// Where a volume that is being attached is asked about, unless Nova's word is to be trusted.
    volumes: Option<Collection>,
    /// The instance's interfaces from before a create. They carry no date, and no error may offer them for import.
    earlier: Vec<Json>,
    _turns: Vec<Turn>,
}

/// Cinder's refusal while a volume is being attached, detached, extended or the like.
fn is_in_other_status(refusal: &transport::Error) -> bool {
    refusal.is(ErrorKind::Invalid) && refusal.message.contains("status must be")
}

impl Attached {
    fn all(&self) -> Collection {
        match self.devices {
            Devices::Interfaces => self.server.interfaces(),
            Devices::Volumes => self.server.volumes(),
        }
    }

    /// Makes final a refusal that looks passing, if the volume's status will last.
    async fn explain(&self, refusal: transport::Error, volume_id: &str) -> transport::Result<transport::Error> {
        if refusal.message.contains("Multiattach volumes are only supported") {
            return Ok(refusal.with_hint("Set `multiattach = true`."));
        }
        if refusal.message.contains("already attached") {
            return Ok(refusal.with_hint(format!("Import the attachment as {}/{volume_id}.", self.server.id())));
        }
        let Some(volumes) = self.volumes.as_ref().filter(|_| is_in_other_status(&refusal)) else { return Ok(refusal) };
        let volume = volumes.get(volume_id).await?;
        let status = volume["status"].as_str().unwrap_or_default();
        let will_last = status.starts_with("error") || (status == "in-use" && volume["multiattach"] != true);
        Ok(if will_last {
            refusal.context(format!("the volume is {status}")).with_kind(ErrorKind::Other)
        } else {
            refusal
        })
    }

    /// `Done(false)` if Nova has given up: it then drops its record of the attachment.
    async fn volume_progress(&self, volumes: &Collection, id: &str) -> transport::Result<Progress<bool>> {
        let volume = volumes.get(id).await?;
        let status = volume["status"].as_str().unwrap_or_default();
        let mut attachments = volume["attachments"].as_array().into_iter().flatten();
        if status == "in-use" && attachments.any(|it| it["server_id"] == self.server.id()) {
            return Ok(Progress::Done(true));
        }
        if status.starts_with("error") {
            return Err(transport::Error::new(ErrorKind::Other, format!("the volume went into status {status}")));
        }
        Ok(match self.get(id).await.or_absent()? {
            Some(_) => Progress::Pending(format!("the volume is {status}")),
            None => Progress::Done(false),
        })
    }
}

#[async_trait]
impl Remote for Attached {
    fn noun(&self) -> String {
        match self.devices {
            Devices::Interfaces => "interface".into(),
            Devices::Volumes => "volume attachment".into(),
        }
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        self.all().get(id).await
    }

    async fn list(&self, _query: &Query) -> transport::Result<Vec<Json>> {
        let mut found = self.all().list(NO_FILTER).await?;
        found.retain(|device| self.earlier.iter().all(|earlier| self.id_of(earlier) != self.id_of(device)));
        Ok(found)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        match (self.all().create(body.clone()).await, body["volumeId"].as_str()) {
            (Err(refusal), Some(volume_id)) => Err(self.explain(refusal, volume_id).await?),
            (outcome, _) => outcome,
        }
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        self.all().update(id, body).await
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        self.server.detach(&self.all(), id, is_in_other_status).await
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        if nova::is_busy(error) || is_in_other_status(error) { Refusal::Busy } else { Refusal::Final }
    }

    fn id_of(&self, device: &Json) -> String {
        device["port_id"].as_str().or(device["volumeId"].as_str()).unwrap_or_default().to_owned()
    }

    async fn finish(&self, id: &str, latest: Json) -> transport::Result<Json> {
        if let Some(volumes) = &self.volumes
            && !wait::until("the volume to be attached", || self.volume_progress(volumes, id)).await?
        {
            return Err(self.server.failure("attach_volume", &self.server.show().await?).await);
        }
        Ok(latest)
    }

    /// Detaching has waited for Nova's word already.
    async fn finish_delete(&self, _id: &str) -> transport::Result<()> {
        Ok(())
    }
}
