//! RKE2 and K3s clusters.

use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

pub fn register(_registry: &mut Registry<Client>) {}
