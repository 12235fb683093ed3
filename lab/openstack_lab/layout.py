"""What the lab consists of, and where each part lives on disk and on the network."""

from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"
REGION = "RegionOne"
PASSWORD = "lab-password"
DEFAULT_PORT = 25000


@dataclass(frozen=True)
class Service:
    types: tuple[str, ...]
    """Its names in the catalog."""
    path: str
    """The path of its catalog endpoint."""
    probe: str
    """A path under the endpoint that answers once the service works."""
    needs: tuple[str, ...] = ()
    """Services, other than Keystone, that must answer before it starts."""


# The order assigns the ports, and every service comes after those it needs.
SERVICES = {
    "keystone": Service(("identity",), "/v3", "/users"),
    "cinder": Service(("block-storage", "volumev3"), "/v3/%(project_id)s", "/volumes"),
    "glance": Service(("image",), "", "/v2/images"),
    "neutron": Service(("network",), "", "/v2.0/networks"),
    "placement": Service(("placement",), "", "/resource_providers"),
    "nova": Service(("compute",), "/v2.1", "/servers", needs=("placement", "glance", "neutron")),
    "swift": Service(("object-store",), "/v1/AUTH_%(project_id)s", "?format=json"),
    "octavia": Service(("load-balancer",), "", "/v2/lbaas/loadbalancers", needs=("neutron",)),
    "designate": Service(("dns",), "", "/v2/zones"),
    "barbican": Service(("key-manager",), "", "/v1/secrets"),
    "manila": Service(("sharev2",), "/v2/%(project_id)s", "/shares"),
    "heat": Service(("orchestration",), "/v1/%(project_id)s", "/stacks"),
    "mistral": Service(("workflowv2",), "/v2", "/workflows"),
    "magnum": Service(("container-infra",), "/v1", "/clusters", needs=("placement", "glance", "neutron", "nova")),
    "trove": Service(
        ("database",), "/v1.0/%(project_id)s", "/instances", needs=("placement", "glance", "neutron", "nova")
    ),
}
SWIFT_NODES = ("account", "container", "object")
LISTENERS = (*SERVICES, *SWIFT_NODES)


class Lab:
    """One lab: a folder and a run of ports."""

    def __init__(self, folder: Path, first_port: int) -> None:
        self.folder = folder.resolve()
        self.first_port = first_port
        self.venv = self.folder / "venv"
        self.etc = self.folder / "etc"
        self.data = self.folder / "data"
        self.blank = self.folder / "blank"
        self.log = self.folder / "log"
        self.run = self.folder / "run"
        self.marker = self.folder / ".openstack-lab"
        self.clouds = self.folder / "clouds.yaml"
        self.openrc = self.folder / "openrc"

    def port(self, name: str) -> int:
        return self.first_port + LISTENERS.index(name)

    def url(self, name: str) -> str:
        return f"http://{HOST}:{self.port(name)}"

    def database(self, name: str) -> str:
        return f"sqlite:///{self.data}/{name}/{name}.db"

    def login(self, user: str) -> dict[str, str]:
        """The credentials of a built-in user, whose project has the same name."""
        return {
            "auth_url": self.url("keystone") + "/v3",
            "username": user,
            "password": PASSWORD,
            "project_name": user,
            "user_domain_name": "Default",
            "project_domain_name": "Default",
        }
