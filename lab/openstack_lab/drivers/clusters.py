"""Magnum's cluster driver. It makes no machines, and every operation completes shortly after it began."""

import functools
import threading
from collections.abc import Callable
from typing import Any

from magnum import objects
from magnum.common import context as contexts
from magnum.drivers.common import driver

SETTLING_SECONDS = 0.2

# The cluster that the call on this thread has begun to change.
begun = threading.local()


class Clusters(driver.Driver):
    provides = (dict(server_type="vm", os="ubuntu", coe="kubernetes"),)

    def create_cluster(self, _context: Any, cluster: Any, _timeout: int) -> None:
        cluster.api_address = f"https://{cluster.uuid}.lab.test:6443"
        cluster.coe_version = cluster.labels.get("kube_tag", "v1.34.0")
        settle_soon(cluster.uuid)

    def upgrade_cluster(self, _context: Any, cluster: Any, template: Any, *_: Any) -> None:
        cluster.cluster_template_id = template.uuid
        cluster.coe_version = template.labels.get("kube_tag", cluster.coe_version)
        settle_soon(cluster.uuid)

    def delete_nodegroup(self, _context: Any, cluster: Any, group: Any) -> None:
        group.save()
        settle_soon(cluster.uuid)

    def change(self, _context: Any, cluster: Any, *_: Any) -> None:
        settle_soon(cluster.uuid)

    update_cluster = resize_cluster = delete_cluster = create_nodegroup = update_nodegroup = change
    create_federation = update_federation = delete_federation = change


def settle_soon(uuid: str) -> None:
    begun.uuid = uuid


def settling(handle: Callable[..., Any]) -> Callable[..., Any]:
    """Wraps a method of the conductor, which stores the new status only after the driver has returned."""

    @functools.wraps(handle)
    def handle_and_settle(*arguments: Any, **options: Any) -> Any:
        result = handle(*arguments, **options)
        if uuid := vars(begun).pop("uuid", None):
            threading.Timer(SETTLING_SECONDS, settle, [uuid]).start()
        return result

    return handle_and_settle


def settle(uuid: str) -> None:
    cluster = objects.Cluster.get_by_uuid(contexts.make_admin_context(all_tenants=True), uuid)
    is_deleted = cluster.status == "DELETE_IN_PROGRESS"
    for part in (*cluster.nodegroups, cluster):
        if is_deleted or part.status == "DELETE_IN_PROGRESS":
            part.destroy()
        else:
            part.status = part.status.replace("_IN_PROGRESS", "_COMPLETE")
            part.save()
