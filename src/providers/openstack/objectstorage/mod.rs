//! Containers and objects, on Swift.
