"""The grids that the benchmark routes across."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]


@dataclass(frozen=True)
class Rules:
    moves: Literal[4, 8] = 4
    pricing: Literal["cells", "distance"] = "cells"
    corners: Literal["squeeze", "avoid"] = "squeeze"


BY_DISTANCE = Rules(moves=8, pricing="distance")


@dataclass(frozen=True)
class Workload:
    name: str
    make: Callable[[int, int], Grid]
    """From a side and a seed."""
    rules: Rules = Rules()


def small_integers(side: int, seed: int) -> Grid:
    return np.random.default_rng(seed).integers(1, 10, (side, side), dtype=np.uint8)


def large_integers(side: int, seed: int) -> Grid:
    return np.random.default_rng(seed).integers(1, 10**6 + 1, (side, side), dtype=np.uint32)


def fractal(side: int, seed: int) -> Grid:
    """Noise whose amplitude falls as 1/f², scaled to 0..1."""
    white = np.random.default_rng(seed).standard_normal((side, side), dtype=np.float32)
    squared = np.fft.fftfreq(side)[:, None] ** 2 + np.fft.rfftfreq(side)[None, :] ** 2
    squared[0, 0] = np.inf
    z = np.fft.irfft2(np.fft.rfft2(white) / squared.astype(np.float32), (side, side))
    return np.asarray((z - z.min()) / (z.max() - z.min()))


def terrain(side: int, seed: int) -> Grid:
    return np.asarray(1 + 99 * fractal(side, seed) ** 2, dtype=np.float32)


def mountains(side: int, seed: int) -> Grid:
    """Heights whose mean slope along a row is 20%, if a cell is 30 wide."""
    z = fractal(side, seed)
    return np.asarray(z * 6 / abs(np.diff(z)).mean(), dtype=np.float32)


def land_cover(side: int, seed: int) -> Grid:
    """Patches of six classes with ragged edges, and one cell in twenty of a random class."""
    random = np.random.default_rng(seed)
    heights = np.zeros((side, side), np.float32)
    for patch in (4, 16, 64):
        coarse = random.standard_normal((-(-side // patch),) * 2, dtype=np.float32)
        heights += coarse.repeat(patch, 0).repeat(patch, 1)[:side, :side]
    classes = np.clip(heights + 3, 0, 5).astype(np.uint8)
    is_stray = random.integers(0, 20, classes.shape, dtype=np.uint8) == 0
    classes[is_stray] = random.integers(0, 6, is_stray.sum(), dtype=np.uint8)
    return np.asarray(np.array([50, 1, 3, 8, 2, 20], np.uint8)[classes])


def noise(side: int, seed: int) -> Grid:
    exponents = np.random.default_rng(seed).random((side, side), dtype=np.float32)
    return np.asarray(100**exponents, dtype=np.float32)


def maze(side: int, seed: int) -> Grid:
    """A perfect maze dug depth first: corridors cost 1, and walls are infinite."""
    choose = random.Random(seed).choice
    width = side + 4
    inside = np.zeros((width, width), dtype=np.uint8)
    inside[2:-2, 2:-2] = 1
    is_rock = bytearray(inside.tobytes())
    trail = [2 * width + 2]
    is_rock[trail[0]] = 0
    while trail:
        here = trail[-1]
        steps = [step for step in (1, -1, width, -width) if is_rock[here + 2 * step]]
        if not steps:
            trail.pop()
            continue
        step = choose(steps)
        is_rock[here + step] = is_rock[here + 2 * step] = 0
        trail.append(here + 2 * step)
    rock = np.frombuffer(is_rock, dtype=np.uint8).reshape(width, width)[2:-2, 2:-2]
    grid = np.where(rock, np.float32("inf"), np.float32(1))
    # An even side leaves the last cell in the rock.
    grid[-1, -2:] = 1
    return grid


def obstacles(side: int, share: float) -> Grid:
    is_wall = np.random.default_rng(1).random((side, side)) < share
    return np.where(is_wall, np.float32("inf"), np.float32(1))


def pocket(side: int) -> Grid:
    """Costs from 1 to 9, with a wall around the 5×5 cells in the middle."""
    grid = small_integers(side, 1).astype(np.float32)
    around = grid[side // 2 - 3 : side // 2 + 4, side // 2 - 3 : side // 2 + 4]
    around[[0, -1], :] = around[:, [0, -1]] = np.inf
    return grid


def rooms(side: int, seed: int) -> Grid:
    """Rooms of 64×64 cells. Four walls in five have a door, as in the MovingAI benchmarks."""
    random, room = np.random.default_rng(seed), 64
    grid = np.ones((side, side), np.float32)
    grid[::room, :] = grid[:, ::room] = np.inf
    for view in (grid, grid.T):
        for wall in range(room, side, room):
            for first in range(0, side, room):
                if random.random() < 0.8:
                    view[wall, first + random.integers(1, room)] = 1
    return grid


WORKLOADS = [
    Workload("Integers 1..9", small_integers),
    Workload("Integers 1..10^6", large_integers),
    Workload("Smooth terrain", terrain),
    Workload("Terrain, 8 moves, by distance", terrain, BY_DISTANCE),
    Workload("Log-uniform noise", noise),
    Workload("Perfect maze", maze),
]
