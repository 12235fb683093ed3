//! Roles, their bindings, and the providers of logins.
