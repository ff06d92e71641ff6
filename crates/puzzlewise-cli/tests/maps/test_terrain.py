"""Holds travel over terrain to SciPy's search, GDAL's resampling and Shapely's polygons."""

import csv
import json
from itertools import pairwise, product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
import shapely
from command import run, surface, write_raster
from pyproj import Transformer
from rasterio.transform import Affine
from scipy.ndimage import gaussian_filter, map_coordinates
from scipy.sparse import lil_array
from scipy.sparse.csgraph import dijkstra

SHAPE = (23, 37)
UTM, TRANSFORM = "EPSG:32633", Affine(30, 0, 500_000, 0, -20, 5_000_000)
HEIGHTS = 900 + 60 * gaussian_filter(np.random.default_rng(1).standard_normal(SHAPE), 1.5)
WALK = 0.01 * np.exp(0.175)
TO_DEGREES = Transformer.from_crs(UTM, "EPSG:4326", always_xy=True).transform


@pytest.fixture(autouse=True)
def with_model(in_empty_folder):
    write_raster(HEIGHTS, UTM, TRANSFORM, "dem.tif")


def tobler(slope):
    return np.exp(3.5 * abs(slope + 0.05) - 0.175)


def langmuir(slope):
    return 1 + (6 if slope >= 0 else 1.9998 if slope >= -0.2125 else -1.9998) * slope / 0.72


