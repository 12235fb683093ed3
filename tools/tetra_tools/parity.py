"""Compare the schemas that tetra serves while no addition is named with those of the upstream binaries."""

from fnmatch import fnmatchcase
from pathlib import Path

from .compare import differences
from .fields import Fields, flatten
from .providers import CHECKOUT, KINDS, Json, schemas, upstream_binaries


def run(tetra: Path, names: list[str], peers: Path, *, list_missing: bool) -> list[str]:
    problems = []
    for name, ours in schemas(dict.fromkeys(names, tetra), full=False).items():
        binaries = upstream_binaries(peers, name)
        if not binaries:
            problems.append(f"{peers} has no terraform-provider-{name}_vX.Y.Z")
            continue
        releases = [schemas({name: binary})[name] for binary in binaries]
        print(f"{name}, against {' and '.join(binary.name for binary in binaries)}")
        print_coverage(ours, releases[-1], list_missing)
        fields = flatten(ours)
        theirs = {path: field for path, field in flatten(merged(releases)).items() if path[:1] in fields}
        problems += unmarked(theirs, fields) + undocumented(name, theirs, fields)
    return problems


def unmarked(theirs: Fields, ours: Fields) -> list[str]:
    """Additions that would reach the state and the plans of everyone. The provider block is in neither."""
    added = [path for path in ours if path not in theirs and path[:-1] in theirs and path[0] != "provider"]
    return [f"{'.'.join(path)} is not in upstream: mark it with `addition` or `adds`" for path in added]


def merged(releases: list[Json]) -> Json:
    """Each type as the newest release that has it describes it."""
    types = {
        kind.key: {name: entry for release in releases for name, entry in release.get(kind.key, {}).items()}
        for kind in KINDS
    }
    return {"provider": releases[-1]["provider"], **types}


def print_coverage(ours: Json, theirs: Json, list_missing: bool) -> None:
    for kind in KINDS:
        have, want = set(ours.get(kind.key, {})), set(theirs.get(kind.key, {}))
        if have or want:
            print(f"  {kind.folder}: {len(have & want)} of upstream's {len(want)}, and {len(have - want)} more")
        if list_missing:
            print("".join(f"    lacks {name}\n" for name in sorted(want - have)), end="")


def undocumented(name: str, theirs: Fields, ours: Fields) -> list[str]:
    listing = f"testdata/parity/{name}*.txt"
    text = "\n".join(path.read_text("utf-8-sig") for path in sorted(CHECKOUT.glob(listing)))
    lines = [line.split() for line in text.splitlines() if line.strip() and not line.lstrip().startswith("#")]
    problems = [f"{listing}: {words[0]} has no reason" for words in lines if len(words) == 1]
    patterns, used = [words[0] for words in lines], set()

    found = [(".".join(path), change) for path, change in differences(theirs, ours)]
    for path, change in found:
        matching = {pattern for pattern in patterns if fnmatchcase(path, pattern)}
        used |= matching
        if not matching:
            problems.append(f"{path} {change} (mend it, or give the reason in {listing})")
    print(f"  {len(theirs)} fields compared, {len(found)} differences")
    for pattern in sorted(set(patterns) - used):
        print(f"  note: {listing} lists {pattern}, which does not differ from these binaries")
    return problems
