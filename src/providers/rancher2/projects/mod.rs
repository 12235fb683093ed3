//! Projects, and what is in them.

use crate::clients::rancher2::Client;
use crate::framework::prelude::*;

pub fn register(_registry: &mut Registry<Client>) {}
