"""Magnum: the API and the conductor, with certificates in its own database."""

import importlib
from typing import Any

from .. import adapt
from ..config import DRIVERS, Sections
from ..layout import Lab
from ..seed import Account

ENTRY_POINTS = {"magnum.drivers": {"lab": f"{DRIVERS}.clusters:Clusters"}}


def settings(lab: Lab) -> Sections:
    return {
        "api": dict(api_paste_config=lab.venv / "etc/magnum/api-paste.ini"),
        "certificates": dict(cert_manager_type="x509keypair"),
        "quotas": dict(max_clusters_per_project=1000),
        "x509": dict(rsa_key_size=1024),
    }


def seed(admin: Account) -> None:
    image = dict(
        name="lab-kubernetes", visibility="public", disk_format="raw", container_format="bare", os_distro="ubuntu"
    )
    admin.call("glance", "POST", "/v2/images", image)


def create_schema(database: str) -> None:
    import sqlalchemy
    from magnum.db.sqlalchemy import models

    models.Base.metadata.create_all(sqlalchemy.create_engine(database))


def start() -> Any:
    from oslo_service import backend

    backend.init_backend(backend.BackendType.THREADING)
    adapt.wake_on_messages()
    application = importlib.import_module("magnum.wsgi.api").application
    from magnum.common.rpc_service import Service

    from ..drivers.clusters import settling

    names = ("ca_conductor", "cluster_conductor", "indirection_api", "nodegroup_conductor")
    handlers = [importlib.import_module(f"magnum.conductor.handlers.{name}").Handler() for name in names]
    for handler in handlers:
        for name in dir(handler):
            if name.startswith(("cluster_", "nodegroup_")):
                setattr(handler, name, settling(getattr(handler, name)))
    Service.create("magnum-conductor", "lab", handlers, binary="magnum-conductor").start()
    return application
