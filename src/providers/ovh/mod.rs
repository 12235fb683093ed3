//! ovh
