//! Objects inside a cluster, through Steve.
