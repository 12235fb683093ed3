DEMO += demo-rancher2

.PHONY: demo-rancher2 rancher2-sim

rancher2-sim:
	@tools/need cargo cc
	cargo build --locked --workspace $(FEATURES) --bin tetra-rancher-sim

demo-rancher2: build rancher2-sim ## Take a simulated Rancher from its first login to a running cluster
	@tools/need tofu
	examples/rancher2/demo/run $(TETRA) $(TARGET_DIR)/debug/tetra-rancher-sim
