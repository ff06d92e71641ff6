"""Holds coordinates and lengths to PROJ, through pyproj."""

import json
from pathlib import Path

import numpy as np
import pytest
import rasterio
import rasterio.shutil
import tifffile
from command import run, surface, write_raster
from pyproj import CRS, Geod, Transformer
from rasterio.transform import Affine
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

SHAPE = (41, 53)
GEOD = Geod(ellps="WGS84")

# Each with the longitude and the latitude of a raster's middle, and the size of a cell.
SYSTEMS = {
    "UTM": ("EPSG:32633", 16, 45, 30),
    "UTM, south": ("EPSG:32737", 37, -3, 30),
    "UTM, across the antimeridian": ("EPSG:32760", 180, -17, 100),
    "UTM, far from its zone": ("EPSG:32633", 35, 45, 1000),
    "NAD83 in metres": ("EPSG:26912", -113, 37, 1),
    "NAD83 in feet": ("EPSG:2263", -74, 40.7, 3),
    "NAD83(2011) in feet": ("EPSG:6424", -118, 34, 10),
    "NAD27": ("EPSG:26712", -113, 37, 30),
    "Albers, US": ("EPSG:5070", -120, 48, 5000),
    "Albers, US, by ESRI's code": ("ESRI:102003", -81, 25, 1000),
    "Canada": ("EPSG:3347", -90, 75, 2000),
    "Switzerland, the older grid": ("EPSG:21781", 8, 47, 10),
    "Britain": ("EPSG:27700", -3, 55, 10),
    "Ireland": ("EPSG:29903", -8, 53, 10),
    "Netherlands": ("EPSG:28992", 5, 52, 10),
    "Belgium": ("EPSG:31370", 4, 51, 10),
    "Germany": ("EPSG:31467", 9, 50, 10),
    "Germany, railways": ("EPSG:5683", 9, 50, 10),
    "Switzerland": ("EPSG:2056", 8, 47, 2),
    "Austria, from Ferro": ("EPSG:31252", 13, 47, 50),
    "Czechia": ("EPSG:5514", 15, 50, 10),
    "France": ("EPSG:2154", 3, 46, 1),
    "France, from Paris": ("EPSG:27572", 3, 46, 10),
    "Spain, ED50": ("EPSG:23030", -4, 40, 25),
    "Europe": ("EPSG:3035", -20, 64, 5000),
    "Russia": ("EPSG:28407", 38, 56, 30),
    "Japan, Tokyo datum": ("EPSG:30169", 140, 36, 30),
    "Australia": ("EPSG:3577", 146, -42, 1000),
    "Australia, GDA2020": ("EPSG:7855", 147, -37, 5),
    "New Zealand": ("EPSG:2193", 175, -41, 8),
    "South Africa": ("EPSG:2053", 29, -26, 30),
    "Malaysia": ("EPSG:3375", 102, 4, 30),
    "Web Mercator": ("EPSG:3857", 10, 60, 1000),
    "Web Mercator, a continent": ("EPSG:3857", 10, 50, 100_000),
    "Mercator, Pacific": ("EPSG:3832", 180, -30, 10_000),
    "North Pole": ("EPSG:3413", 0, 90, 25_000),
    "South Pole": ("EPSG:3031", 0, -90, 100_000),
    "Plate carrée": ("EPSG:4087", 20, 60, 9000),
    "EASE-Grid": ("EPSG:6933", 20, 60, 9000),
    "MODIS sinusoidal": ("+proj=sinu +R=6371007.181", 100, 60, 926.6),
    "Mollweide": ("ESRI:54009", -100, 50, 10_000),
    "Robinson": ("ESRI:54030", 120, 41.3, 1000),
    "Equal Earth": ("EPSG:8857", 140, -30, 50_000),
    "A cone in feet": (
        "+proj=lcc +lat_1=33 +lat_2=45 +lat_0=39 +lon_0=-96 +x_0=1000 +units=us-ft +datum=NAD83",
        -90,
        60,
        900,
    ),
    "A datum of its own": (
        "+proj=tmerc +lon_0=9 +x_0=3500000 +ellps=bessel"
        " +towgs84=598.1,73.7,418.2,0.202,0.045,-2.455,6.7",
        9,
        50,
        5,
    ),
    "Degrees": ("EPSG:4326", 78, 22, 0.7),
    "Degrees, up to the pole": ("EPSG:4326", 0, 69.5, 1),
    "Degrees, across the antimeridian": ("EPSG:4326", 180, -17, 0.01),
    "Degrees, NAD27": ("EPSG:4267", -100, 40, 0.001),
    "Grads": ("EPSG:4807", 3, 46, 0.001),
}


