"""Real OpenStack APIs on loopback, with no containers, broker or database server."""
