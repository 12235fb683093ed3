"""Race tetra against the upstream providers on the same servers, and print the figures."""

import argparse
from pathlib import Path

from . import etcd, openstack, ovh, program, report
from .race import Race

WORKLOADS = {
    "program": program.start_and_size,
    "etcd": etcd.plan,
    "ovh": ovh.instance,
    "slow-cloud": ovh.slow_cloud,
    "cluster": openstack.cluster,
    "volumes": openstack.volumes,
    "networks": openstack.networks,
    "etcd-growth": etcd.growth,
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="tetra_bench", description=__doc__)
    parser.add_argument("--tetra", type=Path, required=True, help="a release build")
    parser.add_argument("--peers", type=Path, required=True, help="a folder of terraform-provider-NAME_vX.Y.Z files")
    parser.add_argument("--simulator", type=Path, required=True, help="the built tetra-ovh-sim")
    parser.add_argument("--chart", type=Path, required=True, help="the SVG file to write")
    parser.add_argument("--rounds", type=int, default=3, help="how often each contestant does each piece of work")
    parser.add_argument("work", nargs="*", help=f"some of {', '.join(WORKLOADS)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.work) - set(WORKLOADS):
        parser.error(f"no such workload: {', '.join(sorted(unknown))}")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")

    race = Race(arguments.tetra.resolve(), arguments.peers.resolve(), arguments.simulator.resolve(), arguments.rounds)
    figures = []
    print(report.HEADING)
    for name in arguments.work or WORKLOADS:
        for figure in WORKLOADS[name](race):
            print(report.row(figure), flush=True)
            figures.append(figure)
    arguments.chart.write_text(report.chart(figures))
    print(f"\nThe chart is in {arguments.chart}")


if __name__ == "__main__":
    main()
