"""Octavia: the API and the amphora provider's worker."""

import importlib
import os
from typing import Any

from .. import adapt
from ..config import DRIVERS, Sections, peer
from ..layout import Lab

ENTRY_POINTS = {
    "octavia.compute.drivers": {"lab": f"{DRIVERS}.amphora:Compute"},
    "octavia.cert_generator": {"lab": f"{DRIVERS}.amphora:Certificates"},
}


def settings(lab: Lab) -> Sections:
    return {
        "controller_worker": dict(
            amphora_driver="amphora_noop_driver",
            image_driver="image_noop_driver",
            compute_driver="lab",
            network_driver="allowed_address_pairs_driver",  # the real one: a VIP is a Neutron port
            amp_active_wait_sec=1,
            client_ca=os.devnull,
        ),
        "certificates": dict(cert_generator="lab"),
        "task_flow": dict(engine="serial"),
        "oslo_messaging": dict(topic="octavia"),
        "service_auth": peer(lab),
        "neutron": peer(lab),
    }


def create_schema(database: str) -> None:
    import sqlalchemy
    from octavia.common import constants
    from octavia.db import base_models, models

    engine = sqlalchemy.create_engine(database)
    base_models.BASE.metadata.create_all(engine)
    lookup_tables = {
        models.Algorithm: constants.SUPPORTED_LB_ALGORITHMS,
        models.AmphoraRoles: constants.SUPPORTED_AMPHORA_ROLES,
        models.ClientAuthenticationMode: constants.SUPPORTED_CLIENT_AUTH_MODES,
        models.HealthMonitorType: constants.SUPPORTED_HEALTH_MONITOR_TYPES,
        models.L7PolicyAction: constants.SUPPORTED_L7POLICY_ACTIONS,
        models.L7RuleCompareType: constants.SUPPORTED_L7RULE_COMPARE_TYPES,
        models.L7RuleType: constants.SUPPORTED_L7RULE_TYPES,
        models.LBTopology: constants.SUPPORTED_LB_TOPOLOGIES,
        models.OperatingStatus: constants.SUPPORTED_OPERATING_STATUSES,
        models.Protocol: constants.SUPPORTED_PROTOCOLS,
        models.ProvisioningStatus: constants.SUPPORTED_PROVISIONING_STATUSES,
        models.SessionPersistenceType: constants.SUPPORTED_SP_TYPES,
        models.VRRPAuthMethod: constants.SUPPORTED_VRRP_AUTH,
    }
    with engine.begin() as connection:
        for model, names in lookup_tables.items():
            connection.execute(sqlalchemy.insert(model), [{"name": name} for name in set(names)])
        # A migration adds these. Deleted load balancers are moved to them, so that their own flavor can go.
        nil = {"id": constants.NIL_UUID, "name": "DELETED-PLACEHOLDER"}
        connection.execute(
            sqlalchemy.insert(models.FlavorProfile), dict(nil, provider_name="DELETED", flavor_data="{}")
        )
        connection.execute(sqlalchemy.insert(models.Flavor), dict(nil, enabled=False, flavor_profile_id=nil["id"]))


def start() -> Any:
    adapt.wake_on_messages()
    application = importlib.import_module("octavia.wsgi.api").application
    import oslo_messaging
    from octavia.common import constants, rpc
    from octavia.controller.queue.v2 import endpoints

    target = oslo_messaging.Target(topic=constants.TOPIC_AMPHORA_V2, server="lab")
    rpc.get_server(target, [endpoints.Endpoints()]).start()
    return application
