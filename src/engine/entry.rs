//! An item in a list of its parent's, which the API replaces whole.

use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;

use super::{Item, Job, Reach};
use crate::framework::{Error, Result};
use crate::model::compare::equivalent;
use crate::model::{Attribute, Json};
use crate::transport::ErrorKind;

fn entries(list: &Json) -> impl Iterator<Item = &Json> {
    list.as_array().into_iter().flatten()
}

fn is_this(item: &dyn Item, entry: &Json) -> bool {
    let object = item.value();
    let is_same = |it: &Attribute| equivalent(it, object.get(&it.name), &it.found_in(entry).unwrap_or_default());
    item.declaration().attributes.iter().filter(|it| it.forces_replacement && it.read_at.is_some()).all(is_same)
}

pub(super) fn find<'a>(item: &dyn Item, list: &'a Json) -> Option<&'a Json> {
    entries(list).find(|entry| is_this(item, entry))
}

impl Job<'_> {
    pub(super) async fn add_entry(&self, item: &mut dyn Item, list: &str) -> Result<()> {
        let (entry, was_free) = (self.creation_body(item), AtomicBool::new(false));
        let add = |parent: &Json| {
            Ok(find(item, &parent[list]).is_none().then(|| {
                was_free.store(true, Ordering::Relaxed);
                json!({list: entries(&parent[list]).chain([&entry]).collect::<Vec<_>>()})
            }))
        };
        let (named, parent_id) = (self.named(item, None), self.id(item));
        let id = item.about().import_id_of(&named).unwrap_or_default();
        let outcome = self.remote.edit(&parent_id, &add).await;
        let parent = match outcome {
            Ok(_) if !was_free.into_inner() => {
                let noun = self.remote.noun();
                return Err(Error::new(format!("The {noun} has this entry already.\n\nTo manage it, import {id:?}.")));
            }
            Err(mut error) if error.is(ErrorKind::ReplyLost) => {
                error.candidates = [id].into();
                return Err(error.into());
            }
            outcome => outcome?,
        };
        item.assign(&named);
        self.take_entry(item, &self.remote.finish(&parent_id, parent).await?[list])
    }

    pub(super) async fn change_entry(&self, item: &mut dyn Item, prior: &dyn Item, list: &str) -> Result<()> {
        let entry = self.creation_body(item);
        let change = |parent: &Json| {
            let Some(live) = find(item, &parent[list]) else { return Ok(None) };
            let swapped = entries(&parent[list]).map(|it| if it == live { &entry } else { it }).collect::<Vec<_>>();
            Ok(self.weigh(item, &prior.value(), live, Reach::Whole)?.map(|_| json!({list: swapped})))
        };
        let parent = self.edit_and_finish(item, &change).await?;
        self.take_entry(item, &parent[list])
    }

    pub(super) async fn remove_entry(&self, item: &dyn Item, list: &str) -> Result<()> {
        let remove = |parent: &Json| {
            let others: Vec<_> = entries(&parent[list]).filter(|entry| !is_this(item, entry)).collect();
            Ok(find(item, &parent[list]).map(|_| json!({list: others})))
        };
        match find(item, &self.edit_and_finish(item, &remove).await?[list]) {
            Some(_) => Err(Error::new(format!("the {} accepted the change, but kept the entry", self.remote.noun()))),
            None => Ok(()),
        }
    }

    fn take_entry(&self, item: &mut dyn Item, list: &Json) -> Result<()> {
        let missing = || Error::new(format!("the {} does not have the entry", self.remote.noun()));
        let entry = find(item, list).ok_or_else(missing)?;
        self.take(item, entry)
    }
}
