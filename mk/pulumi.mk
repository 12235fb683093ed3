# The Pulumi plugins (docs/guides/pulumi.md).

PREFIX ?= $(HOME)/.local
PULUMI_OUT := $(TARGET_DIR)/pulumi
PULUMI_PLUGINS := $(addprefix pulumi-resource-,etcd openstack ovh rancher2)
PULUMI_TOOLS := $(TOOLS)/pulumi
PULUMI_INSTALL := pulumi/install $(if $(EVERYWHERE),add-everywhere,add) "$(PREFIX)" $(PULUMI_OUT)
# PACKAGE=ovh makes SDKs that have tetra's additions.
PULUMI_PACKAGE := $(if $(filter command line,$(origin PACKAGE)),$(PACKAGE),etcd)
PULUMI_SDKS := $(TARGET_DIR)/pulumi-sdks/$(PULUMI_PACKAGE)
PULUMI_EXAMPLES := $(TARGET_DIR)/pulumi-examples

# The bridge takes minutes to compile. Every Go command has the same flags, so that they share one compilation.
PULUMI_GO_ENV := CGO_ENABLED=0 GOFLAGS='-trimpath -buildvcs=false'
PULUMI_GO := $(PULUMI_GO_ENV) go -C pulumi
PULUMI_NPM_INSTALL := npm install --silent --no-package-lock --no-audit --no-fund --ignore-scripts
PULUMI_MAVEN := mvn --quiet --batch-mode -Dmaven.repo.local=$(PULUMI_TOOLS)/maven

# The tests drive all four providers.
ifndef ONLY
SETUP += pulumi pulumi-tools
LINT += lint-pulumi
endif

.PHONY: pulumi pulumi-install pulumi-uninstall pulumi-tools lint-pulumi
.PHONY: pulumi-sdks pulumi-sdk-sources pulumi-sdk-nodejs pulumi-sdk-python pulumi-sdk-java
.PHONY: pulumi-examples pulumi-languages

pulumi: ## Build the Pulumi plugins into target/pulumi
	@tools/need go
	$(PULUMI_GO) build -ldflags='-s -w' -o $(PULUMI_OUT)/tetra-pulumi .
	for plugin in $(PULUMI_PLUGINS); do ln -sf tetra-pulumi $(PULUMI_OUT)/$$plugin; done

pulumi-install: pulumi ## Install tetra and its Pulumi plugin in PREFIX (~/.local); EVERYWHERE=1 for all projects
ifeq ($(origin TETRA),file)
	@tools/need cargo cc
	cargo build --locked --release
	$(PULUMI_INSTALL) $(TARGET_DIR)/release/tetra
else
	$(PULUMI_INSTALL) "$(TETRA)"
endif

pulumi-uninstall: ## Remove what pulumi-install installed
	pulumi/install remove "$(PREFIX)"

pulumi-sdks: pulumi-sdk-nodejs pulumi-sdk-python pulumi-sdk-java ## Build etcd's Pulumi SDKs into target/pulumi-sdks

# For Go and .NET, the source is the SDK.
pulumi-sdk-sources: pulumi $(if $(filter file,$(origin TETRA)),build)
	rm -rf $(PULUMI_SDKS)
	PATH="$(dir $(abspath $(TETRA))):$$PATH" $(PULUMI_OUT)/pulumi-resource-$(PULUMI_PACKAGE) --sdks $(PULUMI_SDKS)

pulumi-sdk-nodejs: pulumi-sdk-sources
	@tools/need npm
	cd $(PULUMI_SDKS)/nodejs && $(PULUMI_NPM_INSTALL) && npm run --silent build && cp package.json bin
	cd $(PULUMI_SDKS) && npm pack --silent ./nodejs/bin && rm -rf nodejs/node_modules

pulumi-sdk-python: pulumi-sdk-sources
	@tools/need python3
	python3 -m pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir $(PULUMI_SDKS) $(PULUMI_SDKS)/python

pulumi-sdk-java: pulumi-sdk-sources
	@tools/need mvn
	$(PULUMI_MAVEN) --file $(PULUMI_SDKS)/java package
	cp $(PULUMI_SDKS)/java/target/*.jar $(PULUMI_SDKS)

# Installs each SDK in a copy of its example, and compiles that.
pulumi-examples: pulumi-sdks pulumi-tools
	rm -rf $(PULUMI_EXAMPLES) && mkdir -p $(PULUMI_EXAMPLES) && cp -R examples/pulumi/etcd* $(PULUMI_EXAMPLES)
	for example in $(PULUMI_EXAMPLES)/*; do ln -s $(PULUMI_SDKS) $$example/sdk; done
	$(PULUMI_TOOLS)/python/bin/pip install --quiet --no-index --no-deps --target $(PULUMI_EXAMPLES)/etcd/site $(PULUMI_SDKS)/*.whl
	cd $(PULUMI_EXAMPLES)/etcd-typescript && $(PULUMI_NPM_INSTALL) && npx --no-install tsc
	cd $(PULUMI_EXAMPLES)/etcd-go && $(PULUMI_GO_ENV) go build -mod=mod -ldflags='-s -w' .
	$(PULUMI_MAVEN) --file $(PULUMI_SDKS)/java install
	$(PULUMI_MAVEN) --file $(PULUMI_EXAMPLES)/etcd-java compile
	$(PULUMI_GO) build -ldflags='-s -w' -o $(PULUMI_TOOLS)/cli/bin/ github.com/pulumi/pulumi-yaml/cmd/pulumi-language-yaml

pulumi-languages: pulumi-examples tools ## Run the etcd examples in Python, TypeScript and YAML, and compile Go and Java
	$(CARGO_TEST) --test pulumi -- --ignored languages

pulumi-tools: $(PULUMI_TOOLS)/cli/bin/pulumi $(PULUMI_TOOLS)/python/requirements.txt $(PULUMI_TOOLS)/current/requirements.txt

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

# Apart from the rest, which has another release of the same SDK.
$(PULUMI_TOOLS)/current/requirements.txt: tests/pulumi/requirements-current.txt $(PULUMI_TOOLS)/python/requirements.txt
	rm -rf $(@D)
	$(PULUMI_TOOLS)/python/bin/pip install --quiet --disable-pip-version-check --no-compile --no-deps --target $(@D) --requirement $<
	cp $< $@

lint-pulumi: pulumi
	@tools/need mypy
	unformatted=$$("$$(go env GOROOT)/bin/gofmt" -l pulumi) && echo "$$unformatted" && test -z "$$unformatted"
	$(PULUMI_GO) vet .
	mypy --strict tests/pulumi/official.py
