"""The rules by which parity and the snapshot judge a schema."""

import unittest

from tetra_tools import parity, snapshot
from tetra_tools.compare import differences
from tetra_tools.fields import Fields, flatten
from tetra_tools.providers import Json


def attribute(mode: str, cty: object = "string") -> Json:
    return {"type": cty, **dict.fromkeys(mode.split("+"), True)}


def thing(version: int = 0, blocks: Json | None = None, **attributes: Json) -> Fields:
    body = {"attributes": attributes, "block_types": blocks or {}}
    return flatten({"provider": {}, "resource_schemas": {"thing": {"version": version, "block": body}}})


def rule(**limits: int) -> Json:
    return {"rule": {"nesting_mode": "list", "block": {"attributes": {"a": attribute("optional")}}, **limits}}


OPTIONAL = thing(a=attribute("optional"))
OBJECTS = thing(a=attribute("computed", ["list", ["object", {"b": "number"}]]))
NESTED = {"computed": True, "nested_type": {"nesting_mode": "list", "attributes": {"b": attribute("computed")}}}

MODE = "thing.a is optional+computed, not optional"

# Before, after, what parity reports, and whether the snapshot calls it breaking.
CASES = [
    (OPTIONAL, thing(a=attribute("optional+computed"), b=attribute("optional")), [MODE], False),
    (OPTIONAL, thing(), ["thing.a is missing"], True),
    (OPTIONAL, thing(a=attribute("optional", ["set", "string"])), ["thing.a has type set(string), not string"], True),
    (OPTIONAL, thing(a=attribute("required")), ["thing.a is required, not optional"], True),
    (thing(a=attribute("required")), OPTIONAL, ["thing.a is optional, not required"], False),
    (thing(), thing(a=attribute("required")), ["thing.a is new and required"], True),
    (thing(a=attribute("optional+sensitive")), OPTIONAL, ["thing.a is not sensitive"], True),
    (thing(), thing(version=1), ["thing has schema version 1, not 0"], False),
    (thing(version=1), thing(), ["thing has schema version 0, not 1"], True),
    (thing(blocks=rule()), thing(), ["thing.rule is missing"], True),
    (
        thing(blocks=rule(max_items=3)),
        thing(blocks=rule(max_items=2)),
        ["thing.rule takes at most 2 blocks, not 3"],
        True,
    ),
    (thing(blocks=rule(max_items=1)), thing(blocks=rule()), [], False),
    (OBJECTS, thing(a=NESTED), ["thing.a.b has type string, not number"], True),
]


class Rules(unittest.TestCase):
    def test_each_kind_of_change(self) -> None:
        for old, new, reported, breaks in CASES:
            with self.subTest(old=old, new=new):
                self.assertEqual([f"{'.'.join(path)} {change}" for path, change in differences(old, new)], reported)
                self.assertEqual(bool(snapshot.breaking(old, new)), breaks)

    def test_an_unmarked_addition_fails_parity_at_any_depth(self) -> None:
        nested = thing(a=attribute("computed", ["list", ["object", {"b": "number", "c": "string"}]]))
        for old, new, path in [(thing(), OPTIONAL, "thing.a"), (OBJECTS, nested, "thing.a.c")]:
            self.assertEqual([problem.split()[0] for problem in parity.unmarked(old, new)], [path])
        self.assertEqual(parity.unmarked(OBJECTS, OBJECTS), [])

    def test_a_snapshot_reads_back_as_it_was_written(self) -> None:
        for fields, *_ in CASES:
            self.assertEqual(snapshot.parse(snapshot.render(fields)), fields)
