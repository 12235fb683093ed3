//! Images, on Glance.

mod image;
mod lookup;
mod source;

use super::shared::prelude::*;

pub fn register(registry: &mut Registry<Session>) {
    registry.resource::<image::Image>().data_source::<lookup::ImageLookup>().data_source::<lookup::ImageIds>();
}
