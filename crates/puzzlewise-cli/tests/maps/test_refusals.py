"""Files that could be misread are refused, with the cause."""

import sqlite3
import struct
from pathlib import Path

import numpy as np
import pyogrio
import pytest
import shapely
from command import run, write_raster
from pyproj import CRS
from rasterio.transform import Affine

UTM, TRANSFORM = "EPSG:32633", Affine(30, 0, 500_000, 0, -30, 5_000_000)
ENDS = ["--start", "0,0", "--end", "0,9"]


@pytest.fixture(autouse=True)
def with_raster(in_empty_folder):
    write_raster(np.ones((10, 10), "uint8"), UTM, TRANSFORM)


def refusal(*arguments):
    return run("route", "in.tif", *arguments, status=2).stderr


def save(name, geometry, system=UTM, **options):
    options |= {"crs": system, "geometry_type": geometry.geom_type}
    pyogrio.raw.write(name, shapely.to_wkb([geometry]), [], [], **options)


@pytest.mark.parametrize("kind", [9, 10, 11, 12, 1009])
@pytest.mark.parametrize("around", [b"", struct.pack("<BII", 1, 7, 1)])
def test_curves_are_not_taken_for_points_or_lines(kind, around):
    river = shapely.LineString([(500_100, 5_000_100), (500_100, 4_999_000)])
    save("river.gpkg", river, SPATIAL_INDEX=False)
    assert run("route", "in.tif", *ENDS, "--burn", "river.gpkg=wall").stdout == "-1\n"
    curve = around + struct.pack("<BII", 1, kind, 1) + river.wkb
    with sqlite3.connect("river.gpkg") as database:
        database.execute("UPDATE river SET geom = ?", [b"GP\0\1" + bytes(4) + curve])
    assert "has curves" in refusal(*ENDS, "--burn", "river.gpkg=wall")


def test_an_output_leaves_the_system_of_a_shapefile():
    save("clinics.shp", shapely.Point(15.001, 45.152), "EPSG:4326")
    write_raster(np.ones((10, 10), "uint8"), UTM, TRANSFORM, "in.asc", driver="AAIGrid")
    before, command = Path("clinics.prj").read_text(), ["in.asc", "--from", "clinics.shp", "-o"]
    assert "clinics.shp" in run("cost-distance", *command, "clinics.asc", status=2).stderr
    assert Path("clinics.prj").read_text() == before and not Path("clinics.asc").exists()
    for _ in range(2):
        run("cost-distance", *command, "out.asc")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("X,Y\n32.5,0.3\n", "both in degrees and in its units"),
        ("lon,lat\n32.5,0.3\n\n\n-999,-999\n", "its line 5 cannot be"),
        ("lon,lat\r\n32.5,0.3\r\n\r\nnone,0\r\n", "line 4: expected a number for lon"),
    ],
)
def test_degrees_are_not_taken_for_metres(text, cause):
    write_raster(np.ones((10, 10), "uint8"), "EPSG:3857", Affine(1e6, 0, -5e6, 0, -1e6, 5e6))
    Path("in.csv").write_bytes(text.encode())
    assert cause in refusal("--from", "in.csv", "--end", "0,0")


def test_degrees_need_a_raster_with_a_system():
    write_raster(np.ones((10, 10), "uint8"), None, Affine(0.1, 0, 12, 0, -0.1, 46))
    save("in.gpkg", shapely.Point(12.5, 45.5), "EPSG:4326")
    Path("in.csv").write_text("lon,lat\n12.5,45.5\n")
    Path("speeds.csv").write_text("1,5\n")
    for name in ("in.gpkg", "in.csv"):
        assert "--crs" in refusal("--from", name, "--end", "0,0", "--speeds", "speeds.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,nlcd,cost\n1,2,5\n2,1,50\n", "`id` may not be the class"),
        ("class,cost_type,value\n1,5,9\n", "columns named class and cost"),
        ("class,cost,cost\n1,5,9\n", "more than one column is named `cost`"),
    ],
)
def test_a_table_s_columns_are_not_guessed(text, cause):
    Path("costs.csv").write_text(text)
    assert cause in refusal(*ENDS, "--costs", "costs.csv")


@pytest.mark.parametrize(
    "text", ["Value,Count,Class,Cost\n1,7,Forest,2", "id,name,cost\n1,Forest,2"]
)
def test_the_class_is_the_column_of_numbers(text):
    Path("costs.csv").write_text(text)
    assert run("route", "in.tif", *ENDS, "--costs", "costs.csv").stdout == "540\n"


def test_a_burned_file_may_lie_outside_only_if_it_names_its_system():
    Path("far.csv").write_text("x,y\n600000,4000000\n")
    assert "lies outside" in refusal(*ENDS, "--burn", "far.csv=wall")
    Path("far.prj").write_text(CRS(UTM).to_wkt("WKT1_GDAL"))
    assert "lies outside" in run("route", "in.tif", *ENDS, "--burn", "far.csv=wall").stderr


def test_an_empty_track_is_no_place():
    Path("in.gpx").write_text('<gpx><trk><trkseg/></trk><wpt lon="15.0001" lat="45.1534"/></gpx>')
    assert run("route", "in.tif", "--from", "in.gpx", "--end", "0,9").stdout == "270\n"
