"""Times cost surfaces beside dijkstra3d, checks them against scikit-image, and prints tables."""

import argparse
import subprocess
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import dijkstra3d
import numpy as np
import rasterio
from measure import COMMAND, bytes_a_cell, heading, read_only, timed, write_raster
from skimage.graph import MCP_Geometric
from workloads import Grid, land_cover, small_integers, terrain

import puzzlewise

GRIDS = {"Terrain": terrain, "Land cover": land_cover, "Integers 1..9": small_integers}
MANY_SOURCES = 200


def surface(grid: Grid, sources: Any) -> puzzlewise.Surface:
    return puzzlewise.Router(grid, moves=8, pricing="distance").cost_distance(sources)


def peer_surface(grid: Grid, sources: Any) -> Any:
    """It cannot price by distance, so this is its plain search with 8 moves."""
    return dijkstra3d.distance_field(grid, [tuple(cell) for cell in sources], connectivity=8)


def middle(grid: Grid) -> Any:
    return np.array([grid.shape]) // 2


def totals_from_middle(grid: Grid) -> Any:
    return surface(grid, middle(grid)).totals


def row(name: str, ours: float, theirs: float, target: int, memory: str = "") -> str:
    times = f"{ours:.2f} s | {theirs:.2f} s"
    return f"| {name} | {times} | {theirs / ours:.1f}× | {target}× | {memory} |"


def compare_totals(name: str, grid: Grid, repeats: int) -> str:
    ours, totals = timed(lambda: totals_from_middle(grid), 2 * repeats)
    theirs, _ = timed(lambda: peer_surface(grid, middle(grid)), repeats)
    np.testing.assert_allclose(totals, MCP_Geometric(grid).find_costs(middle(grid))[0], rtol=1e-9)
    memory = bytes_a_cell(totals_from_middle, grid) - totals.itemsize  # Beyond the output.
    return row(name, ours, theirs, 10, f"{memory:.1f}")


def compare_nearest(name: str, grid: Grid, repeats: int) -> str:
    sources = np.random.default_rng(1).integers(0, grid.shape, (MANY_SOURCES, 2))
    ours, nearest = timed(lambda: surface(grid, sources).nearest, 2 * repeats)
    theirs, _ = timed(lambda: peer_surface(grid, sources), repeats)
    totals, first = surface(grid, sources).totals, surface(grid, sources[:1]).totals
    np.testing.assert_allclose(totals[nearest == 0], first[nearest == 0], rtol=1e-9)
    assert (first >= totals).all() and len(np.unique(nearest)) == MANY_SOURCES
    return row(f"{name}, with `nearest`", ours, theirs, 5)


def compare_command(name: str, grid: Grid, repeats: int, folder: Path) -> str:
    """Both read a tiled GeoTIFF with deflate, and write one."""
    costs, ours_file = write_raster(str(folder / "costs.tif"), grid), folder / "ours.tif"

    def peer() -> None:
        with rasterio.open(costs, num_threads="all_cpus") as file:
            totals = peer_surface(file.read(1), middle(grid))
        write_raster(str(folder / "theirs.tif"), totals)

    start = ",".join(map(str, middle(grid)[0]))
    command = [COMMAND, "cost-distance", costs, "--start", start, "-o", str(ours_file)]
    ours, _ = timed(lambda: subprocess.run(command, check=True, capture_output=True), 2 * repeats)
    theirs, _ = timed(peer, repeats)
    with rasterio.open(ours_file) as file:
        np.testing.assert_allclose(file.read(1), 30 * totals_from_middle(grid), rtol=1e-7)
    return row(f"{name}, GeoTIFF to GeoTIFF", ours, theirs, 3)


def compare_sizes(name: str, side: int, repeats: int) -> str:
    grids = (read_only(GRIDS[name](length, 1)) for length in (side, 4 * side))
    small, large = (
        timed(partial(surface, grid, middle(grid)), repeats)[0] / grid.size * 1e9 for grid in grids
    )
    return f"| {name} | {small:.1f} ns | {large:.1f} ns | {large / small:.2f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--repeats", type=int, default=2)
    parser.add_argument("--only", choices=["peers", "command", "sizes"])
    options = parser.parse_args()
    side, repeats = options.side, options.repeats

    if options.only != "sizes":
        heading("Surface", "puzzlewise", "dijkstra3d", "Ratio", "Target", "Bytes a cell")
    with tempfile.TemporaryDirectory() as folder:
        for name, make in GRIDS.items():
            grid = read_only(make(side, 1))
            if options.only in (None, "peers"):
                print(compare_totals(name, grid, repeats), flush=True)
                print(compare_nearest(name, grid, repeats), flush=True)
            if options.only in (None, "command"):
                print(compare_command(name, grid, repeats, Path(folder)), flush=True)
    if options.only in (None, "sizes"):
        heading("Surface", f"A cell at {side}²", f"A cell at {4 * side}²", "Ratio")
        for name in GRIDS:
            print(compare_sizes(name, side, repeats), flush=True)


if __name__ == "__main__":
    main()
