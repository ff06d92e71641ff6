"""Times surfaces over terrain beside SciPy and GRASS, checks their totals, and prints tables."""

import argparse
import os
import shutil
import subprocess
import tempfile
from functools import partial
from typing import Any

import numpy as np
import rasterio
from measure import PLACES, bytes_a_cell, command, heading, read_only, timed, write_raster
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from workloads import Grid, land_cover, mountains

import puzzlewise

CELL = PLACES["UTM"][3]
STEPS = [(y, x) for y in range(-2, 3) for x in range(-2, 3) if np.gcd(y, x) == 1]

QUIET: dict[str, Any] = {"check": True, "capture_output": True}

# With all the memory that it wants. A friction of 0 leaves the walking time alone.
WALK = "r.walk elevation=heights friction=zero output=totals memory=8000"
GRASS_JOBS = {
    "Langmuir, 8 moves": (WALK, "--elevation heights.tif --slope langmuir --moves 8", 1 / 60),
    "Langmuir, 16 moves": (f"{WALK} -k", "--elevation heights.tif --slope langmuir", 1 / 60),
    "Land cover, 16 moves": (
        "r.cost -k input=costs output=totals memory=8000",
        "costs.tif --moves 16",
        CELL,
    ),
}


def walk(ones: Grid, heights: Grid) -> Any:
    router = puzzlewise.Router(ones, 16, "distance", spacing=(CELL, CELL), elevation=heights)
    return router.cost_distance((len(ones) // 2,) * 2).totals


def walk_on_stack(stack: Grid) -> Any:
    return walk(*stack)


def tobler_graph(heights: Grid) -> Any:
    """A step that would leave the grid is a loop."""
    side, cells = len(heights), np.arange(heights.size, dtype=np.int32).reshape(heights.shape)
    targets = np.repeat(cells[..., None], len(STEPS), 2)
    prices = np.ones(targets.shape)
    for index, step in enumerate(STEPS):
        here = tuple(slice(max(0, -it), side - max(0, it)) for it in step)
        there = tuple(slice(max(0, it), side - max(0, -it)) for it in step)
        length = CELL * np.hypot(*step)
        slope = (heights[there].astype(float) - heights[here]) / length
        prices[..., index][here] = length * np.exp(3.5 * abs(slope + 0.05) - 0.175)
        targets[..., index][here] = cells[there]
    firsts = np.arange(0, targets.size + 1, len(STEPS), dtype=np.int32)
    return csr_array((prices.ravel(), targets.ravel(), firsts))


def row(name: str, peer: str, ours: float, theirs: float, error: float) -> None:
    times = f"{ours:.2f} s | {theirs:.1f} s | {theirs / ours:.0f}×"
    print(f"| {name} | {peer} | {times} | {error:.0e} |", flush=True)


def difference(ours: Grid, theirs: Grid) -> float:
    np.testing.assert_allclose(ours, theirs, rtol=1e-5)
    return float(np.max(abs(ours - theirs) / np.maximum(theirs, 1e-9)))


def compare_scipy(heights: Grid, repeats: int) -> None:
    ones, graph = read_only(np.ones(heights.shape, np.uint8)), tobler_graph(heights)
    start = len(heights) // 2 * (len(heights) + 1)
    ours, totals = timed(lambda: walk(ones, heights), repeats)
    theirs, expected = timed(lambda: dijkstra(graph, indices=start), 1)
    row("Tobler, 16 moves", "SciPy", ours, theirs, difference(totals.ravel(), expected))


def grass(line: str) -> None:
    subprocess.run(["grass", "project/PERMANENT", "--exec", *line.split()], **QUIET)


def compare_grass(heights: Grid, repeats: int) -> None:
    """GRASS is timed on its own format, without the import and the export."""
    (_, left, top, _), middle = PLACES["UTM"], (len(heights) // 2 + 0.5) * CELL
    start = f"{left + middle},{top - middle}"
    write_raster("heights.tif", heights)
    write_raster("costs.tif", land_cover(len(heights), 1))
    subprocess.run(["grass", "-c", "heights.tif", "-e", "project"], **QUIET)
    for name in ("heights", "costs"):
        grass(f"r.in.gdal input={name}.tif output={name}")
    grass("r.mapcalc expression=zero=0")
    for name, (peer, options, scale) in GRASS_JOBS.items():
        ours, _ = command(f"cost-distance {options} --from {start} -o ours.tif", repeats)
        theirs, _ = timed(partial(grass, f"{peer} start_coordinates={start} --overwrite"), 1)
        grass("r.out.gdal -c input=totals output=theirs.tif type=Float64 --overwrite")
        with rasterio.open("ours.tif") as one, rasterio.open("theirs.tif") as other:
            error = difference(one.read(1), other.read(1) * scale)
        row(f"{name}, the whole command", f"`{peer.split()[0]}`", ours, theirs, error)


def compare_with_itself(heights: Grid, repeats: int) -> None:
    heading("Tobler, 16 moves", "Figure")
    side, files = (
        len(heights),
        [write_raster(f"{it}.tif", heights, it) for it in ("UTM", "Degrees")],
    )
    # The same ground, and so the same slopes.
    with rasterio.open(files[0], "r+") as file:
        file.transform = rasterio.Affine(20.1, 0, PLACES["UTM"][1], 0, -30.9, PLACES["UTM"][2])
    line = f"cost-distance --elevation {{}} --start {side // 2},{side // 2} -o out.npy"
    flat, degrees = np.min([[command(line.format(it), 1)[0] for it in files] for _ in range(5)], 0)
    print(f"| Speed in degrees ÷ in UTM, the whole command | {flat / degrees:.2f} |")
    stack = np.stack([np.ones_like(heights), heights])
    print(f"| Bytes a cell | {2 * bytes_a_cell(walk_on_stack, stack) - 8:.1f} |", flush=True)
    for grid in (heights, read_only(np.pad(heights, (0, 3 * side), "symmetric"))):
        ones = read_only(np.ones(grid.shape, np.uint8))
        seconds = min(timed(partial(walk, ones, grid), 1)[0] for _ in range(repeats))
        print(f"| A cell at {len(grid)}² | {seconds / grid.size * 1e9:.0f} ns |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--only", choices=["scipy", "grass", "itself"])
    options = parser.parse_args()
    heights = read_only(mountains(options.side, options.seed))
    if options.only in (None, "grass") and not shutil.which("grass"):
        parser.error("install GRASS, or choose other rows with --only")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if options.only != "itself":
            heading("Surface", "Peer", "puzzlewise", "The peer", "Ratio", "Greatest difference")
        parts = {"scipy": compare_scipy, "grass": compare_grass, "itself": compare_with_itself}
        for name, compare in parts.items():
            if options.only in (None, name):
                compare(heights, options.repeats)


if __name__ == "__main__":
    main()
