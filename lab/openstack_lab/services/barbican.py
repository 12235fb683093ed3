"""Barbican: the API, which also fills orders, with keys in its own database."""

import base64
import sys
from typing import Any

from ..config import Sections
from ..layout import PASSWORD, Lab


def settings(lab: Lab) -> Sections:
    key = base64.urlsafe_b64encode(PASSWORD.encode().ljust(32)).decode()
    return {"DEFAULT": dict(host_href=lab.url("barbican")), "simple_crypto_plugin": dict(kek=key)}


def create_schema(database: str) -> None:
    import sqlalchemy
    from barbican.model import models

    models.BASE.metadata.create_all(sqlalchemy.create_engine(database))


def start() -> Any:
    from oslo_config import cfg

    # Each of Barbican's plugins parses the configuration anew, with no arguments.
    cfg.find_config_files = lambda *_, **__: [sys.argv[2]]
    from paste import deploy

    return deploy.loadapp(f"config:{sys.prefix}/etc/barbican/barbican-api-paste.ini")
