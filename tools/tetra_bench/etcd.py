"""Many keys and large directories, on a real etcd."""

import base64
import contextlib
import json
import random
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tetra_tools.providers import Json

from .race import APPLY, PLAN, Race, Stack
from .report import Figure, at_most

OPERATIONS_IN_A_TRANSACTION = 100


@dataclass(frozen=True)
class Etcd:
    url: str

    @property
    def provider(self) -> str:
        return f'provider "etcd" {{\nendpoints = "{self.url.removeprefix("http://")}"\nskip_tls = true\n}}\n'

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
        stack.configure(f"""{self.provider}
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
        plans = race.plans(stack, etcd.requests)
    work = "No-op plan, 1,000 etcd keys"
    figure, ours = plans.time(work, 1), plans.tetra.seconds
    is_met = plans.upstream.seconds >= 1.5 * ours or ours <= 1.2 * (figure.floor or 0)
    yield replace(figure, goal="1.5x, or floor +20%", is_met=is_met)
    yield Figure(f"{work}: requests", "", plans.tetra.requests, plans.upstream.requests)
    yield plans.processor_time(work)


def prefix(race: Race) -> Iterator[Figure]:
    """Upstream cannot do this: it sends one transaction, which etcd limits to 128 operations."""
    keys = {f"key-{index}": f"value-{index}" for index in range(1000)}
    blocks = "".join(f'keys {{\nkey = "{key}"\nvalue = "{value}"\n}}\n' for key, value in keys.items())

    def apply(race: Race, contents: str) -> float:
        def once() -> float:
            config = f'resource "etcd_key_prefix" "it" {{\nprefix = "/bench/"\n{contents}\n}}'
            with server() as etcd, race.stack("etcd", etcd.provider + config) as stack:
                return stack.run(APPLY)

        return race.median(once)

    work = "Apply, one etcd_key_prefix of 1,000 keys"
    as_blocks, as_map = apply(race.once(), blocks), apply(race, f"values = {json.dumps(keys)}")
    yield Figure(f"{work} as blocks", "s", as_blocks)
    gain = f"{as_blocks / as_map:.0f} times as fast as the blocks"
    yield Figure(f"{work} as a map", "s", as_map, goal="10 times", is_met=as_map < as_blocks / 10, result=gain)


def directory(race: Race) -> Iterator[Figure]:
    """Upstream cannot do this: it sends all the files in one message, which may have 2 MiB."""
    config = """
        resource "etcd_synchronized_directory" "it" {
          directory  = "files"
          key_prefix = "/bench/"
          source     = "directory"
          recurrence = "onchange"
        }"""

    with server() as etcd, race.stack("etcd", etcd.provider + config) as stack:
        (stack.folder / "files").mkdir()
        for index in range(400):
            (stack.folder / f"files/{index}").write_text(random.randbytes(250_000).hex())
        peak = stack.cost(APPLY, PLAN).mebibytes
    yield at_most(64, "Apply and plan, a synchronized directory of 200 MB: peak memory", "MiB", peak)
