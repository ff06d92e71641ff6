"""Times the map commands with many features, and with lengths on the ground. Prints tables."""

import argparse
import json
import os
import tempfile
from pathlib import Path

import numpy as np
from measure import PLACES, command, heading, write_raster
from workloads import land_cover, terrain

COUNTS = (30_000, 300_000)


def write_features(count: int, side: int) -> None:
    _, left, top, size = PLACES["UTM"]
    random = np.random.default_rng(count)
    for name in ("starts", "ends"):
        points = (left, top) + random.random((count, 2)) * (size * side, -size * side)
        np.savetxt(f"{name}.csv", points, "%.2f", ",", header="x,y", comments="")
    # A wavy ring, in longitude and latitude.
    angles = np.linspace(0, 2 * np.pi, count)
    radii = 0.2 + 0.02 * np.sin(angles * count / 100)
    ring = np.transpose([-111.3 + radii * np.cos(angles), 35.85 + radii * np.sin(angles)]).tolist()
    Path("line.geojson").write_text(json.dumps({"type": "LineString", "coordinates": ring}))
    Path("area.geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))


def compare_counts(side: int, repeats: int) -> None:
    write_raster("costs.tif", land_cover(side, 1))
    jobs = {
        "Starts and ends": "--from starts.csv --to ends.csv",
        "The same, as GeoJSON": "--from starts.csv --to ends.csv -o out.geojson",
        "The same, each snapped": "--from starts.csv --to ends.csv --wall 2.. --snap 10000",
        "Ends": "--start 0,0 --to ends.csv",
        "The same, drawn": "--start 0,0 --to ends.csv --draw out.svg",
        "Vertices of a burned line": "--start 0,0 --end 9,9 --burn line.geojson=wall",
        "Vertices of a polygon that is an end": "--start 0,0 --to area.geojson",
    }
    figures = []
    for count in COUNTS:
        write_features(count, side)
        figures.append([command(f"route costs.tif {job}", repeats) for job in jobs.values()])
    heading("`route`, with this many", *(f"{count:,}" for count in COUNTS))
    for name, *row in zip(jobs, *figures, strict=True):
        cells = (f"{seconds:.2f} s, {peak / 1e6:.0f} MB" for seconds, peak in row)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def compare_systems(side: int, repeats: int) -> None:
    middle, last = f"{side // 2},{side // 2}", f"{side - 1},{side - 1}"
    jobs = {
        "To GeoTIFF": f"cost-distance {{}} --start {middle} -o out.tif",
        "To `.npy`": f"cost-distance {{}} --start {middle} -o out.npy",
        "One long route": f"route {{}} --start 0,0 --end {last}",
    }
    heading("Lengths on the ground ÷ in UTM", *list(PLACES)[1:])
    for name, make in {"Terrain": terrain, "Land cover": land_cover}.items():
        grid = make(side, 1)
        files = [write_raster(f"{index}.tif", grid, place) for index, place in enumerate(PLACES)]
        for job, line in jobs.items():
            # In turns, so that a slow spell of the machine falls on all alike.
            rounds = [[command(line.format(it), 1)[0] for it in files] for _ in range(repeats)]
            flat, *others = np.min(rounds, axis=0)
            ratios = " | ".join(f"{seconds / flat:.2f}" for seconds in others)
            print(f"| {name}, {job[0].lower()}{job[1:]} | {ratios} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=4096)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", choices=["counts", "systems"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        if options.only != "systems":
            compare_counts(options.side // 2, options.repeats)
        if options.only != "counts":
            compare_systems(options.side, options.repeats)


if __name__ == "__main__":
    main()
