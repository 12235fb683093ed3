# The Pulumi plugins (docs/guides/pulumi.md).

PREFIX ?= $(HOME)/.local
PULUMI_OUT := $(TARGET_DIR)/pulumi
PULUMI_PLUGINS := $(addprefix pulumi-resource-,etcd openstack ovh rancher2)
PULUMI_TOOLS := $(TOOLS)/pulumi

# The bridge takes minutes to compile. Every Go command has the same flags, so that they share one compilation.
PULUMI_GO := CGO_ENABLED=0 GOFLAGS='-trimpath -buildvcs=false' go -C pulumi

# The tests drive all four providers.
ifndef ONLY
SETUP += pulumi pulumi-tools
LINT += lint-pulumi
endif

.PHONY: pulumi pulumi-install pulumi-uninstall pulumi-tools lint-pulumi

pulumi: ## Build the Pulumi plugins into target/pulumi
	@tools/need go
	$(PULUMI_GO) build -ldflags='-s -w' -o $(PULUMI_OUT)/tetra-pulumi .
	for plugin in $(PULUMI_PLUGINS); do ln -sf tetra-pulumi $(PULUMI_OUT)/$$plugin; done

pulumi-install: pulumi ## Make Pulumi use tetra, through PREFIX/bin (~/.local/bin)
ifeq ($(origin TETRA),file)
	@tools/need cargo cc
	cargo build --locked --release
	pulumi/install add "$(PREFIX)" $(PULUMI_OUT) $(TARGET_DIR)/release/tetra
else
	pulumi/install add "$(PREFIX)" $(PULUMI_OUT) "$(TETRA)"
endif

pulumi-uninstall: ## Return Pulumi to the official plugins
	pulumi/install remove "$(PREFIX)"

pulumi-tools: $(PULUMI_TOOLS)/cli/bin/pulumi $(PULUMI_TOOLS)/python/requirements.txt

# Without its dependencies, because the Python SDKs come from PyPI.
$(PULUMI_TOOLS)/cli/bin/pulumi:
	@tools/need micromamba
	micromamba create --quiet --yes --prefix $(PULUMI_TOOLS)/cli --override-channels --channel conda-forge --no-deps \
		pulumi-core=3.125 pulumi-sdk-python=3.125

$(PULUMI_TOOLS)/python/requirements.txt: tests/pulumi/requirements.txt $(wildcard examples/pulumi/*/requirements.txt)
	@tools/need python3
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --no-compile --requirement $<
	cp $< $@

lint-pulumi: pulumi
	@tools/need mypy
	unformatted=$$("$$(go env GOROOT)/bin/gofmt" -l pulumi) && echo "$$unformatted" && test -z "$$unformatted"
	$(PULUMI_GO) vet .
	mypy --strict tests/pulumi/official.py