def all_totals(heights, pace=WALK, factor=tobler, steepest=np.inf):
    """From each cell to each cell, with 16 moves."""
    costs, graph = np.where(np.isnan(heights), np.nan, pace), lil_array((heights.size,) * 2)
    for (row, column), y, x in product(np.ndindex(SHAPE), range(-2, 3), range(-2, 3)):
        to = (row + y, column + x)
        if np.gcd(y, x) != 1 or min(to) < 0 or to[0] >= SHAPE[0] or to[1] >= SHAPE[1]:
            continue
        sides = [costs[row + y // 2, column - (-x // 2)], costs[row - (-y // 2), column + x // 2]]
        if abs(y * x) == 1 and np.isnan([costs[row, to[1]], costs[to[0], column]]).all():
            continue
        cost = np.mean([costs[row, column], costs[to], *(sides if abs(y * x) == 2 else [])])
        length = np.hypot(20 * y, 30 * x)
        slope = (heights[to] - heights[row, column]) / length
        if abs(slope) <= steepest and np.isfinite(price := cost * length * factor(slope)):
            graph[row * SHAPE[1] + column, np.ravel_multi_index(to, SHAPE)] = price
    return dijkstra(graph).reshape(SHAPE * 2)


def walk(*arguments):
    return surface("--elevation", "dem.tif", *arguments)


def table(slope):
    return np.interp(slope, [-0.3, 0, 0.2], [2, 1, 5], np.nan, np.nan)


@pytest.mark.parametrize(
    ("options", "rules"),
    [
        ([], {}),
        (["--slope", "langmuir"], {"pace": 0.012, "factor": langmuir}),
        (["--max-slope", "15"], {"steepest": 0.15}),
        (["--slope", "ratio.csv"], {"factor": table}),
        (["--slope", "percent.csv"], {"factor": table}),
    ],
)
def test_minutes_from_and_to_a_place_with_holes_and_a_cliff(options, rules):
    Path("ratio.csv").write_text("slope,factor\n-0.3,2\n0,1\n0.2,5\n")
    Path("percent.csv").write_text("Factor;Slope (%)\n2;-30\n1,0;0\n5;20\n")
    heights = np.where(np.random.default_rng(2).random(SHAPE) < 0.05, np.nan, HEIGHTS)
    heights[:15, 30:] += 80
    write_raster(np.nan_to_num(heights, nan=-32768), UTM, TRANSFORM, "dem.tif", nodata=-32768)
    expected = all_totals(heights, **rules)
    assert np.isfinite(expected[11, 9]).sum() > 100
    np.testing.assert_allclose(walk("--start", "11,9", *options), expected[11, 9], rtol=1e-9)
    np.testing.assert_allclose(walk("--end", "11,9", *options), expected[..., 11, 9], rtol=1e-9)


def test_heights_in_feet():
    expected = walk("--start", "3,3")
    write_raster(HEIGHTS / 0.3048, UTM, TRANSFORM, "dem.tif")
    with rasterio.open("dem.tif", "r+") as file:
        file.units = ["ft"]
    np.testing.assert_allclose(walk("--start", "3,3"), expected, rtol=1e-9)


@pytest.mark.parametrize("void", [-9999, -32768, -3.4e38])
def test_voids_need_not_be_declared(void):
    is_void = np.arange(SHAPE[1]) == 20
    write_raster(np.where(is_void, void, HEIGHTS), UTM, TRANSFORM, "dem.tif")
    expected = all_totals(np.where(is_void, np.nan, HEIGHTS))[3, 3]
    np.testing.assert_allclose(walk("--start", "3,3"), expected, rtol=1e-9)


def test_a_bare_array_has_the_cells_of_the_model():
    np.save("ones.npy", np.ones(SHAPE))
    expected = all_totals(HEIGHTS, 1.0)[3, 3]
    np.testing.assert_allclose(walk("ones.npy", "--start", "3,3"), expected, rtol=1e-9)


def test_a_corridor_over_a_cliff_is_refused():
    write_raster(HEIGHTS + 700 * (np.arange(SHAPE[1]) > 20), UTM, TRANSFORM, "dem.tif")
    options = ["--elevation", "dem.tif", "--start", "2,1", "--end", "20,33", "-o", "out.npy"]
    assert "cliff" in run("corridor", *options, status=2).stderr


def test_a_model_in_another_system_is_sampled_bilinearly():
    model, (left, top) = (
        np.random.default_rng(3).random((40, 60)) * 9,
        TO_DEGREES(499_900, 5_000_100),
    )
    place = Affine(4e-4, 0, left, 0, -3e-4, top)
    write_raster(model, "EPSG:4326", place, "dem.tif")
    write_raster(costs := np.random.default_rng(4).uniform(1, 3, SHAPE), UTM, TRANSFORM)
    rows, columns = np.indices(SHAPE) + 0.5
    x, y = ~place * TO_DEGREES(*TRANSFORM * (columns, rows))
    expected = all_totals(map_coordinates(model, [y - 0.5, x - 0.5], order=1), costs)[5, 5]
    np.testing.assert_allclose(walk("in.tif", "--start", "5,5"), expected, rtol=1e-4)


def test_a_model_that_covers_a_part_or_nothing():
    write_raster(np.ones(SHAPE), UTM, TRANSFORM)
    write_raster(HEIGHTS[:, :20], UTM, TRANSFORM, "dem.tif")
    expected = all_totals(np.where(np.arange(SHAPE[1]) < 20, HEIGHTS, np.nan), 1.0)[5, 5]
    np.testing.assert_allclose(walk("in.tif", "--start", "5,5"), expected, rtol=1e-9)
    route = ["route", "in.tif", "--elevation", "dem.tif", "--start", "5,5", "--end", "5,30"]
    message = run(*route, status=2).stderr
    assert "no height for 391 open cells" in message and "in the elevation model" in message
    write_raster(HEIGHTS, UTM, TRANSFORM * Affine.translation(99, 0), "dem.tif")
    assert "no height for any open cell" in run(*route, status=2).stderr


@pytest.mark.parametrize(
    "text",
    [
        "slope,factor\n",
        "slope,factor\n0,1\n",
        "slope,factor\n0,1\n0,2\n",
        "slope,factor\n0,1\n1,-2\n",
        "slope,factor\n0,1\n1,steep\n",
        "slope,factor\n-30%,2\n0,1\n30,3\n",
        "slope,speed\n0,1\n1,2\n",
    ],
)
def test_a_bad_table_is_named(text):
    Path("bad.csv").write_text(text)
    options = ["--elevation", "dem.tif", "--slope", "bad.csv", "--start", "0,0", "--end", "1,1"]
    assert "cannot read bad.csv: " in run("route", *options, status=2).stderr


def test_a_route_has_its_ascent_and_its_heights():
    options = ["--elevation", "dem.tif", "--start", "2,1", "--end", "20,33", "-o", "way.gpx"]
    [route] = json.loads(run("route", *options, "--json", "--draw", "way.svg").stdout)["routes"]
    heights = HEIGHTS[tuple(np.transpose(route["path"]))]
    assert route["total"] == pytest.approx(all_totals(HEIGHTS)[2, 1, 20, 33])
    assert route["ascent"] == pytest.approx(np.diff(heights).clip(0).sum())
    assert route["descent"] == pytest.approx(np.diff(-heights).clip(0).sum())
    written = [float(it.text) for it in ElementTree.parse("way.gpx").iterfind(".//{*}ele")]
    np.testing.assert_allclose(written, heights, atol=0.006)
    assert ElementTree.parse("way.svg").find(".//{*}image") is not None


@pytest.mark.parametrize("counts", [(2, 3), (3, 2), (12, 14), (14, 12)])
def test_a_matrix_has_every_pair(counts):
    random, totals = np.random.default_rng(5), all_totals(HEIGHTS)
    starts, ends = (random.integers(0, SHAPE, (count, 2)).tolist() for count in counts)
    places = [f"--start={y},{x}" for y, x in starts] + [f"--end={y},{x}" for y, x in ends]
    run("route", "--elevation", "dem.tif", *places, "--matrix", "-o", "all.csv")
    header, *rows = csv.reader(Path("all.csv").read_text().splitlines())
    pairs = product(*map(range, counts))
    assert header == ["start", "end", "total"]
    expected = [(start, end, totals[(*starts[start], *ends[end])]) for start, end in pairs]
    np.testing.assert_allclose(np.array(rows, float), expected, rtol=1e-9)


def test_a_corridor_is_the_extra_total_through_each_cell():
    run("corridor", "--elevation", "dem.tif", "--start", "2,1", "--end", "20,33", "-o", "out.npy")
    totals = all_totals(HEIGHTS)
    through = totals[2, 1] + totals[..., 20, 33]
    np.testing.assert_allclose(np.load("out.npy"), through - through.min(), atol=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_isochrones_hold_just_the_cells_within_their_totals(seed):
    is_hole = np.random.default_rng(seed).random(SHAPE) < 0.1
    is_hole[11, 9] = False
    write_raster(np.where(is_hole, np.nan, HEIGHTS), UTM, TRANSFORM, "dem.tif")
    options = ["--elevation", "dem.tif", "--end", "11,9", "--isochrones", "3,7.5,999"]
    run("cost-distance", *options, "-o", "zones.geojson")
    features, totals = (
        json.loads(Path("zones.geojson").read_text())["features"],
        walk(*options[2:4]),
    )
    rows, columns = np.indices(SHAPE) + 0.5
    centres, zones = TO_DEGREES(*TRANSFORM * (columns, rows)), {}
    for feature in features:
        zone, total = shapely.geometry.shape(feature["geometry"]), feature["properties"]["total"]
        assert zone.is_valid, shapely.is_valid_reason(zone)
        assert all(part.exterior.is_ccw for part in shapely.get_parts(zone))
        np.testing.assert_array_equal(shapely.intersects_xy(zone, *centres), totals <= total)
        zones[total] = zone
    assert sorted(zones) == [3, 7.5, 999]
    assert all(zones[small].area < zones[large].area for small, large in pairwise(sorted(zones)))
