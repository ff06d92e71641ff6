"""Converting any kind of grid to arrays that the library can borrow."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Mask = NDArray[np.bool_]

MAX_CELLS = 10**9

# A row such as a range takes no memory until NumPy makes a list of it, at 40 bytes a cell.
MAX_LAZY_CELLS = 10**8

# Ctrl-C cannot interrupt a NumPy call, so a grid is converted this many cells at a time.
BLOCK_CELLS = 2**20

# A small grid in Fortran order is copied, so that it gives the same route where several tie.
MAX_COPIED_CELLS = 2**16

UNEVEN_ROWS = "the rows of a grid must be equally long, and hold numbers"


def as_arrays(
    grid: Any, walls: list[float], transpose: bool | None, keeps: bool
) -> tuple[NDArray[Any], Mask | None, bool, bool]:
    """The cells and their mask, C-contiguous and in native byte order. Copies only if it must.

    If the caller `keeps` them, it must whenever they could be written. With `transpose=None`, an
    array is read as it lies. Also tells whether they are transposed, and whether they are boolean.
    """
    cells, masks = _from_rows(grid) if _is_sequence(grid) else _from_array(grid)
    if cells.dtype.kind == "O":
        cells = _from_objects(cells, masks)
    elif cells.dtype.kind == "f" and cells.dtype.itemsize == 2 and walls:
        # After conversion to float32, a cell would no longer equal a wall such as 0.1.
        is_wall = np.empty(cells.shape, np.bool_)
        with np.errstate(over="ignore"):
            for block in _blocks(cells):
                is_wall[block] = np.isin(cells[block], np.array(walls, np.float16))
        masks.append(is_wall)

    is_fortran = cells.flags.f_contiguous and not cells.flags.c_contiguous
    is_transposed = is_fortran and cells.size > MAX_COPIED_CELLS if transpose is None else transpose
    if is_transposed:
        cells, masks = cells.T, [mask.T for mask in masks]
    masks = [_converted(mask, np.bool_, keeps) for mask in masks]
    mask = reduce(np.logical_or, masks) if masks else None
    is_boolean = cells.dtype.kind == "b"
    must_copy = keeps and _can_be_written(cells)
    return _converted(cells, _library_type(cells.dtype), must_copy), mask, is_transposed, is_boolean


def _can_be_written(array: Any) -> bool:
    """A view that is read-only still changes with the array that it is a view of."""
    while isinstance(array, np.ndarray):
        if array.flags.writeable:
            return True
        array = array.base
    try:
        return array is not None and not memoryview(getattr(array, "obj", array)).readonly
    except TypeError:
        return True


def _from_array(grid: Any) -> tuple[NDArray[Any], list[Mask]]:
    cells = _as_numbers(grid)
    shape = _rows_and_columns(cells.shape)
    masks = [np.ma.getmaskarray(grid).reshape(shape)] if np.ma.is_masked(grid) else []
    return cells.reshape(shape), masks


def _from_rows(rows: Sequence[Any]) -> tuple[NDArray[Any], list[Mask]]:
    """Checks the size first: a few ranges, or one row repeated, can be more than memory holds."""
    shape = _shape_of_first_items(rows)
    height, width = _rows_and_columns(shape)
    if len(shape) == 3:
        return _from_rows(rows[0]) if _is_sequence(rows[0]) else _from_array(rows[0])
    if height * width > MAX_LAZY_CELLS and any(isinstance(row, range) for row in rows):
        raise ValueError(f"expected 10^8 cells at most in rows that are ranges, found {shape}")
    if any(_is_sequence(row) and _length(row) != width for row in rows):
        raise ValueError(UNEVEN_ROWS)
    if any(np.ma.isMaskedArray(row) for row in rows):
        return _from_array(np.ma.array(rows))

    rows = list(rows)
    step = max(1, BLOCK_CELLS // max(1, width))
    bands = [slice(top, top + step) for top in range(0, height, step)]
    parts = [_as_numbers(rows[band]) for band in bands]
    if any(part.shape[1:] != (width,) for part in parts):
        raise ValueError(UNEVEN_ROWS)
    dtype = np.result_type(*{part.dtype for part in parts})
    # NumPy makes floats of integers that are beside an inf, or that fit no one integer type.
    may_be_rounded = dtype.kind == "f" and not all(_is_float_array(row) for row in rows)
    if len(parts) == 1 and not may_be_rounded:
        return parts[0], []
    cells = np.empty((height, width), object if may_be_rounded else dtype)
    for band, part in zip(bands, parts, strict=True):
        cells[band] = np.asarray(rows[band], object) if cells.dtype.kind == "O" else part
    return cells, []


def _is_sequence(value: Any) -> bool:
    """Whether NumPy would read it item by item."""
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes, memoryview))


def _is_float_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "f"


def _length(sequence: Sequence[Any]) -> int:
    try:
        return len(sequence)
    except OverflowError:
        raise ValueError("expected 10^9 cells at most, found more than 2^63") from None


def _shape_of_first_items(value: Any) -> tuple[int, ...]:
    shape: tuple[int, ...] = ()
    # Four dimensions are already too many, and a list that contains itself has no last one.
    while _is_sequence(value) and len(shape) < 4:
        shape += (_length(value),)
        value = value[0] if shape[-1] else 0
    if _is_sequence(value):
        return shape
    return shape + tuple(value.shape if hasattr(value, "shape") else _as_numbers([value]).shape[1:])


def _rows_and_columns(shape: tuple[int, ...]) -> tuple[int, int]:
    """Also accepts a raster of one band, which has the shape (1, rows, columns)."""
    if len(shape) == 3 and shape[0] > 1:
        raise ValueError(
            f"expected rows and columns, found shape {shape}; choose one band, as in grid[0] "
            "if the bands come first, or grid[:, :, 0] if they come last"
        )
    if len(shape) not in (2, 3) or shape[:-2] == (0,) or math.prod(shape) > MAX_CELLS:
        raise ValueError(f"expected rows and columns, of 10^9 cells at most, found shape {shape}")
    return shape[-2], shape[-1]


def _as_numbers(value: Any) -> NDArray[Any]:
    try:
        cells = np.asarray(value)
    except ValueError:
        raise ValueError(UNEVEN_ROWS) from None
    if cells.dtype.kind not in "biufO" or cells.ndim == 0:
        found = type(value).__name__ if cells.ndim == 0 else f"dtype {cells.dtype}"
        raise TypeError(f"expected a grid of real numbers, found {found}")
    return cells


def _library_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    if dtype.kind == "b":
        return np.dtype(np.uint8)
    if dtype.kind == "f":
        return np.dtype(np.float32 if dtype.itemsize <= 4 else np.float64)
    return dtype.newbyteorder("=")


def _blocks(cells: NDArray[Any]) -> Iterator[tuple[slice, slice]]:
    height, width = cells.shape
    step = max(1, BLOCK_CELLS // max(1, width))
    for top in range(0, height, step):
        for left in range(0, width, BLOCK_CELLS):
            yield slice(top, top + step), slice(left, left + BLOCK_CELLS)


def _converted(cells: NDArray[Any], dtype: DTypeLike, must_copy: bool = False) -> NDArray[Any]:
    """`cells` itself if it has this type and is C-contiguous and aligned, or else such a copy."""
    if cells.dtype == dtype and cells.flags.c_contiguous and cells.flags.aligned and not must_copy:
        return cells
    copy = np.empty(cells.shape, dtype)
    for block in _blocks(cells):
        copy[block] = cells[block]
    return copy


def _from_objects(objects: NDArray[np.object_], masks: list[Mask]) -> NDArray[Any]:
    """Floats if any cell is a fraction or all are floats, and else integers, with walls masked."""
    kinds = {kind for block in _blocks(objects) for kind in set(map(type, objects[block].flat))}
    for kind in kinds:
        if not issubclass(kind, Real):
            raise TypeError(f"expected a grid of real numbers, found {kind.__name__}")
    try:
        floats = _converted(objects, np.float64)
        if not any(issubclass(kind, Integral) for kind in kinds) or -math.inf in floats:
            return floats
        walls = np.isnan(floats) | (floats == math.inf)
        for block in _blocks(objects):
            if any(cell != int(cell) for cell in objects[block][~walls[block]]):
                return floats
        integers = np.zeros(objects.shape, np.int64 if (floats < 0).any() else np.uint64)
        for block in _blocks(objects):
            is_open = ~walls[block]
            values = [int(cell) for cell in objects[block][is_open]]
            integers[block][is_open] = np.array(values, integers.dtype)
    except OverflowError:
        raise ValueError("the integers of a grid must all fit one 64-bit type") from None
    masks.append(walls)
    return integers
