"""Race tetra against the upstream providers on the same servers, and print the figures."""

import argparse
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from . import distant, etcd, inputs, openstack, ovh, program, report
from .chart import chart
from .race import Race
from .stand_in.sample import PORT, SERVER

WORKLOADS: dict[str, Callable[[Race], Iterator[report.Figure]]] = {
    "ports-200": partial(distant.in_a_crowd, PORT, "ports", 200, 20_000, 3),
    "ports-20": partial(distant.in_a_crowd, PORT, "ports", 20, 20_000, 1),
    "servers-20": partial(distant.in_a_crowd, SERVER, "servers", 20, 20_000, 1),
    "one-server": distant.one_server,
    "servers": distant.servers,
    "volumes": distant.volumes,
    "mixed-500": distant.mixed,
    "mixed-5000": distant.large_mixed,
    "builds": distant.builds,
    "etcd": etcd.plan,
    "prefix": etcd.prefix,
    "directory": etcd.directory,
    "reply": inputs.reply,
    "check": inputs.check,
    "ovh": ovh.instance,
    "slow-cloud": ovh.slow_cloud,
    "lab-volumes": openstack.volumes,
    "lab-networks": openstack.networks,
    "lab-cluster": openstack.cluster,
    "program": program.start_and_size,
    "small": program.small_commands,
    "release-build": program.release_build,
}
UNTIMED = ("builds", "slow-cloud", "directory", "reply", "check")
"""These count requests or memory, so they run side by side, after the others."""


def run(name: str, race: Race) -> bool:
    """Keeps what the workload found, even if it then fails."""
    started, figures = time.monotonic(), []
    try:
        for figure in WORKLOADS[name](race):
            print(report.row(figure), file=sys.stderr)
            figures.append(figure)
    except (Exception, SystemExit):
        traceback.print_exc()
        figures.append(report.Figure(f"The workload `{name}`", "", None, is_met=False, result="failed"))
        return False
    finally:
        if figures:
            report.save(race.results, name, figures)
        print(f"{name} took {time.monotonic() - started:.0f} s", file=sys.stderr)
    return True


def main() -> None:
    def path(text: str) -> Path:
        return Path(text).resolve()

    parser = argparse.ArgumentParser(prog="tetra_bench", description=__doc__)
    parser.add_argument("--results", type=path, required=True, help="the folder in which the figures of runs add up")
    parser.add_argument("--tetra", type=path, help="a release build; without it, the results so far are shown")
    parser.add_argument("--peers", type=path, help="a folder of terraform-provider-NAME_vX.Y.Z files")
    parser.add_argument("--simulator", type=path, help="the built tetra-ovh-sim")
    parser.add_argument("--floor", type=path, help="a release build of tetra-floor; without it, plans have no floor")
    parser.add_argument("--rounds", type=int, default=3, help="how often each contestant does each piece of work")
    parser.add_argument("--build-seconds", type=float, help="what a clean release build took, so as not to repeat it")
    parser.add_argument("work", nargs="*", help=f"some of {', '.join(WORKLOADS)}; all by default")
    given = parser.parse_args()
    if unknown := set(given.work) - set(WORKLOADS):
        parser.error(f"no such workload: {', '.join(sorted(unknown))}")
    if given.rounds < 1:
        parser.error("--rounds must be at least 1")
    if (given.tetra or given.work) and not (given.tetra and given.peers):
        parser.error("running a workload needs --tetra and --peers")

    given.results.mkdir(parents=True, exist_ok=True)
    race = Race(
        given.tetra, given.peers, given.simulator, given.floor, given.results, given.rounds, given.build_seconds
    )
    chosen = (given.work or list(WORKLOADS)) if given.tetra else []
    outcomes = [run(name, race) for name in chosen if name not in UNTIMED]
    with ThreadPoolExecutor(len(UNTIMED)) as threads:
        outcomes += threads.map(partial(run, race=race), [name for name in chosen if name in UNTIMED])

    figures = report.load(given.results, WORKLOADS)
    print(report.HEADING, *map(report.row, figures), sep="\n")
    (given.results / "performance.svg").write_text(chart(figures))
    print(f"The chart is in {given.results / 'performance.svg'}", file=sys.stderr)
    sys.exit(0 if all(outcomes) else 1)


if __name__ == "__main__":
    main()
