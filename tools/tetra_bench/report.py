"""Figures, as a Markdown table and as a chart."""

from dataclasses import dataclass
from html import escape

HEADING = "| Work | tetra | Upstream | Floor | Result | Goal | Met |\n" + "| --- " * 7 + "|"


@dataclass(frozen=True)
class Figure:
    """Less is better. Without `upstream`, `result` says what was found."""

    work: str
    unit: str
    tetra: float
    upstream: float | None = None
    floor: float | None = None
    goal: str = ""
    is_met: bool | None = None
    result: str = ""


def amount(value: float | None, unit: str) -> str:
    if value is None:
        return ""
    return f"{value:,.0f} {unit}".strip() if value >= 100 or not unit else f"{value:.3g} {unit}"


def row(figure: Figure) -> str:
    results = [figure.result] if figure.result else []
    if figure.upstream:
        results.append(f"{figure.upstream / figure.tetra:.1f}x")
    if figure.floor:
        results.append(f"floor {figure.tetra / figure.floor - 1:+.0%}")
    amounts = [amount(value, figure.unit) for value in (figure.tetra, figure.upstream, figure.floor)]
    verdict = {True: "yes", False: "**no**", None: ""}[figure.is_met]
    return f"| {' | '.join([figure.work, *amounts, ', '.join(results), figure.goal, verdict])} |"


def chart(figures: list[Figure]) -> str:
    """A pair of bars for each comparison, scaled so that the longer fills the width."""
    left, width, pitch = 380, 340, 40
    compared = [(figure, figure.upstream) for figure in figures if figure.upstream]
    parts = []
    for place, (figure, upstream) in enumerate(compared):
        top = 12 + place * pitch
        parts.append(f'<text x="{left - 10}" y="{top + 19}" text-anchor="end">{escape(figure.work)}</text>')
        for y, name, value, colour in (
            (top, "upstream", upstream, "#adb5bd"),
            (top + 15, "tetra", figure.tetra, "#0b7285"),
        ):
            length = max(1, round(width * value / max(upstream, figure.tetra)))
            parts.append(f'<rect x="{left}" y="{y}" width="{length}" height="13" fill="{colour}"/>')
            parts.append(f'<text x="{left + length + 6}" y="{y + 11}">{name} {amount(value, figure.unit)}</text>')
    size = f'width="{left + width + 130}" height="{len(compared) * pitch + 12}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">\n'
        f'<rect {size} fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
