"""Neutron's firewalls and VPNs. Each sets the status that its agent would report."""

from typing import Any

from neutron_fwaas.services.firewall.service_drivers import driver_api
from neutron_lib.db import api as database
from neutron_vpnaas.db.vpn import vpn_models
from neutron_vpnaas.services.vpn.service_drivers import base_ipsec


class Firewalls(driver_api.FirewallDriverDB):
    def is_supported_l2_port(self, _port: Any) -> bool:
        return True

    def is_supported_l3_port(self, _port: Any) -> bool:
        return True

    def create_firewall_group_precommit(self, _context: Any, group: dict[str, Any]) -> None:
        has_policy = group.get("ingress_firewall_policy_id") or group.get("egress_firewall_policy_id")
        group["status"] = "ACTIVE" if has_policy and group.get("ports") else "INACTIVE"

    def update_firewall_group_precommit(self, context: Any, _old: Any, group: dict[str, Any]) -> None:
        self.create_firewall_group_precommit(context, group)


class Tunnels(base_ipsec.BaseIPsecVPNDriver):
    """No peer ever answers, so all is `DOWN`. On a real cloud a service is pending until its first connection."""

    def create_rpc_conn(self) -> None:
        self.agent_rpc = self

    def create_vpnservice(self, context: Any, service: dict[str, Any]) -> None:
        super().create_vpnservice(context, service)
        self.vpnservice_updated(context, service["router_id"])

    def vpnservice_updated(self, context: Any, _router_id: str) -> None:
        with database.CONTEXT_WRITER.using(context) as session:
            for model in (vpn_models.VPNService, vpn_models.IPsecSiteConnection):
                session.query(model).filter_by(status="PENDING_CREATE").update({"status": "DOWN"})
