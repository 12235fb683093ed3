//! Clusters of the management API: imported, hosted and RKE1.
