//! What the crash record keeps of a create, so that the next run can look for its object.

use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::attempt::Attempt;
use super::mark::Mark;
use super::rest::Shape;
use super::{Item, Job, Proof, Purpose, scalars};
use crate::framework::{Call, Error, Result};
use crate::model::{Json, Value};
use crate::transport::create::Search;

#[derive(Deserialize, Serialize)]
pub(super) struct Clue {
    /// The arguments that say where the object is and what it is called. Others may hold anything.
    arguments: BTreeMap<String, Json>,
    /// The part of the request that narrows a list.
    filters: BTreeMap<String, String>,
    mark: Option<String>,
    sent_at: i64,
}

impl Clue {
    pub fn of(item: &dyn Item, proof: Proof, body: &Json, mark: Option<&Mark>) -> Self {
        let (about, rest, planned) = (item.about(), item.rest(), item.value());
        let key = if let Proof::Unique(names) = proof { names } else { &[] };
        let naming = [&rest.dialect.needs(), about.identity, about.named_within, key, &["name"]].concat();
        let attributes = item.declaration().attributes.iter().filter(|it| !it.is_sensitive);
        let attributes = attributes.filter(|it| naming.contains(&it.name.as_str()) || it.name.ends_with("_id"));
        let plain = |value: &Value| match value {
            Value::Bool(flag) => Some(Json::from(*flag)),
            _ => value.as_str().map(Json::from).or(value.as_integer().map(Json::from)),
        };
        Self {
            arguments: attributes.filter_map(|it| Some((it.name.clone(), plain(planned.get(&it.name))?))).collect(),
            filters: scalars(body).filter(|(name, _)| rest.found_by.contains(&name.as_str())).collect(),
            mark: mark.map(|mark| mark.marked.clone()),
            sent_at: Timestamp::now().as_second(),
        }
    }
}

/// One look, by a later run. Only a mark is proof by then: a name that was free may have been taken since.
pub(super) async fn look_for(item: &mut dyn Item, clue: &Json, call: &Call) -> Result<Search<String>> {
    let clue = Clue::deserialize(clue).map_err(|error| Error::new(format!("the note cannot be read: {error}")))?;
    let plain = |json: &Json| json.as_str().map(Value::from).or(json.as_i64().map(Value::from));
    let value = |json: &Json| plain(json).or(json.as_bool().map(Value::from)).unwrap_or_default();
    let arguments = clue.arguments.iter().map(|(name, json)| (name.clone(), value(json)));
    item.assign(&item.declaration().shape(Value::Map(arguments.collect())));

    let (proof, mark) = match (item.rest().shape, clue.mark) {
        (Shape::Object(proof @ Proof::Mark(field)), Some(text)) => (proof, Some(Mark::found_in_note(field, text))),
        (Shape::Object(proof @ Proof::Unique(_)), _) => (proof, None),
        _ => (Proof::None, None),
    };
    let job = Job::open(item, Purpose::Read, call).await?;
    let body = clue.filters.into_iter().collect();
    let sent_at = Timestamp::from_second(clue.sent_at).unwrap_or_default();
    Ok(match Attempt::new(&job, item, proof, body, mark.as_ref()).recalled(sent_at).search(false).await? {
        Search::Ours(object) => Search::Ours(job.import_id(item, &object)),
        Search::Unsure(ids) => Search::Unsure(ids),
        Search::Nothing => Search::Nothing,
    })
}
