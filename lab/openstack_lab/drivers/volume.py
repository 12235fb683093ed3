"""Cinder's volume and backup back ends."""

import io
import json
import logging
from typing import Any, ClassVar

from cinder import context, exception
from cinder.backup import driver as backup_driver
from cinder.backup import manager as backup_manager
from cinder.db import api as db
from cinder.volume import driver, volume_utils

from ..layout import HOST
from . import switches


def succeed(*_: Any, **__: Any) -> None:
    pass


class Volumes(driver.VolumeDriver):
    """Stores nothing. Logs each connector to cinder.log and answers in the shape of an iSCSI back end."""

    check_for_setup_error = delete_volume = extend_volume = succeed
    create_snapshot = delete_snapshot = revert_to_snapshot = succeed
    create_volume_from_snapshot = create_cloned_volume = copy_image_to_volume = succeed
    create_export = ensure_export = remove_export = succeed

    def create_volume(self, volume: Any) -> None:
        switches.wait_while_held(lambda: db.volume_metadata_get(context.get_admin_context(), volume.id))
        if switches.FAIL in volume.metadata:
            raise exception.VolumeBackendAPIException(data=volume.metadata[switches.FAIL])

    def clone_image(self, *_: Any) -> tuple[None, bool]:
        return None, True

    def retype(self, *_: Any) -> bool:
        return True

    def get_volume_stats(self, refresh: bool = False) -> dict[str, Any]:
        return dict(
            volume_backend_name="lab",
            vendor_name="lab",
            driver_version="1",
            storage_protocol="iSCSI",
            total_capacity_gb=10**6,
            free_capacity_gb=10**6,
            reserved_percentage=0,
            multiattach=True,
        )

    def initialize_connection(self, volume: Any, connector: Any, **_: Any) -> dict[str, Any]:
        logging.warning("initialize_connection %s %s", volume.id, json.dumps(connector))
        data = dict(
            target_portal=f"{HOST}:3260",
            target_iqn=f"iqn.2010-10.org.openstack:{volume.name}",
            target_lun=1,
            target_discovered=False,
            auth_method="CHAP",
            auth_username="lab",
            auth_password="chap-secret",
        )
        return dict(driver_volume_type="iscsi", data=data)

    def terminate_connection(self, volume: Any, connector: Any, **_: Any) -> None:
        logging.warning("terminate_connection %s %s", volume.id, json.dumps(connector))


class Backups(backup_driver.BackupDriver):
    """Keeps only a volume's metadata, which real drivers restore along with its data."""

    saved: ClassVar[dict[str, str]] = {}
    delete_backup = succeed

    def backup(self, backup: Any, *_: Any, **__: Any) -> None:
        self.saved[backup.id] = self.get_metadata(backup.volume_id)

    def restore(self, backup: Any, volume_id: str, *_: Any) -> None:
        self.put_metadata(volume_id, self.saved[backup.id])


class BackupManager(backup_manager.BackupManager):
    """Cinder's own, except that it neither inspects this host nor attaches a disk to it, which would need root."""

    _detach_device = succeed

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        volume_utils.brick_get_connector_properties = lambda *_, **__: {"host": "lab"}

    def setup_backup_backend(self, *_: Any) -> None:
        self.is_initialized = True  # at once, so that the scheduler's first news of it is good

    def _attach_device(self, *_: Any, **__: Any) -> dict[str, Any]:
        return {"device": {"path": io.BytesIO()}}
