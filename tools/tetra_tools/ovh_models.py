"""Holds the calls in a journal of the OVHcloud simulator to OVHcloud's published models."""

import fnmatch
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]
DELIBERATE = Path(__file__).resolve().parents[2] / "testdata/ovh-models"
PLAIN: dict[str, type | tuple[type, ...]] = {"boolean": bool, "long": int, "int": int, "double": (int, float)}
GENERIC = ("T", "T[]")


@dataclass
class Route:
    segments: list[str]
    operations: dict[str, Json]
    models: dict[str, Json]

    def matches(self, path: list[str]) -> bool:
        pairs = zip(self.segments, path, strict=False)
        return len(path) == len(self.segments) and all(ours == it or ours.startswith("{") for ours, it in pairs)

    def literals(self) -> int:
        return sum(not segment.startswith("{") for segment in self.segments)

    def check(self, call: Json) -> Iterator[str]:
        """Each finding as `PLACE:FAULT`."""
        if not (operation := self.operations.get(call["method"])):
            yield "method:unknown"
            return
        parameters = operation.get("parameters", [])
        queries = {it["name"] for it in parameters if it["paramType"] == "query"}
        yield from (f"query.{name}:unknown" for name, _ in call["query"] if name not in queries)
        fields = [it for it in parameters if it["paramType"] == "body"]
        if len(fields) == 1 and not fields[0].get("name"):
            yield from self.value("request", {} if call["body"] is None else call["body"], fields[0]["dataType"])
        else:
            named = {it["name"]: {**it, "canBeNull": not it["required"]} for it in fields}
            yield from self.fields("request", call["body"] or {}, named, "")
        if (kind := operation.get("responseType", "void")) != "void":
            yield from self.value("reply", call["reply"], kind)

    def value(self, place: str, value: Any, kind: str) -> Iterator[str]:
        name, _, argument = kind.removesuffix(">").partition("<")
        model = self.models.get(kind) or self.models.get(name, {})
        if kind.endswith("[]"):
            if not isinstance(value, list):
                yield f"{place}:type"
                return
            for item in value:
                yield from self.value(place, item, kind.removesuffix("[]"))
        elif kind.startswith("map["):
            yield from () if isinstance(value, dict) else (f"{place}:type",)
        elif "enum" in model:
            yield from () if str(value) in map(str, model["enum"]) else (f"{place}:enum",)
        elif "properties" in model:
            yield from self.fields(place, value, model["properties"], argument)
        elif not model and "." not in kind and kind != "any" and not isinstance(value, PLAIN.get(kind, str)):
            yield f"{place}:type"

    def fields(self, place: str, value: Any, properties: dict[str, Json], generic: str) -> Iterator[str]:
        if not isinstance(value, dict):
            yield f"{place}:type"
            return
        is_request = place.startswith("request")
        yield from (f"{place}.{name}:unknown" for name in value if name not in properties)
        for name, field in properties.items():
            kind = field.get("fullType") or field.get("type") or field["dataType"]
            if value.get(name) is not None:
                if is_request and field.get("readOnly"):
                    yield f"{place}.{name}:read_only"
                yield from self.value(f"{place}.{name}", value[name], generic + kind[1:] if kind in GENERIC else kind)
            elif field.get("required") if is_request else not field["canBeNull"]:
                yield f"{place}.{name}:missing"


def read_routes(folder: Path) -> list[Route]:
    routes = []
    for file in sorted(folder.glob("v[12]/*.json")):
        product = json.loads(file.read_text("utf-8"))
        for api in product.get("apis", []) if "models" in product else []:
            operations = {it["httpMethod"]: it for it in api["operations"]}
            routes.append(Route([file.parent.name, *api["path"].split("/")[1:]], operations, product["models"]))
    return routes


def run(folder: Path, journal: Path) -> list[str]:
    """A finding is named `METHOD:ROUTE:PLACE:FAULT`. Those that are meant have a line in testdata/ovh-models."""
    by_length: dict[int, list[Route]] = {}
    for known in read_routes(folder):
        by_length.setdefault(len(known.segments), []).append(known)
    if not by_length:
        return [f"{folder} has no models in v1/ or v2/"]
    findings, checked, unpublished = set(), set(), 0
    for line in set(journal.read_text("utf-8").splitlines()):
        call = json.loads(line)
        path = ["v1" if call["path"][0] == "1.0" else call["path"][0], *call["path"][1:]]
        if call["status"] >= 300:
            continue
        if not (routes := [route for route in by_length.get(len(path), []) if route.matches(path)]):
            unpublished += 1
            continue
        route = max(routes, key=lambda route: (route.literals(), call["method"] in route.operations))
        checked.add(name := f"{call['method']}:/{'/'.join(route.segments)}")
        findings |= {f"{name}:{finding}" for finding in route.check(call)}
    lines = [line for file in DELIBERATE.glob("*.txt") for line in file.read_text("utf-8").splitlines()]
    meant = [line.split()[0] for line in lines if len(line.split()) > 1 and not line.startswith("#")]
    unmeant = sorted(it for it in findings if not any(fnmatch.fnmatchcase(it, pattern) for pattern in meant))
    print(f"{len(checked)} operations checked, {len(findings) - len(unmeant)} deliberate differences")
    print(f"{unpublished} calls went to routes that the models lack")
    return unmeant


if __name__ == "__main__":
    sys.exit("\n".join(run(Path(sys.argv[1]), Path(sys.argv[2]))) or None)
