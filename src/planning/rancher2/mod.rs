//! Rules particular to rancher2.
