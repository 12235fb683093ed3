"""Neutron: the API, with no agents behind it."""

import importlib
from typing import Any


def create_schema(database: str) -> None:
    import sqlalchemy
    from neutron.db.migration.models import head

    head.get_metadata().create_all(sqlalchemy.create_engine(database))


def start() -> Any:
    from oslo_service import backend

    backend.init_backend(backend.BackendType.THREADING)
    application = importlib.import_module("neutron.wsgi.api").application
    importlib.import_module("neutron.policy").init()  # else loaded lazily, and requests racing that get a 403
    declare_availability_zone()
    return application


def declare_availability_zone() -> None:
    """Neutron knows a zone only through its agents, so register two that stay disabled."""
    from neutron_lib import constants, context
    from neutron_lib.plugins import directory

    for kind in (constants.AGENT_TYPE_DHCP, constants.AGENT_TYPE_L3):
        agent = dict(agent_type=kind, binary="lab", host="lab-agents", topic="lab", availability_zone="nova")
        directory.get_plugin().create_or_update_agent(context.get_admin_context(), agent)
