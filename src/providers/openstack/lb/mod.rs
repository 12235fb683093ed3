//! Load balancers, on Octavia.
