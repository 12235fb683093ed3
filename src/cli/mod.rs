//! The `tetra` command.
