//! The four providers: one file per resource, joining the framework to a client.

#[cfg(feature = "etcd")]
pub mod etcd;
#[cfg(feature = "openstack")]
pub mod openstack;
#[cfg(feature = "ovh")]
pub mod ovh;
#[cfg(feature = "rancher2")]
pub mod rancher2;
