//! A random text that an object carries from its creation until it is ready, and that proves it ours.

use std::borrow::Cow;
use std::time::Duration;

use serde_json::json;

use super::{Item, Job};
use crate::framework::Call;
use crate::model::Json;
use crate::transport::{ErrorKind, operation, wait};

/// What the APIs allow a description.
const LONGEST_FIELD: usize = 255;
/// A create that has failed should end soon, and its object is about to be replaced.
const TIME_AFTER_FAILURE: Duration = Duration::from_secs(3);
/// Private entry: the field and its marked and plain texts, where policy forbids the update that would unmark it.
const LASTING: &str = "lasting_mark";

#[derive(Clone)]
pub(super) struct Mark {
    pub field: &'static str,
    pub marked: String,
    plain: String,
    /// The update that takes it off.
    removal: Json,
}

impl Mark {
    pub fn new(field: &'static str, body: &Json) -> Self {
        let plain = body[field].as_str().unwrap_or_default().to_owned();
        let token = format!("tetra-creating-{}", uuid::Uuid::new_v4().simple());
        let both = format!("{plain} {token}").trim_start().to_owned();
        Self {
            field,
            marked: if both.len() <= LONGEST_FIELD { both } else { token },
            removal: json!({field: plain}),
            plain,
        }
    }

    /// Good only for recognising the object.
    pub fn found_in_note(field: &'static str, marked: String) -> Self {
        Self { marked, ..Self::new(field, &Json::Null) }
    }

    pub fn is_on(&self, object: &Json) -> bool {
        object[self.field] == self.marked
    }
}

impl Job<'_> {
    /// Notes that the `created` object carries `mark`, which is then removed even if the create fails later on.
    pub(super) fn owe_unmarking(&mut self, item: &dyn Item, created: &Json, mut mark: Mark) {
        item.hook_update(&mut mark.removal, &item.value(), created, self.call);
        let (remote, id, removal) = (self.remote.clone(), self.id(item), mark.removal.clone());
        let purpose = format!("take {:?} out of the {}'s {}", mark.marked, remote.noun(), mark.field);
        self.call.undo_on_failure(purpose, async move {
            match operation::at_most(TIME_AFTER_FAILURE, remote.update(&id, &Json::Null, removal)).await {
                Err(error) if !error.is(ErrorKind::NotFound) => Err(error),
                _ => Ok(()),
            }
        });
        self.mark = Some(mark);
    }

    /// Takes the mark, if there is one, off the new object, and gives `ready` without it. [`Self::finish`] does this.
    ///
    /// The object is sound whatever happens here, so a failure is only a warning. The next plan shows what is left.
    pub async fn unmark(&mut self, item: &dyn Item, mut ready: Json) -> Json {
        let Some(mark) = self.mark.take() else { return ready };
        let (id, goal) = (self.id(item), self.goal("accept a change"));
        let removing = async {
            let remove = || self.remote.update(&id, &Json::Null, mark.removal.clone());
            self.remote.ready(&id, wait::while_busy(&goal, |it| self.is_busy(it), remove).await?).await
        };
        let removed = operation::with_grace(removing).await;
        // That write has moved the object's revision and time of change.
        for path in
            item.declaration().attributes.iter().filter(|it| it.is_volatile).filter_map(|it| it.read_at.as_ref())
        {
            if let (Some(fields), Ok(Some(newer))) = (ready.as_object_mut(), removed.as_ref().map(|it| it.get(path))) {
                fields.insert(path.clone(), newer.clone());
            }
        }
        if let Err(error) = removed {
            if error.is(ErrorKind::Forbidden) {
                self.call.remember(LASTING, json!([mark.field, mark.marked, mark.plain]));
            }
            let (noun, field) = (self.remote.noun(), mark.field);
            let detail = format!("The {field} of the new {noun} {id} still reads {:?}: {error}", mark.marked);
            self.call.warn("", "A creation mark could not be removed", detail);
        }
        if mark.is_on(&ready) {
            ready[mark.field] = mark.plain.into();
        }
        ready
    }
}

/// Hides a mark that cannot be removed, or every plan would try to.
pub(super) fn without_lasting<'a>(object: &'a Json, call: &Call) -> Cow<'a, Json> {
    let mut object = Cow::Borrowed(object);
    if let Some([field, marked, plain]) = call.recall::<[String; 3]>(LASTING)
        && object[&field] == marked
    {
        object.to_mut()[field] = plain.into();
    }
    object
}
