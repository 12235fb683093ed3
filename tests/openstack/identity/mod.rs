//! Keystone's resources.
