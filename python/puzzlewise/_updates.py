"""Changing some cells of the arrays that a router keeps."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._grids import Mask, as_arrays

Cells = tuple[list[int], list[int]]


class Change:
    """New values for some `places`. Making it changes nothing."""

    def __init__(
        self,
        arrays: tuple[NDArray[Any], Mask | None],
        places: Cells,
        values: Any,
        walls: list[float],
        is_shared: bool,
    ) -> None:
        (cells, mask), self.places = arrays, places
        # An array that cannot be written is the user's.
        must_copy = is_shared or not cells.flags.writeable
        new, is_wall = _as_row(values, len(places[0]), walls)
        with np.errstate(invalid="ignore", over="ignore"):
            self.values = new.astype(cells.dtype)
        if cells.dtype.kind == "f":
            self.values[is_wall] = np.inf
            fits = is_wall | (np.isinf(self.values) == np.isinf(new))
            self.masked = np.zeros_like(is_wall)
        else:
            fits = self.values == new
            self.masked = is_wall & ~(fits & np.isin(new, walls))
        if not (fits | is_wall).all():
            is_whole = cells.dtype.kind != "f" and (abs(new) < 2**63)[~is_wall].all()
            is_whole = is_whole and (new[~is_wall] % 1 == 0).all()
            wider = np.result_type(cells.dtype, np.int64 if is_whole else np.float64)
            self.values, self.masked = np.where(is_wall, 0, new).astype(wider), is_wall
            must_copy = True
            if cells.dtype.kind == "f":
                # A wall value such as 0.1 is another number in the wider type.
                was_wall = np.isin(cells, np.array(walls).astype(cells.dtype))
                mask = was_wall if mask is None else mask | was_wall
        if must_copy:
            cells, mask = cells.astype(self.values.dtype), None if mask is None else mask.copy()
        if mask is None and self.masked.any():
            mask = np.zeros(cells.shape, np.bool_)
        self.arrays = cells, mask

    def swap(self) -> None:
        """Writes the new values, or else the old ones back."""
        cells, mask = self.arrays
        cells[self.places], self.values = self.values, cells[self.places]
        if mask is not None:
            mask[self.places], self.masked = self.masked, mask[self.places]


def _as_row(values: Any, count: int, walls: list[float]) -> tuple[NDArray[Any], Mask]:
    """`count` numbers, and which of them are walls."""
    if isinstance(values, np.ndarray):
        values = values.reshape(1, -1) if values.ndim < 2 else values
    else:
        values = [list(values) if isinstance(values, Iterable) else [values]]
    row, mask, *_ = as_arrays(values, walls, False, False)
    if row.shape not in ((1, 1), (1, count)):
        raise ValueError(f"expected one value, or {count}: one for each cell, but found {row.size}")
    is_wall = np.isnan(row) | (row == np.inf) | np.isin(row, walls)
    is_wall = is_wall if mask is None else is_wall | mask
    return np.broadcast_to(row[0], count), np.broadcast_to(is_wall[0], count)
