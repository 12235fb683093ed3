"""Magnum's cluster driver. It makes no machines, and every operation completes shortly after it began."""

import threading
import time
from typing import Any

from magnum import objects
from magnum.common import context as contexts
from magnum.drivers.common import driver

SETTLING_SECONDS = 0.2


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
    """The conductor stores the new status only after the driver has returned."""
    threading.Thread(target=settle, args=(uuid,), daemon=True).start()


def settle(uuid: str) -> None:
    admin = contexts.make_admin_context(all_tenants=True)
    for _ in range(100):
        time.sleep(SETTLING_SECONDS)
        cluster = objects.Cluster.get_by_uuid(admin, uuid)
        if cluster.status.endswith("_IN_PROGRESS"):
            break
    is_deleted = cluster.status == "DELETE_IN_PROGRESS"
    for part in (*cluster.nodegroups, cluster):
        if is_deleted or part.status == "DELETE_IN_PROGRESS":
            part.destroy()
        else:
            part.status = part.status.replace("_IN_PROGRESS", "_COMPLETE")
            part.save()
