"""Draws a timing diagram from the samples of sim/bench.v, one for each half cycle."""

from itertools import groupby

Sample = dict[str, str]

LEFT, STEP, ROW, HIGH = 50, 17, 32, 20
BUSES = {"W", "B", "A", "D"}


def trace(name: str, values: list[str], left: int, top: int) -> list[str]:
    shapes, bottom = [], top + HIGH
    for value, run in groupby(values):
        right = left + STEP * len(list(run))
        if name in BUSES:
            middle = top + HIGH // 2
            outline = f"M{left} {middle}L{left + 3} {top}H{right - 3}L{right} {middle}"
            shapes.append(f'<path d="{outline}L{right - 3} {bottom}H{left + 3}Z"/>')
            centre = f'x="{(left + right) // 2}" y="{bottom - 6}" text-anchor="middle"'
            shapes.append(f"<text {centre}>{value}</text>")
        else:
            level, other = (top, bottom) if value == "1" else (bottom, top)
            edge = f"{other}V" if shapes else ""
            shapes.append(f'<path d="M{left} {edge}{level}H{right}"/>')
        left = right
    return shapes


def diagram(names: list[str], stretches: list[list[Sample]]) -> str:
    """Stretches of time are drawn side by side, with a break between them."""
    shapes = []
    for row, name in enumerate(names):
        left, top = LEFT, 8 + row * ROW
        shapes.append(f'<text x="6" y="{top + HIGH - 6}">{name}</text>')
        for samples in stretches:
            if left > LEFT:
                shapes.append(f'<text x="{left - 2 * STEP + 6}" y="{top + HIGH - 6}">...</text>')
            shapes += trace(name, [sample[name] for sample in samples], left, top)
            left += STEP * (len(samples) + 2)
    size = f'width="{left - STEP}" height="{8 + len(names) * ROW}"'
    style = "<style>path{fill:none;stroke:#000}text{font:11px monospace}</style>"
    paper = f'<rect {size} fill="#fff"/>'
    return "\n".join(
        [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', style, paper, *shapes, "</svg>\n"]
    )
