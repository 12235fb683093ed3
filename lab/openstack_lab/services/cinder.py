"""Cinder: the API, the scheduler, one volume service and the backup service."""

import importlib
from typing import Any

from .. import adapt


def start() -> Any:
    importlib.import_module("cinder.monkey_patch").patch()  # selects native threads; must come first
    adapt.wake_on_messages()
    application = importlib.import_module("cinder.wsgi.api").application
    from cinder.service import Service

    Service.create(binary="cinder-volume", host="lab@lab", service_name="lab").start()
    Service.create(binary="cinder-scheduler").start()
    Service.create(binary="cinder-backup", service_name="backup").start()
    return application
