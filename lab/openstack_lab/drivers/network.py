"""Neutron's port binder and external DNS."""

from typing import Any

from neutron.services.externaldns import driver as dns
from neutron.services.trunk.drivers import base as trunk
from neutron_lib.plugins.ml2 import api


class Trunks(trunk.DriverBase):
    """The trunk plugin refuses to load without a driver."""

    is_loaded = True


class PortBinder(api.MechanismDriver):
    """Binds every port without an agent; Nova refuses ports whose binding failed."""

    connectivity = "l2"

    def initialize(self) -> None:
        self.trunks = Trunks(name="lab", interfaces=("ovs",), segmentation_types=("vlan",), can_trunk_bound_port=True)

    def bind_port(self, context: Any) -> None:
        context.set_binding(context.segments_to_bind[0]["id"], "ovs", {"port_filter": True}, "ACTIVE")

    def check_vlan_transparency(self, context: Any) -> bool:
        return True


class Dns(dns.ExternalDNSService):
    """Publishes nothing. Without a driver, Neutron drops a floating IP's DNS name."""

    def __init__(self) -> None:
        pass

    def create_record_set(self, *_: Any) -> None:
        pass

    def delete_record_set(self, *_: Any) -> None:
        pass
