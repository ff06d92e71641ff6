"""The grids that the benchmark routes across."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

Grid = NDArray[Any]


@dataclass(frozen=True)
class Workload:
    name: str
    make: Callable[[int, int], Grid]
    """From a side and a seed."""
    target: int
    """How many times as fast as the faster peer we must be."""
    moves: Literal[4, 8] = 4
    pricing: Literal["cells", "distance"] = "cells"


def small_integers(side: int, seed: int) -> Grid:
    return np.random.default_rng(seed).integers(1, 10, (side, side), dtype=np.uint8)


def large_integers(side: int, seed: int) -> Grid:
    return np.random.default_rng(seed).integers(1, 10**6 + 1, (side, side), dtype=np.uint32)


def terrain(side: int, seed: int) -> Grid:
    """Noise whose amplitude falls as 1/f², scaled to z in 0..1, at a cost of 1 + 99z²."""
    white = np.random.default_rng(seed).standard_normal((side, side), dtype=np.float32)
    squared = np.fft.fftfreq(side)[:, None] ** 2 + np.fft.rfftfreq(side)[None, :] ** 2
    squared[0, 0] = np.inf
    z = np.fft.irfft2(np.fft.rfft2(white) / squared.astype(np.float32), (side, side))
    z = (z - z.min()) / (z.max() - z.min())
    return np.asarray(1 + 99 * z**2, dtype=np.float32)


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


WORKLOADS = [
    Workload("Integers 1..9", small_integers, 10),
    Workload("Integers 1..10^6", large_integers, 10),
    Workload("Smooth terrain", terrain, 10),
    Workload("Terrain, 8 moves, by distance", terrain, 10, moves=8, pricing="distance"),
    Workload("Log-uniform noise", noise, 5),
    Workload("Perfect maze", maze, 4),
]
