"""A plot as plain geometry, which each template draws in its own language."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

type Point = tuple[float, float]
type Tick = tuple[float, str]  # where, and its label

WIDTH, HEIGHT = 100, 62  # of the frame, in the plot's own units; y runs upwards
TICKS = 6
LONGEST_LABEL = 40  # characters


@dataclass(frozen=True)
class Plot:
    x_label: str
    y_label: str
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    points: tuple[Point, ...]
    line: tuple[Point, ...]
    inner_band: tuple[Point, ...]  # an outline
    outer_band: tuple[Point, ...]
    width: float = WIDTH
    height: float = HEIGHT


@dataclass(frozen=True)
class Curves:
    """A fitted line and the half-widths of its two bands, along a grid."""

    x: Sequence[float]
    line: Sequence[float]
    inner: Sequence[float]
    outer: Sequence[float]

    def outline(self, half_widths: Sequence[float]) -> list[Point]:
        rows = list(zip(self.x, self.line, half_widths, strict=True))
        return [(x, y + h) for x, y, h in rows] + [(x, y - h) for x, y, h in reversed(rows)]


def plot_of(points: Sequence[Point], curves: Curves, labels: tuple[str, str]) -> Plot:
    outer = curves.outline(curves.outer)
    heights = [y for _, y in (*points, *outer)]
    margin = (max(heights) - min(heights)) / 25
    across = _Axis(curves.x[0], curves.x[-1], WIDTH)
    up = _Axis(min(heights) - margin, max(heights) + margin, HEIGHT)

    def placed(data: Sequence[Point]) -> tuple[Point, ...]:
        return tuple((across.place(x), up.place(y)) for x, y in data)

    x_label, y_label = (
        text if len(text) <= LONGEST_LABEL else text[:LONGEST_LABEL] + "…" for text in labels
    )
    return Plot(
        x_label,
        y_label,
        across.ticks(),
        up.ticks(),
        placed(points),
        placed([(curves.x[end], curves.line[end]) for end in (0, -1)]),
        placed(curves.outline(curves.inner)),
        placed(outer),
    )


@dataclass(frozen=True)
class _Axis:
    low: float
    high: float
    length: float

    def place(self, value: float) -> float:
        return round((value - self.low) / (self.high - self.low) * self.length, 2)

    def ticks(self) -> tuple[Tick, ...]:
        rough = (self.high - self.low) / TICKS
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return tuple((self.place(k * step), f"{k * step:.12g}".replace("-", "−")) for k in counts)
