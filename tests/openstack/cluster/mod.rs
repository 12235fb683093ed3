//! Whole stacks that span the services.
