//! Volumes and their types, on Cinder.
