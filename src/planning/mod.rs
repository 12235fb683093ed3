//! Plan rules as pure functions. Nothing here does I/O.

pub mod etcd;
pub mod openstack;
pub mod ovh;
pub mod rancher2;

pub mod consequences;
pub mod proposal;
pub mod refresh;
pub mod rivals;
pub mod unset;
pub mod write_only;
pub mod yaml;
