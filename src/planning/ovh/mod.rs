//! Rules particular to ovh.
