"""Plans and applies on the lab, each in a new project."""

import shutil
from collections.abc import Iterator

from tetra_tools.providers import CHECKOUT, output

from . import direct_cluster
from .lab import Project
from .race import APPLY, DESTROY, Plans, Race, Stack, timed
from .report import Figure, times_better

VOLUMES = """
resource "openstack_blockstorage_volume_v3" "it" {
  count = 500
  name  = "bench-${count.index}"
  size  = 1
}"""
NETWORKS = """
resource "openstack_networking_network_v2" "it" {
  count = 50
  name  = "bench-${count.index}"
}
resource "openstack_networking_subnet_v2" "it" {
  count      = 50
  network_id = openstack_networking_network_v2.it[count.index].id
  cidr       = "10.${count.index}.0.0/24"
}
resource "openstack_networking_secgroup_v2" "it" {
  count = 50
  name  = "bench-${count.index}"
}
resource "openstack_networking_secgroup_rule_v2" "it" {
  count             = 200
  security_group_id = openstack_networking_secgroup_v2.it[count.index % 50].id
  direction         = "ingress"
  ethertype         = "IPv4"
  protocol          = "tcp"
  port_range_min    = 1000 + count.index
  port_range_max    = 1000 + count.index
}
resource "openstack_networking_port_v2" "it" {
  count      = 150
  network_id = openstack_networking_subnet_v2.it[count.index % 50].network_id
}"""


def plan(race: Race, project: Project, stack: Stack) -> Plans:
    stack.run(APPLY, (*APPLY, "-refresh-only"))
    return race.plans(stack, project.requests)


def figures(work: str, plans: Plans) -> Iterator[Figure]:
    yield plans.time(work, 3)
    yield times_better(8, f"{work}: requests", "", plans.tetra.requests, plans.upstream.requests)


def volumes(race: Race) -> Iterator[Figure]:
    project, work = Project(), "Lab: no-op plan, 500 volumes"
    with race.stack("openstack", project.provider + VOLUMES) as stack:
        plans = plan(race, project, stack)
    yield from figures(work, plans)
    yield times_better(3, f"{work}: peak memory", "MiB", plans.tetra.mebibytes, plans.upstream.mebibytes)


def networks(race: Race) -> Iterator[Figure]:
    project = Project()
    with race.stack("openstack", project.provider + NETWORKS) as stack:
        yield from figures("Lab: no-op plan, 500 network objects", plan(race, project, stack))


def cluster(race: Race) -> Iterator[Figure]:
    project, example = Project(), CHECKOUT / "examples/openstack/cluster"
    with race.stack("openstack", project.provider) as stack:
        for file in example.glob("*.tf"):
            shutil.copy(file, stack.folder)
        shutil.copy(example / "lab.tfvars", stack.folder / "terraform.tfvars")
        # Once untimed, so that nobody pays for what the services load on first use.
        stack.run(APPLY)
        count = len(output(stack.folder, "tofu", "state", "list").splitlines())
        stack.run(DESTROY)
        ours, theirs = race.alternate(stack, [APPLY, DESTROY], project.requests)
    direct = race.median(lambda: timed(lambda: direct_cluster.build_and_remove(project.member)))
    floor = race.cli_alone(count, [APPLY, DESTROY]) + direct
    is_met = theirs.seconds >= 1.5 * ours.seconds and ours.seconds <= 1.3 * floor
    work = "Lab: apply and destroy, example cluster"
    yield Figure(work, "s", ours.seconds, theirs.seconds, floor, "1.5x, and floor +30%", is_met)
    yield Figure(f"{work}: requests", "", ours.requests, theirs.requests)
