//! Instances, on Nova.
