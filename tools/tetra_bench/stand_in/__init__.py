"""A fast OpenStack for large benchmarks, which answers with copies of the lab's own replies."""
