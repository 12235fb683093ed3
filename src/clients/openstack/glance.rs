//! Glance, which keeps images.

use super::{Kind, ServiceType};

pub const IMAGES: Kind = Kind::new(ServiceType::Image, "images", "image", "images").unwrapped();

/// The filter for exactly this text. Glance would read a colon in it as the end of an operator.
pub fn equal_to(text: &str) -> String {
    if text.contains(':') { format!("eq:{text}") } else { text.to_owned() }
}
