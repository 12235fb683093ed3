"""Write docs/reference, in the Terraform registry's layout, from the schemas and examples/reference."""

import json
import re
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from . import notes
from .examples import EXAMPLES, example
from .fields import Field, FieldPath, Fields, flatten, type_name
from .providers import CHECKOUT, FUNCTION, KINDS, LIST, SOURCES, Json, Kind, required_providers, schemas

NOTICE = "<!-- Written by `make reference`. Edit the source's doc comments or examples/reference, not this page. -->"
DEPARTURES = "Where tetra behaves otherwise than upstream, on purpose. Each type's page has its own part."
# How a resource's description ends.
IMPORT_ID = re.compile(r"\s*Import id: `(.+)`\.$")
SECTIONS = {"Required": ["required"], "Optional": ["optional", "optional+computed"], "Read-only": ["computed", ""]}


def run(tetra: Path, names: list[str], *, check: bool) -> list[str]:
    problems: list[str] = []
    for name, schema in schemas(dict.fromkeys(names, tetra)).items():
        folder, fields = CHECKOUT / "docs/reference" / name, flatten(schema)
        noted = notes.read(name)
        pages = {
            folder / "index.md": index_page(name, schema, fields, notes.on_page(noted, "provider", folder)),
            folder / "differences.md": page(f"{name}: differences", DEPARTURES, notes.differences(noted, folder)),
        }
        addresses = ["provider"]
        for kind, entry in entries(schema):
            addresses.append(kind.prefix + entry.removeprefix(name + "_"))
            remarks = notes.on_page(noted, addresses[-1], folder / kind.folder)
            pages[folder / page_path(name, kind, entry)] = type_page(name, (kind, entry), schema, fields, remarks)
        problems += [*gaps(schema, fields), *notes.strays(noted, addresses)]
        if check:
            present = {file: file.read_text("utf-8") for file in folder.rglob("*.md")}
            stale = [file for file in sorted({*pages, *present}) if pages.get(file) != present.get(file)]
            problems += [f"{file.relative_to(CHECKOUT)} is stale: run `make reference`" for file in stale]
            continue
        shutil.rmtree(folder, ignore_errors=True)
        for file, text in pages.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(text, "utf-8")
    return problems


def entries(schema: Json) -> list[tuple[Kind, str]]:
    return [(kind, entry) for kind in KINDS for entry in sorted(schema.get(kind.key, {}))]


def page_path(provider: str, kind: Kind, entry: str) -> str:
    return f"{kind.folder}/{entry.removeprefix(provider + '_')}.md"


def example_file(kind: Kind, entry: str) -> Path:
    return EXAMPLES / kind.folder / f"{entry}.tf"


def gaps(schema: Json, fields: Fields) -> Iterator[str]:
    for kind, entry in entries(schema):
        if kind is not LIST and not example_file(kind, entry).exists():
            yield f"{example_file(kind, entry).relative_to(CHECKOUT)} is missing"
    for path, field in fields.items():
        # The protocol has no place for a description of an object type's members.
        if field.mode and not field.description:
            yield f"{'.'.join(path)} has no description"


def page(title: str, description: str, parts: list[str]) -> str:
    front = f"---\npage_title: {json.dumps(title)}\ndescription: {json.dumps(summary(description))}\n---"
    return "\n\n".join(filter(None, [front, NOTICE, f"# {title}", description, *parts])) + "\n"


def summary(description: str) -> str:
    return " ".join(description.partition("\n\n")[0].split())


def code(text: str, language: str = "terraform") -> str:
    return f"```{language}\n{text.strip()}\n```"


def index_page(name: str, schema: Json, fields: Fields, remarks: list[str]) -> str:
    parts = [f"Stands in for `{SOURCES[name]}`, with [these differences](differences.md)."]
    parts += [code(required_providers([name])), *remarks]
    parts += ["## Schema", *attribute_tables(fields, ("provider",))]
    for kind in KINDS:
        links = [f"- [{entry}]({page_path(name, kind, entry)})" for entry in sorted(schema.get(kind.key, {}))]
        parts += [f"## {kind.title}s", "\n".join(links)] if links else []
    return page(f"{name} Provider", fields[("provider",)].description, parts)


def type_page(provider: str, subject: tuple[Kind, str], schema: Json, fields: Fields, remarks: list[str]) -> str:
    kind, entry = subject
    path, file = (kind.prefix + entry,), example_file(kind, entry)
    parts = ["~> This type is deprecated." if fields[path].deprecated else ""]
    if kind is LIST:
        parts += ["## Example Usage", code(f'list "{entry}" "found" {{\n  provider = {provider}\n}}')]
    elif file.exists():
        parts += ["## Example Usage", code(example(file))]
    parts += remarks
    if kind is FUNCTION:
        parts += signature(provider, entry, schema[kind.key][entry])
    else:
        parts += ["## Schema", *attribute_tables(fields, path)]
    if syntax := IMPORT_ID.search(fields[path].description):
        parts += import_section(entry, syntax[1], fields)
    return page(f"{entry} ({kind.title})", IMPORT_ID.sub("", fields[path].description), parts)


def signature(provider: str, name: str, function: Json) -> list[str]:
    parameters = function.get("parameters", [])
    typed = ", ".join(f"{parameter['name']} {type_name(parameter['type'])}" for parameter in parameters)
    described = [f"1. `{parameter['name']}`: {summary(parameter.get('description', ''))}" for parameter in parameters]
    line = f"provider::{provider}::{name}({typed}) {type_name(function['return_type'])}"
    return ["## Signature", code(line, "text"), "\n".join(described)]


def attribute_tables(fields: Fields, parent: FieldPath) -> Iterator[str]:
    children = sorted(path for path in fields if path[:-1] == parent)
    if children and len(parent) > 1:
        yield f"### Nested schema for `{'.'.join(parent[1:])}`"
    for heading, modes in SECTIONS.items():
        if lines := [attribute_line(path[-1], fields[path]) for path in children if fields[path].mode in modes]:
            yield f"{heading}:" if len(parent) > 1 else f"### {heading}"
            yield "\n".join(lines)
    for child in children:
        yield from attribute_tables(fields, child)


def attribute_line(name: str, field: Field) -> str:
    traits = [
        field.type,
        f"at most {field.max_items}" * bool(field.max_items),
        "sensitive" * field.sensitive,
        "write-only" * field.write_only,
        "deprecated" * field.deprecated,
    ]
    return f"- `{name}` ({', '.join(filter(None, traits))}) {' '.join(field.description.split())}".rstrip()


def import_section(entry: str, syntax: str, fields: Fields) -> list[str]:
    parts = [
        "## Import",
        "Put the ids and names of the object in place of the words in capitals.",
        code(f"import {{\n  to = {entry}.example\n  id = {json.dumps(syntax)}\n}}"),
        code(f"tofu import {entry}.example {shlex.quote(syntax)}", "shell"),
    ]
    identity = sorted(path[1] for path in fields if len(path) == 2 and path[0] == f"identity.{entry}")
    if identity:
        parts.append(f"Terraform also imports by `identity`, which has {', '.join(f'`{key}`' for key in identity)}.")
    return parts
