//! Every object of a type, for `tetra adopt`.

use super::rest::Shape;
use super::{Item, Job, Managed, Purpose};
use crate::framework::Result;
use crate::framework::adoption::{Lister, Listing, Place, Sighting};
use crate::model::{Json, Value};
use crate::transport::OrAbsent;
use crate::transport::json::items;

pub(super) const fn lister<M: Managed>() -> Option<Lister> {
    match M::REST.shape {
        Shape::Action => None,
        shape => Some(Lister { list: list_all::<M>, is_collection: matches!(shape, Shape::Object(_)) }),
    }
}

/// The objects of a type at one place. A scope that holds an object's own key names that one alone, if it exists.
pub fn list_all<M: Managed>(place: Place<'_>) -> Listing<'_> {
    of_item(Box::new(M::from_value(&M::schema().shape(place.scope.clone()))), place)
}

fn of_item(mut item: Box<dyn Item>, place: Place<'_>) -> Listing<'_> {
    Box::pin(async move { list(&mut *item, place).await })
}

async fn list(item: &mut dyn Item, Place { query, call, .. }: Place<'_>) -> Result<Vec<Sighting>> {
    super::managed::locate(item, call)?;
    let scope = item.value();
    let job = Job::open(item, Purpose::Read, call).await?;
    let key = job.id(item);
    let objects: Vec<Json> = match job.rest.shape {
        _ if key.is_empty() => job.remote.list(&query).await?,
        Shape::Entry { list } => items(&job.remote.get(&key).await?[list]).to_vec(),
        _ => job.remote.get(&key).await.or_absent()?.into_iter().collect(),
    };
    let sighted = |json: Json| {
        // An object that the type cannot take is still named, and its import then says what is wrong with it.
        let mut value = item.hook_take(&scope, &json).unwrap_or_else(|_| scope.clone());
        for attribute in item.declaration().attributes.iter().filter(|it| !scope.get(&it.name).is_empty()) {
            value.set(&attribute.name, scope.get(&attribute.name).clone());
        }
        item.assign(&value);
        let key = [key.clone(), job.remote.id_of(&json)].into_iter().find(|it| !it.is_empty());
        let mut value: Value = job.named(item, key);
        value.replace_unknowns_with_null();
        Sighting { value, json }
    };
    Ok(objects.into_iter().map(sighted).collect())
}
