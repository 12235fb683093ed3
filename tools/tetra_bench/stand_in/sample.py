"""One real object of each kind in the lab, what the lab says of it, and how to make copies of both."""

import base64
import functools
import http.client
import ipaddress
import json
import re
import threading
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from openstack_lab.layout import HOST
from tetra_tools.providers import Json, output, state_file, workspace

from ..lab import Project
from ..race import APPLY

FIRST_NAME, FIRST_ADDRESS = "copy-0", "10.200.0.0"
SERVER, PORT, RULE = (
    "openstack_compute_instance_v2",
    "openstack_networking_port_v2",
    "openstack_networking_secgroup_rule_v2",
)
VOLUME, BALANCER, RECORD = (
    "openstack_blockstorage_volume_v3",
    "openstack_lb_loadbalancer_v2",
    "openstack_dns_recordset_v2",
)
NAME = 'name = "copy-${count.index}"'
ARGUMENTS = {
    SERVER: [NAME, "image_id = local.image", 'flavor_id = "1"', "network { uuid = local.network }"],
    PORT: [NAME, "network_id = local.network"],
    RULE: [
        "security_group_id = local.group",
        'direction = "ingress"',
        'ethertype = "IPv4"',
        f'remote_ip_prefix = "${{cidrhost("{FIRST_ADDRESS}/16", count.index)}}/32"',
    ],
    VOLUME: [NAME, "size = 1"],
    BALANCER: [NAME, "vip_subnet_id = local.subnet"],
    RECORD: ['name = "copy-${count.index}.${local.domain}"', "zone_id = local.zone", 'type = "A"', "ttl = 60"]
    + ['records = ["192.0.2.1"]'],
}
UUID = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
VARYING = re.compile(f"{UUID}|{FIRST_NAME}|{re.escape(FIRST_ADDRESS)}")


@dataclass(frozen=True)
class Request:
    method: str
    service: str
    target: str
    headers: dict[str, str]
    body: bytes = b""

    @property
    def microversion(self) -> str:
        named = self.headers.get("openstack-api-version") or self.headers.get("x-openstack-nova-api-version")
        return (named or "").rpartition(" ")[2]


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: str


@functools.cache
def id_of_copy(original: str, index: int) -> str:
    return str(uuid.uuid5(uuid.UUID(original), str(index)))


class Sample:
    """The originals, in a project of their own. Copies share its network, security group and zone."""

    def __init__(self, tetra: Path) -> None:
        self.tetra, self.project = tetra, Project()
        self.lock = threading.Lock()
        self.instances: dict[str, Json] = {}
        """By type, what tetra's state has of the original."""
        self.owners: dict[str, str] = {}
        """The type that each original id is copied with. A server and a load balancer bring a port."""
        self.replies: dict[tuple[str, ...], Reply] = {}

        member, domain = self.project.member, f"{self.project.name}.test."
        network = member.create("neutron", "/v2.0/networks", "network", name="shared")
        subnet = {"network_id": network, "cidr": "10.0.0.0/16", "ip_version": 4}
        self.shared = {
            "network": network,
            "subnet": member.create("neutron", "/v2.0/subnets", "subnet", **subnet),
            "group": member.create("neutron", "/v2.0/security-groups", "security_group", name="shared"),
            "image": member.call("glance", "GET", "/v2/images?name=lab-image")["images"][0]["id"],
            "zone": member.call("designate", "POST", "/v2/zones", {"name": domain, "email": "a@lab.test"})["id"],
            "domain": domain,
        }

    def config(self, counts: dict[str, int]) -> str:
        blocks = {"locals": [f'{name} = "{value}"' for name, value in self.shared.items()]}
        blocks |= {f'resource "{kind}" "it"': [f"count = {count}", *ARGUMENTS[kind]] for kind, count in counts.items()}
        return self.project.provider + "".join("\n".join(["", f"{head} {{", *it, "}\n"]) for head, it in blocks.items())

    def make(self, kinds: Iterable[str]) -> None:
        with self.lock:
            if not (missing := [kind for kind in kinds if kind not in self.instances]):
                return
            with workspace({"openstack": self.tetra}) as folder:
                (folder / "main.tf").write_text(self.config(dict.fromkeys(missing, 1)))
                output(folder, *APPLY)
                output(folder, *APPLY, "-refresh-only")
                resources = json.loads((folder / "terraform.tfstate").read_text())["resources"]
            ports = self.project.member.call("neutron", "GET", "/v2.0/ports")["ports"]
            for resource in resources:
                [instance] = resource["instances"]
                id, vip = instance["attributes"]["id"].rpartition("/")[2], instance["attributes"].get("vip_port_id")
                brought = [port["id"] for port in ports if port["device_id"] == id or port["id"] == vip]
                self.owners |= dict.fromkeys([id, *brought], resource["type"])
                self.instances[resource["type"]] = instance
            # The lists now have more in them.
            self.replies.clear()

    def ask(self, request: Request) -> Reply:
        """The lab's reply, which is asked for once."""
        key = (request.method, request.service, request.target, request.microversion)
        with self.lock:
            if key not in self.replies:
                self.replies[key] = self.send(request)
            return self.replies[key]

    def send(self, request: Request) -> Reply:
        connection = http.client.HTTPConnection(HOST, self.project.lab.port(request.service), timeout=300)
        passed = {name: it for name, it in request.headers.items() if "openstack" in name or name == "x-auth-token"}
        kinds = dict.fromkeys(("accept", "content-type"), "application/json")
        try:
            connection.request(request.method, request.target, request.body or None, passed | kinds)
            reply = connection.getresponse()
            kept = {name: it for name, it in reply.getheaders() if re.match("(?i)x-|openstack-|content-type", name)}
            return Reply(reply.status, kept, reply.read().decode())
        finally:
            connection.close()

    def copy(self, text: str, index: int) -> str:
        """Text about an original, made to be about one of its copies."""

        def vary(found: re.Match[str]) -> str:
            if found[0] == FIRST_NAME:
                return f"copy-{index}"
            if found[0] == FIRST_ADDRESS:
                return str(ipaddress.ip_address(FIRST_ADDRESS) + index)
            return id_of_copy(found[0], index) if found[0] in self.owners else found[0]

        return VARYING.sub(vary, text)

    def state(self, counts: dict[str, int], relocate: Callable[[str], str]) -> Json:
        def instance(kind: str, index: int) -> Json:
            def rewrite(text: str) -> str:
                return self.copy(relocate(text), index)

            def rewrite_private(text: str) -> str:
                entries = json.loads(text) or {}
                ours = {"tetra": within_base64(entries["tetra"], rewrite)} if "tetra" in entries else {}
                return json.dumps(entries | ours)

            copy: Json = json.loads(rewrite(json.dumps(self.instances[kind]))) | {"index_key": index}
            return copy | ({"private": within_base64(copy["private"], rewrite_private)} if "private" in copy else {})

        return state_file({kind: [instance(kind, index) for index in range(count)] for kind, count in counts.items()})


def within_base64(encoded: str, change: Callable[[str], str]) -> str:
    return base64.b64encode(change(base64.b64decode(encoded).decode()).encode()).decode()
