//! Rules particular to OpenStack.

pub mod rivals;
pub mod swift;
