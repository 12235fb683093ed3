DEMO += demo-ovh

.PHONY: demo-ovh ovh-sim

ovh-sim:
	@tools/need cargo cc
	cargo build --locked --workspace $(FEATURES) --bin tetra-ovh-sim

demo-ovh: build ovh-sim ## Put an instance on a private network of a simulated OVHcloud
	@tools/need tofu
	examples/ovh/demo/run $(TETRA) $(TARGET_DIR)/debug/tetra-ovh-sim
