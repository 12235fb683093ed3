//! Images, on Glance.
