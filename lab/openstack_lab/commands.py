"""The command line: `install`, `up`, `down` and `run`."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from . import config, install, processes, seed, services
from .layout import DEFAULT_PORT, LISTENERS, SERVICES, Lab

VERBS = """install: get the software and make the empty databases, unless the lab is up
up: install if needed, then start a new cloud
down: stop it; logs and databases stay until the next `up`
run: run a command with TETRA_LAB set, starting and stopping the lab unless it is up"""
SETTINGS = f"""environment:
  OPENSTACK_LAB_PORT      first of {len(LISTENERS)} consecutive ports (default {DEFAULT_PORT})
  OPENSTACK_LAB_SERVICES  comma-separated subset of {",".join(SERVICES)}"""


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Run real OpenStack APIs on 127.0.0.1. Needs Linux and Python 3.11.",
        epilog=SETTINGS,
        formatter_class=argparse.RawTextHelpFormatter,
    )
    parser.add_argument("verb", choices=["install", "up", "down", "run"], help=VERBS)
    parser.add_argument("folder", type=Path, help="holds the software, the data, the logs and clouds.yaml")
    parser.add_argument("command", nargs="*", help="for `run`, after --")
    arguments = parser.parse_args()
    if bool(arguments.command) != (arguments.verb == "run"):
        parser.error("`run` takes a command, and the other verbs take none")
    port = os.environ.get("OPENSTACK_LAB_PORT", "").strip() or str(DEFAULT_PORT)
    if not port.isdecimal() or not 0 < int(port) <= 65536 - len(LISTENERS):
        sys.exit(f"OPENSTACK_LAB_PORT is not a usable port: {port}")
    lab = Lab(arguments.folder, int(port))
    match arguments.verb:
        case "install" if not is_up(lab):
            prepare(lab, chosen_services())
        case "up":
            up(lab, chosen_services())
        case "down":
            down(lab)
        case "run":
            sys.exit(run(lab, arguments.command))


def chosen_services() -> list[str]:
    listed = os.environ.get("OPENSTACK_LAB_SERVICES", "").lower().replace(",", " ").split()
    if unknown := set(listed) - set(SERVICES):
        sys.exit(f"unknown services in OPENSTACK_LAB_SERVICES: {', '.join(sorted(unknown))}")
    wanted = {"keystone", *listed, *(need for name in listed for need in SERVICES[name].needs)}
    return [name for name in SERVICES if name in wanted or not listed]


def is_up(lab: Lab) -> bool:
    return lab.clouds.exists() and processes.listening(lab.port("keystone"))


def prepare(lab: Lab, names: list[str]) -> None:
    if lab.folder.exists() and any(lab.folder.iterdir()) and not lab.marker.exists():
        sys.exit(f"{lab.folder} holds other files; give a new or empty directory")
    down(lab)
    for folder in (lab.etc, lab.data, lab.log, lab.run):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
    lab.marker.touch()
    install.install(lab)
    config.write_services(lab)
    for name in names:
        install.reset_data(lab, name)


def up(lab: Lab, names: list[str]) -> None:
    prepare(lab, names)
    if busy := [port for port in map(lab.port, LISTENERS) if processes.listening(port)]:
        sys.exit(f"ports in use: {busy}; set OPENSTACK_LAB_PORT")
    try:
        start(lab, names)
    except BaseException:
        down(lab)
        raise
    config.write_credentials(lab)  # last, so that their presence says the lab is ready


def start(lab: Lab, names: list[str]) -> None:
    # Nova calls Placement while it starts; the others call nobody until they are asked something.
    early = {name: processes.spawn(lab, "serve", name) for name in names if name != "nova"}
    processes.wait_for(lab, "keystone", early["keystone"])
    admin = seed.Account(lab)
    seed.catalog_and_accounts(admin, names)
    for name in names:
        processes.wait_for(lab, name, early.get(name) or processes.spawn(lab, "serve", name))
        admin.call(name, "GET", SERVICES[name].probe)
        if hasattr(project := services.find(name), "seed"):
            project.seed(admin)
        print(f"{name:10}{lab.url(name)}", flush=True)


def down(lab: Lab) -> None:
    if lab.marker.exists():
        lab.clouds.unlink(missing_ok=True)
        lab.openrc.unlink(missing_ok=True)
        processes.stop_all(lab)


def run(lab: Lab, command: list[str]) -> int:
    with contextlib.ExitStack() as afterwards:
        if not is_up(lab):
            up(lab, chosen_services())
            afterwards.callback(down, lab)
        return subprocess.run(command, env={**os.environ, "TETRA_LAB": str(lab.folder)}).returncode
