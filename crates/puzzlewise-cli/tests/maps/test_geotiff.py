"""Holds the command's rasters to GDAL, through rasterio. Run `cargo build` first."""

import doctest
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from command import BINARY, REPOSITORY, run
from rasterio.control import GroundControlPoint
from rasterio.crs import CRS
from rasterio.enums import ColorInterp
from rasterio.transform import Affine
from skimage.graph import MCP_Geometric

# Neither side is a multiple of a tile, and the cells are not square.
SHAPE = (150, 281)
TRANSFORM = Affine(30, 0, 500_000, 0, -20, 4_100_000)
UTM = CRS.from_epsg(32612)
USER_DEFINED = CRS.from_proj4("+proj=aea +lat_1=29 +lat_2=45 +lat_0=-5 +lon_0=-95 +datum=WGS84")
SOURCES = [(40, 50), (140, 270)]
TILES = {"tiled": True, "blockxsize": 32, "blockysize": 16}

RANDOM = np.random.default_rng(1)
COSTS = RANDOM.integers(1, 100, SHAPE)
WALLS = RANDOM.random(SHAPE) < 0.1
# These fill whole tiles and whole strips, which a sparse file leaves out.
WALLS[64:112, 96:192] = WALLS[:16] = True
WALLS[tuple(np.transpose(SOURCES))] = False


def create(name="in.tif", **options):
    profile = {"driver": "GTiff", "height": SHAPE[0], "width": SHAPE[1], "count": 1}
    profile |= {"dtype": "uint8", "nodata": 0, "crs": UTM, "transform": TRANSFORM}
    return rasterio.open(name, "w", **profile | options)


def write(name="in.tif", **options):
    with create(name, **options) as file:
        file.write(np.where(WALLS, file.nodata, COSTS).astype(file.dtypes[0]), 1)


def totals_from(sources, spacing=(20, 30), costs=COSTS):
    return MCP_Geometric(np.where(WALLS, np.inf, costs), sampling=spacing).find_costs(sources)[0]


TOTALS = totals_from(SOURCES)


def cost_distance(name, *arguments, transform=TRANSFORM):
    # Near the corners of the cells, so that a shift by half a cell is seen.
    places = [
        (column + inset, row + inset)
        for (row, column), inset in zip(SOURCES, [0.1, 0.9], strict=True)
    ]
    points = [f"--from={x},{y}" for x, y in (transform * place for place in places)]
    return run("cost-distance", name, *points, "--corners=squeeze", *arguments)


def assert_holds(name, expected, transform=TRANSFORM, crs=UTM, tolerance=1e-12):
    with rasterio.Env(AAIGRID_DATATYPE="Float64"), rasterio.open(name) as file:
        assert file.transform.almost_equals(transform, 1e-9) and file.crs == crs
        values = file.read(1, masked=True)
    assert np.array_equal(np.ma.getmaskarray(values), np.isinf(expected))
    np.testing.assert_allclose(values.astype(float).filled(np.inf), expected, rtol=tolerance)


def assert_same_surface(*arguments, name="in.tif", crs=UTM):
    cost_distance(name, "-o", "out.tif", *arguments)
    assert_holds("out.tif", TOTALS, crs=crs)


@pytest.mark.parametrize("blocks", [{}, TILES, {"blockysize": SHAPE[0]}], ids=str)
@pytest.mark.parametrize("compress", ["none", "lzw", "deflate", "zstd", "packbits", "lerc"])
def test_compression(compress, blocks):
    write(compress=compress, dtype="uint16", **blocks)
    assert_same_surface()


@pytest.mark.parametrize("endianness", ["little", "big"])
@pytest.mark.parametrize("compress", ["lzw", "deflate", "zstd"])
@pytest.mark.parametrize(
    ("dtype", "predictor"),
    [("uint8", 2), ("int16", 2), ("float32", 2), ("float32", 3), ("float64", 3)],
)
def test_predictors(dtype, predictor, compress, endianness):
    write(dtype=dtype, predictor=predictor, compress=compress, endianness=endianness, **TILES)
    assert_same_surface()


