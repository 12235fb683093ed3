//! rancher2
