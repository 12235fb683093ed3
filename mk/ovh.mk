DEMO += demo-ovh

ifeq ($(filter-out ovh,$(ONLY)),)
TEST += test-demo-ovh
endif

OVH_DEMO = examples/ovh/demo/run $(TETRA) $(TARGET_DIR)/debug/tetra-ovh-sim

.PHONY: demo-ovh test-demo-ovh ovh-sim ovh-models

ovh-sim:
	@tools/need cargo cc
	cargo build --locked --workspace $(FEATURES) --bin tetra-ovh-sim

ovh-models: ## Hold the suite's calls to the simulator, and its replies, to OVHcloud's published models in MODELS=DIR
	@test -d "$(MODELS)" || { echo "name the folder of the models: make $@ MODELS=DIR" >&2; exit 1; }
	@tools/need cargo cc python3 tofu terraform
	mkdir -p $(TARGET_DIR) && rm -f $(TARGET_DIR)/ovh-journal
	OVH_SIM_JOURNAL=$(TARGET_DIR)/ovh-journal cargo test --locked $(FEATURES) --test suite -- ovh_
	PYTHONPATH=tools python3 -m tetra_tools.ovh_models $(MODELS) $(TARGET_DIR)/ovh-journal

demo-ovh: build ovh-sim ## Put an instance on a private network of a simulated OVHcloud
	@tools/need tofu
	$(OVH_DEMO)

# With the programs that `build-tests` has made.
test-demo-ovh:
	$(OVH_DEMO) >/dev/null
