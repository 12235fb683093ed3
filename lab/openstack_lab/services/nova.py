"""Nova: the API, the conductor, the scheduler and one compute host."""

import importlib
import sys
from typing import Any

from .. import adapt
from ..config import NEVER, PATIENT, Sections, peer
from ..layout import Lab
from ..seed import Account


def settings(lab: Lab) -> Sections:
    return {
        "DEFAULT": dict(
            compute_driver="lab.Hypervisor",
            allow_resize_to_same_host=True,
            block_device_allocate_retries=PATIENT,
            block_device_allocate_retries_interval=1,
            sync_power_state_interval=-1,
            update_resources_interval=3600,
            report_interval=3600,
            service_down_time=NEVER,
        ),
        "api_database": dict(connection=lab.database("nova") + ".api"),
        "quota": dict(instances=1000, cores=1000, ram=-1, server_group_members=1000),
        "vnc": dict(enabled=False),
        # There is one host, so anti-affinity is recorded but not enforced.
        "filter_scheduler": dict(enabled_filters="ComputeFilter,ImagePropertiesFilter"),
        "workarounds": dict(disable_group_policy_check_upcall=True),
        "cinder": peer(lab),
        "neutron": peer(lab),
        "placement": peer(lab),
        "service_user": peer(lab, send_service_user_token=True),
    }


def migrations(lab: Lab) -> list[list[str]]:
    return [
        ["api_db", "sync"],
        ["cell_v2", "map_cell0", "--database_connection", lab.database("nova") + ".cell0"],
        ["cell_v2", "create_cell"],
        ["db", "sync"],
    ]


def seed(admin: Account) -> None:
    admin.create("nova", "/flavors", "flavor", id="1", name="m1.tiny", vcpus=1, ram=512, disk=1)
    admin.create("nova", "/flavors", "flavor", id="2", name="m1.small", vcpus=1, ram=2048, disk=20)
    admin.create("nova", "/flavors", "flavor", id="3", name="m1.medium", vcpus=2, ram=4096, disk=40)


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