@pytest.mark.parametrize(
    "options",
    [
        {"dtype": "int8", "nodata": -128},
        {"dtype": "uint16", "nodata": 65535},
        {"dtype": "int16", "nodata": -9999},
        {"dtype": "uint32", "nodata": 2**32 - 1},
        {"dtype": "int32", "nodata": -(2**31)},
        {"dtype": "uint64", "nodata": 2**40},
        {"dtype": "int64", "nodata": -(2**40)},
        {"dtype": "float32", "nodata": np.nan},
        {"dtype": "float32", "nodata": -np.inf},
        {"dtype": "float32", "nodata": 0.1},
        {"dtype": "float32", "nodata": float(np.finfo("float32").min)},
        {"dtype": "float64", "nodata": -9999.9},
        {"nbits": 7},
        {"dtype": "uint16", "nbits": 12},
        {"photometric": "miniswhite"},
        {"bigtiff": "yes"},
        {"bigtiff": "yes", "endianness": "big", "dtype": "float64", **TILES},
        {"sparse_ok": True, "nodata": 255, **TILES},
        {"sparse_ok": True, "nodata": np.nan, "dtype": "float32", "blockysize": 8},
        {"geotiff_version": "1.1"},
        # The georeferencing and the no-data value go to an .aux.xml file.
        {"profile": "baseline"},
    ],
    ids=str,
)
def test_forms(options):
    write(**options)
    assert_same_surface()


def test_cloud_optimised_with_overviews():
    write("plain.tif")
    rasterio.shutil.copy("plain.tif", "in.tif", driver="COG", blocksize=128, overview_count=2)
    with rasterio.open("in.tif") as file:
        assert file.overviews(1)
    assert_same_surface()


def test_palette():
    write(photometric="palette")
    with rasterio.open("in.tif", "r+") as file:
        file.write_colormap(1, {value: (255 - value, 7, 7) for value in range(256)})
    assert_same_surface()


@pytest.mark.parametrize("interleave", ["pixel", "band"])
def test_several_bands_with_their_own_scale_and_offset(interleave):
    options = {"interleave": interleave, "compress": "lzw", "predictor": 2, "sparse_ok": True}
    with create(count=3, dtype="int16", nodata=1, **options, **TILES) as file:
        file.write(np.stack([COSTS * 0 + 5, np.where(WALLS, 1, (COSTS - 50) * 4), COSTS]))
        file.scales, file.offsets = (2, 0.25, 3), (0, 50, 1)
    assert_same_surface("--band=2")
    assert "band 1 of the 3" in cost_distance("in.tif", "-o", "out.tif").stderr


def test_a_wall_is_a_scaled_value():
    with create(nodata=None, dtype="uint16") as file:
        file.write(np.where(WALLS, 3, COSTS * 10).astype("uint16"), 1)
        file.scales = (0.1,)
    assert_same_surface("--wall=0.3")


@pytest.mark.parametrize("sign", [-1, 1])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_the_largest_float_is_a_wall_to_six_figures(dtype, sign):
    largest = sign * np.finfo(dtype).max
    with create(nodata=None, dtype=dtype) as file:
        file.write(np.where(WALLS, largest, COSTS).astype(dtype), 1)
    assert_same_surface("--wall", f"{largest:g}")


@pytest.mark.parametrize("is_internal", [True, False])
def test_mask(is_internal):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=is_internal), create(nodata=None, **TILES) as file:
        file.write(COSTS.astype("uint8"), 1)
        file.write_mask(~WALLS)
        file.build_overviews([2])
    assert Path("in.tif.msk").exists() != is_internal
    assert_same_surface()


def test_alpha_band():
    with create(nodata=None, count=2, alpha="yes") as file:
        file.write(np.stack([COSTS, ~WALLS * 255]).astype("uint8"))
        assert file.colorinterp[1] == ColorInterp.alpha
    assert_same_surface()


def test_pixel_is_point():
    with create() as file:
        file.update_tags(AREA_OR_POINT="Point")
        file.write(np.where(WALLS, 0, COSTS).astype("uint8"), 1)
    assert_same_surface()


def test_world_file():
    write(profile="baseline", tfw="yes")
    Path("in.tif.aux.xml").unlink()
    assert_same_surface("--wall=0", crs=None)


def test_user_defined_coordinate_system():
    write(crs=USER_DEFINED)
    with rasterio.open("in.tif") as file:
        assert_same_surface(crs=file.crs)


