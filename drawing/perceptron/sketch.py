"""Small SVG shapes, in pixels."""

from typing import Any

import numpy as np

from core.arrays import Matrix, Vector
from drawing.markup import Element, tag


def through(xy: Matrix) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in xy.tolist())


def stroke(name: str, *corners: Vector, **attributes: Any) -> Element:
    return tag(f"path.{name}", d=through(np.array(corners)), **attributes)


def dot(name: str, at: Vector, radius: float, **attributes: Any) -> Element:
    return tag(f"circle.{name}", cx=round(at.item(0), 1), cy=round(at.item(1), 1), r=radius, **attributes)


def words(name: str, text: str, x: float, y: float, **attributes: Any) -> Element:
    return tag(f"text.{name}", text, x=round(float(x), 1), y=round(float(y), 1), **attributes)


def arrow(name: str, start: Vector, end: Vector) -> Element:
    back = (start - end) / max(float(np.hypot(*(start - end))), 12)
    side = back[::-1] * (5, -5)
    head = np.array([end, end + 13 * back + side, end + 13 * back - side])
    return tag(f"path.vector.{name}", d=through(np.array([start, end])) + through(head) + "z")
