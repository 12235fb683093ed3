//! Precedence and file formats, as tables.
