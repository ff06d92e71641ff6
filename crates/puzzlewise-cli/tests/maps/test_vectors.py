"""Holds the reading, drawing and writing of features to GDAL, through pyogrio and rasterio."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pyogrio
import pytest
import shapely
from command import BINARY, run, surface, write_raster
from pyproj import Transformer
from rasterio.features import rasterize
from rasterio.transform import Affine

SHAPE = (60, 70)
UTM, TRANSFORM = "EPSG:32633", Affine(30, 0, 500_000, 0, -20, 5_000_000)
NAMES = np.array(["Zürich", 'a, "b"', "Третий"], object)


@pytest.fixture(autouse=True)
def with_raster(in_empty_folder):
    write_raster(np.ones(SHAPE, "uint8"), UTM, TRANSFORM)


def random_features(kind, seed):
    """Some reach outside the raster."""
    random = np.random.default_rng(seed)

    def points(count, margin=15):
        columns, rows = random.uniform(-margin, np.add(SHAPE[::-1], margin), (count, 2)).T
        return np.transpose(TRANSFORM * (columns, rows))

    def polygon():
        hull = shapely.MultiPoint(points(6)).convex_hull
        return hull.difference(hull.centroid.buffer(150))

    make = {
        "Point": lambda: shapely.Point(*points(1, 0)),
        "MultiPoint": lambda: shapely.MultiPoint(points(3, 0)),
        "LineString": lambda: shapely.LineString(points(5)),
        "MultiLineString": lambda: shapely.MultiLineString([points(3), points(4)]),
        "MultiPolygon": lambda: shapely.MultiPolygon(shapely.get_parts(polygon()).tolist()),
    }
    return [make[kind]() for _ in NAMES]


def save(name, features, system=UTM, **options):
    convert = Transformer.from_crs(UTM, system, always_xy=True).transform
    features = shapely.transform(features, lambda it: np.transpose(convert(*it.T)))
    options |= {"crs": system, "geometry_type": "Unknown"}
    if name.endswith((".shp", ".gpx")):
        options["geometry_type"] = features[0].geom_type
    pyogrio.raw.write(name, shapely.to_wkb(features), [NAMES], ["name"], **options)


def covered(features):
    is_line = "Line" in features[0].geom_type
    return rasterize(features, SHAPE, transform=TRANSFORM, all_touched=is_line) == 1


FORMS = [
    ("in.geojson", "EPSG:4326", {"RFC7946": True, "COORDINATE_PRECISION": 12}),
    ("in.geojson", "EPSG:32634", {}),
    ("in.geojsonl", "EPSG:4326", {"COORDINATE_PRECISION": 12}),
    ("in.gpkg", UTM, {}),
    ("in.gpkg", "EPSG:3035", {}),
    ("in.gpkg", "+proj=laea +lat_0=45 +lon_0=15 +datum=WGS84", {}),
    ("in.shp", UTM, {}),
    ("in.shp", "EPSG:4326", {}),
    ("in.shp", "EPSG:3857", {}),
    ("in.csv", "EPSG:4326", {"GEOMETRY": "AS_WKT", "SEPARATOR": "SEMICOLON"}),
    ("in.gpx", "EPSG:4326", {}),
]


@pytest.mark.parametrize(("name", "system", "options"), FORMS, ids=str)
@pytest.mark.parametrize(
    "kind", ["Point", "MultiPoint", "LineString", "MultiLineString", "MultiPolygon"]
)
def test_features_cover_the_cells_that_gdal_burns(kind, name, system, options):
    if name == "in.gpx" and kind in ("MultiPoint", "MultiPolygon"):
        pytest.skip("GPX has no such features")
    features = random_features(kind, len(name + system))
    save(name, features, system, **options)
    assert np.array_equal(surface("in.tif", "--from", name) == 0, covered(features))

    row, column = np.argwhere(~covered(features))[0]
    ends = ["route", "in.tif", f"--start={row},{column}", "--to", name, "--json"]
    from_start = surface("in.tif", f"--start={row},{column}")
    routes = json.loads(run(*ends).stdout)["routes"]
    assert [route["end_name"] for route in routes] == NAMES.tolist()
    assert [route["total"] for route in routes] == [
        from_start[covered([it])].min() for it in features
    ]

    burned = surface(
        "in.tif", f"--start={row},{column}", f"--burn={name}=1000", "--pricing=entered"
    )
    write_raster(np.where(covered(features), 1000, 1).astype("int16"), UTM, TRANSFORM)
    assert np.array_equal(burned, surface("in.tif", f"--start={row},{column}", "--pricing=entered"))


def test_a_shapefile_in_three_dimensions_with_an_old_encoding():
    features = shapely.force_3d(random_features("LineString", 1), 7)
    names = np.array(["Zürich", "Genève", "Malmö"], object)
    options = {"crs": UTM, "geometry_type": "LineString Z", "encoding": "cp1252"}
    pyogrio.raw.write("in.shp", shapely.to_wkb(features), [names], ["NAME"], **options)
    for missing in ("in.shx", "in.prj"):
        Path(missing).unlink()
        routes = json.loads(run("route", "in.tif", "--start=0,0", "--to=in.shp", "--json").stdout)
        assert [route["end_name"] for route in routes["routes"]] == names.tolist()


def test_a_layer_of_a_geopackage_is_chosen():
    roads, wells = random_features("LineString", 1), random_features("Point", 1)
    save("in.gpkg", roads, layer="roads")
    save("in.gpkg", wells, layer='the "wells"')
    assert "roads, the" in run("route", "in.tif", "--start=0,0", "--to=in.gpkg", status=2).stderr
    assert np.array_equal(surface("in.tif", '--from=in.gpkg:the "wells"') == 0, covered(wells))


def test_features_on_the_far_side_of_the_world_leave_no_mark():
    lines = [[[longitude, -1], [longitude, 1]] for longitude in np.arange(-180, 180, 0.0097)]
    lines = [line for line in lines if abs(line[0][0] - 15) > 1] + [[[15, 45.15], [15.03, 45.15]]]
    Path("in.geojson").write_text(json.dumps({"type": "MultiLineString", "coordinates": lines}))
    assert SHAPE[1] <= (surface("in.tif", "--from=in.geojson") == 0).sum() <= SHAPE[1] + 1


@pytest.mark.parametrize(("name", "layer"), [("out.geojson", None), ("out.gpx", "tracks")])
def test_gdal_reads_the_routes(name, layer):
    save("in.gpkg", random_features("Point", 1))
    done = run("route", "in.tif", "--start=0,0", "--to=in.gpkg", "--json", "-o", name)
    facts, _, lines, fields = pyogrio.raw.read(name, layer=layer)
    assert facts["crs"] == "EPSG:4326"
    names = fields[facts["fields"].tolist().index("name" if layer else "end_name")]
    to_map = Transformer.from_crs(4326, UTM, always_xy=True).transform
    for route, line, found in zip(json.loads(done.stdout)["routes"], lines, names, strict=True):
        points = to_map(*shapely.get_coordinates(shapely.from_wkb(line)).T)
        rows, columns = np.transpose(route["path"]) + 0.5
        np.testing.assert_allclose(points, TRANSFORM * (columns, rows), rtol=0, atol=1e-3)
        assert found.endswith(route["end_name"])
        assert route["length"] == pytest.approx(shapely.LineString(np.transpose(points)).length)


@pytest.mark.parametrize("name", ["in.shp", "in.shx", "in.dbf", "in.prj", "in.gpkg", "in.gpx"])
def test_a_damaged_file_never_crashes_or_leaves_half_a_result(name):
    given = name if name in ("in.gpkg", "in.gpx") else "in.shp"
    save(given, random_features("MultiLineString", 1), "EPSG:4326")
    whole, random = Path(name).read_bytes(), np.random.default_rng(1)
    command = [BINARY, "route", "in.tif", "--start=0,0", "--to", given, "-o", "out.geojson"]
    expected = subprocess.run(command, capture_output=True).stdout
    for turn in range(60):
        Path("out.geojson").unlink(missing_ok=True)
        damaged = np.frombuffer(whole, "uint8").copy()
        damaged[random.choice(np.flatnonzero(damaged), 3)] = random.integers(0, 256, 3)
        is_cut = turn % 3 == 0
        Path(name).write_bytes(whole[: random.integers(1, len(whole))] if is_cut else damaged)
        done = subprocess.run(command, capture_output=True, timeout=60)
        assert done.returncode == (0 if Path("out.geojson").exists() else 2), done.stderr
        assert not is_cut or done.stdout in (b"", expected)
