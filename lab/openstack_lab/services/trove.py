"""Trove: the API, with one MySQL datastore."""

import importlib
import importlib.resources
import re
import sys
import tempfile
from typing import Any

from ..config import DRIVERS, NEVER, Sections
from ..layout import HOST, REGION, Lab


def settings(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(
            host=HOST,
            api_paste_config=lab.venv / "etc/trove/api-paste.ini",
            remote_guest_client=f"{DRIVERS}.databases.Guest",
            **{
                f"remote_{name}_client": f"trove.common.clients.{name}_client"
                for name in ("cinder", "glance", "neutron", "nova")
            },
            agent_heartbeat_expiry=NEVER,
            max_instances_per_tenant=1000,
            max_volumes_per_tenant=1000,
            **{f"http_{method}_rate": NEVER for method in ("get", "post", "put", "delete")},
        ),
        "service_credentials": dict(region_name=REGION, auth_url=lab.url("keystone") + "/v3"),
    }


def create_schema(_database: str) -> None:
    from trove.cmd import manage

    manage.Commands.run_upgrade_tasks = lambda _: None  # they call Nova, which is not up yet
    sys.argv.append("db_sync")
    manage.main()


def start() -> Any:
    import eventlet.patcher

    eventlet.patcher.monkey_patch = lambda **_: None  # its web layer would put green sockets under our threads
    application = importlib.import_module("trove.cmd.app_wsgi").application
    importlib.import_module(f"{DRIVERS}.databases").install()
    from trove.configuration.models import load_datastore_configuration_parameters
    from trove.datastore import models

    models.update_datastore("mysql", None)
    models.update_datastore_version("mysql", "8.4", "mysql", "none", None, "", True)
    rules = (importlib.resources.files("trove") / "templates/mysql/validation-rules.json").read_text()
    with tempfile.NamedTemporaryFile("w") as file:
        print(re.sub(r"\d{19,}", str(2**63 - 1), rules), file=file, flush=True)  # SQLite has no larger numbers
        load_datastore_configuration_parameters("mysql", "8.4", file.name)
    return application
