"""What the program costs before it does any work: its start, its schemas, its size and its build."""

import contextlib
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from tetra_tools.providers import CHECKOUT, SOURCES, cli, workspace

from . import etcd, ovh
from .race import SMALL_ROUNDS, Race, Stack, timed, uncounted
from .report import Figure, at_most, times_better

STARTS = 31
ONE_RESOURCE = {
    "etcd": 'resource "etcd_key" "it" {\nkey = "/bench"\nvalue = "on"\n}',
    "openstack": 'resource "openstack_networking_network_v2" "it" {\nname = "bench"\n}',
    "ovh": f'resource "ovh_cloud_storage_block_volume" "it" {{\n{ovh.PLACE}\nname = "bench"\nsize = 10\n}}',
    "rancher2": 'resource "rancher2_project" "it" {\nname = "bench"\ncluster_id = "local"\n}',
}
# A plan of a new object needs no server, so nothing answers at the address.
UNCALLED = {
    "openstack": 'auth_url = "{url}/v3"\nuser_name = "bench"\npassword = "bench"\ntenant_id = "bench"',
    "rancher2": 'api_url = "{url}"\ntoken_key = "token-bench:bench"',
}


def start_and_size(race: Race) -> Iterator[Figure]:
    for name in SOURCES:
        with workspace({name: race.tetra}) as folder:
            env, times = plugin_environment(folder), []
            for _ in range(STARTS):
                times.append([handshake(binary, name, env) for binary in (race.tetra, race.upstream(name))])
        ours, theirs = (1000 * statistics.median(column) for column in zip(*times, strict=True))
        yield times_better(10, f"Start-up to handshake, {name}", "ms", ours, theirs)
    size, together = race.tetra.stat().st_size / 1e6, sum(race.upstream(name).stat().st_size for name in SOURCES) / 1e6
    yield at_most(25, "Binary, all four providers", "MB", size, together)


def plugin_environment(scratch: Path) -> dict[str, str]:
    """What the CLI passes to a plugin, its client certificate included, caught by a script in the plugin's place."""
    catcher, caught = scratch / "catcher", scratch / "caught"
    catcher.write_text(f'#!/bin/sh\nenv -0 > "{caught}"\n')
    catcher.chmod(0o755)
    with workspace({"etcd": catcher}) as folder:
        cli(folder, "tofu", "providers", "schema", "-json")
    return dict(entry.split("=", 1) for entry in caught.read_text().split("\0") if entry) | {"TMPDIR": str(scratch)}


def handshake(binary: Path, name: str, env: dict[str, str]) -> float:
    started = time.perf_counter()
    arguments = [f"terraform-provider-{name}"]
    with subprocess.Popen(
        arguments, executable=binary, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as it:
        line = it.stdout.readline() if it.stdout else b""
        seconds = time.perf_counter() - started
        it.kill()
    if b"|grpc|" not in line:
        sys.exit(f"{binary} gave no handshake: {line!r}")
    return seconds


@contextlib.contextmanager
def one_resource(race: Race, name: str) -> Iterator[Stack]:
    config = ONE_RESOURCE[name]
    if name == "ovh":
        with ovh.simulated(race, config, 0) as (stack, _):
            yield stack
    elif name == "etcd":
        with etcd.server() as server, race.stack(name, server.provider + config) as stack:
            yield stack
    else:
        with socket.socket() as reserved, race.stack(name, "") as stack:
            reserved.bind(("127.0.0.1", 0))
            settings = UNCALLED[name].format(url=f"http://127.0.0.1:{reserved.getsockname()[1]}")
            stack.configure(f'provider "{name}" {{\n{settings}\n}}\n{config}')
            yield stack


def small_commands(race: Race) -> Iterator[Figure]:
    """Here the CLI mostly waits for the schemas."""
    for name in SOURCES:
        with one_resource(race, name) as stack:
            for work, verb in (("Validate", "validate"), ("Plan", "plan")):
                ours, theirs = replace(race, rounds=SMALL_ROUNDS).alternate(
                    stack, [("tofu", verb, "-no-color")], uncounted
                )
                yield times_better(1, f"{work}, one resource, {name}", "ms", 1000 * ours.seconds, 1000 * theirs.seconds)


def release_build(race: Race) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as target:
        command = ["cargo", "build", "--quiet", "--locked", "--release", "--target-dir", target]
        seconds = race.build_seconds or timed(lambda: subprocess.run(command, cwd=CHECKOUT, check=True))
    yield at_most(600, "Release build, from nothing", "s", seconds)
