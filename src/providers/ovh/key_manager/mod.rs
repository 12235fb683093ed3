//! Public Cloud's key manager, which holds secrets for the project's other services.

mod consumer;
mod container;
mod secret;

use super::dialect::fill_zeros;
use super::prelude::*;
use crate::clients::ovh::READY;

pub fn register(registry: &mut Registry<Api>) {
    registry.resource::<secret::Secret>().data_source::<secret::PayloadLookup>();
    registry.data_source::<secret::SecretLookup>().data_source::<secret::SecretList>();
    registry.resource::<container::Container>();
    registry.data_source::<container::ContainerLookup>().data_source::<container::ContainerList>();
    registry.resource::<consumer::SecretConsumer>().resource::<consumer::ContainerConsumer>();
    registry.data_source::<consumer::SecretConsumerLookup>().data_source::<consumer::SecretConsumerList>();
    registry.data_source::<consumer::ContainerConsumerLookup>().data_source::<consumer::ContainerConsumerList>();
}

#[derive(Model)]
struct Project {
    #[tf(flatten, only = [PROJECT])]
    header: Header,
}

#[derive(Model)]
struct Placement {
    /// The zone, in a region that has several.
    #[tf(optional, replace, omit_empty, wire = "location.availabilityZone")]
    availability_zone: Field<String>,
    #[tf(flatten)]
    region: Region,
}

#[derive(Model)]
struct Located {
    /// Where it is kept.
    location: Field<Location>,
}

/// Reads an object without taking over the `choices` that were left to the server, since that would replace it.
async fn read_leaving<T: Managed>(object: &mut T, choices: &[&str], call: &Call) -> Result<Presence> {
    let before = object.to_value();
    let presence = engine::read(object, call).await?;
    let mut after = object.to_value();
    for name in choices.iter().filter(|name| before.get(name).is_null() && !call.is_importing()) {
        after.set(name, Value::Null);
    }
    *object = T::from_value(&after);
    Ok(presence)
}

/// An object that is amiss needs a PUT, even if the one `field` that a PUT has is not set.
fn repair(body: &mut Json, live: &Json, field: &str, empty: Json) {
    if body[field].is_null() && live["resourceStatus"] != READY {
        body[field] = empty;
    }
}

/// Takes a reply as a data source shows it, with zero values for the scalars that it lacks.
fn show<T: Model>(lookup: &mut T, reply: &Json) -> Result<()> {
    lookup.absorb(reply)?;
    let mut shown = lookup.to_value();
    fill_zeros(T::schema(), &mut shown, false);
    *lookup = T::from_value(&shown);
    Ok(())
}
