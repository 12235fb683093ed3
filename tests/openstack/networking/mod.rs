//! Neutron.
