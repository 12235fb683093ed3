# The fault campaign (docs/reliability.md). It runs the seeds from FIRST on, JOBS at a time; with ONLY, those
# of the types whose names begin so.

RUNS ?= 1000
FIRST ?= 0
JOBS ?= 16

FAULT_SETTINGS = $(foreach name,RUNS FIRST JOBS ONLY,TETRA_FAULTS_$(name)=$($(name)))

.PHONY: faults

faults: ## Apply under seeded faults RUNS=1000 times and count the harm; with PEERS=DIR, upstream's too
	@$(MAKE) --no-print-directory -j3 setup build-tests ONLY=
	$(FAULT_SETTINGS) $(if $(PEERS),TETRA_PEERS=$(PEERS_DIR)) $(WITH_SERVERS) \
	  cargo test --locked --workspace --test suite -- --ignored --test-threads=1 campaign_of_$(if $(PEERS),,tetra)
