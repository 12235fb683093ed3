//! RKE2 and K3s clusters.
