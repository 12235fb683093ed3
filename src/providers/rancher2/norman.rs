//! The steps that every resource of the Norman API takes.

use super::metadata::Metadata;
use crate::clients::rancher2::norman::{Objects, Type};
use crate::clients::rancher2::{Client, Fields, text};
use crate::framework::Call;
use crate::framework::prelude::*;
use crate::planning::rancher2::metadata::is_fixed_in_norman;

/// Norman trims every text that it stores, so a heredoc never comes back as it was written.
pub fn trimmed(mut attribute: Attribute) -> Attribute {
    attribute.same_as.get_or_insert(|a, b| a.trim() == b.trim());
    attribute
}

/// What every Norman object has.
#[derive(Model)]
pub struct Common {
    /// Rancher's id for the object.
    id: Field<String>,
    #[tf(flatten, each = trimmed)]
    metadata: Metadata,
}

impl Common {
    pub fn id(&self) -> &str {
        self.id.text()
    }

    pub fn set_id(&mut self, id: impl Into<String>) {
        self.id.set(id);
    }

    pub fn plan(&mut self, prior: &Self, plan: &Call) {
        self.metadata.plan(&prior.metadata, is_fixed_in_norman, plan);
    }

    /// Creates the object once, and records its id.
    pub async fn create(&mut self, objects: &Objects<'_>, body: &Json) -> Result<()> {
        let mark = uuid::Uuid::new_v4().to_string();
        let search = || async { Ok(objects.find_marked(&mark).await?.map_or(Search::Nothing, Search::Ours)) };
        let created = create_once(Twins::Possible, || objects.create(body, &mark), search).await?;
        self.set_id(text(&created["id"]));
        Ok(())
    }

    /// The object as it should be absorbed; `None` if it has gone.
    pub async fn fetch(&self, of: &Type, client: &Client) -> Result<Option<Json>> {
        let mut object = client.norman(of).get(self.id()).await.or_absent()?;
        object.iter_mut().for_each(|object| self.metadata.hide_additions(object));
        Ok(object)
    }

    /// Writes `body`, with labels and annotations merged into the current ones.
    pub async fn update(&self, prior: &Self, objects: &Objects<'_>, mut body: Fields) -> Result<Json> {
        body.extend(self.metadata.merged(&prior.metadata, &objects.get(self.id()).await?));
        Ok(objects.update(self.id(), &body.into()).await?)
    }
}

/// Every argument that can change, with the removed ones cleared. A secret goes only when it has changed.
pub fn update_body<M: Model>(wanted: &M, prior: &M) -> Fields {
    let mut body = fields(wanted.mutable_json());
    for secret in M::schema().attributes.iter().filter(|attribute| attribute.has_twin) {
        secret.sent_at.iter().for_each(|name| drop(body.remove(name)));
    }
    body.extend(fields(wanted.changes_json(prior).unwrap_or_default()));
    body
}

/// The entries of a JSON object, and none of any other value.
pub fn fields(json: Json) -> Fields {
    if let Json::Object(fields) = json { fields } else { Fields::new() }
}
