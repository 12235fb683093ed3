# The benchmark (docs/performance.md). WORK="etcd ovh" limits it to some workloads; their results add up in RESULTS.

ROUNDS ?= 3
RESULTS ?= $(TARGET_DIR)/bench

.PHONY: bench

bench: ovh-sim $(if $(TETRA_LAB),,lab-install) ## Race a release build against the upstream binaries in PEERS=DIR
	@tools/need python3 tofu etcd-current
	cargo build --locked --release
	cargo build --locked --release --package tetra-floor
	PYTHONPATH=tools:lab $(WITH_LAB) python3 -m tetra_bench --tetra $(TARGET_DIR)/release/tetra --peers $(PEERS_DIR) \
	  --simulator $(TARGET_DIR)/debug/tetra-ovh-sim --floor $(TARGET_DIR)/release/tetra-floor \
	  --rounds $(ROUNDS) --results $(RESULTS) $(WORK)
