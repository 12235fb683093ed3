//! A flat collection that makes a few of its calls in its own way.

use async_trait::async_trait;

use super::{Flat, Opened};
use crate::engine::prelude::*;
use crate::engine::{Errand, Reach, Refusal, Remote};
use crate::model::Object;

/// The calls of a [`Remote`] that may differ. Each is given the collection as [`Flat`] would serve it.
#[async_trait]
pub trait Habits: Copy + Send + Sync + 'static {
    async fn get(&self, plain: &Opened, id: &str) -> transport::Result<Json> {
        plain.get(id).await
    }

    async fn create(&self, plain: &Opened, body: &Json) -> transport::Result<Json> {
        plain.create(body).await
    }

    async fn update(&self, plain: &Opened, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        plain.update(id, live, body).await
    }

    async fn delete(&self, plain: &Opened, id: &str) -> transport::Result<()> {
        plain.delete(id).await
    }

    /// The last step of a create or update: after its task, and before the object is read again.
    async fn complete(&self, _plain: &Opened, _id: &str) -> transport::Result<()> {
        Ok(())
    }
}

pub struct Refined<H>(pub Flat, pub H);

#[async_trait]
impl<H: Habits> Dialect for Refined<H> {
    async fn open(&self, errand: Errand<'_>) -> Result<Box<dyn Remote>> {
        Ok(Box::new(Habitual { plain: self.0.opened(errand)?, habits: self.1 }))
    }

    fn locate(&self, object: &mut Value, call: &Call) -> Result<()> {
        self.0.locate(object, call)
    }

    fn plan(&self, schema: &Object, planned: &mut Value, prior: &Value, call: &Call) -> Result<()> {
        self.0.plan(schema, planned, prior, call)
    }

    fn needs(&self) -> Vec<&'static str> {
        self.0.needs()
    }
}

struct Habitual<H> {
    plain: Opened,
    habits: H,
}

#[async_trait]
impl<H: Habits> Remote for Habitual<H> {
    fn plain(&self) -> Option<&dyn Remote> {
        Some(&self.plain)
    }

    async fn get(&self, id: &str) -> transport::Result<Json> {
        self.habits.get(&self.plain, id).await
    }

    async fn create(&self, body: &Json) -> transport::Result<Json> {
        self.habits.create(&self.plain, body).await
    }

    async fn update(&self, id: &str, live: &Json, body: Json) -> transport::Result<Json> {
        self.habits.update(&self.plain, id, live, body).await
    }

    async fn delete(&self, id: &str) -> transport::Result<()> {
        self.habits.delete(&self.plain, id).await
    }

    fn reach(&self) -> Reach {
        self.plain.reach()
    }

    fn refusal(&self, error: &transport::Error) -> Refusal {
        self.plain.refusal(error)
    }

    fn id_of(&self, object: &Json) -> String {
        self.plain.id_of(object)
    }

    fn created_at<'a>(&self, object: &'a Json) -> Option<&'a str> {
        self.plain.created_at(object)
    }

    fn progress(&self, object: &Json) -> transport::Result<Progress<()>> {
        self.plain.progress(object)
    }

    async fn finish(&self, id: &str, _latest: Json) -> transport::Result<Json> {
        self.plain.finish_task().await?;
        self.habits.complete(&self.plain, id).await?;
        self.ready(id, self.get(id).await?).await
    }

    async fn finish_delete(&self, id: &str) -> transport::Result<()> {
        self.plain.finish_task().await?;
        self.gone(id).await
    }
}
