"""How each service filters and pages a list for an ordinary member, after its source in the lab."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from tetra_tools.providers import Json

Query = dict[str, list[str]]
Test = Callable[[Json], bool]


class Refusal(Exception):
    """The service's own answer."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Unmodelled(Exception):
    """Something that the service does and the stand-in does not. It fails the workload."""


def equals(key: str, values: list[str]) -> Test:
    wanted = {value.lower() for value in values}

    def test(found: Json) -> bool:
        if key not in found or isinstance(found[key], list | dict):
            raise Unmodelled(f"the filter {key}")
        return str(found[key]).lower() in wanted

    return test


def instant(text: str) -> datetime:
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def neutron_filter(key: str, values: list[str], _version: int) -> Test | None:
    """A repeated key matches any of its values."""
    return equals(key, values)


NOVA_FILTERS_SINCE = {
    1: "reservation_id name status image flavor ip changes-since all_tenants",
    5: "ip6",
    26: "tags tags-any not-tags not-tags-any",
    66: "changes-before",
    73: "locked",
    83: "availability_zone config_drive key_name created_at launched_at terminated_at power_state task_state vm_state"
    " progress user_id",
    90: "hostname",
}


def nova_filter(key: str, values: list[str], version: int) -> Test | None:
    """What only administrators may filter on is dropped without a word. That includes `uuid`."""
    if not any(key in names.split() for since, names in NOVA_FILTERS_SINCE.items() if since <= max(version, 1)):
        return None
    if key == "name":
        pattern = re.compile(values[-1])
        return lambda server: bool(pattern.search(server["name"]))
    if key == "changes-since":
        return lambda server: instant(server["updated"]) >= instant(values[-1])
    return equals(key, values if key == "status" else values[-1:])


CINDER_FILTERS = (
    "name status metadata bootable migration_status availability_zone group_id size created_at updated_at"
    " consumes_quota"
)


def cinder_filter(key: str, values: list[str], version: int) -> Test | None:
    if key in CINDER_FILTERS.split():
        return equals(key, values[-1:])
    if version >= 31 and key != "all_tenants":
        raise Refusal(400, f"Invalid filters {key} are found in query options.")
    return None


def octavia_filter(key: str, values: list[str], _version: int) -> Test | None:
    if len(values) > 1:
        raise Refusal(400, f"{key} takes one value")
    return equals(key, values)


def designate_filter(key: str, values: list[str], _version: int) -> Test | None:
    if key not in ("name", "type", "ttl", "data", "status", "description"):
        raise Refusal(400, f"Invalid filters {key}")
    return equals(key, values[-1:])


@dataclass(frozen=True)
class Dialect:
    filter: Callable[[str, list[str], int], Test | None]
    """From a key, its values and the minor microversion. None ignores the key."""
    order: Callable[[str, int], str | int]
    """The sort key of an object, from its id and the order of its creation."""
    usual_page: int | None = 1000
    largest_page: int | None = 1000
    has_fields: bool = False
    newest_first: dict[str, str] | None = None
    """The query that turns its order round."""


SORTING = ("sort", "sort_key", "sort_dir", "page_reverse", "offset")
DIALECTS = {
    "neutron": Dialect(neutron_filter, lambda id, _: id, usual_page=None, largest_page=None, has_fields=True),
    "nova": Dialect(nova_filter, lambda _, born: -born),
    "cinder": Dialect(cinder_filter, lambda _, born: -born),
    "octavia": Dialect(octavia_filter, lambda _, born: born, has_fields=True, newest_first={"sort": "created_at:desc"}),
    "designate": Dialect(
        designate_filter,
        lambda _, born: born,
        usual_page=20,
        newest_first={"sort_key": "created_at", "sort_dir": "desc"},
    ),
}


@dataclass(frozen=True)
class Page:
    objects: list[Json]
    marker: str | None
    """Of the next page. A full page has one even if it is the last."""


def page(dialect: Dialect, ids: Sequence[str], show: Callable[[str], Json], query: Query, version: int = 0) -> Page:
    """`ids` are in the service's order. `show` is called only for objects that must be looked at."""
    query = dict(query)
    if sorting := {key: query.pop(key)[-1] for key in SORTING if key in query}:
        if sorting != dialect.newest_first:
            raise Unmodelled(str(sorting))
        ids = ids[::-1]
    fields = query.pop("fields", []) if dialect.has_fields else []
    asked = query.pop("limit", [""])[-1]
    limit = dialect.largest_page if asked == "max" else int(asked or 0) or dialect.usual_page
    if limit and dialect.largest_page:
        limit = min(limit, dialect.largest_page)
    if marker := query.pop("marker", [""])[-1]:
        if marker not in ids:
            raise Refusal(400, f"marker [{marker}] not found")
        ids = ids[ids.index(marker) + 1 :]
    tests = {key: test for key, values in query.items() if (test := dialect.filter(key, values, version))}
    if tests.pop("id", None):
        wanted = set(query["id"])
        ids = [id for id in ids if id in wanted]

    found: list[Json] = []
    for it in map(show, ids):
        if all(test(it) for test in tests.values()):
            found.append(it)
            if len(found) == limit:
                break
    following = found[-1]["id"] if len(found) == limit else None
    return Page([{key: it[key] for key in fields if key in it} for it in found] if fields else found, following)
