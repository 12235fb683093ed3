//! Clusters of the management API: imported, hosted and RKE1.

use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

pub fn register(_registry: &mut Registry<Client>) {}
