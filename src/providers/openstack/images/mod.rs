//! Images, on Glance.

mod access;
mod image;
mod lookup;
mod source;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<image::Image>().data_source::<lookup::ImageLookup>().data_source::<lookup::ImageIds>();
    registry.resource::<access::Access>().resource::<access::Acceptance>();
}
