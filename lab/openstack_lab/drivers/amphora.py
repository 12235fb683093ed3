"""Octavia's virtual machines, which do not exist. Their Neutron ports do."""

from types import SimpleNamespace
from typing import Any

from octavia.certificates.common import local
from octavia.common import clients
from octavia.compute.drivers.noop_driver import driver as noop
from octavia.tests.common import sample_certs


class Machines(noop.NoopManager):
    def __init__(self) -> None:
        # Not the parent's, which opens a database at a fixed path outside the lab.
        self.computeconfig: dict[Any, Any] = {}


class Compute(noop.NoopComputeDriver):
    """Octavia's no-op driver, except that it claims and releases ports as Nova would."""

    def __init__(self) -> None:
        self.driver = Machines()

    @property
    def neutron(self) -> Any:
        return clients.NeutronAuth.get_neutron_client().network

    def attach_network_or_port(
        self, compute_id: str, network_id: str | None = None, ip_address: str | None = None, port_id: str | None = None
    ) -> Any:
        port = self.neutron.update_port(port_id, device_id=compute_id)
        return SimpleNamespace(net_id=port.network_id, port_id=port.id, fixed_ips=port.fixed_ips)

    def detach_port(self, compute_id: str, port_id: str) -> None:
        self.neutron.update_port(port_id, device_id="")

    def delete(self, compute_id: str) -> None:
        for port in list(self.neutron.ports(device_id=compute_id)):
            self.neutron.delete_port(port)


class Certificates:
    """No amphora will present its certificate, so spare the key generation."""

    def generate_cert_key_pair(self, **_: Any) -> Any:
        return local.LocalCert(certificate=sample_certs.X509_CERT, private_key=sample_certs.X509_CERT_KEY)
