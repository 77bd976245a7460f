"""Weight space in two dimensions: where a W is, where an example's edge runs, and what examples leave."""

import numpy as np

from core.arrays import Integers, Matrix, Vector
from drawing.perceptron.stage import hull
from drawing.plane import projection

QUARTER = np.pi / 2


def heading(angles: Vector) -> Matrix:
    return np.column_stack([np.cos(angles), np.sin(angles)])


class Globe:
    """Three weights. Only W's direction matters, and it is always within 90° of V*.

    So this is half a sphere seen along V*, on which the distance from the centre is the angle to V*, in radians.
    """

    def __init__(self, V_star: Vector) -> None:
        east = np.array([-V_star[1], V_star[0], 0]) / np.hypot(*V_star[:2])
        self.basis = np.column_stack([east, np.cross(V_star, east), V_star])

    def place(self, W: Matrix) -> Matrix:
        x, y, z = (W @ self.basis).T
        xy: Matrix = heading(np.arctan2(y, x)) * np.arctan2(np.hypot(x, y), z)[:, None]
        return xy

    def edge(self, X: Vector) -> Matrix:
        """Half of the great circle W·X = 0."""
        x, y, z = X @ self.basis
        bearing, distance = np.arctan2(-y, -x), np.arctan2(z, np.hypot(x, y))
        nearest = [np.cos(bearing) * np.sin(distance), np.sin(bearing) * np.sin(distance), np.cos(distance)]
        along = [-np.sin(bearing), np.cos(bearing), 0]
        return self.place(heading(np.linspace(-QUARTER, QUARTER, 31)) @ np.array([nearest, along]) @ self.basis.T)

    def walls(self, X: Matrix) -> Integers:
        """The examples that can bound the cone, in order around it. The others are mixtures of these."""
        seen = X @ self.basis
        return hull(seen[:, :2] / seen[:, 2:])

    def cone(self, X: Matrix) -> Matrix:
        """From V*, on each bearing, as far as the first edge."""
        walls = X[self.walls(X)]
        corners = np.cross(walls, np.roll(walls, 1, axis=0))[:: 1 + len(walls) // 200] @ self.basis
        sharp = np.arctan2(corners[:, 1], corners[:, 0])
        ends = np.arctan2(*(walls[:200] @ self.basis)[:, 1::-1].T) + QUARTER
        even = np.linspace(0, np.pi, 60, endpoint=False)
        half = np.unique(np.concatenate([even, sharp, ends]) % np.pi)
        outwards, seen = heading(np.concatenate([half, half + np.pi])), walls @ self.basis
        distances = np.array([np.arctan2(seen[:, 2], -seen[:, :2] @ way).min() for way in outwards])
        outline: Matrix = outwards * np.minimum(distances, QUARTER)[:, None]
        return outline


class Sheet:
    """Two weights, as they are; or, of more than three, the slice through V* and the last W."""

    def __init__(self, V_star: Vector, W: Matrix) -> None:
        last = W[-1:] / np.linalg.norm(W[-1])
        self.basis = np.eye(2) if len(V_star) == 2 else projection(last, V_star)[:, ::-1]
        self.ahead = float(np.arctan2(*(V_star @ self.basis)[::-1]))
        self.far = 8 * float(np.linalg.norm(W, axis=1).max())

    def place(self, W: Matrix) -> Matrix:
        return W @ self.basis

    def turns(self, X: Matrix) -> Vector:
        """Each example's angle from V*."""
        x, y = self.place(X).T
        turns: Vector = (np.arctan2(y, x) - self.ahead + np.pi) % (2 * np.pi) - np.pi
        return turns

    def edge(self, X: Vector) -> Matrix:
        return self.far * heading(self.ahead + self.turns(X[None]) + np.array([-QUARTER, QUARTER]))

    def walls(self, X: Matrix) -> Integers:
        return np.array([self.turns(X).argmin(), self.turns(X).argmax()])

    def cone(self, X: Matrix) -> Matrix:
        turns = self.turns(X)
        fan = self.ahead + np.linspace(turns.max() - QUARTER, turns.min() + QUARTER, 7)
        return np.vstack([[0, 0], self.far * heading(fan)])
