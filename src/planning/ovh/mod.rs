//! Rules particular to OVHcloud. Those that compare objects work on target specs, as the API spells them.

pub mod checksum;
pub mod networks;
pub mod power;
pub mod root_disk;
pub mod security_groups;
pub mod spec;

#[cfg(test)]
mod tests;
