"""A provider's schema as a flat table of paths, which is easy to compare and to print."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from .providers import FUNCTION, KINDS, Json

# A path's first item is its type's address: ("data.etcd_key", "value").
FieldPath = tuple[str, ...]


@dataclass(frozen=True)
class Field:
    """A whole type, a block or an attribute."""

    type: str
    # required, optional, computed or optional+computed. Empty for a whole type and the member of an object type.
    mode: str = ""
    sensitive: bool = False
    write_only: bool = False
    max_items: int = 0
    version: int = 0
    description: str = field(default="", compare=False)
    deprecated: bool = field(default=False, compare=False)


Fields = dict[FieldPath, Field]


def flatten(schema: Json) -> Fields:
    fields = dict(whole_type(("provider",), schema["provider"]))
    for kind in KINDS:
        for name, entry in schema.get(kind.key, {}).items():
            path = (kind.prefix + name,)
            fields.update(function(path, entry) if kind is FUNCTION else whole_type(path, entry))
    for name, identity in schema.get("resource_identity_schemas", {}).items():
        fields[(f"identity.{name}",)] = Field("type", version=identity.get("version", 0))
        for key, member in identity["attributes"].items():
            mode = "required" if member.get("required_for_import") else "optional"
            fields[(f"identity.{name}", key)] = Field(type_name(member["type"]), mode, **notes(member))
    return fields


def whole_type(path: FieldPath, schema: Json) -> Iterator[tuple[FieldPath, Field]]:
    body = schema.get("block", {})
    yield path, Field("type", version=schema.get("version", 0), **notes(body))
    yield from members(path, body)


def function(path: FieldPath, schema: Json) -> Iterator[tuple[FieldPath, Field]]:
    types = ",".join(type_name(parameter["type"]) for parameter in schema.get("parameters", []))
    yield path, Field(f"({types})->{type_name(schema['return_type'])}", **notes(schema))


def members(parent: FieldPath, body: Json) -> Iterator[tuple[FieldPath, Field]]:
    for name, attribute in body.get("attributes", {}).items():
        path, nested = (*parent, name), attribute.get("nested_type")
        # Users cannot tell a nested attribute from one whose type holds an object, so both are named alike.
        if nested:
            shape = "object" if nested["nesting_mode"] == "single" else f"{nested['nesting_mode']}(object)"
        else:
            shape = type_name(attribute["type"])
        mode = "+".join(flag for flag in ("required", "optional", "computed") if attribute.get(flag))
        yield path, Field(shape, mode, "sensitive" in attribute, "write_only" in attribute, **notes(attribute))
        yield from members(path, nested) if nested else object_members(path, attribute["type"])
    for name, block in body.get("block_types", {}).items():
        path, mode = (*parent, name), "required" if block.get("min_items") else "optional"
        limit = block.get("max_items", 0)
        yield path, Field(f"block({block['nesting_mode']})", mode, max_items=limit, **notes(block["block"]))
        yield from members(path, block["block"])


def object_members(parent: FieldPath, cty: str | list[Any]) -> Iterator[tuple[FieldPath, Field]]:
    match cty:
        case ["object", types, *_]:
            for name, member in types.items():
                yield (*parent, name), Field(type_name(member))
                yield from object_members((*parent, name), member)
        case ["list" | "set" | "map", element]:
            yield from object_members(parent, element)


def type_name(cty: str | list[Any]) -> str:
    match cty:
        case ["list" | "set" | "map" as collection, element]:
            return f"{collection}({type_name(element)})"
        case [name, *_]:
            return str(name)
    return str(cty)


def notes(entry: Json) -> Json:
    return {"description": entry.get("description", "").strip(), "deprecated": entry.get("deprecated", False)}
