"""Cinder: the API, the scheduler, one volume service and the backup service."""

import importlib
from typing import Any

from .. import adapt
from ..config import DRIVERS, NEVER, Sections, peer
from ..layout import Lab
from ..seed import Account


def settings(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(
            api_paste_config=lab.venv / "etc/cinder/api-paste.ini",
            resource_query_filters_file=lab.venv / "etc/cinder/resource_filters.json",
            enabled_backends="lab",
            backup_driver=f"{DRIVERS}.volume.Backups",
            backup_manager=f"{DRIVERS}.volume.BackupManager",
            scheduler_driver_init_wait_time=1,
            quota_volumes=1000,
            quota_snapshots=1000,
            report_interval=3600,
            service_down_time=NEVER,
        ),
        "lab": dict(volume_driver=f"{DRIVERS}.volume.Volumes"),
        "nova": peer(lab),
        "service_user": peer(lab, send_service_user_token=True),
    }


def seed(admin: Account) -> None:
    admin.create("cinder", "/types", "volume_type", name="multiattach", extra_specs={"multiattach": "<is> True"})


def start() -> Any:
    importlib.import_module("cinder.monkey_patch").patch()  # selects native threads; must come first
    adapt.wake_on_messages()
    application = importlib.import_module("cinder.wsgi.api").application
    from cinder.service import Service

    Service.create(binary="cinder-volume", host="lab@lab", service_name="lab").start()
    Service.create(binary="cinder-scheduler").start()
    Service.create(binary="cinder-backup", service_name="backup").start()
    return application
