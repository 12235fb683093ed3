//! Projects, users and roles, on Keystone.
