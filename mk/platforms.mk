# Other platforms, from Linux on amd64. None of this is in CI. TARGETS="..." limits it to some of Rust's targets.

RELEASED := aarch64-apple-darwin x86_64-apple-darwin x86_64-pc-windows-msvc aarch64-pc-windows-msvc \
  x86_64-unknown-linux-musl aarch64-unknown-linux-musl
RUNNABLE := aarch64-unknown-linux-gnu x86_64-pc-windows-gnu

# Only linking needs ring's C code, and so each platform's compiler and headers. Cargo skips the build script of a
# package whose `links` key is configured.
RING = ring_core_$(shell sed -n '/^name = "ring"/{n;s/[^0-9.]//g;y/./_/;p;}' Cargo.lock)_

.PHONY: platforms platforms-run

platforms: ## Type-check and lint for every platform that is released
	@tools/need cargo cc cargo-clippy rustup
	rustup --quiet target add $(or $(TARGETS),$(RELEASED))
	cargo clippy --locked $(FEATURES) --keep-going $(foreach target,$(or $(TARGETS),$(RELEASED)), \
	  --target $(target) --config 'target.$(target).$(RING).rustc-link-lib=[]') -- -D warnings

# Debian: gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user gcc-mingw-w64-x86-64-win32 wine wine64
platforms-run: export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER := aarch64-linux-gnu-gcc
platforms-run: ## Run the etcd provider for arm64 under qemu, and for Windows under Wine
	@tools/need cargo cc rustup python3 tofu terraform etcd etcdctl
	rustup --quiet target add $(or $(TARGETS),$(RUNNABLE))
	cargo build --locked --no-default-features --features etcd $(addprefix --target ,$(or $(TARGETS),$(RUNNABLE)))
	for target in $(or $(TARGETS),$(RUNNABLE)); do tools/emulate $$target $(TARGET_DIR)/$$target/debug || exit; done
