//! Networks, routers and security groups, on Neutron.
