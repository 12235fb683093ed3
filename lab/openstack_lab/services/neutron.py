"""Neutron: the API, with no agents behind it."""

import importlib
from typing import Any

from ..config import DRIVERS, Sections, peer
from ..layout import Lab
from ..seed import Account

ENTRY_POINTS = {
    "neutron.ml2.mechanism_drivers": {"lab": f"{DRIVERS}.network:PortBinder"},
    "neutron.services.external_dns_drivers": {"lab": f"{DRIVERS}.network:Dns"},
}
PROVIDERS = {
    "BGPVPN": "networking_bgpvpn.neutron.services.service_drivers.driver_api.BGPVPNDriverRC",
    "FIREWALL_V2": f"{DRIVERS}.network_services.Firewalls",
    "TAAS": "neutron_taas.services.taas.service_drivers.taas_rpc.TaasRpcDriver",
    "VPN": f"{DRIVERS}.network_services.Tunnels",
}
EXTENSION_MODELS = (
    "networking_bgpvpn.neutron.db.head",
    "neutron_dynamic_routing.db.migration.models.head",
    "neutron_fwaas.db.firewall.v2.models",
    "neutron_taas.db.taas_db",
    "neutron_taas.db.tap_mirror_db",
    "neutron_vpnaas.db.models.head",
)
DEFAULT_RULES: tuple[dict[str, Any], ...] = (
    dict(direction="egress", used_in_non_default_sg=True),
    dict(direction="ingress", used_in_non_default_sg=False, remote_group_id="PARENT"),
)


def settings(lab: Lab) -> Sections:
    limited = ("network", "subnet", "port", "router", "floatingip", "security_group", "security_group_rule")
    return {
        "DEFAULT": dict(
            api_paste_config=lab.venv / "etc/neutron/api-paste.ini",
            core_plugin="ml2",
            service_plugins="router,qos,trunk,segments,port_forwarding,vpnaas,bgpvpn,firewall_v2,bgp,taas,tapmirror",
            dns_domain="lab.test.",
            external_dns_driver="lab",
            dhcp_agent_notification=False,
            enable_new_agents=False,
            network_auto_schedule=False,
            router_auto_schedule=False,
            max_routes=1000,
            notify_nova_on_port_status_changes=False,
            send_events_interval=1,
        ),
        "ml2": dict(
            type_drivers="flat,vlan,vxlan",
            project_network_types="vxlan",
            mechanism_drivers="lab",
            extension_drivers="port_security,qos,subnet_dns_publish_fixed_ip,uplink_status_propagation",
        ),
        "ml2_type_vlan": dict(network_vlan_ranges="physnet1"),
        "ml2_type_vxlan": dict(vni_ranges="1:5000"),
        "quotas": {f"quota_{kind}": 1000 for kind in limited},
        "nova": peer(lab),
        "placement": peer(lab),
    }


def write_files(lab: Lab) -> None:
    """The option repeats, which `write_ini` cannot say."""
    with (lab.etc / "neutron.conf").open("a") as file:
        file.write("[service_providers]\n")
        file.writelines(f"service_provider = {kind}:lab:{driver}:default\n" for kind, driver in PROVIDERS.items())


def seed(admin: Account) -> None:
    for ethertype in ("IPv4", "IPv6"):  # a migration adds these, and the schema is made without migrations
        for rule in DEFAULT_RULES:
            path, kind = "/v2.0/default-security-group-rules", "default_security_group_rule"
            admin.create("neutron", path, kind, ethertype=ethertype, used_in_default_sg=True, **rule)
    external = {"name": "public", "router:external": True}
    network = admin.create("neutron", "/v2.0/networks", "network", **external)
    subnet = {"name": "public", "cidr": "198.18.0.0/16", "ip_version": 4, "enable_dhcp": False}
    admin.create("neutron", "/v2.0/subnets", "subnet", network_id=network, **subnet)


def create_schema(database: str) -> None:
    import sqlalchemy
    from neutron.db.migration.models import head

    for models in EXTENSION_MODELS:
        importlib.import_module(models)
    head.get_metadata().create_all(sqlalchemy.create_engine(database))


def start() -> Any:
    from oslo_service import backend

    backend.init_backend(backend.BackendType.THREADING)
    allow_default_vpn_algorithms()
    application = importlib.import_module("neutron.wsgi.api").application
    importlib.import_module("neutron.policy").init()  # else loaded lazily, and requests racing that get a 403
    declare_availability_zone()
    return application


def allow_default_vpn_algorithms() -> None:
    """The API's default, `sha1`, and `3des` are missing from the models, which then cannot read what they stored."""
    import sqlalchemy
    from neutron_vpnaas.db.vpn import vpn_models

    for model in (vpn_models.IKEPolicy, vpn_models.IPsecPolicy):
        for column in ("auth_algorithm", "encryption_algorithm"):
            model.__table__.c[column].type = sqlalchemy.String(32)


def declare_availability_zone() -> None:
    """Neutron knows a zone only through its agents, so register two that stay disabled."""
    from neutron_lib import constants, context
    from neutron_lib.plugins import directory

    for kind in (constants.AGENT_TYPE_DHCP, constants.AGENT_TYPE_L3):
        agent = dict(agent_type=kind, binary="lab", host="lab-agents", topic="lab", availability_zone="nova")
        directory.get_plugin().create_or_update_agent(context.get_admin_context(), agent)
