"""Compares the package schema on standard input with the installed official SDK, and prints each difference."""

import ast
import json
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

Json = dict[str, Any]
WRAPPERS = {"Optional", "Input", "Output"}
SCALARS = {"str": "string", "bool": "boolean", "int": "number", "float": "number"}


class Sdk:
    """An SDK's source. Parsing it is several times quicker than importing it."""

    def __init__(self, package: str) -> None:
        spec = find_spec(f"pulumi_{package}")
        assert spec and spec.origin, f"pulumi_{package} is not installed: run `make pulumi-tools`"
        self.files: dict[str, Path] = {}
        self.texts: dict[Path, str] = {}
        declared = re.compile(rf"(?:__init__\(\s*|invoke\()'({package}:\w+/\w+:\w+)'")
        for path in Path(spec.origin).parent.rglob("*.py"):
            self.texts[path] = path.read_text(encoding="utf-8")
            self.files |= dict.fromkeys(declared.findall(self.texts[path]), path)

    def properties(self, path: Path, class_name: str) -> dict[str, ast.expr]:
        """A class's properties by their name in the protocol, with their types."""
        source = re.search(rf"^class {class_name}\b.*?(?=^(?:class|@|def |if )|\Z)", self.texts[path], re.M | re.S)
        assert source, f"{class_name} is not in {path}"
        found = {}
        for method in ast.walk(ast.parse(source[0])):
            if isinstance(method, ast.FunctionDef) and method.returns:
                for decorator in map(ast.unparse, method.decorator_list):
                    if getter := re.fullmatch(r"pulumi\.getter(?:\(name='(\w+)'\))?", decorator):
                        found[getter[1] or method.name.removesuffix("_")] = method.returns
        return found


class Comparison:
    def __init__(self, schema: Json) -> None:
        self.schema = schema
        self.sdk = Sdk(schema["name"])

    def differences(self) -> Iterator[str]:
        for token, ours in self.schema["resources"].items():
            yield from self.resource(token, ours)
        for token, ours in self.schema["functions"].items():
            if not token.startswith("pulumi:providers:"):
                yield from self.function(token, ours)
        for token in sorted(self.sdk.files.keys() - self.schema["resources"].keys() - self.schema["functions"].keys()):
            yield f"{token} is not served"
        provider = next(path for path in self.sdk.texts if path.match(f"pulumi_{self.schema['name']}/provider.py"))
        yield from self.members("provider", provider, "ProviderArgs", self.schema["provider"]["inputProperties"])

    def resource(self, token: str, ours: Json) -> Iterator[str]:
        if not (path := self.sdk.files.get(token)):
            yield f"{token} is not in the official SDK"
            return
        name = token.rsplit(":", 1)[1]
        arguments = f"{name}InitArgs" if f"class {name}InitArgs" in self.sdk.texts[path] else f"{name}Args"
        yield from self.members(f"{token} input", path, arguments, ours.get("inputProperties", {}))
        yield from self.members(token, path, name, ours["properties"])
        for listed in re.findall(r"additional_secret_outputs=(\[.*?\])", self.sdk.texts[path]):
            for secret in ast.literal_eval(listed):
                if not ours["properties"].get(secret, {}).get("secret"):
                    yield f"{token}.{secret} is not secret"

    def function(self, token: str, ours: Json) -> Iterator[str]:
        if not (path := self.sdk.files.get(token)):
            yield f"{token} is not in the official SDK"
            return
        for argument in sorted(set(re.findall(r"__args__\['(\w+)'\]", self.sdk.texts[path]))):
            if argument not in ours.get("inputs", {}).get("properties", {}):
                yield f"{token} input.{argument} is missing"
        name = token.rsplit(":", 1)[1]
        result = f"{name[0].upper()}{name[1:]}Result"
        yield from self.members(token, path, result, ours["outputs"]["properties"])

    def members(self, where: str, path: Path, class_name: str, ours: Json) -> Iterator[str]:
        for name, annotation in self.sdk.properties(path, class_name).items():
            if name in ours:
                yield from self.shape(f"{where}.{name}", path.parent, annotation, ours[name])
            else:
                yield f"{where}.{name} is missing"

    def shape(self, where: str, folder: Path, official: ast.expr, ours: Json) -> Iterator[str]:
        kind = {"integer": "number"}.get(ours.get("type", ""), ours.get("type"))
        match official:
            case ast.Subscript(value, inner) if last_name(value) in WRAPPERS:
                yield from self.shape(where, folder, inner, ours)
            case ast.BinOp(left, ast.BitOr(), ast.Constant(None)):
                yield from self.shape(where, folder, left, ours)
            case ast.Subscript(value, inner) if last_name(value) == "Sequence" and "items" in ours:
                yield from self.shape(where, folder, inner, ours["items"])
            case ast.Subscript(_, ast.Tuple([_, inner])) if "additionalProperties" in ours:
                yield from self.shape(where, folder, inner, ours["additionalProperties"])
            case ast.Constant(str(name)) if ours.get("$ref", "").startswith("#/types/"):
                file = "outputs.py" if name.startswith("outputs.") else "_inputs.py"
                nested = self.schema["types"][ours["$ref"].removeprefix("#/types/")].get("properties", {})
                yield from self.members(where, folder / file, name.removeprefix("outputs."), nested)
            case ast.Name("Any"):
                pass
            case _ if kind is None or SCALARS.get(last_name(official)) != kind:
                yield f"{where} is {kind or 'an object'}, not {ast.unparse(official)}"


def last_name(expression: ast.expr) -> str:
    return ast.unparse(expression).rsplit(".", 1)[-1]


if __name__ == "__main__":
    for difference in Comparison(json.load(sys.stdin)).differences():
        print(difference)
