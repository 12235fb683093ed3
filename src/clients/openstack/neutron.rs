//! Neutron, the networking service.
