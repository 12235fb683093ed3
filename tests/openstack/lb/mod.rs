//! Octavia.
