"""A network with one hidden layer of sigmoid units, trained by back-propagation and gradient descent.

S     the inputs, a row for each example
t     the targets: 1 for a positive example, 0 for a negative
W, b  the hidden units' weights and biases; W[i, j] leads from input i to unit j
h     the hidden units' values, a row for each example
v, c  the output unit's weights and bias
z, y  the output unit's sum and its value σ(z), the chance that the example is positive
L     the loss: the mean of −ln y over positive examples and −ln(1 − y) over negative ones
δ     the slope of one example's loss with respect to a unit's sum
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from core.arrays import Matrix, Vector, dice


class Network(NamedTuple):
    """The weights. A gradient has the same shape: a slope for each weight."""

    W: Matrix
    b: Vector
    v: Vector
    c: Vector  # of one number


class Forward(NamedTuple):
    h: Matrix
    z: Vector
    y: Vector


class Backward(NamedTuple):
    delta_hidden: Matrix
    delta_output: Vector
    gradient: Network


class Epoch(NamedTuple):
    number: int  # of updates so far
    network: Network
    loss: float
    wrong: int
    gradient: Network


def sigmoid(z: Matrix) -> Matrix:
    """1 / (1 + e⁻ᶻ), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(0.5 * z)


def forward(network: Network, S: Matrix) -> Forward:
    W, b, v, c = network
    h = sigmoid(S @ W + b)
    z = h @ v + c
    return Forward(h, z, sigmoid(z))


def loss(z: Vector, t: Vector) -> float:
    """−ln y is ln(1 + e⁻ᶻ), and −ln(1 − y) is ln(1 + eᶻ). Taken from z, it stays finite where y rounds to 0 or 1."""
    return float(np.logaddexp(0, (1 - 2 * t) * z).sum()) / len(t)


def backward(network: Network, S: Matrix, t: Vector, values: Forward) -> Backward:
    """The chain rule, from the output back. A weight's slope is its input times the δ of the unit that it feeds."""
    h, _, y = values
    delta_output = y - t
    delta_hidden = delta_output[:, None] * network.v * h * (1 - h)  # σ′ = σ(1 − σ)
    sums = S.T @ delta_hidden, delta_hidden.sum(axis=0), h.T @ delta_output, delta_output.sum(keepdims=True)
    return Backward(delta_hidden, delta_output, Network(*[total / len(t) for total in sums]))


def gradient_descent(network: Network, S: Matrix, t: Vector, rate: float) -> Iterator[Epoch]:
    """Yield the network as it starts, and after each update, for ever.

    >>> from itertools import islice
    >>> S, xor = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([0.0, 1, 1, 0])
    >>> [epoch.wrong for epoch in islice(gradient_descent(random_network(2, 2, 4), S, xor, 3), 0, 201, 200)]
    [2, 0]
    """
    for number in count():
        values = forward(network, S)
        gradient = backward(network, S, t, values).gradient
        yield Epoch(number, network, loss(values.z, t), int(np.count_nonzero((values.z > 0) != t)), gradient)
        network = Network(*[weights - rate * slopes for weights, slopes in zip(network, gradient, strict=True)])


def random_network(inputs: int, hidden: int, seed: int) -> Network:
    """Unequal weights, or the hidden units would stay alike for ever. Two decimals suit working by hand."""
    uniform = dice(seed).uniform
    reach = min(1, (2 / inputs) ** 0.5)  # so that many inputs do not start a unit on the flat of its sigmoid
    W, b = uniform(-reach, reach, (inputs, hidden)), uniform(-1, 1, hidden)
    return Network(W.round(2), b.round(2), uniform(-1, 1, hidden).round(2), uniform(-1, 1, 1).round(2))


class Scaling(NamedTuple):
    """Turns coordinates into inputs of mean 0 and standard deviation 1, so that one rate suits data in any units."""

    mean: Vector
    deviation: Vector

    @classmethod
    def of(cls, X: Matrix) -> "Scaling":
        rise = X - X[0]  # exactly 0 for a coordinate that never varies, which is left unscaled
        deviation = rise.std(axis=0)
        return cls(X[0] + rise.mean(axis=0), np.where(deviation > 1e-100, deviation, 1.0))

    def inputs(self, X: Matrix) -> Matrix:
        return (X - self.mean) / self.deviation


class Place(NamedTuple):
    """One weight of a network."""

    part: int  # W, b, v or c
    at: tuple[int, ...]

    def of(self, network: Network) -> float:
        return float(network[self.part][self.at])


def places(network: Network) -> list[Place]:
    return [Place(part, at) for part, weights in enumerate(network) for at in np.ndindex(weights.shape)]


class Difference(NamedTuple):
    above: float  # the loss with one weight nudged up
    below: float
    slope: float


def finite_difference(network: Network, S: Matrix, t: Vector, place: Place, nudge: float) -> Difference:
    """One weight's slope, measured with no calculus. It takes two passes for each weight, so it is only a check."""

    def loss_after(change: float) -> float:
        nudged = Network(*[weights.copy() for weights in network])
        nudged[place.part][place.at] += change
        return loss(forward(nudged, S).z, t)

    above, below = loss_after(nudge), loss_after(-nudge)
    return Difference(above, below, (above - below) / (2 * nudge))
