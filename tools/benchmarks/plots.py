"""Two kinds of SVG plot, so that the benchmarks need nothing but Python."""

import math
from html import escape

from benchmarks.harness import format_cell

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7"]
WIDTH, TOP = 720, 50


def text(x: float, y: float, content: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{escape(content)}</text>'


def line(points: list[tuple[float, float]], colour: str, width: float = 1, dashes: str = "none") -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}" ' \
           f'stroke-dasharray="{dashes}"/>'


def document(title: str, height: int, parts: list[str]) -> str:
    return "\n".join([
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" '
        'font-family="sans-serif" font-size="13">',
        f'<rect width="{WIDTH}" height="{height}" fill="#fff"/>',
        f'<g font-size="15" font-weight="bold">{text(16, 26, title)}</g>', *parts, "</svg>\n"])


def bars(title: str, values: dict[str, float]) -> str:
    left, row_height = 190, 26
    scale = (WIDTH - left - 80) / max(values.values())
    parts = []
    for row, (name, value) in enumerate(values.items()):
        y, length = TOP + row * row_height, max(1, value * scale)
        parts += [f'<rect x="{left}" y="{y}" width="{length:.1f}" height="18" fill="{COLOURS[0]}"/>',
                  text(left - 8, y + 14, name, "end"), text(left + length + 6, y + 14, format_cell(value))]
    return document(title, TOP + len(values) * row_height + 10, parts)


class LogAxis:
    def __init__(self, values: list[float], first_pixel: float, last_pixel: float) -> None:
        self.low = math.floor(math.log10(min(values)))
        self.high = max(math.ceil(math.log10(max(values))), self.low + 1)
        self.first_pixel, self.last_pixel = first_pixel, last_pixel
        self.marks = [10.0**power for power in range(self.low, self.high + 1)]

    def pixel(self, value: float) -> float:
        share = (math.log10(value) - self.low) / (self.high - self.low)
        return self.first_pixel + share * (self.last_pixel - self.first_pixel)


def log_curves(title: str, x_name: str, curves: dict[str, list[tuple[float, float]]], limit: tuple[str, float]) -> str:
    """Both axes are logarithmic. The limit is a named horizontal line."""
    left, right, bottom = 70, WIDTH - 50, 370
    points = [point for curve in curves.values() for point in curve]
    across = LogAxis([x for x, _ in points], left, right)
    up = LogAxis([y for _, y in points] + [limit[1]], bottom, TOP)
    parts = [text((left + right) / 2, bottom + 40, x_name, "middle")]
    for mark in across.marks:
        x = across.pixel(mark)
        parts += [line([(x, TOP), (x, bottom)], "#ddd"), text(x, bottom + 18, f"{mark:,.10g}", "middle")]
    for mark in up.marks:
        y = up.pixel(mark)
        parts += [line([(left, y), (right, y)], "#ddd"), text(left - 8, y + 4, f"{mark:,.10g}", "end")]
    y = up.pixel(limit[1])
    parts += [line([(left, y), (right, y)], "#555", dashes="5 4"), text(left + 8, y - 6, limit[0])]
    for index, (colour, (name, curve)) in enumerate(zip(COLOURS, curves.items())):
        pixels = [(across.pixel(units), up.pixel(value)) for units, value in curve]
        parts += [line(pixels, colour, 2), text(right - 8, bottom - 12 - 18 * index, name, "end", colour)]
        parts += [f'<circle cx="{x:.1f}" cy="{y:.1f}" r="3.5" fill="{colour}"/>' for x, y in pixels]
    return document(title, bottom + 54, parts)
