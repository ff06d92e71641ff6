"""What the benchmarks share."""

import math
import multiprocessing
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
import rasterio
from workloads import Grid

T = TypeVar("T")

COMMAND = os.path.abspath(shutil.which(os.environ.get("PUZZLEWISE", "puzzlewise")) or "puzzlewise")

# Each with its top left corner and the size of a cell. Only the first is true to scale.
PLACES = {
    "UTM": ("EPSG:32612", 4.4e5, 4e6, 30.0),
    "Degrees": ("EPSG:4326", 5.0, 50.0, 1 / 3600),
    "Web Mercator": ("EPSG:3857", 1e6, 8e6, 60.0),
    "MODIS sinusoidal": ("+proj=sinu +R=6371007.181", 4e6, 6e6, 231.7),
}

# A child's peak of memory includes that of its parent, so a small process starts the command.
LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - started, 1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def timed(run: Callable[[], T], repeats: int) -> tuple[float, T]:
    """The best time, and the result."""
    best = math.inf
    for _ in range(repeats):
        started = time.perf_counter()
        result = run()
        best = min(best, time.perf_counter() - started)
    return best, result


def command(arguments: str, repeats: int) -> tuple[float, float]:
    """The best time of our command, and its peak of memory in bytes."""
    line = [sys.executable, "-c", LAUNCHER, COMMAND, *arguments.split()]
    seconds, peak = min(
        list(map(float, subprocess.check_output(line).split())) for _ in range(repeats)
    )
    return seconds, peak


def write_raster(name: str, grid: Grid, place: str = "UTM") -> str:
    """A tiled GeoTIFF with deflate."""
    system, left, top, size = PLACES[place]
    form = {"height": grid.shape[0], "width": grid.shape[1], "count": 1, "dtype": grid.dtype}
    form |= {"crs": system, "transform": rasterio.Affine(size, 0, left, 0, -size, top)}
    form |= {"compress": "deflate", "tiled": True, "num_threads": "all_cpus"}
    with rasterio.open(name, "w", **form) as file:
        file.write(grid, 1)
    return name


def read_only(grid: Grid) -> Grid:
    """A router does not copy such a grid."""
    grid = grid if grid.flags.owndata else grid.copy()
    grid.flags.writeable = False
    return grid


def _resident_bytes(key: str) -> int:
    found = re.search(rf"{key}:\s+(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return 1024 * int(found[1])


def _peak_bytes(run: Callable[[Grid], object], file: Path) -> int:
    grid = np.empty_like(stored := np.load(file, mmap_mode="r"), subok=False)
    grid[...] = stored
    read_only(grid)
    before = _resident_bytes("VmRSS")
    run(grid)
    return _resident_bytes("VmHWM") - before


def bytes_a_cell(run: Callable[[Grid], object], grid: Grid) -> float:
    """Measured in a new process, which has no freed memory to reuse."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, grid)
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply(_peak_bytes, (run, Path(file.name))) / grid.size


def heading(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}", flush=True)
