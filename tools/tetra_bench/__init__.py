"""Races tetra against the upstream providers. docs/performance.md describes the method."""
