//! Authentication and typed calls for each system. Clients know nothing of Terraform.

#[cfg(feature = "etcd")]
pub mod etcd;
#[cfg(feature = "openstack")]
pub mod openstack;
#[cfg(feature = "ovh")]
pub mod ovh;
#[cfg(feature = "rancher2")]
pub mod rancher2;
