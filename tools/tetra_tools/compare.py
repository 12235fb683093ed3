"""How one schema departs from an earlier one, for someone whose configuration and state were made for that."""

from collections.abc import Iterator

from .fields import Field, FieldPath, Fields


def differences(old: Fields, new: Fields) -> Iterator[tuple[FieldPath, str]]:
    """Everything but additions that nobody has to use."""
    for path, before in old.items():
        if path in new:
            yield from ((path, change) for change in changes(before, new[path]))
        elif len(path) == 1 or path[:-1] in new:
            yield path, "is missing"
    for path, added in new.items():
        if path not in old and path[:-1] in old and added.mode == "required":
            yield path, "is new and required"


def changes(old: Field, new: Field) -> Iterator[str]:
    if old.type != new.type:
        yield f"has type {new.type}, not {old.type}"
    elif old.mode and new.mode and old.mode != new.mode:
        yield f"is {new.mode}, not {old.mode}"
    if old.sensitive != new.sensitive:
        yield "is sensitive, so outputs that use it must be too" if new.sensitive else "is not sensitive"
    if old.write_only != new.write_only:
        yield "is write-only" if new.write_only else "is not write-only"
    if new.max_items and not 0 < old.max_items <= new.max_items:
        yield f"takes at most {new.max_items} blocks, not {old.max_items or 'any number'}"
    if old.version != new.version:
        yield f"has schema version {new.version}, not {old.version}"