def create(system, longitude, latitude, size, shape=SHAPE):
    x, y = Transformer.from_crs(4326, system, always_xy=True).transform(longitude, latitude)
    transform = Affine(size, 0, x - size * shape[1] / 2, 0, -size, y + size * shape[0] / 2)
    write_raster(np.ones(shape, "uint8"), system, transform)
    return transform


def degrees(system, transform, rows, columns):
    """The centres of these cells."""
    x, y = transform * (np.add(columns, 0.5), np.add(rows, 0.5))
    return Transformer.from_crs(system, 4326, always_xy=True).transform(x, y)


def steps(system, transform, shape, wraps=False):
    """The two cells of each step, and its lengths in metres on the ground and on the map."""
    rows, columns = np.indices(shape)
    longitudes, latitudes = (np.ravel(it) for it in degrees(system, transform, rows, columns))
    found = []
    for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
        row, column = rows + down, (columns + right) % shape[1] if wraps else columns + right
        is_inside = (row < shape[0]) & (column >= 0) & (column < shape[1])
        one, other = np.flatnonzero(is_inside), (row * shape[1] + column)[is_inside]
        *_, length = GEOD.inv(longitudes[one], latitudes[one], longitudes[other], latitudes[other])
        found.append((one, other, length, np.full(one.size, np.hypot(down, right) * transform.a)))
    return [np.concatenate(part) for part in zip(*found, strict=True)]


def totals(one, other, lengths, shape, start):
    is_known, count = np.isfinite(lengths), shape[0] * shape[1]
    graph = coo_array((lengths[is_known], (one[is_known], other[is_known])), (count, count))
    return dijkstra(graph, False, np.ravel_multi_index(start, shape)).reshape(shape)


@pytest.mark.parametrize("raster", ["in.tif", "in.asc"])
@pytest.mark.parametrize("name", SYSTEMS)
def test_places_and_lengths(name, raster):
    system, transform = SYSTEMS[name][0], create(*SYSTEMS[name])
    # It gets a .prj file in ESRI's words, with no codes.
    rasterio.shutil.copy("in.tif", "in.asc", driver="AAIGrid")
    if (name, raster) == ("A datum of its own", "in.asc"):
        Path("in.prj").write_text(CRS(system).to_wkt("WKT1_GDAL"))
    start, end = (2, 3), (38, 47)
    points = [",".join(map(str, degrees(system, transform, *cell))) for cell in (start, end)]
    options = ["--lonlat", "--from", points[0], "--to", points[1], "--json", "-o", "out.geojson"]
    [route] = json.loads(run("route", raster, *options).stdout)["routes"]
    assert [route["path"][0], route["path"][-1]] == [list(start), list(end)]

    file = json.loads(Path("out.geojson").read_text())
    line = file["features"][0]["geometry"]["coordinates"]
    if file["features"][0]["geometry"]["type"] == "MultiLineString":
        assert all(abs(a[-1][0]) == 180 for a in line[:-1])
        line = [line[0][0], *(it for piece in line for it in piece[1:-1]), line[-1][-1]]
    *_, errors = GEOD.inv(
        *np.transpose(line), *degrees(system, transform, *np.transpose(route["path"]))
    )
    assert errors.max() < 0.1 and np.abs(line).max() <= 180 and "crs" not in file

    one, other, on_ground, on_map = steps(system, transform, SHAPE)
    if not CRS(system).is_geographic:
        on_ground /= CRS(system).axis_info[0].unit_conversion_factor
    is_true = np.abs(on_map / on_ground - 1).max() <= 0.01
    expected = totals(one, other, on_map if is_true else on_ground, SHAPE, start)
    tolerance = 1e-9 if is_true else 5e-4
    np.testing.assert_allclose(surface(raster, "--start=2,3"), expected, rtol=tolerance)
    assert [route["total"], route["length"]] == pytest.approx([expected[end]] * 2, tolerance)


