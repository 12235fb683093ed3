//! How the engine speaks to Rancher: one dialect for any Norman type, and one for any Steve type.

mod driver_config;
mod norman;
mod remote;
mod steve;

pub use norman::{Common, Norman, as_stored, by_mark};
pub use steve::Steve;
