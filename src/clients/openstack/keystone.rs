//! Keystone, the identity service.
