"""Changes to OpenStack's libraries that let a whole project run in one process, on SQLite."""

import threading
import time
from collections.abc import Iterable
from types import SimpleNamespace
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .layout import HOST

_request = threading.local()


def stay_on_loopback() -> None:
    """Address discovery would otherwise open a socket towards the outside."""
    from oslo_utils import netutils

    netutils.get_my_ipv4 = lambda: HOST
    netutils.get_my_ipv6 = lambda: "::1"


def noting_reads(application: WSGIApplication) -> WSGIApplication:
    """Tell `share_sqlite` whether its thread serves a GET."""

    def noted(request: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        _request.is_read = request["REQUEST_METHOD"] == "GET"
        return application(request, start_response)

    return noted


def share_sqlite() -> None:
    """Make SQLite bear concurrent requests.

    oslo.db opens transactions with a plain BEGIN, which fails at once with "database is locked" when one reads and
    then writes. Instead, wait for the write lock at the first write, savepoint or FOR UPDATE (which SQLite ignores).

    Until then, a GET's transaction reads from one snapshot, as on MySQL. Otherwise a reply that takes several queries
    could show half of a change, such as a share that is available again but has its old size.
    """
    import sqlalchemy

    create_plain_engine = sqlalchemy.create_engine

    def connect(raw: Any, _record: Any) -> None:
        raw.executescript("PRAGMA busy_timeout=300000; PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF")

    def begin(connection: Any) -> None:
        connection.info["in_transaction"] = True  # tells oslo.db to skip its BEGIN
        raw = connection.connection.driver_connection
        raw.isolation_level = "IMMEDIATE"
        connection.info["has_snapshot"] = getattr(_request, "is_read", False) and not raw.in_transaction
        if connection.info["has_snapshot"]:
            raw.execute("BEGIN")

    def leave_snapshot(connection: Any) -> None:
        if connection.info.pop("has_snapshot", False):
            connection.connection.driver_connection.commit()

    def send(connection: Any, _cursor: Any, sql: str, *_: Any) -> None:
        if not sql.lstrip().startswith("SELECT"):
            leave_snapshot(connection)

    def lock(connection: Any, *_: Any) -> None:
        leave_snapshot(connection)
        raw = connection.connection.driver_connection
        if not raw.in_transaction:
            raw.execute("BEGIN IMMEDIATE")

    def execute(connection: Any, statement: Any, *_: Any) -> None:
        if getattr(statement, "_for_update_arg", None) is not None:
            lock(connection)

    def create_engine(url: Any, **options: Any) -> Any:
        # Neutron alone has more distinct statements than the default cache of 500 holds.
        ours = {"poolclass": sqlalchemy.QueuePool, "max_overflow": -1, "query_cache_size": 5000}
        engine = create_plain_engine(url, **{**options, **ours})
        hooks = {
            "connect": connect,
            "begin": begin,
            "savepoint": lock,
            "before_execute": execute,
            "before_cursor_execute": send,
        }
        for event, hook in hooks.items():
            sqlalchemy.event.listen(engine, event, hook)
        return engine

    sqlalchemy.create_engine = create_engine


def wake_on_messages() -> None:
    """Make the in-memory bus deliver at once and rest when idle. As shipped, each listener polls 20 times a second."""
    from oslo_messaging._drivers import impl_fake

    arrived, listener = threading.Condition(), threading.local()
    deliver = impl_fake.FakeExchange.deliver_message
    delivered = 0

    def deliver_and_wake(*arguments: Any, **named: Any) -> None:
        nonlocal delivered
        deliver(*arguments, **named)
        with arrived:
            delivered += 1
            arrived.notify_all()

    def sleep(_seconds: float) -> None:
        with arrived:
            arrived.wait_for(lambda: delivered != getattr(listener, "seen", None), timeout=2)
            listener.seen = delivered

    impl_fake.FakeExchange.deliver_message = deliver_and_wake
    impl_fake.time = SimpleNamespace(time=time.time, sleep=sleep)
