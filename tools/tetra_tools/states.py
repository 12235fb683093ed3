"""Check that the state samples in testdata/states open whole, or add those that are missing."""

import json
import re
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .providers import CHECKOUT, RESOURCE, Json, output, schemas, state_file, version_of, workspace

SAMPLES = CHECKOUT / "testdata/states"
REGISTRIES = {"terraform": "registry.terraform.io", "tofu": "registry.opentofu.org"}
PEM_KEY = re.compile(r"-----BEGIN [A-Z ]*PRIVATE KEY-----.*?PRIVATE KEY-----")
BASE64_PEM = re.compile(r"LS0tLS1CRUdJTi[A-Za-z0-9+/]+=*")
# Opening a state makes no call, so nothing listens at these.
SETTINGS = {
    "etcd": 'endpoints = "127.0.0.1:1"\nskip_tls = true',
    "openstack": 'auth_url = "http://127.0.0.1:1/v3"\ntoken = "unused"',
    "ovh": 'endpoint = "http://127.0.0.1:1/1.0"\naccess_token = "unused"',
    "rancher2": 'api_url = "http://127.0.0.1:1"\ntoken_key = "token-a:unused"',
}


def check(tetra: Path, names: list[str]) -> list[str]:
    problems = []
    for name, schema in schemas(dict.fromkeys(names, tetra)).items():
        unsampled = set(schema[RESOURCE.key])
        for file in SAMPLES.glob(f"*/{name}.json"):
            unsampled -= set(instances_in(file))
            for program in REGISTRIES:
                problems += [f"{file.relative_to(CHECKOUT)}: {loss}" for loss in losses(tetra, file, program)]
        problems += [f"{kind} has no state sample: run `make state-samples`" for kind in sorted(unsampled)]
    return problems


def losses(tetra: Path, file: Path, program: str) -> Iterator[str]:
    """A plan without a refresh shows each object as the provider upgraded it.

    The state must also show and plan for a configuration that names none of the additions in it.
    """
    with workspace({file.stem: tetra}) as folder:
        (folder / "main.tf").write_text(f'provider "{file.stem}" {{\n{SETTINGS[file.stem]}\n}}\n')
        (folder / "terraform.tfstate").write_text(
            file.read_text().replace(REGISTRIES["terraform"], REGISTRIES[program])
        )
        output(folder, program, "show", "-json")
        output(folder, program, "plan", "-refresh=false", "-no-color")
        output(folder, program, "plan", "-refresh=false", "-no-color", "-out=plan", full=True)
        changes = json.loads(output(folder, program, "show", "-json", "plan", full=True))["resource_changes"]
    opened = {change["type"]: change["change"]["before"] for change in changes}
    for kind, [instance] in instances_in(file).items():
        kept = dict(leaves(opened.get(kind)))
        for path, value in leaves(instance["attributes"]):
            if kept.get(path) != value:
                yield f"{program} opens {kind}{path} as {kept.get(path)!r}, not {value!r}"


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if value and isinstance(value, dict | list):
        for key, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from leaves(member, f"{path}.{key}")
    elif value is not None:
        yield path, value


def instances_in(file: Path) -> dict[str, list[Json]]:
    resources = json.loads(file.read_text() or "{}").get("resources", []) if file.exists() else []
    found: dict[str, list[Json]] = {}
    for resource in resources:
        if resource["mode"] == "managed":
            found.setdefault(resource["type"], []).extend(resource["instances"])
    return found


def add(tetra: Path, names: list[str], kept_states: Path) -> list[str]:
    """A sample is never replaced: it stands for state that users have."""
    fullest: dict[str, Json] = {}
    for file in sorted(kept_states.iterdir()):
        for kind, instances in instances_in(file).items():
            fullest[kind] = max([fullest.get(kind, {}), *instances], key=fullness)
    for name in names:
        file = SAMPLES / version_of(tetra) / f"{name}.json"
        new = {kind: [portable(it)] for kind, it in fullest.items() if it and kind.startswith(f"{name}_")}
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(state_file(new | instances_in(file)), indent=1, ensure_ascii=False) + "\n")
    return check(tetra, names)


def fullness(instance: Json) -> int:
    """How many different attributes have a value. Sheer bulk stays out of the repository."""
    if "status" in instance or len(json.dumps(instance)) > 20_000:
        return -1
    return len({re.sub(r"\.\d+", "", path) for path, value in leaves(instance) if value})


def portable(instance: Json) -> Json:
    """Without its place among other resources, the temporary folder that it was made in, and its private keys."""
    alone = {key: value for key, value in instance.items() if key not in ("index_key", "dependencies")}
    text = re.sub(re.escape(tempfile.gettempdir()) + r"/[\w.-]+", "/srv/sample", json.dumps(alone))
    moved: Json = json.loads(PEM_KEY.sub("a private key", BASE64_PEM.sub(without_key, text)))
    return moved


def without_key(encoded: re.Match[str]) -> str:
    return b64encode(b"a private key").decode() if b"PRIVATE KEY" in b64decode(encoded[0]) else encoded[0]
