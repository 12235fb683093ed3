"""Figures: how they are kept between runs, and their Markdown table."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

HEADING = "| Work | tetra | Upstream | Floor | Result | Goal | Met |\n" + "| --- " * 7 + "|"


@dataclass(frozen=True)
class Figure:
    """Less is better. `result` says what the numbers do not."""

    work: str
    unit: str
    tetra: float | None
    upstream: float | None = None
    floor: float | None = None
    goal: str = ""
    is_met: bool | None = None
    result: str = ""


def times_better(goal: int, work: str, unit: str, tetra: float, upstream: float) -> Figure:
    return Figure(work, unit, tetra, upstream, goal=f"{goal}x", is_met=upstream >= goal * tetra)


def at_most(goal: float, work: str, unit: str, tetra: float, upstream: float | None = None) -> Figure:
    return Figure(work, unit, tetra, upstream, goal=f"at most {amount(goal, unit)}", is_met=tetra <= goal)


def save(folder: Path, workload: str, figures: list[Figure]) -> None:
    (folder / f"{workload}.json").write_text(json.dumps([asdict(figure) for figure in figures], indent=1))


def load(folder: Path, workloads: Iterable[str]) -> list[Figure]:
    files = [folder / f"{workload}.json" for workload in workloads]
    return [Figure(**fields) for file in files if file.exists() for fields in json.loads(file.read_text())]


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return f"{value:,.0f} {unit}".strip() if value >= 100 or not unit else f"{value:.3g} {unit}"


def row(figure: Figure) -> str:
    results = []
    if figure.tetra and figure.upstream:
        results.append(f"{figure.upstream / figure.tetra:.{1 if figure.upstream >= 2 * figure.tetra else 2}f}x")
    if figure.tetra and figure.floor and figure.goal:
        results.append(f"floor {figure.tetra / figure.floor - 1:+.0%}")
    if figure.result:
        results.append(figure.result)
    amounts = [amount(value, figure.unit) for value in (figure.tetra, figure.upstream, figure.floor)]
    verdict = {True: "yes", False: "**no**", None: ""}[figure.is_met]
    return f"| {' | '.join([figure.work, *amounts, ', '.join(results), figure.goal, verdict])} |"
