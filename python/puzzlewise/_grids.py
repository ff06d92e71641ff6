"""Turning whatever stands for a grid into arrays that the library can borrow."""

from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def as_arrays(grid: ArrayLike) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """The cells and the mask, C-contiguous and in native byte order. Copies only if it must."""
    try:
        cells = np.asarray(grid)
    except ValueError:
        raise ValueError("the rows of a grid must be equally long, and hold numbers") from None
    if cells.dtype.kind not in "biufO" or cells.ndim == 0:
        raise TypeError(f"expected a grid of real numbers, found {_describe(grid, cells)}")
    if cells.ndim != 2:
        raise ValueError(f"expected a grid of rows and columns, found shape {cells.shape}")

    # NumPy makes floats of lists of integers that fit no one signed type, and so rounds them.
    may_be_rounded = cells.dtype.kind == "f" and not isinstance(grid, np.ndarray)
    if cells.dtype.kind == "O" or (may_be_rounded and (np.abs(cells) >= 2**63).any()):
        cells = _from_objects(np.asarray(grid, dtype=object))

    mask = np.ma.getmask(grid) if isinstance(grid, np.ma.MaskedArray) else np.ma.nomask
    return (
        np.require(cells, _usual_type(cells.dtype), ["C", "A"]),
        None if mask is np.ma.nomask else np.ascontiguousarray(mask),
    )


def _describe(grid: object, cells: NDArray[Any]) -> str:
    return type(grid).__name__ if cells.ndim == 0 else f"dtype {cells.dtype}"


def _usual_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.kind == "b":
        return np.dtype(np.uint8)
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return dtype.newbyteorder("=")


def _from_objects(cells: NDArray[np.object_]) -> NDArray[Any]:
    for cell in cells.flat:
        if not isinstance(cell, Real):
            raise TypeError(f"expected a grid of real numbers, found {type(cell).__name__}")
    values = cells.tolist()
    try:
        if not all(isinstance(cell, Integral) for cell in cells.flat):
            return np.array(values, dtype=np.float64)
        return np.array(values, dtype=np.int64 if (cells < 0).any() else np.uint64)
    except OverflowError:
        raise ValueError("the integers of a grid must all fit one 64-bit type") from None
