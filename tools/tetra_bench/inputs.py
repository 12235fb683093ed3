"""The memory that tetra needs for input that is made to be expensive."""

import re
import sys
from collections.abc import Iterator
from dataclasses import replace

from tetra_tools.providers import environment

from .cost import measure
from .distant import managed, sample_of
from .race import PLAN, Race
from .report import Figure, at_most
from .stand_in.cloud import Cloud

MIB = 1 << 20
TIMES_THE_INPUT = 20
STATED_LIMIT = re.compile(r"limit|(more|larger)\s+than|at\s+most")


def figure(work: str, mebibytes: int, peak: float, outcome: str) -> Figure:
    found = at_most(TIMES_THE_INPUT * mebibytes, f"{work}: peak memory", "MiB", peak)
    return replace(found, result=f"{peak / mebibytes:.1f} times the input, {outcome}")


def reply(race: Race) -> Iterator[Figure]:
    with managed(race, {}, Cloud(sample_of(race), {})) as (stack, server):
        server.fixed["/v2.0/ports"] = '{"ports":[' + ",".join(['{"a":1}'] * (20 * MIB // 8)) + "]}"
        (stack.folder / "data.tf").write_text('data "openstack_networking_port_ids_v2" "it" {}')
        cost, ended = measure(PLAN[:-1], stack.folder, environment(stack.folder))
        if not server.fixed_replies:
            sys.exit(f"the reply was never asked for:\n{ended.stdout}")
    if ended.returncode and not STATED_LIMIT.search(ended.stdout):
        sys.exit(f"the plan failed, and names no limit:\n{ended.stdout}")
    yield figure("A 20 MiB reply of tiny objects", 20, cost.mebibytes, "refused" if ended.returncode else "read")


def check(race: Race) -> Iterator[Figure]:
    """The CLI's `validate`, which `check` would run next, is left out: its memory is not tetra's."""
    with race.stack("etcd", "locals {\n  list = [" + "1," * (15 * MIB) + "]\n}\n") as stack:
        command = [str(race.tetra), "check", "--cli", "true"]
        cost, ended = measure(command, stack.folder, environment(stack.folder), is_subject=True)
    if ended.returncode not in (0, 2):
        sys.exit(f"`tetra check` ended with {ended.returncode}:\n{ended.stdout}")
    yield figure(
        "tetra check on a 30 MiB list", 30, cost.mebibytes, "refused" if STATED_LIMIT.search(ended.stdout) else "read"
    )
