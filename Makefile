# `make help` lists the targets. A system adds its own in mk/NAME.mk, and joins the shared ones through:
#   DEMO += target          runs with `make demo`, after the etcd demo
#   SETUP += target         runs before the tests, alongside the compilation
#   LINT += target          runs with `make lint`
#   TEST += target          runs with `make test`, beside the suite

TOOLS := $(abspath $(or $(TETRA_TOOLS),.tools))
export TETRA_TOOLS := $(TOOLS)
export PATH := $(TOOLS)/bin:$(PATH)
export CHECKPOINT_DISABLE := 1
# Tests spend much of their time waiting for a server.
export RUST_TEST_THREADS ?= $(shell echo $$((3 * $$(getconf _NPROCESSORS_ONLN))))

# ONLY=ovh builds and checks one provider.
FEATURES := $(if $(ONLY),--no-default-features --features $(ONLY))
TARGET_DIR := $(abspath $(or $(CARGO_TARGET_DIR),target))
TETRA ?= $(TARGET_DIR)/debug/tetra
TETRA_TOOL := PYTHONPATH=tools python3 -m tetra_tools
TOOL_OPTIONS = --tetra $(TETRA) $(addprefix --only ,$(ONLY))
CARGO_TEST = cargo test --locked --workspace $(FEATURES) --no-fail-fast
OTHER_TESTS = $(filter-out suite,$(basename $(notdir $(wildcard tests/* crates/*/tests/*))))
PEERS_DIR = $(abspath $(or $(PEERS),$(error name the folder of upstream binaries: make $@ PEERS=DIR)))

DEMO := demo-etcd
SETUP := tools
LINT := lint-rust lint-python
TEST := test-others test-tools

.DEFAULT_GOAL := help
include $(wildcard mk/*.mk)

WITH_SERVERS := $(if $(filter openstack,$(or $(ONLY),openstack)),$(WITH_LAB))

.PHONY: help build build-tests tools setup demo demo-etcd interop parity reference snapshot dist
.PHONY: test test-suite test-others test-tools state-samples lint lint-rust lint-python audit

help:
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /|/' | awk -F'|' '{ printf "%-16s%s\n", $$1, $$2 }'

build: ## Build target/debug/tetra
	@tools/need cargo cc
	cargo build --locked $(FEATURES)

build-tests:
	@tools/need cargo cc
	cargo test --locked --workspace $(FEATURES) --no-run

tools: ## Get OpenTofu, Terraform and both etcd releases into .tools, unless they are on PATH
	@tools/need python3 tofu terraform etcd etcdctl etcd-current

setup: $(SETUP)

demo: ## Apply examples to local servers, change them outside, repair them and destroy them
	@$(MAKE) --no-print-directory $(DEMO)

demo-etcd: build
	@tools/need python3 tofu etcd etcdctl
	examples/etcd/demo $(TETRA)

test: ## Set up and run every test that needs no upstream binary
	@$(MAKE) --no-print-directory -j3 setup build-tests
	$(WITH_SERVERS) $(MAKE) --no-print-directory --keep-going -j2 test-suite $(TEST)

# Cargo runs one test program at a time, and each ends with a few tests that only wait. The suite keeps the cores busy.
test-suite:
	$(CARGO_TEST) --test suite

test-others:
	RUST_TEST_THREADS=$$((($(RUST_TEST_THREADS) + 1) * 2 / 3)) $(CARGO_TEST) --lib --bins $(addprefix --test ,$(OTHER_TESTS))

test-tools:
	python3 -m unittest discover --quiet --start-directory tools

interop: ## Move state between tetra and the upstream binaries in PEERS=DIR
	@test -d $(PEERS_DIR) || { echo "$(PEERS_DIR) is not a folder" >&2; exit 1; }
	@$(MAKE) --no-print-directory -j3 setup build-tests
	TETRA_PEERS=$(PEERS_DIR) $(WITH_SERVERS) $(CARGO_TEST) -- --ignored peer_

parity: build ## Compare the schemas with those of the upstream binaries in PEERS=DIR
	@tools/need python3 terraform
	$(TETRA_TOOL) parity $(TOOL_OPTIONS) $(PEERS_DIR)

reference: build ## Write docs/reference from the schemas and examples/reference
	@tools/need python3 terraform
	$(TETRA_TOOL) reference $(TOOL_OPTIONS)

snapshot: build ## Record additions to the schemas in testdata/schemas
	@tools/need python3 terraform
	$(TETRA_TOOL) snapshot $(TOOL_OPTIONS)

state-samples: ## Run the tests, and keep a state of each type that has no sample of this version yet
	rm -rf $(TARGET_DIR)/states && mkdir -p $(TARGET_DIR)/states
	-TETRA_KEPT_STATES=$(TARGET_DIR)/states $(MAKE) --no-print-directory test
	$(TETRA_TOOL) states $(TOOL_OPTIONS) --add $(TARGET_DIR)/states

dist: ## Build this platform's release archives into target/dist
	@tools/need cargo cc python3
	cargo build --locked --release
	$(TETRA_TOOL) dist --tetra $(TARGET_DIR)/release/tetra $(TARGET_DIR)/dist

lint: $(LINT) ## Check formatting, lints and types

lint-rust:
	@tools/need cargo cc cargo-fmt cargo-clippy
	cargo fmt --all --check
	cargo clippy --locked --workspace $(FEATURES) --all-targets -- -D warnings

lint-python:
	@tools/need ruff mypy
	ruff check --quiet .
	ruff format --quiet --check .
	cd tools && MYPYPATH=../lab mypy tetra_tools tetra_bench
	cd lab && mypy openstack_lab

audit: ## Check dependencies against deny.toml (fetches the advisory database)
	@tools/need cargo cargo-deny
	cargo deny --locked check
