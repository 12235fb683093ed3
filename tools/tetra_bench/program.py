"""The time from a plugin's start to its handshake, and its size."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from tetra_tools.providers import SOURCES, cli, workspace

from .race import Race
from .report import Figure

STARTS = 31


def start_and_size(race: Race) -> Iterator[Figure]:
    for name in SOURCES:
        with workspace({name: race.tetra}) as folder:
            env, times = plugin_environment(folder), []
            for _ in range(STARTS):
                times.append([handshake(binary, name, env) for binary in (race.tetra, race.upstream(name))])
        ours, theirs = (1000 * statistics.median(column) for column in zip(*times, strict=True))
        yield Figure(f"Start-up to handshake, {name}", "ms", ours, theirs, goal="10x", is_met=theirs >= 10 * ours)
    size, together = race.tetra.stat().st_size / 1e6, sum(race.upstream(name).stat().st_size for name in SOURCES) / 1e6
    yield Figure("Binary, all four providers", "MB", size, together, goal="15 MB", is_met=size <= 15)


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
