"""Heat: the API and one engine. It makes no trusts, so a stack holds only resources that call no other service."""

import importlib
from typing import Any

from .. import adapt
from ..config import Sections, peer
from ..layout import Lab


def settings(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(
            keystone_backend="heat.engine.clients.os.keystone.fake_keystoneclient.FakeKeystoneClient",
            auth_encryption_key="0" * 32,
            periodic_interval=3600,
        ),
        "paste_deploy": dict(api_paste_config=lab.venv / "etc/heat/api-paste.ini"),
        "trustee": peer(lab),
    }


def migrations(_lab: Lab) -> list[list[str]]:
    return [["db_sync"]]


def start() -> Any:
    importlib.import_module("heat.cmd.engine")  # selects native threads; must come first
    adapt.wake_on_messages()
    application = importlib.import_module("heat.wsgi.api").application
    from heat.engine.service import EngineService
    from heat.rpc.api import ENGINE_TOPIC

    EngineService("lab", ENGINE_TOPIC).start()
    return application
