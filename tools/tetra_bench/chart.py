"""The chart: how many times faster or smaller than upstream, from the worst case to the best."""

import math
from html import escape

from .report import Figure, amount

LEFT, WIDTH, RIGHT, TOP, PITCH = 400, 330, 170, 46, 20
BETTER, WORSE, GRID = "#0b7285", "#c92a2a", "#dee2e6"


def chart(figures: list[Figure]) -> str:
    """Every comparison of time or memory, on a logarithmic scale. Counts of requests are left to the table."""
    compared = [
        (figure.upstream / figure.tetra, figure)
        for figure in figures
        if figure.tetra and figure.upstream and figure.unit and "processor time" not in figure.work
    ]
    compared.sort(key=lambda it: it[0])
    powers = [math.log2(ratio) for ratio, _ in compared]
    lowest, highest = math.floor(min([-1, *powers])), math.ceil(max([1, *powers]))
    bottom = TOP + len(compared) * PITCH

    def x(ratio: float) -> int:
        return round(LEFT + WIDTH * (math.log2(ratio) - lowest) / (highest - lowest))

    def text(x: int, y: int, content: str, anchor: str = "start", style: str = "") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}"{style}>{escape(content)}</text>'

    bold = ' font-weight="bold"'
    parts = [text(10, 18, "Upstream's time or memory divided by tetra's, from the worst case to the best", style=bold)]
    parts.append(text(LEFT + WIDTH + 16, TOP - 8, "tetra / upstream"))
    for ratio in (2.0**power for power in range(lowest, highest + 1)):
        colour = "black" if ratio == 1 else GRID
        parts.append(f'<path d="M{x(ratio)} {TOP - 3}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x(ratio), TOP - 8, f"{ratio:g}x", "middle"))
    for place, (ratio, figure) in enumerate(compared):
        top, (start, end) = TOP + place * PITCH, sorted((x(1), x(ratio)))
        colour, missed = BETTER if ratio >= 1 else WORSE, " *" if figure.is_met is False else ""
        parts.append(text(LEFT - 10, top + 13, figure.work + missed, "end"))
        parts.append(f'<rect x="{start}" y="{top + 2}" width="{max(1, end - start)}" height="14" fill="{colour}"/>')
        parts.append(
            text(x(1) + (-5 if ratio >= 1 else 5), top + 13, f"{ratio:.3g}x", "end" if ratio >= 1 else "start")
        )
        amounts = (amount(value, figure.unit) for value in (figure.tetra, figure.upstream))
        parts.append(text(LEFT + WIDTH + 16, top + 13, " / ".join(amounts)))
    if any(figure.is_met is False for _, figure in compared):
        parts.append(text(LEFT - 10, bottom + 16, "* misses its goal", "end"))
    size = f'width="{LEFT + WIDTH + RIGHT}" height="{bottom + 26}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">\n'
        f'<rect {size} fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )
