//! Glance, the image service.
