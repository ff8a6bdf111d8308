"""Least squares that stays near a prior, and within bounds."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from tactics.ai.weights import Features

Array = NDArray[np.float64]
Bounds = Mapping[str, tuple[float, float]]


class Design:
    """Rows of features, as a matrix with a column for each name."""

    def __init__(self, rows: Sequence[Features]) -> None:
        self.names = sorted({name for row in rows for name, amount in row.items() if amount})
        columns = {name: column for column, name in enumerate(self.names)}
        self.matrix: Array = np.zeros((len(rows), len(self.names)))
        for index, row in enumerate(rows):
            for name, amount in row.items():
                if amount:
                    self.matrix[index, columns[name]] = amount

    def vector(self, weights: Mapping[str, float]) -> Array:
        return np.array([weights.get(name, 0.0) for name in self.names])

    def named(self, vector: Array) -> dict[str, float]:
        return dict(zip(self.names, map(float, vector), strict=True))

    def typical_sizes(self) -> Array:
        """Of each feature, where it is present."""
        sizes: Array = np.sqrt((self.matrix**2).sum(axis=0) / (self.matrix != 0).sum(axis=0))
        return sizes

    def covariance(self, precisions: Array, spreads: Array) -> Array:
        """Of the weights that `solve` gives, where no bound holds them."""
        curvature = (self.matrix.T * precisions) @ self.matrix + np.diag(spreads**-2)
        return np.linalg.inv(curvature).astype(np.float64)

    def solve(self, targets: Array, precisions: Array, prior: Array, spreads: Array, bounds: Bounds) -> Array:
        """The likeliest weights, if each row's error has that precision and each weight that spread about its prior."""
        weighted = self.matrix.T * precisions
        curvature = weighted @ self.matrix + np.diag(spreads**-2)
        pull = weighted @ targets + prior / spreads**2
        least, most = np.array([bounds.get(name, (-np.inf, np.inf)) for name in self.names]).T
        weights, free = np.zeros(len(self.names)), np.full(len(self.names), True)
        while True:
            rest = pull[free] - curvature[np.ix_(free, ~free)] @ weights[~free]
            weights[free] = np.linalg.solve(curvature[np.ix_(free, free)], rest)
            outside = (weights < least) | (weights > most)
            if not outside.any():
                return weights
            weights, free = np.clip(weights, least, most), free & ~outside
