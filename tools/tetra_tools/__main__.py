"""The command line. The Makefile has a target for each command."""

import argparse
import sys
from pathlib import Path

from . import dist, examples, parity, reference, snapshot, states
from .providers import SOURCES


def parser() -> argparse.ArgumentParser:
    common = argparse.ArgumentParser(add_help=False)
    common.add_argument("--tetra", type=Path, required=True, help="the built binary")
    common.add_argument("--only", action="append", choices=SOURCES, help="limit the work to this provider")
    top = argparse.ArgumentParser(prog="tetra_tools")
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, summary: str | None) -> argparse.ArgumentParser:
        return commands.add_parser(name, parents=[common], help=summary, description=summary)

    compare = command("parity", parity.__doc__)
    compare.add_argument("peers", type=Path, help="a folder of terraform-provider-NAME_vX.Y.Z files")
    compare.add_argument("--list", action="store_true", help="also name the upstream types that tetra lacks")
    for name, summary in (("snapshot", snapshot.__doc__), ("reference", reference.__doc__)):
        command(name, summary).add_argument("--check", action="store_true", help="write nothing, and fail if stale")
    command("examples", examples.__doc__)
    command("states", states.__doc__).add_argument(
        "--add", type=Path, help="take samples from the states in this folder"
    )
    package = command("dist", dist.__doc__)
    package.add_argument("folder", type=Path)
    package.add_argument("--platform", default=dist.this_platform(), help="such as linux_amd64")
    return top


def run(arguments: argparse.Namespace) -> list[str]:
    """Returns the problems found."""
    tetra, names = arguments.tetra.resolve(), arguments.only or list(SOURCES)
    match arguments.command:
        case "parity":
            return parity.run(tetra, names, arguments.peers.resolve(), list_missing=arguments.list)
        case "snapshot":
            return snapshot.run(tetra, names, check=arguments.check)
        case "reference":
            return reference.run(tetra, names, check=arguments.check)
        case "examples":
            return examples.run(tetra, names)
        case "states":
            return states.add(tetra, names, arguments.add) if arguments.add else states.check(tetra, names)
        case _:
            dist.run(tetra, names, arguments.folder, arguments.platform)
            return []


if __name__ == "__main__":
    sys.exit("\n".join(run(parser().parse_args())) or None)
