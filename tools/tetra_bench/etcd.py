"""Plans of many keys, on a real etcd."""

import base64
import contextlib
import json
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass

from tetra_tools.providers import Json

from . import usage
from .race import APPLY, PLAN, Race, Stack, timed
from .report import Figure

OPERATIONS_IN_A_TRANSACTION = 100


@dataclass(frozen=True)
class Etcd:
    url: str

    def call(self, path: str, body: Json | None = None) -> str:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self.url + path, json.dumps(body).encode() if body else None) as reply:
            text: str = reply.read().decode()
        return text

    def requests(self) -> int:
        counts = re.findall(r"^grpc_server_started_total\S* (\S+)$", self.call("/metrics"), re.MULTILINE)
        return round(sum(map(float, counts)))

    def fill(self, stack: Stack, count: int) -> None:
        """Puts `count` keys on the server, in the configuration and in state."""
        keys = [f"/bench/{index}" for index in range(count)]
        for first in range(0, count, OPERATIONS_IN_A_TRANSACTION):
            some = keys[first : first + OPERATIONS_IN_A_TRANSACTION]
            self.call(
                "/v3/kv/txn", {"success": [{"request_put": {"key": wire(it), "value": wire("on")}} for it in some]}
            )
        stack.configure(f"""
            provider "etcd" {{
              endpoints = "{self.url.removeprefix("http://")}"
              skip_tls  = true
            }}
            resource "etcd_key" "it" {{
              count = {count}
              key   = "/bench/${{count.index}}"
              value = "on"
            }}""")
        stack.adopt("etcd_key", [{"id": key, "key": key, "value": "on"} for key in keys])
        stack.run(APPLY)


def wire(text: str) -> str:
    return base64.b64encode(text.encode()).decode()


@contextlib.contextmanager
def server() -> Iterator[Etcd]:
    with socket.create_server(("127.0.0.1", 0)) as one, socket.create_server(("127.0.0.1", 0)) as other:
        client, peer = (f"http://127.0.0.1:{it.getsockname()[1]}" for it in (one, other))
    options = ["--listen-client-urls", client, "--advertise-client-urls", client, "--listen-peer-urls", peer]
    with (
        tempfile.TemporaryDirectory() as data,
        subprocess.Popen(["etcd-current", *options], cwd=data, stderr=subprocess.DEVNULL) as process,
    ):
        try:
            yield healthy(Etcd(client))
        finally:
            process.kill()


def healthy(etcd: Etcd) -> Etcd:
    for _ in range(300):
        with contextlib.suppress(OSError):
            etcd.call("/health")
            return etcd
        time.sleep(0.1)
    sys.exit("etcd did not start")


def plan(race: Race) -> Iterator[Figure]:
    with server() as etcd, race.stack("etcd", "") as stack:
        etcd.fill(stack, 1000)
        ours, theirs = race.alternate(stack, [PLAN], etcd.requests)
        everything = {"key": wire("/bench/"), "range_end": wire("/bench0")}
        floor = race.cli_alone(1000, [PLAN]) + race.median(lambda: timed(lambda: etcd.call("/v3/kv/range", everything)))
    is_met = theirs.seconds >= 1.5 * ours.seconds or ours.seconds <= 1.2 * floor
    work = "No-op plan, 1,000 etcd keys"
    yield Figure(work, "s", ours.seconds, theirs.seconds, floor, "1.5x, or floor +20%", is_met)
    yield Figure(f"{work}: requests", "", ours.requests, theirs.requests)


def growth(race: Race) -> Iterator[Figure]:
    """tetra's own processor time and memory in a no-op plan of 5,000 keys, against one of 500."""
    used = []
    with server() as etcd, race.stack("etcd", "") as stack:
        for count in (500, 5000):
            etcd.fill(stack, count)
            used.append(usage.of_provider(stack.folder, PLAN))
    small, large = used
    for measure, unit, before, after in (
        ("processor time", "s", small.seconds, large.seconds),
        ("peak memory", "MiB", small.mebibytes, large.mebibytes),
    ):
        work, result = f"5,000 etcd keys: {measure}", f"{after / before:.1f}x that of 500"
        yield Figure(work, unit, after, goal="12x", is_met=after <= 12 * before, result=result)
