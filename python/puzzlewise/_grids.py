"""Turning whatever stands for a grid into arrays that the library can borrow."""

import math
from functools import reduce
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

MAX_CELLS = 10**9


def as_arrays(grid: Any, wall: Any) -> tuple[NDArray[Any], Mask | None]:
    """The cells and their mask, C-contiguous and in native byte order. Copies only if it must."""
    is_nested = isinstance(grid, (list, tuple))
    if is_nested and any(np.ma.isMaskedArray(row) for row in grid):
        grid, is_nested = np.ma.array(grid), False
    cells = _two_dimensional(grid)
    masks = [np.ma.getmaskarray(grid)] if np.ma.is_masked(grid) else []

    # NumPy makes floats of integers that stand beside an inf, or that fit no one signed type.
    if cells.dtype.kind == "O" or (is_nested and cells.dtype.kind == "f"):
        cells = _exactly(np.asarray(grid, dtype=object), masks)
    elif cells.dtype.kind == "f" and cells.dtype.itemsize == 2 and wall is not None:
        # Once widened, a cell would no longer equal a wall such as 0.1.
        with np.errstate(over="ignore"):
            masks.append(cells == np.float16(wall))

    mask = np.ascontiguousarray(reduce(np.logical_or, masks)) if masks else None
    return np.require(cells, _usual_type(cells.dtype), ["C", "A"]), mask


def _two_dimensional(grid: Any) -> NDArray[Any]:
    try:
        cells = np.asarray(grid)
    except ValueError:
        raise ValueError("the rows of a grid must be equally long, and hold numbers") from None
    if cells.dtype.kind not in "biufO" or cells.ndim == 0:
        found = type(grid).__name__ if cells.ndim == 0 else f"dtype {cells.dtype}"
        raise TypeError(f"expected a grid of real numbers, found {found}")
    if cells.ndim != 2 or cells.size > MAX_CELLS:
        raise ValueError(
            f"expected rows and columns, of 10^9 cells at most, found shape {cells.shape}"
        )
    return cells


def _usual_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.kind == "b":
        return np.dtype(np.uint8)
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return dtype.newbyteorder("=")


def _exactly(objects: NDArray[np.object_], masks: list[Mask]) -> NDArray[Any]:
    """Floats if any cell is a fraction or all are floats, and else integers, with walls masked."""
    kinds = set(map(type, objects.flat))
    for kind in kinds:
        if not issubclass(kind, Real):
            raise TypeError(f"expected a grid of real numbers, found {kind.__name__}")
    try:
        floats = objects.astype(np.float64)
        walls = np.isnan(floats) | (floats == math.inf)
        if not any(issubclass(kind, Integral) for kind in kinds):
            return floats
        open_cells = objects[~walls]
        if -math.inf in floats or any(cell != int(cell) for cell in open_cells):
            return floats
        integers = np.zeros(objects.shape, np.int64 if (floats < 0).any() else np.uint64)
        integers[~walls] = np.array([int(cell) for cell in open_cells], integers.dtype)
    except OverflowError:
        raise ValueError("the integers of a grid must all fit one 64-bit type") from None
    masks.append(walls)
    return integers
