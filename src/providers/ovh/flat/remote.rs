//! The calls on an open collection of flat objects.

use std::sync::Mutex;

use async_trait::async_trait;

use super::task::Task;
use super::{Flat, among, collection, noun, wrapped};
use crate::Locked;
use crate::clients::ovh::Collection;
use crate::engine::prelude::*;
use crate::engine::{Reach, Refusal, Remote};
use crate::transport::http::Method;
use crate::transport::wait::Progress;
use crate::transport::{self, ErrorKind};

pub struct Opened {
    flat: Flat,
    pub objects: Collection,
    /// Where creates go, if that is elsewhere.
    creations: Option<Result<Collection, transport::Error>>,
    tasks: Option<Collection>,
    /// The task of the last write, until it has been waited for.
    started: Mutex<Option<Task>>,
}

impl Opened {
    pub(super) fn new(flat: Flat, object: &Value, call: &Call) -> Result<Self> {
        let open = |path| collection(path, flat.key, object, call);
        Ok(Self {
            flat,
            objects: open(flat.path)?,
            // Only a create has all that this path is made of.
            creations: flat.creation_path.map(|path| open(path).map_err(|error| *error.cause)),
            tasks: flat.tasks.map(open).transpose()?,
            started: Mutex::default(),
        })
    }

    /// Sends a write below the collection, such as `[id, "reboot"]`, once. If the reply is a task, waits for its end.
    pub async fn act(&self, method: Method, below: &[&str], body: &Json) -> transport::Result<Json> {
        let reply = self.objects.write(method, below, body).await?;
        self.note_task(&reply);
        self.finish_task().await?;
        Ok(reply)
    }

    /// Has `finish` wait for the task in the reply to a write, if it is one.
    pub fn note_task(&self, reply: &Json) {
        *self.started.locked() = Task::of(reply);
    }

    pub async fn finish_task(&self) -> transport::Result<()> {
        let started = self.started.locked().take();
        match self.tasks.as_ref().zip(started) {
            Some((tasks, task)) => task.finish(tasks).await,
            None => Ok(()),
        }
    }

    fn address<'a>(&self, id: &'a str) -> Vec<&'a str> {
        [id].into_iter().chain(self.flat.document.into_iter().flat_map(|below| below.split('/'))).collect()
    }

    fn status_of<'a>(&self, object: &'a Json) -> &'a str {
        self.flat.status.and_then(|status| object[status.field].as_str()).unwrap_or_default()
    }

    fn is_gone(&self, object: &Json) -> bool {
        self.flat.status.is_some_and(|status| status.gone.contains(&self.status_of(object)))
    }
}

#[async_trait]
impl Remote for Opened {
    fn noun(&self) -> String {
        noun(self.flat.document.unwrap_or(self.flat.path))
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        let object = match self.flat.document {
            Some(_) => Some(wrapped(self.objects.read(&self.address(id), &[]).await?)),
            None if self.flat.is_listed_only => {
                self.objects.list(&[]).await?.into_iter().find(|it| self.id_of(it) == id)
            }
            None => Some(self.objects.get(id).await?),
        };
        let absent = || transport::Error::new(ErrorKind::NotFound, format!("the {} {id} does not exist", self.noun()));
        object.filter(|object| !self.is_gone(object)).ok_or_else(absent)
    }

    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let mut objects = self.objects.list_whole(&among(query, self.flat.parameters)).await?;
        objects.retain(|object| !self.is_gone(object));
        Ok(objects)
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let creations = self.creations.as_ref().map(|it| it.as_ref().map_err(Clone::clone)).transpose()?;
        let reply = creations.unwrap_or(&self.objects).post(body).await?;
        let first_sight: Json = reply.json()?;
        let Some(tasks) = &self.tasks else {
            // Some creates answer with nothing, since the request has named the object.
            let is_named = first_sight.is_null() && !self.id_of(body).is_empty();
            return if is_named { Ok(body.clone()) } else { self.objects.object(&reply) };
        };
        let task = Task::of(&first_sight).ok_or_else(|| reply.unusable("it names no task"))?;
        self.note_task(&first_sight);
        match self.flat.key_in_task {
            Some(field) => Ok(json!({ self.flat.key: task.reveal(field, first_sight, tasks).await? })),
            None => Ok(body.clone()),
        }
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        self.note_task(&self.objects.write(self.flat.update_method.clone(), &self.address(id), &body).await?);
        Ok(Json::Null)
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        let reply = self.objects.write(Method::DELETE, &self.address(id), &Json::Null).await.or_absent()?;
        self.note_task(&reply.unwrap_or_default());
        Ok(())
    }

    fn reach(&self) -> Reach {
        self.flat.reach
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        if (self.flat.is_busy)(error) { Refusal::Busy } else { Refusal::Final }
    }

    fn id_of(&self, object: &Json) -> String {
        self.objects.id_of(object)
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        object["createdAt"].as_str().or(object["creationDate"].as_str())
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        let seen = self.status_of(object);
        match self.flat.status {
            Some(status) if status.failed.contains(&seen) => {
                Err(transport::Error::new(ErrorKind::Other, format!("the {} is in status {seen}", self.noun())))
            }
            Some(status) if !status.ready.contains(&seen) => Ok(Progress::Pending(seen.to_owned())),
            _ => Ok(Progress::Done(())),
        }
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.finish_task().await?;
        self.ready(id, self.get(id).await?).await
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        self.finish_task().await?;
        self.gone(id).await
    }
}
