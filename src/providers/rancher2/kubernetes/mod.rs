//! Objects inside a cluster, through Steve.

use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

pub fn register(_registry: &mut Registry<Client>) {}
