"""Plans and applies on the lab, each in a new project."""

import json
import os
import secrets
import shutil
import urllib.parse
from collections.abc import Iterator
from pathlib import Path

from openstack_lab.layout import PASSWORD, REGION, Lab
from openstack_lab.seed import Account, add_account
from tetra_tools.providers import CHECKOUT, output

from . import direct_cluster, usage
from .race import APPLY, DESTROY, PLAN, Race, Stack, timed
from .report import Figure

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


class Project:
    def __init__(self) -> None:
        folder, name = Path(os.environ["TETRA_LAB"]), f"bench-{secrets.token_hex(4)}"
        auth_url = json.loads((folder / "clouds.yaml").read_text())["clouds"]["admin"]["auth"]["auth_url"]
        self.lab = Lab(folder, urllib.parse.urlsplit(auth_url).port or 0)
        admin = Account(self.lab)
        add_account(admin, name, ["member"])
        self.member = Account(self.lab, name)
        self.provider = f"""
            provider "openstack" {{
              auth_url    = "{auth_url}"
              region      = "{REGION}"
              domain_name = "Default"
              user_name   = "{name}"
              tenant_name = "{name}"
              password    = "{PASSWORD}"
            }}"""

    def requests(self) -> int:
        """From providers, as opposed to those that the services send each other."""
        return sum("terraform" in line.lower() for line in (self.lab.log / "access.log").open())

    def listing_time(self, service: str, paths: list[str]) -> float:
        return timed(lambda: [self.member.call(service, "GET", path) for path in paths])


def plan(race: Race, project: Project, stack: Stack, work: str, service: str, lists: list[str]) -> Iterator[Figure]:
    stack.run(APPLY, (*APPLY, "-refresh-only"))
    ours, theirs = race.alternate(stack, [PLAN], project.requests)
    floor = race.cli_alone(500, [PLAN]) + race.median(lambda: project.listing_time(service, lists))
    yield Figure(work, "s", ours.seconds, theirs.seconds, floor, "3x", theirs.seconds >= 3 * ours.seconds)
    is_met = theirs.requests >= 8 * ours.requests
    yield Figure(f"{work}: requests", "", ours.requests, theirs.requests, goal="8x", is_met=is_met)


def volumes(race: Race) -> Iterator[Figure]:
    project, work = Project(), "No-op plan, 500 volumes"
    with race.stack("openstack", project.provider + VOLUMES) as stack:
        yield from plan(race, project, stack, work, "cinder", ["/volumes/detail"])
        ours = usage.of_provider(stack.folder, PLAN)
        stack.use(race.upstream("openstack"))
        theirs = usage.of_provider(stack.folder, PLAN)
    is_met = theirs.mebibytes >= 3 * ours.mebibytes
    yield Figure(f"{work}: peak memory", "MiB", ours.mebibytes, theirs.mebibytes, goal="3x", is_met=is_met)
    yield Figure(f"{work}: of it, heap and stacks", "MiB", ours.own_mebibytes, theirs.own_mebibytes)


def networks(race: Race) -> Iterator[Figure]:
    project = Project()
    lists = [f"/v2.0/{kind}" for kind in ("networks", "subnets", "security-groups", "security-group-rules", "ports")]
    with race.stack("openstack", project.provider + NETWORKS) as stack:
        yield from plan(race, project, stack, "No-op plan, 500 network objects", "neutron", lists)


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
    work = "Apply and destroy, example cluster"
    yield Figure(work, "s", ours.seconds, theirs.seconds, floor, "1.5x, and floor +30%", is_met)
    yield Figure(f"{work}: requests", "", ours.requests, theirs.requests)
