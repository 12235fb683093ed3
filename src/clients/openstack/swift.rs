//! Swift, the object store.
