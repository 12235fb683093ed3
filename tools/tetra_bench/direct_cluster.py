"""The example cluster by direct calls, each sent as soon as the server allows it: the server's own time."""

import time
import urllib.error
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from openstack_lab.seed import Account

CONTROLLERS, WORKERS = 3, 2
POLL_SECONDS = 0.2


def together(*jobs: Callable[[], Any]) -> list[Any]:
    with ThreadPoolExecutor(len(jobs)) as threads:
        return list(threads.map(lambda job: job(), jobs))


class Cluster:
    """A node and the balancer give the function that removes them."""

    def __init__(self, account: Account) -> None:
        self.account = account
        self.neutron = partial(account.call, "neutron")
        self.external = self.neutron("GET", "/v2.0/networks?name=public&router:external=true")["networks"][0]["id"]
        self.image = account.call("glance", "GET", "/v2/images?name=lab-image")["images"][0]["id"]

    def add(self, kind: str, **fields: object) -> str:
        return self.account.create("neutron", f"/v2.0/{kind.replace('_', '-')}s", kind, **fields)

    def wait(self, service: str, path: str, status: str) -> None:
        """`status` may be `gone`."""
        while True:
            try:
                [found] = self.account.call(service, "GET", path).values()
            except urllib.error.HTTPError as refusal:
                if (refusal.code, status) != (404, "gone"):
                    raise
                return
            seen = found.get("provisioning_status") or found["status"]
            if seen.lower().startswith("error"):
                raise RuntimeError(f"{path} is in {seen}")
            if seen == status:
                return
            time.sleep(POLL_SECONDS)

    def remove(self, service: str, path: str) -> None:
        self.account.call(service, "DELETE", path)
        self.wait(service, path, "gone")

    def build_subnet(self) -> None:
        self.network = self.add("network")
        self.subnet = self.add("subnet", network_id=self.network, cidr="10.30.0.0/24", ip_version=4)

    def build_group(self) -> None:
        self.group = self.add("security_group", name="direct")
        rule = partial(self.add, "security_group_rule", security_group_id=self.group, direction="ingress")
        self.rules = [rule(remote_ip_prefix="10.30.0.0/24"), rule(protocol="tcp", port_range_min=22, port_range_max=22)]

    def build_volume(self) -> str:
        volume = self.account.create("cinder", "/volumes", "volume", size=10)
        self.wait("cinder", f"/volumes/{volume}", "available")
        return volume

    def build_node(self, volume: str | None) -> Callable[[], None]:
        port = self.add("port", network_id=self.network, security_groups=[self.group])
        boot = {"name": "direct", "imageRef": self.image, "flavorRef": "2", "networks": [{"port": port}]}
        server = "/servers/" + self.account.create("nova", "/servers", "server", **boot)
        self.wait("nova", server, "ACTIVE")
        if volume:
            self.account.create("nova", f"{server}/os-volume_attachments", "volumeAttachment", volumeId=volume)
            self.wait("cinder", f"/volumes/{volume}", "in-use")

        def remove() -> None:
            if volume:
                self.account.call("nova", "DELETE", f"{server}/os-volume_attachments/{volume}")
                self.wait("cinder", f"/volumes/{volume}", "available")
            volumes = [partial(self.remove, "cinder", f"/volumes/{volume}")] if volume else []
            together(partial(self.remove, "nova", server), *volumes)
            self.neutron("DELETE", f"/v2.0/ports/{port}")

        return remove

    def build_balancer(self, router: str) -> Callable[[], None]:
        paths: list[str] = []

        def add(collection: str, kind: str, **fields: object) -> Any:
            made = self.account.call("octavia", "POST", f"/v2/lbaas/{collection}", {kind: fields})[kind]
            paths.append(f"/v2/lbaas/{collection}/{made['id']}")
            self.wait("octavia", paths[0], "ACTIVE")
            return made

        interface = partial(self.neutron, "PUT", body={"subnet_id": self.subnet})
        balancer, _ = together(
            partial(add, "loadbalancers", "loadbalancer", vip_subnet_id=self.subnet),
            partial(interface, f"/v2.0/routers/{router}/add_router_interface"),
        )

        def add_parts() -> None:
            listener = add("listeners", "listener", loadbalancer_id=balancer["id"], protocol="TCP", protocol_port=6443)
            pool = add("pools", "pool", listener_id=listener["id"], protocol="TCP", lb_algorithm="ROUND_ROBIN")["id"]
            for number in range(CONTROLLERS):
                add(f"pools/{pool}/members", "member", address=f"10.30.0.{200 + number}", protocol_port=6443)
            add("healthmonitors", "healthmonitor", pool_id=pool, type="TCP", delay=10, timeout=5, max_retries=3)

        publish = partial(self.add, "floatingip", floating_network_id=self.external, port_id=balancer["vip_port_id"])
        address, _ = together(publish, add_parts)

        def remove_parts() -> None:
            for path in reversed(paths[1:]):
                self.account.call("octavia", "DELETE", path)
                self.wait("octavia", paths[0], "ACTIVE")
            self.remove("octavia", paths[0])

        def remove_way_out() -> None:
            self.neutron("DELETE", f"/v2.0/floatingips/{address}")
            interface(f"/v2.0/routers/{router}/remove_router_interface")
            self.neutron("DELETE", f"/v2.0/routers/{router}")

        def remove() -> None:
            together(remove_parts, remove_way_out)

        return remove


def build_and_remove(account: Account) -> None:
    """The key pair and the server group are left out: nothing waits long for them."""
    cluster = Cluster(account)
    _, _, router, *volumes = together(
        cluster.build_subnet,
        cluster.build_group,
        partial(cluster.add, "router", external_gateway_info={"network_id": cluster.external}),
        *[cluster.build_volume] * WORKERS,
    )
    nodes = [partial(cluster.build_node, volume) for volume in [None] * CONTROLLERS + volumes]
    removals = together(partial(cluster.build_balancer, router), *nodes)
    together(
        *removals, *(partial(cluster.neutron, "DELETE", f"/v2.0/security-group-rules/{it}") for it in cluster.rules)
    )
    for path in (f"security-groups/{cluster.group}", f"subnets/{cluster.subnet}", f"networks/{cluster.network}"):
        cluster.neutron("DELETE", f"/v2.0/{path}")
