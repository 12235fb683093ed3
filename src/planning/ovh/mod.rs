//! Rules particular to OVHcloud.

pub mod networks;
pub mod power;
pub mod root_disk;
pub mod security_groups;
pub mod spelling;

#[cfg(test)]
mod tests;
