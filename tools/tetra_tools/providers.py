"""Runs OpenTofu or Terraform on chosen provider binaries, with no registry."""

import contextlib
import json
import os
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


def cli(folder: Path, *command: str) -> subprocess.CompletedProcess[str]:
    path = os.pathsep.join([str(Path(os.environ.get("TETRA_TOOLS", CHECKOUT / ".tools")) / "bin"), os.environ["PATH"]])
    env = {"PATH": path, "HOME": str(folder), "TF_CLI_CONFIG_FILE": str(folder / "cli.tfrc"), "CHECKPOINT_DISABLE": "1"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def schemas(binaries: dict[str, Path]) -> dict[str, Json]:
    """Each provider's schema, as Terraform prints it: OpenTofu leaves out list resources."""
    with workspace(binaries) as folder:
        printed = cli(folder, "terraform", "providers", "schema", "-json", "-no-color")
    if printed.returncode:
        sys.exit(f"cannot read the schemas of {', '.join(map(str, binaries.values()))}:\n{printed.stderr}")
    found = json.loads(printed.stdout)["provider_schemas"]
    return {address.rpartition("/")[2]: schema for address, schema in found.items()}
