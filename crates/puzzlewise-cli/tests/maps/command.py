"""Running the command. Run `cargo build` first."""

import os
import subprocess
from pathlib import Path

import numpy as np
import rasterio

REPOSITORY = Path(__file__).resolve().parents[4]
BINARY = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target")) / "debug/puzzlewise"


def run(*arguments, status=0):
    done = subprocess.run([BINARY, *arguments], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


def write_raster(values, crs, transform, name="in.tif", **options):
    height, width = values.shape
    profile = {"height": height, "width": width, "count": 1, "dtype": values.dtype}
    with rasterio.open(name, "w", crs=crs, transform=transform, **profile | options) as file:
        file.write(values, 1)


def surface(*arguments):
    run("cost-distance", *arguments, "-o", "out.npy")
    return np.load("out.npy")
