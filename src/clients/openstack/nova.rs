//! Nova, the compute service.
