"""Plans and applies on the lab, each in a new project."""

import contextlib
import json
import shutil
import urllib.error
from collections.abc import Iterator

from tetra_tools.providers import CHECKOUT, Json, output

from . import direct_cluster
from .lab import Project
from .race import APPLY, DESTROY, Plans, Race, timed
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


def applied(race: Race, name: str, config: str) -> tuple[Project, Json]:
    """The apply takes minutes, so its project and state are used again for as long as the lab has them."""
    note = race.results / f"{name}.applied"
    with contextlib.suppress(FileNotFoundError, urllib.error.HTTPError):
        kept = json.loads(note.read_text())
        return Project(kept["project"]), kept["state"]
    project = Project()
    with race.stack("openstack", project.provider + config) as stack:
        stack.run(APPLY)
        state = json.loads((stack.folder / "terraform.tfstate").read_text())
    note.write_text(json.dumps({"project": project.name, "state": state}))
    return project, state


def plan(race: Race, name: str, config: str) -> Plans:
    project, state = applied(race, name, config)
    with race.stack("openstack", project.provider + config) as stack:
        stack.store(state)
        stack.run((*APPLY, "-refresh-only"))
        return race.plans(stack, project.requests)


def figures(work: str, plans: Plans) -> Iterator[Figure]:
    yield plans.time(work, 3)
    yield times_better(8, f"{work}: requests", "", plans.tetra.requests, plans.upstream.requests)


def volumes(race: Race) -> Iterator[Figure]:
    yield from figures("Lab: no-op plan, 500 volumes", plan(race, "volumes", VOLUMES))


def networks(race: Race) -> Iterator[Figure]:
    yield from figures("Lab: no-op plan, 500 network objects", plan(race, "networks", NETWORKS))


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
