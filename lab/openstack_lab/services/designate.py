"""Designate: the API and the central service."""

import importlib
import shutil
from typing import Any

from .. import adapt
from ..config import DRIVERS, Sections
from ..layout import Lab


def settings(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(quota_zones=1000),
        "service:api": dict(auth_strategy="keystone"),
        "storage:sqlalchemy": dict(connection=lab.database("designate")),
        "heartbeat_emitter": dict(emitter_type="noop", heartbeat_interval=3600),
    }


def write_files(lab: Lab) -> None:
    shutil.copy(lab.venv / "etc/designate/api-paste.ini", lab.etc)


def migrations(_lab: Lab) -> list[list[str]]:
    return [["database", "sync"]]


def start() -> Any:
    importlib.import_module("designate.cmd")  # selects native threads; must come first
    adapt.wake_on_messages()
    from designate.central.service import Service as Central

    application = importlib.import_module("designate.wsgi.api").application
    central = Central()
    fill_pool(central.storage)
    importlib.import_module(f"{DRIVERS}.name_servers").install(central)
    central.start()
    return application


def fill_pool(storage: Any) -> None:
    from designate import conf, context, objects

    admin = context.DesignateContext.get_admin_context(all_tenants=True)
    pool = storage.get_pool(admin, conf.CONF["service:central"].default_pool_id)
    pool.ns_records = objects.PoolNsRecordList.from_list([dict(hostname="ns.lab.test.", priority=1)])
    storage.update_pool(admin, pool)
