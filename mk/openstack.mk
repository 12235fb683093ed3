# The OpenStack lab (docs/lab.md). Set TETRA_LAB to use one that is already running.

OWN_LAB := $(CURDIR)/.tools/openstack-lab

# $(WITH_LAB) COMMAND runs COMMAND with a lab: the one named by TETRA_LAB, or else one started for it and then stopped.
WITH_LAB := $(if $(TETRA_LAB),,lab/openstack-lab run $(OWN_LAB) --)

ifeq ($(TETRA_LAB)$(filter-out openstack,$(ONLY)),)
SETUP += lab-install
endif

.PHONY: lab-install lab-up lab-down demo-openstack

demo-openstack: build $(if $(TETRA_LAB),,lab-install) ## Apply a cluster with a load balancer to the OpenStack lab
	@tools/need python3 tofu
	$(WITH_LAB) examples/openstack/cluster/demo $(TETRA)

lab-install:
	@tools/need python3 lab-python
	"$$(readlink -f "$$(command -v lab-python)")" lab/openstack-lab install $(OWN_LAB)

lab-up: lab-install ## Start a new OpenStack lab and leave it running
	lab/openstack-lab up $(OWN_LAB)

lab-down: ## Stop the OpenStack lab
	lab/openstack-lab down $(OWN_LAB)
