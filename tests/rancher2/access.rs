//! The first login, users, tokens, and the server's own settings.
