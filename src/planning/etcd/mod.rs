//! Rules particular to etcd.
