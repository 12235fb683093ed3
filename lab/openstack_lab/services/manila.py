"""Manila: the API, the scheduler, and a share service for each way of handling share servers."""

import importlib
from typing import Any

from .. import adapt
from ..config import DRIVERS, NEVER, Sections
from ..layout import Lab
from ..seed import Account

TYPES = {"dhss_false": False, "dhss_true": True}
"""Each is a back end too. The value says whether its driver handles share servers."""


def settings(lab: Lab) -> Sections:
    backend = dict(share_driver=f"{DRIVERS}.shares.Shares", dummy_driver_default_driver_method_delay=0)
    return {
        "DEFAULT": dict(
            api_paste_config=lab.venv / "etc/manila/api-paste.ini",
            enabled_share_backends=",".join(TYPES),
            default_share_type="dhss_false",
            delete_share_server_with_last_share=True,
            report_interval=3600,
            service_down_time=NEVER,
        ),
        **{name: dict(backend, driver_handles_share_servers=has_servers) for name, has_servers in TYPES.items()},
    }


def seed(admin: Account) -> None:
    for name, has_servers in TYPES.items():
        specs = dict(
            driver_handles_share_servers=has_servers, snapshot_support=True, create_share_from_snapshot_support=True
        )
        admin.create(
            "manila", "/types", "share_type", name=name, extra_specs={key: str(it) for key, it in specs.items()}
        )


def create_schema(database: str) -> None:
    import sqlalchemy
    from manila.db.sqlalchemy import models

    models.BASE.metadata.create_all(sqlalchemy.create_engine(database))


def start() -> Any:
    importlib.import_module("manila.cmd")  # selects native threads; must come first
    adapt.wake_on_messages()
    from manila.share import manager
    from oslo_db.sqlalchemy import enginefacade

    # Deleting a share writes in a second transaction inside the first, which SQLite's one lock cannot bear.
    enginefacade._TransactionContextManager.independent = property(lambda manager: manager)
    manager.CONF.unregister_opts(manager.ks_opts, "keystone_authtoken")  # the API's middleware declares them too
    application = importlib.import_module("manila.wsgi.api").application
    from manila.service import Service

    Service.create(binary="manila-scheduler", coordination=True).start()
    for name in TYPES:
        Service.create(binary="manila-share", host=f"lab@{name}", service_name=name).start()
    return application
