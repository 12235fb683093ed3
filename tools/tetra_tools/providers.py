"""Runs OpenTofu or Terraform on chosen provider binaries, with no registry."""

import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parents[2]

SOURCES = {
    "etcd": "ferlab-ste-justine/etcd",
    "openstack": "terraform-provider-openstack/openstack",
    "ovh": "ovh/ovh",
    "rancher2": "rancher/rancher2",
}

Json = dict[str, Any]


@dataclass(frozen=True)
class Kind:
    """A kind of thing that a provider offers."""

    key: str  # in `providers schema -json`
    prefix: str  # of its address
    folder: str  # in the registry's layout
    title: str


RESOURCE = Kind("resource_schemas", "", "resources", "Resource")
DATA_SOURCE = Kind("data_source_schemas", "data.", "data-sources", "Data Source")
EPHEMERAL = Kind("ephemeral_resource_schemas", "ephemeral.", "ephemeral-resources", "Ephemeral Resource")
LIST = Kind("list_resource_schemas", "list.", "list-resources", "List Resource")
FUNCTION = Kind("functions", "function.", "functions", "Function")
KINDS = (RESOURCE, DATA_SOURCE, EPHEMERAL, LIST, FUNCTION)


def version_of(tetra: Path) -> str:
    return subprocess.run([tetra, "--version"], check=True, capture_output=True, text=True).stdout.split()[-1]


def upstream_binaries(peers: Path, name: str) -> list[Path]:
    """From the oldest release to the newest."""

    def version(binary: Path) -> list[int]:
        return [int(part) for part in re.findall(r"\d+", binary.name.rpartition("_v")[2])]

    return sorted(peers.glob(f"terraform-provider-{name}_v*"), key=version)


def required_providers(names: list[str]) -> str:
    entries = "".join(f'    {name} = {{ source = "{SOURCES[name]}" }}\n' for name in names)
    return f"terraform {{\n  required_providers {{\n{entries}  }}\n}}\n"


@contextlib.contextmanager
def workspace(binaries: dict[str, Path]) -> Iterator[Path]:
    """A root module that requires these providers and takes them from these files."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, binary in binaries.items():
            (folder / f"terraform-provider-{name}").symlink_to(binary)
        overrides = "".join(f'"{SOURCES[name]}" = {json.dumps(temporary)}\n' for name in binaries)
        (folder / "cli.tfrc").write_text(f"provider_installation {{\ndev_overrides {{\n{overrides}}}\n}}\n")
        (folder / "versions.tf").write_text(required_providers(list(binaries)))
        yield folder


def environment(folder: Path) -> dict[str, str]:
    """For commands in a workspace: none of the user's settings."""
    path = os.pathsep.join([str(Path(os.environ.get("TETRA_TOOLS", CHECKOUT / ".tools")) / "bin"), os.environ["PATH"]])
    config = str(folder / "cli.tfrc")
    return {"PATH": path, "HOME": str(folder), "TF_CLI_CONFIG_FILE": config, "CHECKPOINT_DISABLE": "1"}


def cli(folder: Path, *command: str, full: bool = False) -> subprocess.CompletedProcess[str]:
    """With `full`, tetra serves every addition, and not just those that the configuration names."""
    env = environment(folder) | ({"TETRA_SCHEMA": "full"} if full else {})
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def output(folder: Path, *command: str, full: bool = False) -> str:
    """What a command that must succeed prints."""
    ended = cli(folder, *command, full=full)
    if ended.returncode:
        sys.exit(f"`{' '.join(command)}` failed:\n{ended.stdout[-2000:]}{ended.stderr}")
    return ended.stdout


def state_file(instances: dict[str, list[Json]]) -> Json:
    """A state that holds, for each type, one resource `it` with these instances."""
    resources = [
        {
            "mode": "managed",
            "type": kind,
            "name": "it",
            "provider": f'provider["registry.terraform.io/{SOURCES[kind.partition("_")[0]]}"]',
            "instances": records,
        }
        for kind, records in sorted(instances.items())
    ]
    return {"version": 4, "terraform_version": "1.11.0", "serial": 1, "lineage": "tetra", "resources": resources}


def schemas(binaries: dict[str, Path], *, full: bool = True) -> dict[str, Json]:
    """Each provider's schema, as Terraform prints it: OpenTofu leaves out list resources."""
    with workspace(binaries) as folder:
        printed = output(folder, "terraform", "providers", "schema", "-json", "-no-color", full=full)
    found = json.loads(printed)["provider_schemas"]
    return {address.rpartition("/")[2]: schema for address, schema in found.items()}
