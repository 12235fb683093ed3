"""What stands behind Trove's API: the task manager, which here starts no server, and each server's agent."""

import threading
from collections import defaultdict
from types import SimpleNamespace
from typing import Any

from trove.common import glance
from trove.instance import models
from trove.instance.service_status import ServiceStatuses
from trove.instance.tasks import InstanceTasks
from trove.taskmanager import api as task_manager

Record = dict[str, Any]
BUILDING_SECONDS = 0.2
CONTENTS: defaultdict[str, tuple[dict[str, Record], dict[str, Record]]] = defaultdict(lambda: ({}, {}))


class Guest:
    """The databases and users of one server, in memory."""

    def __init__(self, _context: Any, instance_id: str, _manager: str | None = None) -> None:
        self.databases, self.users = CONTENTS[instance_id]

    def create_database(self, databases: list[Record]) -> None:
        self.databases.update({database["_name"]: database for database in databases})

    def delete_database(self, database: Record) -> None:
        del self.databases[database["_name"]]

    def list_databases(self, **paging: Any) -> tuple[list[Record], str | None]:
        return page(self.databases, **paging)

    def create_user(self, users: list[Record]) -> None:
        self.users.update({f"{user['_name']}@{user['_host']}": user for user in users})

    def delete_user(self, user: Record) -> None:
        del self.users[f"{user['_name']}@{user['_host']}"]

    def list_users(self, **paging: Any) -> tuple[list[Record], str | None]:
        return page(self.users, **paging)

    def get_user(self, username: str, hostname: str) -> Record | None:
        return self.users.get(f"{username}@{hostname}")

    def list_access(self, username: str, hostname: str) -> list[Record]:
        return list(self.users[f"{username}@{hostname}"]["_databases"])

    def grant_access(self, username: str, hostname: str, names: list[str]) -> None:
        self.users[f"{username}@{hostname}"]["_databases"] += [self.databases[name] for name in names]

    def revoke_access(self, username: str, hostname: str, name: str) -> None:
        user = self.users[f"{username}@{hostname}"]
        user["_databases"] = [database for database in user["_databases"] if database["_name"] != name]

    def update_overrides(self, *_: Any, **__: Any) -> None:
        pass

    apply_overrides = update_overrides

    def get_volume_info(self) -> Record:
        return dict(used=0.1, total=1)


def page(
    records: dict[str, Record], limit: int, marker: str | None, include_marker: bool
) -> tuple[list[Record], str | None]:
    names = [name for name in sorted(records) if not marker or name > marker or (include_marker and name == marker)]
    return [records[name] for name in names[:limit]], names[limit - 1] if len(names) > limit else None


def create_instance(api: Any, instance_id: str, _name: str, _flavor: Any, _image: str, *given: Any, **_: Any) -> None:
    api.context.notification.needs_end_notification = False  # the task manager would send it
    guest = Guest(None, instance_id)
    guest.create_database(given[0])
    guest.create_user(given[1])

    def finish() -> None:
        status = models.InstanceServiceStatus.find_by(instance_id=instance_id)
        status.set_status(ServiceStatuses.HEALTHY)
        status.save()
        change(instance_id, task_status=InstanceTasks.NONE, compute_instance_id=instance_id)

    threading.Timer(BUILDING_SECONDS, finish).start()


def delete_instance(api: Any, instance_id: str) -> None:
    api.context.notification.needs_end_notification = False
    change(instance_id, deleted=True)


def change(instance_id: str, **fields: Any) -> None:
    instance = models.DBInstance.find_by(id=instance_id)
    for name, value in fields.items():
        setattr(instance, name, value)
    instance.save()


def install() -> None:
    def set_status(_context: Any, instance: Any) -> None:
        instance.server_status = "BUILD" if instance.task_status == InstanceTasks.BUILDING else "ACTIVE"

    def set_addresses(_context: Any, instance: Any) -> None:
        instance.ports, instance.addresses = [], [dict(address="192.0.2.10", type="private")]

    task_manager.API.create_instance = create_instance
    task_manager.API.delete_instance = delete_instance
    glance.get_image_id = lambda _client, image_id, _tags: image_id
    models.load_server = lambda *_, **__: SimpleNamespace(status="ACTIVE")
    models.load_simple_instance_server_status = set_status
    models.load_simple_instance_addresses = set_addresses
    models.load_server_group_info = lambda *_: None
