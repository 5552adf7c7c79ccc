"""A chart's elements, which `components/chart.html` draws."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markupsafe import Markup

from companion.web.charts.lines import Point
from companion.web.core.assets import bundled

WIDTH, HEIGHT, TEXT_SIZE = 340, 190, 12


@dataclass(frozen=True)
class Pen:
    colour: str
    width: float = 1
    dashes: str = ""


def drawing(summary: str, elements: Iterable[str]) -> Markup:
    return _draw("drawing", summary, elements, WIDTH, HEIGHT, TEXT_SIZE)


def players(colour: int, elements: Iterable[str]) -> str:
    return _draw("players", colour, elements)


def stroke(points: Iterable[Point], pen: Pen) -> str:
    path = " ".join(f"{x:.0f} {y:.0f}" for x, y in points)
    return _draw("stroke", path, pen.colour, pen.width, pen.dashes)


def dot(at: Point) -> str:
    return _draw("dot", *map(round, at))


def ring(at: Point) -> str:
    return _draw("ring", *map(round, at))


def label(at: Point, text: str, anchor: str = "") -> str:
    return _draw("label", *map(round, at), text, anchor)


def name(at: Point, text: str, figure: str) -> str:
    return _draw("name", *map(round, at), text, figure)


def _draw(macro: str, *parts: object) -> Markup:
    return Markup(getattr(_macros(), macro)(*parts))


@cache
def _macros() -> Any:
    env = Environment(loader=FileSystemLoader(bundled("templates")), autoescape=True)
    return env.get_template("components/chart.html").module
