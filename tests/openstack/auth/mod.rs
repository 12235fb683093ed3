//! Provider settings and every way to log in.
