"""Nova: the API, the conductor, the scheduler and one compute host."""

import importlib
import sys
from typing import Any

from .. import adapt


def start() -> Any:
    application = importlib.import_module("nova.wsgi.osapi_compute").application
    adapt.wake_on_messages()
    from nova import context, objects, service

    # Nova looks for its driver only under nova.virt.
    sys.modules["nova.virt.lab"] = importlib.import_module("openstack_lab.drivers.hypervisor")
    for part, second_topic in {"conductor": None, "scheduler": None, "compute": "compute-alt"}.items():
        service.Service.create(binary=f"nova-{part}", topic_alt=second_topic).start()
    objects.host_mapping.discover_hosts(context.get_admin_context())
    return application