@pytest.mark.parametrize(
    ("system", "width", "height"),
    [("EPSG:4326", 360, 180), ("EPSG:3857", 40075016.686, 3e7), ("EPSG:6933", 34735060.89, 1.4e7)],
)
def test_a_map_of_the_world_wraps(system, width, height):
    shape = (40, 91)
    transform = Affine(width / 91, 0, -width / 2, 0, -height / 40, height / 2)
    write_raster(np.ones(shape, "uint8"), system, transform)
    one, other, lengths, _ = steps(system, transform, shape, wraps=True)
    expected = totals(one, other, lengths, shape, (9, 2))
    np.testing.assert_allclose(surface("in.tif", "--start=9,2"), expected, rtol=1e-6)


@pytest.mark.parametrize("system", ["ESRI:54009", "ESRI:54008"])
def test_there_is_no_ground_beyond_the_rim_of_the_world(system):
    shape = (100, 200)
    transform = create(system, 0, 0, 205_000, shape)
    rows, columns = np.indices(shape)
    back = Transformer.from_crs(4326, system, always_xy=True)
    x, _ = back.transform(*degrees(system, transform, rows, columns))
    is_off = ~np.isclose(x, (transform * (columns + 0.5, rows + 0.5))[0]).ravel()
    one, other, lengths, _ = steps(system, transform, shape)
    expected = totals(
        one, other, np.where(is_off[one] | is_off[other], np.inf, lengths), shape, (30, 60)
    )
    np.testing.assert_allclose(surface("in.tif", "--start=30,60"), expected, rtol=5e-4)


@pytest.mark.parametrize("other", ["Britain", "NAD27", "Web Mercator", "France, from Paris"])
def test_points_in_another_system(other):
    system, longitude, latitude, _ = SYSTEMS[other]
    zone = f"EPSG:{32600 + int(longitude + 186) // 6}"
    transform = create(zone, longitude, latitude, 12)
    x, y = Transformer.from_crs(zone, system, always_xy=True).transform(*transform * (7.5, 30.5))
    point = {"type": "Point", "coordinates": [x, y], "crs": {"properties": {"name": system}}}
    Path("in.geojson").write_text(json.dumps(point))
    assert surface("in.tif", "--from", "in.geojson")[30, 7] == 0


def test_the_key_for_the_unit_overrides_the_code():
    keys = (1, 1, 0, 3, 1024, 0, 1, 1, 3072, 0, 1, 26912, 3076, 0, 1, 9002)
    place = [(33550, "d", 3, (10, 10, 0)), (33922, "d", 6, (0, 0, 0, 1.6e6, 1.35e7, 0))]
    tifffile.imwrite("in.tif", np.ones((1, 3), "uint8"), extratags=[*place, (34735, "H", 16, keys)])
    with rasterio.open("in.tif") as file:
        point = ",".join(map(str, degrees(file.crs, file.transform, 0, 2)))
    Path("speeds.csv").write_text("class,speed\n1,0.06\n")
    route = ["route", "in.tif", "--start=0,0", "--lonlat", "--to", point]
    assert run(*route).stdout == "20\n" and "feet" in run(*route).stderr
    assert float(run(*route, "--speeds=speeds.csv").stdout) == pytest.approx(6.096)


@pytest.mark.parametrize("system", ["EPSG:4326", "EPSG:3857"])
def test_a_system_that_is_given_is_written(system):
    write_raster(np.ones((2, 2), "uint8"), None, Affine(0.01, 0, 10, 0, -0.01, 50))
    run("cost-distance", "in.tif", "--start=0,0", f"--crs={system}", "-o", "out.tif")
    with rasterio.open("out.tif") as file:
        assert file.crs == system


@pytest.mark.parametrize("name", ["Degrees", "MODIS sinusoidal", "NAD83 in feet"])
def test_a_point_snaps_to_the_cell_that_is_nearest_on_the_ground(name):
    system, longitude, latitude, size = SYSTEMS[name]
    transform = create(system, longitude, latitude, min(size, 0.001) if size < 1 else size)
    is_open = np.random.default_rng(1).random(SHAPE) < 0.02
    write_raster(is_open.astype("uint8"), system, transform, nodata=0)
    cells = np.argwhere(is_open)
    for row, column in np.argwhere(~is_open)[::131]:
        point = np.repeat([degrees(system, transform, row, column)], len(cells), 0)
        *_, distances = GEOD.inv(*point.T, *degrees(system, transform, *cells.T))
        is_start = surface("in.tif", f"--start={row},{column}", "--snap=1e9") == 0
        assert distances[is_start[is_open]] <= 1.01 * distances.min()
