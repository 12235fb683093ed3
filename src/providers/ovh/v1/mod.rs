//! API v1, as the engine sees it: flat objects, lists that give only ids, and writes that may answer with a task.

mod mock;
mod task;
mod tests;

use std::sync::{Mutex, PoisonError};

use async_trait::async_trait;
use futures_util::{StreamExt, TryStreamExt, stream};

use self::task::Task;
use super::Api;
use crate::clients::ovh::{Collection, placeholder};
use crate::engine::prelude::*;
use crate::engine::{Errand, Reach, Refusal, Remote};

const READS_AT_ONCE: usize = 8;

/// A collection. Names in braces are attributes, whose values may be texts or integers.
#[derive(Clone, Copy)]
pub struct Route {
    path: &'static str,
    /// The JSON field that holds what an object's address ends in.
    key: &'static str,
    tasks: Option<&'static str>,
    parameters: &'static [&'static str],
}

impl Route {
    pub const fn new(path: &'static str, key: &'static str) -> Self {
        Self { path, key, tasks: None, parameters: &[] }
    }

    /// Writes answer with a task of this collection. A create's task does not name the object, so its body must.
    pub const fn tasks(self, path: &'static str) -> Self {
        Self { tasks: Some(path), ..self }
    }

    /// The query parameters that its list takes.
    pub const fn parameters(self, parameters: &'static [&'static str]) -> Self {
        Self { parameters, ..self }
    }
}

#[async_trait]
impl Dialect for Route {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        let client = errand.call.connected::<Api>()?.0.clone()?;
        let open = |path, key| client.collection(path, key, |name| errand.object.get(name).as_id_part());
        // Tasks have an `id` in some products and a `taskId` in others, and all have a `status`.
        let tasks = self.tasks.map(|path| open(path, "status")).transpose()?;
        Ok(Box::new(Opened { route: *self, objects: open(self.path, self.key)?, tasks, started: Mutex::default() }))
    }

    fn needs(&self) -> Vec<&'static str> {
        self.path.split('/').filter_map(placeholder).collect()
    }
}

struct Opened {
    route: Route,
    objects: Collection,
    tasks: Option<Collection>,
    /// The task of the last write, until it has been waited for.
    started: Mutex<Option<Task>>,
}

impl Opened {
    fn swap_task(&self, task: Option<Task>) -> Option<Task> {
        std::mem::replace(&mut self.started.lock().unwrap_or_else(PoisonError::into_inner), task)
    }

    async fn finish_task(&self) -> transport::Result<()> {
        match self.tasks.as_ref().zip(self.swap_task(None)) {
            Some((tasks, task)) => task.finish(tasks).await,
            None => Ok(()),
        }
    }
}

#[async_trait]
impl Remote for Opened {
    fn noun(&self) -> String {
        self.objects.noun().to_owned()
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        self.objects.get(id).await
    }

    /// Leaves out an object that is deleted between the list and its read.
    async fn list(&self, query: &Query) -> transport::Result<Vec<Json>> {
        let known: Vec<_> = query.iter().filter(|(name, _)| self.route.parameters.contains(&name.as_str())).collect();
        let ids: Vec<_> = self.objects.list(&known).await?.iter().map(|id| self.objects.id_of(id)).collect();
        let reads = stream::iter(ids).map(|id| async move { self.get(&id).await.or_absent() });
        let found: Vec<_> = reads.buffered(READS_AT_ONCE).try_collect().await?;
        Ok(found.into_iter().flatten().collect())
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        let reply = self.objects.post(body).await?;
        if self.tasks.is_none() {
            return self.objects.object(&reply);
        }
        self.swap_task(Some(Task::of(&reply.json()?).ok_or_else(|| reply.unusable("it names no task"))?));
        Ok(body.clone())
    }

    async fn update(&self, id: &str, _live: &Json, body: Json) -> transport::Result<Json> {
        self.swap_task(Task::of(&self.objects.put(id, &body).await?));
        Ok(Json::Null)
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        self.swap_task(Task::of(&self.objects.delete(id).await?));
        Ok(())
    }

    fn reach(&self) -> Reach {
        Reach::Whole
    }

    fn refusal(&self, _error: &transport::Error) -> Refusal {
        Refusal::Final
    }

    fn id_of(&self, object: &Json) -> String {
        self.objects.id_of(object)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.finish_task().await?;
        self.get(id).await
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        self.finish_task().await?;
        self.gone(id).await
    }
}
