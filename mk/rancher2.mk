# The Rancher demo, and the run against Kubernetes (docs/testing.md).

DEMO += demo-rancher2

.PHONY: demo-rancher2 rancher2-sim

rancher2-sim:
	@tools/need cargo cc
	cargo build --locked --workspace $(FEATURES) --bin tetra-rancher-sim

demo-rancher2: build rancher2-sim ## Take a simulated Rancher from its first login to a running cluster
	@tools/need tofu
	examples/rancher2/demo/run $(TETRA) $(TARGET_DIR)/debug/tetra-rancher-sim

# The Rancher types that are Kubernetes objects with a published definition.
STEVE_TYPES := rancher2_catalog_v2,rancher2_cluster_v2,rancher2_config_map_v2,rancher2_secret_v2,rancher2_storage_class_v2
CRDS_DIR = $(abspath $(or $(CRDS),$(error name the folder of Rancher's definitions: make $@ CRDS=DIR)))

.PHONY: kubernetes

kubernetes: ## Run Rancher's Steve types against a real kube-apiserver, with the definitions in CRDS=DIR
	@test -d $(CRDS_DIR) || { echo "$(CRDS_DIR) is not a folder" >&2; exit 1; }
	@tools/need cargo cc etcd-current kube-apiserver
	TETRA_CRDS=$(CRDS_DIR) cargo test --locked --workspace --no-default-features --features rancher2 --test suite -- \
		--test-threads 1 $(STEVE_TYPES)
