"""Times min-cost-path beside its peers, checks every answer, and prints Markdown tables."""

import argparse
import math
import multiprocessing
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import dijkstra3d
import numpy as np
import pyastar2d
from skimage.graph import route_through_array
from workloads import WORKLOADS, Grid, Workload

import puzzlewise

T = TypeVar("T")


def timed(run: Callable[[], T], repeats: int) -> tuple[float, T]:
    """The best time, and the result."""
    best = math.inf
    for _ in range(repeats):
        started = time.perf_counter()
        result = run()
        best = min(best, time.perf_counter() - started)
    return best, result


def route(grid: Grid, workload: Workload) -> puzzlewise.MinCostPath:
    return puzzlewise.min_cost_path(grid, moves=workload.moves, pricing=workload.pricing)


def price(grid: Grid, path: Any, workload: Workload) -> float:
    """Walks a path from corner to corner."""
    cells = np.asarray(path, dtype=np.int64)
    steps = np.abs(np.diff(cells, axis=0))
    assert cells[0].tolist() == [0, 0] and (cells[-1] + 1).tolist() == list(grid.shape)
    assert steps.max() == 1 and (workload.moves == 8 or (steps.sum(axis=1) == 1).all())
    costs = grid[tuple(cells.T)].astype(np.float64)
    if workload.pricing == "cells":
        return float(costs.sum())
    return float((np.sqrt(steps.sum(axis=1)) * (costs[:-1] + costs[1:]) / 2).sum())


def resident_bytes(key: str) -> int:
    found = re.search(rf"{key}:\s+(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return 1024 * int(found[1])


def working_memory(file: Path, workload: Workload) -> float:
    """Bytes a cell, path included. Run in a new process, which has no freed memory to reuse."""
    grid = np.load(file)
    before = resident_bytes("VmRSS")
    route(grid, workload)
    return float((resident_bytes("VmHWM") - before) / grid.size)


def compare(grid: Grid, workload: Workload, repeats: int, folder: Path) -> str:
    end, diagonal = (grid.shape[0] - 1, grid.shape[1] - 1), workload.moves == 8
    floats = grid.astype(np.float32)
    ours, path = timed(lambda: route(grid, workload).path, 2 * repeats)
    by_distance = workload.pricing == "distance"
    peers: list[Callable[[], Any]] = [
        lambda: dijkstra3d.dijkstra(grid, (0, 0), end, connectivity=workload.moves),
        lambda: pyastar2d.astar_path(floats, (0, 0), end, allow_diagonal=diagonal),
    ]
    (first, first_path), (second, second_path) = (timed(peer, repeats) for peer in peers)
    third, (_, least) = timed(
        lambda: route_through_array(grid, (0, 0), end, diagonal, by_distance), 1
    )

    answer = route(grid, workload).answer
    assert answer is not None and math.isclose(answer, least, rel_tol=1e-9), (answer, least)
    assert math.isclose(price(grid, path, workload), answer, rel_tol=1e-9)
    for other in (first_path, second_path):
        assert price(grid, other, workload) >= answer * (1 - 1e-9)

    np.save(folder / "grid.npy", grid)
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        memory = pool.apply(working_memory, (folder / "grid.npy", workload))
    return (
        f"| {workload.name} | {ours:.3f} s | {first:.2f} s | {second:.2f} s | {third:.2f} s "
        f"| {min(first, second, third) / ours:.1f}× | {workload.target}× | {memory:.1f} |"
    )


def compare_reading(grid: Grid, name: str, binary: str, repeats: int, folder: Path) -> str:
    """The whole command, with the end at the start, against NumPy told the right type."""
    file = folder / "grid.txt"
    np.savetxt(file, grid, fmt="%d" if grid.dtype.kind == "u" else "%.6f")
    command = [binary, "solve", "min-cost-path", "-i", str(file), "--end", "0,0"]
    ours, printed = timed(lambda: subprocess.check_output(command), repeats)
    theirs, loaded = timed(lambda: np.loadtxt(file, dtype=grid.dtype), repeats)
    assert math.isclose(float(printed), loaded[0, 0], rel_tol=1e-6)
    return f"| {name} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}× |"


def compare_sizes(workload: Workload, side: int, seed: int, repeats: int) -> str:
    small, large = (
        timed(partial(route, workload.make(length, seed), workload), repeats)[0] / length**2 * 1e9
        for length in (side, 4 * side)
    )
    return f"| {workload.name} | {small:.1f} ns | {large:.1f} ns | {large / small:.2f} |"


def heading(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--only", choices=["peers", "reading", "sizes"])
    options = parser.parse_args()
    side, seed, repeats = options.side, options.seed, options.repeats

    with tempfile.TemporaryDirectory() as name:
        if options.only in (None, "peers"):
            peers = ("dijkstra3d", "pyastar2d", "scikit-image")
            heading("Workload", "puzzlewise", *peers, "Ratio", "Target", "Bytes a cell")
            for workload in WORKLOADS:
                print(compare(workload.make(side, seed), workload, repeats, Path(name)), flush=True)
        if options.only in (None, "reading"):
            heading("Text of", "puzzlewise", "numpy.loadtxt", "Ratio")
            for workload in WORKLOADS[:3]:
                grid = workload.make(side, seed)
                print(compare_reading(grid, workload.name, options.binary, repeats, Path(name)))
    if options.only in (None, "sizes"):
        heading("Workload", f"A cell at {side}²", f"A cell at {4 * side}²", "Ratio")
        # The maze is left out: how much of one is searched depends on where its end falls.
        for workload in WORKLOADS[:-1]:
            print(compare_sizes(workload, side, seed, repeats), flush=True)


if __name__ == "__main__":
    main()
