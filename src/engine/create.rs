//! Creating an object or a link: what is sent, and what is taken from the reply.

use serde_json::json;

use super::attempt::{Attempt, created};
use super::mark::Mark;
use super::rest::Shape;
use super::{Item, Job, Proof};
use crate::framework::{About, Error, Result, import_block};
use crate::model::Json;
use crate::transport::create::{Search, Twins, create_once};
use crate::transport::{self, ErrorKind, OrAbsent, wait};

/// For a create that the server would take as a request to share what someone else has made.
pub fn exists_already(about: &About, id: &str) -> Error {
    let block = import_block(about.name, "NAME", id).replace('\n', "\n  ");
    Error::new(format!("{id:?} exists already.\n\nTo manage it, and delete it in the end, import it:\n\n  {block}"))
}

impl Job<'_> {
    /// The arguments that have a value, as the dialect and the type amend them.
    pub fn creation_body(&self, item: &dyn Item) -> Json {
        let mut body = item.declaration().creation_json(item.value());
        self.remote.trim_creation(&mut body);
        item.hook_creation(&mut body);
        body
    }

    /// Creates an object, and sets only what names it: the planned values stay for further steps.
    ///
    /// Must be followed by [`Self::finish`], or by a wait of the type's own and [`Self::unmark`].
    pub async fn send_create(&mut self, item: &mut dyn Item) -> Result<Json> {
        let body = self.creation_body(item);
        self.send_create_with(item, body).await
    }

    /// The same, with a body of the type's own making.
    pub async fn send_create_with(&mut self, item: &mut dyn Item, mut body: Json) -> Result<Json> {
        let later = self.rest.set_later.iter().filter_map(|key| body.as_object_mut()?.remove_entry(*key));
        let later: Json = later.collect();
        let proof = if let Shape::Object(proof) = self.rest.shape { proof } else { Proof::None };
        let mut mark = if let Proof::Mark(field) = proof { Some(Mark::new(field, &body)) } else { None };
        let mut outcome = Attempt::new(self, item, proof, body.clone(), mark.as_ref()).run().await;
        // A server that is too old for the field, or whose policy forbids it, has created nothing.
        if let Err(refusal) = &outcome
            && matches!(refusal.kind, ErrorKind::Invalid | ErrorKind::Forbidden)
            && mark.take_if(|mark| refusal.message.contains(mark.field)).is_some()
        {
            outcome = Attempt::new(self, item, Proof::None, body, None).run().await;
        }
        let object = outcome?;
        let import_id = self.import_id(item, &object);
        created().insert((item.about().name, import_id.clone()));
        self.call.note_created(import_id).await;
        let mut named = self.named(item, Some(self.remote.id_of(&object)));
        // A secret that only this reply shows must outlast any later error.
        for attribute in item.declaration().attributes.iter().filter(|it| it.is_sensitive && it.survives_absence) {
            if let Some(secret) = attribute.found_in(&object).filter(|_| named.get(&attribute.name).is_unknown()) {
                named.set(&attribute.name, secret);
            }
        }
        item.assign(&named);
        if let Some(mark) = mark.filter(|mark| object.get(mark.field).is_none() || mark.is_on(&object)) {
            self.owe_unmarking(item, &object, mark);
        }
        if later == json!({}) {
            return Ok(object);
        }
        Ok(self.remote.edit(&self.id(item), &|_| Ok(Some(later.clone()))).await?)
    }

    /// A link is named by its arguments, so it is ours if it was not there before.
    pub(super) async fn send_link(&self, item: &mut dyn Item) -> Result<Json> {
        let (named, body) = (self.named(item, None), self.creation_body(item));
        let id = named.get(self.rest.key).as_id_part();
        if self.remote.get(&id).await.or_absent()?.is_some() {
            return Err(exists_already(&item.about(), &item.about().import_id_of(&named).unwrap_or(id)));
        }
        let search = || async { Ok(self.remote.get(&id).await.or_absent()?.map_or(Search::Nothing, Search::Ours)) };
        let link = create_once(Twins::Refused, || self.post(&body), search).await.map_err(|mut error| {
            if error.is(ErrorKind::ReplyLost) {
                error.candidates = item.about().import_id_of(&named).into_iter().collect();
            }
            error
        })?;
        item.assign(&named);
        Ok(link)
    }

    /// A refusal shows that nothing was created, so one that passes is waited out.
    pub(super) async fn post(&self, body: &Json) -> transport::Result<Json> {
        wait::while_busy(&self.goal("be created"), |it| self.is_busy(it), || self.remote.create(body)).await
    }

    pub(super) fn import_id(&self, item: &dyn Item, object: &Json) -> String {
        let id = self.remote.id_of(object);
        item.about().import_id_of(&self.named(item, Some(id.clone()))).unwrap_or(id)
    }
}
