"""The virtualenv, and each service's empty database."""

import hashlib
import inspect
import shutil
import subprocess
import sys

from . import processes, services
from .layout import Lab

# One OpenStack release. Indirect dependencies are frozen by date instead of listed.
PINS = [
    "keystone==30.0.0",
    "cinder==29.0.0",
    "glance==33.0.0",
    "neutron==29.0.0",
    "nova==34.0.0",
    "openstack-placement==16.0.0",
    "swift==2.38.3",
    "octavia==19.0.0",
    "neutron-vpnaas==29.0.0",
    "networking-bgpvpn==25.0.0",
    "neutron-fwaas==25.0.0",
    "neutron-dynamic-routing==29.0.0",
    "tap-as-a-service==18.0.0",
    "designate==23.0.0",
    "barbican==23.0.0",
    "manila==23.0.1",
    "openstack-heat==27.0.1",
    "mistral==23.0.0",
    "magnum==23.0.0",
    "trove==26.0.0",
    "python-openstackclient==10.5.0",
    "waitress==3.0.2",
    "--exclude-newer=2026-12-24",
]


def install(lab: Lab) -> None:
    stamp, python = lab.venv / "pins.txt", lab.venv / "bin/python"
    if stamp.exists() and stamp.read_text().split() == PINS:
        return
    shutil.rmtree(lab.blank, ignore_errors=True)
    subprocess.run([sys.executable, "-m", "venv", "--clear", lab.venv], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", "uv==0.13.15"], check=True)
    subprocess.run([python, "-m", "uv", "pip", "install", "-q", "--python", python, *PINS], check=True)
    stamp.write_text(" ".join(PINS))


def reset_data(lab: Lab, name: str) -> None:
    """Restore a service's empty database, running its migrations only when its module is new."""
    project = services.find(name)
    edition = hashlib.sha256(inspect.getsource(project).encode()).hexdigest()[:12]
    data, blank = lab.data / name, lab.blank / f"{name}-{edition}"
    if blank.exists():
        shutil.copytree(blank, data)
        return
    data.mkdir()
    for arguments in project.migrations(lab) if hasattr(project, "migrations") else [["db", "sync"]]:
        if processes.spawn(lab, "manage", name, *arguments).wait():
            sys.exit(f"setting up {name} failed: see {lab.log / name}.log")
    # Renamed into place, so that an interrupted copy is never taken for a whole one.
    shutil.copytree(data, blank.with_suffix(".partial"), dirs_exist_ok=True).rename(blank)
