//! etcd's rules that need no server: key ranges, prefix differences, transaction shapes and file names.

pub mod diff;
pub mod packing;
pub mod paths;
pub mod ranges;
