"""What the services' configuration files share, and the credentials files for their users."""

import configparser
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import services
from .layout import HOST, REGION, SERVICES, Lab

Sections = Mapping[str, Mapping[str, Any]]

DRIVERS = "openstack_lab.drivers"
NEVER = 10**8
"""Seconds. Heartbeats are pointless where a service and its peers share a process."""
PATIENT = 300
"""Seconds. One service waits this long for another, so that a loaded machine fails nothing."""


def write_services(lab: Lab) -> None:
    entry_points = []
    for name in SERVICES:
        project = services.find(name)
        if hasattr(project, "settings"):
            write_ini(lab.etc / f"{name}.conf", common(lab, name), project.settings(lab))
        if hasattr(project, "write_files"):
            project.write_files(lab)
        entry_points.append(getattr(project, "ENTRY_POINTS", {}))
    package = lab.etc / "lab-0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Name: lab\nVersion: 0\n")
    write_ini(package / "entry_points.txt", *entry_points)


def write_credentials(lab: Lab) -> None:
    variables = {**lab.login("demo"), "region_name": REGION, "identity_api_version": "3"}
    lab.openrc.write_text("".join(f"export OS_{key.upper()}={value}\n" for key, value in variables.items()))
    clouds = {user: {"auth": lab.login(user), "region_name": REGION} for user in ("admin", "demo")}
    lab.clouds.write_text(json.dumps({"clouds": clouds}, indent=2) + "\n")  # JSON is valid YAML


def write_ini(path: Path, *layers: Sections) -> None:
    ini = configparser.ConfigParser(interpolation=None)
    for layer in layers:
        ini.read_dict(layer)
    with path.open("w") as file:
        ini.write(file)


def peer(lab: Lab, **more: Any) -> dict[str, Any]:
    """How one service logs in to call another."""
    return dict(lab.login("service"), auth_type="password", region_name=REGION, **more)


def authtoken(lab: Lab) -> dict[str, Any]:
    return peer(lab, www_authenticate_uri=lab.url("keystone"), service_token_roles_required=True)


def common(lab: Lab, name: str) -> Sections:
    state = lab.data / name
    return {
        "DEFAULT": dict(host="lab", my_ip=HOST, state_path=state, transport_url="fake:/", rpc_response_timeout=PATIENT),
        "database": dict(connection=lab.database(name)),
        "oslo_concurrency": dict(lock_path=state),
        "keystone_authtoken": authtoken(lab),
    }
