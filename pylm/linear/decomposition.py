"""R's `qr` and `effects` components. A fit does not need them, so they are worked out when they are read."""

from typing import TYPE_CHECKING, Any

import numpy as np
from scipy.linalg import lapack

from pylm.linalg.triangle import householder
from pylm.values.labels import select
from pylm.values.matrix import Matrix
from pylm.values.record import Record
from pylm.values.vector import Vector

if TYPE_CHECKING:
    from pylm.linear.model import LinearModel


def _weighted(fit: "LinearModel", values: np.ndarray) -> np.ndarray:
    weights = fit.frame.weights
    return values if weights is None else (values * np.sqrt(weights)[:, None])[weights > 0]


def _reflectors(fit: "LinearModel") -> tuple[np.ndarray, np.ndarray]:
    return householder(_weighted(fit, fit.columns().matrix()[:, fit.triangle.pivot]))


def effects_of(fit: "LinearModel") -> Any:
    """Return Q'y: an effect for each kept column, then those that make up the residual."""
    rank, offset = fit.triangle.rank, fit.frame.offset
    effects = _weighted(fit, fit.response_values() - (0.0 if offset is None else offset))
    if rank:
        packed, scales = _reflectors(fit)
        effects = lapack.dormqr("L", "T", packed[:, :rank], scales[:rank], effects, 32 * len(effects.T))[0]
    names = [*(fit.coefficient_names(complete=False) or ()), *[""] * (len(effects) - rank)]
    if effects.shape[1] == 1:
        return Vector(effects[:, 0], names)
    return Matrix(effects, names, fit.coef().colnames)


def qr_of(fit: "LinearModel") -> Record:
    """Return the decomposition as LINPACK packs it, where each reflector carries its scale."""
    packed, scales = _reflectors(fit)
    pivot, weights, labels = fit.triangle.pivot, fit.frame.weights, fit.frame.rows.labels
    scales = np.append(scales, np.zeros(len(pivot) - len(scales)))
    packed = np.triu(packed) + np.tril(packed, -1) * scales
    rownames = labels if weights is None else select(labels, weights > 0)
    attributes = fit.design.matrix_attributes()
    return Record(
        {
            "qr": Matrix(packed, rownames, select(fit.design.plan.names, pivot), attributes),
            "qraux": Vector(scales),
            "pivot": Vector(pivot + 1),
            "tol": fit.request.arguments["tol"],
            "rank": fit.triangle.rank,
        }
    )