def test_south_at_the_top():
    flipped = Affine(-30, 0, 500_000, 0, 20, 4_100_000)
    write(transform=flipped)
    cost_distance("in.tif", "-o", "out.tif", transform=flipped)
    assert_holds("out.tif", TOTALS, flipped)
    cost_distance("in.tif", "-o", "out.asc", transform=flipped)
    upright = flipped * Affine.translation(*SHAPE[::-1]) * Affine.scale(-1)
    assert_holds("out.asc", TOTALS[::-1, ::-1], upright, crs=None)


@pytest.mark.parametrize("command", ["cost-distance", "solve"])
def test_an_ascii_raster_has_a_mask_and_a_scale_beside_it(command):
    with create(nodata=None, dtype="int16") as file:
        file.write((COSTS * 4 - 100).astype("int16"), 1)
        file.write_mask(~WALLS)
        file.scales, file.offsets = (0.25,), (25,)
    rasterio.shutil.copy("in.tif", "in.asc", driver="AAIGrid")
    assert Path("in.asc.msk").exists() and Path("in.asc.aux.xml").exists()
    if command == "solve":
        ends = ["solve", "min-cost-path", "--start=40,50", "--end=140,270", "-i"]
        assert run(*ends, "in.asc").stdout == run(*ends, "in.tif").stdout
    else:
        assert_same_surface(name="in.asc")


@pytest.mark.parametrize("crs", [UTM, USER_DEFINED], ids=["UTM", "user-defined"])
@pytest.mark.parametrize("output", ["out.tif", "out.asc"])
def test_an_ascii_raster_keeps_its_place(output, crs):
    write(crs=crs)
    rasterio.shutil.copy("in.tif", "in.asc", driver="AAIGrid")
    cost_distance("in.asc", "-o", output)
    with rasterio.open("in.asc") as file:
        assert_holds(output, TOTALS, crs=file.crs)


@pytest.mark.parametrize("kind", ["tif", "asc", "npy"])
def test_outputs_with_nearest_and_a_limit(kind):
    write()
    cost_distance("in.tif", "-o", f"out.{kind}", f"--nearest=nearest.{kind}", "--limit=70000.5")
    totals = np.where(TOTALS <= 70000.5, TOTALS, np.inf)
    nearest = np.argmin([totals_from([source]) for source in SOURCES], axis=0)
    if kind == "npy":
        np.testing.assert_allclose(np.load("out.npy"), totals, rtol=1e-12)
        assert np.array_equal(np.load("nearest.npy"), np.where(np.isinf(totals), -1, nearest))
    else:
        crs = UTM if kind == "tif" else None
        assert_holds(f"out.{kind}", totals, crs=crs)
        assert_holds(f"nearest.{kind}", np.where(np.isinf(totals), np.inf, nearest), crs=crs)


CONTROL_POINTS = [
    GroundControlPoint(*point) for point in [(0, 0, 1, 2), (9, 0, 1, 7), (0, 9, 5, 2)]
]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"transform": Affine(30, 5, 500_000, 5, -20, 4_100_000)}, "rotated"),
        ({"transform": None, "gcps": CONTROL_POINTS}, "ground control points"),
        ({"compress": "jpeg"}, "JPEG"),
        ({"compress": "lzma"}, "LZMA"),
        ({"dtype": "complex64"}, "complex"),
        ({"dtype": "float32", "nbits": 16}, "16-bit"),
        ({"crs": "+proj=igh +datum=WGS84"}, "cannot be worked out"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_rightly_is_refused_by_name(options, cause):
    write(**options)
    done = run("cost-distance", "in.tif", "--start=40,50", "-o", "out.tif", status=2)
    assert cause in done.stderr and not Path("out.tif").exists()


def test_the_manual():
    """Runs the page's commands, and then its Python, which reads what they wrote."""
    Path("examples").symlink_to(REPOSITORY / "examples")
    page = (REPOSITORY / "docs/maps.md").read_text(encoding="utf-8")
    commands = [line[2:] for line in page.splitlines() if line.startswith("$ ")]
    path = f"{BINARY.parent}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(["sh", "-c", "\n".join(commands)], env={"PATH": path}, capture_output=True)
    examples = doctest.DocTestParser().get_doctest(page.replace("```", ""), {}, "maps.md", "", 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted and not outcome.failed
