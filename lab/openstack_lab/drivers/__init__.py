"""Back ends that move no data. Each is imported by its OpenStack project, by name."""
