"""Record the schemas in testdata/schemas, and refuse a change that would break a user."""

import json
from dataclasses import fields as declared
from dataclasses import replace
from pathlib import Path

from .compare import differences
from .fields import Field, Fields, flatten
from .providers import CHECKOUT, schemas


def run(tetra: Path, names: list[str], *, check: bool) -> list[str]:
    problems = []
    for name, schema in schemas(dict.fromkeys(names, tetra)).items():
        file, current = CHECKOUT / "testdata/schemas" / f"{name}.json", flatten(schema)
        recorded = parse(file.read_text()) if file.exists() else {}
        if broken := breaking(recorded, current):
            problems += broken
        elif not check:
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(render(current))
        elif recorded != current:
            problems.append(f"{name} has additions that are not recorded: run `make snapshot`")
    return problems


def breaking(recorded: Fields, current: Fields) -> list[str]:
    relaxed = {path: relax(field, current.get(path, field), path[0]) for path, field in recorded.items()}
    return [f"breaking change: {'.'.join(path)} {change}" for path, change in differences(relaxed, current)]


def relax(old: Field, new: Field, owner: str) -> Field:
    """Takes over the changes that break nobody: a later schema version, and a mode that allows more."""
    allows_more = new.mode == "optional+computed" or (old.mode, new.mode) == ("required", "optional")
    # Nothing can refer to a provider's argument, so it makes no difference whether one is computed.
    allows_more |= (owner, new.mode) == ("provider", "optional")
    return replace(old, mode=new.mode if allows_more else old.mode, version=max(old.version, new.version))


def render(fields: Fields) -> str:
    """One line for each field, so that a diff shows just what changed."""
    kept = [key.name for key in declared(Field) if key.compare]
    lines = [
        f'"{"/".join(path)}": {json.dumps({key: getattr(field, key) for key in kept if getattr(field, key)})}'
        for path, field in sorted(fields.items())
    ]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def parse(text: str) -> Fields:
    return {tuple(path.split("/")): Field(**field) for path, field in json.loads(text).items()}
