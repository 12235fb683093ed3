"""Validate each example in examples/reference by itself."""

import json
import re
from pathlib import Path

from .providers import CHECKOUT, FUNCTION, SOURCES, cli, required_providers, workspace

EXAMPLES = CHECKOUT / "examples/reference"
# In a resource's file, what follows this line is for the conformance suite.
SUITE_LINE = "\n# --- suite ---\n"


def example(file: Path) -> str:
    return file.read_text("utf-8").partition(SUITE_LINE)[0].rstrip() + "\n"


def run(tetra: Path, names: list[str]) -> list[str]:
    examples = [file for file in sorted(EXAMPLES.glob("*/*.tf")) if providers_of(file) <= set(names)]
    # Each example becomes a module of one configuration: they stay apart, and one run validates them all.
    with workspace(dict.fromkeys(names, tetra)) as folder:
        calls = ['variable "anything" {}\n']
        for file in examples:
            module, text = folder / file.parent.name / file.stem, example(file)
            module.mkdir(parents=True)
            (module / "main.tf").write_text(text, "utf-8")
            (module / "versions.tf").write_text(required_providers(names))
            inputs = "".join(f"{name} = var.anything\n" for name in re.findall(r'(?m)^variable "(\w+)"', text))
            calls.append(f'module "m{len(calls)}" {{\nsource = "./{module.relative_to(folder)}"\n{inputs}}}\n')
        (folder / "main.tf").write_text("".join(calls))
        if (installed := cli(folder, "tofu", "get", "-no-color")).returncode:
            return [installed.stderr]
        validated = cli(folder, "tofu", "validate", "-json")
    if not validated.stdout:
        return [validated.stderr]
    print(f"validated {len(examples)} examples")
    return [
        f"{Path(found.get('range', {}).get('filename', '')).parent}: {found['summary']}: {found.get('detail', '')}"
        for found in json.loads(validated.stdout).get("diagnostics", [])
        if found["severity"] == "error"
    ]


def providers_of(file: Path) -> set[str]:
    pattern = r"provider::(\w+)::" if file.parent.name == FUNCTION.folder else r'"([a-z0-9]+)_\w+" "'
    return set(re.findall(pattern, example(file))) & set(SOURCES)
