"""Development tools that work from the built binary: parity, snapshot, reference pages and packages."""
