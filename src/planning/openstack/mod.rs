//! Rules particular to openstack.
