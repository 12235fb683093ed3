//! Rules particular to OpenStack.

pub mod swift;
