//! Coordinate systems and lengths. `tests/maps` holds many more to PROJ.

use crate::{Folder, Run};

const UTM: &str = "500000 5000000 30";

/// Ones, in a row, from a `corner` that is x, y and the size of a cell.
fn with_row(columns: usize, corner: &str, system: &str) -> Folder {
    let (folder, keys) = (Folder::new(), ["xllcorner", "yllcorner", "cellsize"]);
    let place = String::from_iter(
        keys.iter().zip(corner.split(' ')).map(|(key, it)| format!("{key} {it}\n")),
    );
    folder
        .write("in.asc", format!("ncols {columns}\nnrows 1\n{place}{}", "1 ".repeat(columns)))
        .write("in.prj", system);
    folder
}

#[track_caller]
fn assert_near(run: &Run, total: f64) {
    assert!(run.out.trim().parse().is_ok_and(|it: f64| (it / total - 1.0).abs() < 1e-4), "{run:?}");
}

#[test]
fn small_cells_with_no_system_may_be_degrees_or_lengths() {
    let route = |system, options| {
        with_row(3, "-1 -1 0.03", system)
            .run(&format!("route in.asc --start 0,0 --end 0,2{options}"))
    };
    route("", "").assert_refused("add --crs EPSG:4326. If they are lengths, add --crs local");
    assert_near(&route("", " --crs local"), 0.06);
    assert_near(&route(r#"LOCAL_CS["robot",UNIT["metre",1]]"#, ""), 0.06);
    assert_near(&route("", " --crs epsg:4326"), 6678.2);
    assert_eq!(route("", " --pricing cells").out, "3\n");
}

#[test]
fn a_raster_around_the_globe_wraps() {
    // The last has a column at each side of the antimeridian, for the same place.
    for (columns, corner, ends) in [
        (360, "-180 -0.5 1", "179.5,0 --to -179.5,0"),
        (360, "0 -0.5 1", "-0.5,0 --to 0.5,0"),
        (361, "-180.5 -0.5 1", "180,0 --to -179,0"),
    ] {
        let folder = with_row(columns, corner, "EPSG:4326");
        assert_near(&folder.run(&format!("route in.asc --from {ends} -o out.geojson")), 111_319.5);
        assert_eq!(folder.read("out.geojson").contains("MultiLineString"), corner == "-180 -0.5 1");
        assert_eq!(folder.run(&format!("route in.asc --from {ends} --pricing cells")).out, "2\n");
        folder.run("cost-distance in.asc --start 0,0 -o out.asc");
        assert_eq!(folder.read("out.asc").lines().last().unwrap().split(' ').count(), columns);
    }
    assert_near(
        &with_row(359, "-180 -0.5 1", "EPSG:4326").run("route in.asc --start 0,0 --end 0,358"),
        39_852_378.0,
    );
}

#[test]
fn the_older_format_of_arcinfo_is_read() {
    let albers = "Projection ALBERS\nDatum NAD83\nUnits METERS\nParameters\n29 30 0.0 /* 1st\n45 30 0.0\n-96 0 0.0\n23 0 0.0\n0.0\n0.0";
    for (system, code) in [
        ("Projection    UTM\nZone 33\nDatum WGS84\nUnits METERS\nParameters", 32633),
        (albers, 5070),
    ] {
        let track = |system: &str| {
            let folder = with_row(3, "500000 2000000 30", system);
            folder.run("route in.asc --start 0,0 --end 0,2 -o out.gpx");
            folder.read("out.gpx")
        };
        assert_eq!(track(system), track(&format!("EPSG:{code}")));
    }
    let run = with_row(3, UTM, "Projection STATEPLANE\nFipszone 3104\nUnits FEET")
        .run("route in.asc --start 0,0 --end 0,2");
    assert!(run.out == "60\n" && run.err.contains("US survey feet"), "{run:?}");
}

#[test]
fn what_cannot_be_converted_is_refused_by_name() {
    let route = |corner, system, options| {
        with_row(3, corner, system).run(&format!("route in.asc --start 0,0 --end 0,2 {options}"))
    };
    let goode = r#"PROJCS["Goode",GEOGCS["G",DATUM["D",SPHEROID["S",6378137,298.26]]],PROJECTION["Goode_Homolosine"]]"#;
    route(UTM, goode, "--json").assert_refused("`Goode`");
    assert_eq!(route(UTM, goode, "--crs local").out, "60\n");
    route(UTM, "", "--crs EPSG:999999").assert_refused("EPSG:999999 is unknown");
    route(UTM, "", "--crs EPSG:4326").assert_refused("past latitude 90");
    route(UTM, "EPSG:32633", "--crs EPSG:32634")
        .assert_refused("its own coordinate system, EPSG:32633");
    assert_eq!(route(UTM, "EPSG:32633", "--crs EPSG:32633").out, "60\n");
    // With no grid file, the British datum is good to 2 m.
    route("400000 300000 1", "EPSG:27700", "-o out.geojson").assert_refused("datum of EPSG:27700");
    assert_eq!(route("400000 300000 1", "EPSG:27700", "-o out.csv").out, "2\n");
    assert_eq!(route("400000 300000 5", "EPSG:27700", "-o out.geojson").out, "10\n");
}

#[test]
fn a_point_that_may_be_degrees_on_a_map_of_the_world_gets_a_note() {
    let notes =
        |corner| with_row(3, corner, "EPSG:3857").run("route in.asc --from -113.5,0 --end 0,0").err;
    assert!(
        notes("-200 -1 100000").contains("--lonlat") && !notes("-200 -1 100").contains("--lonlat")
    );
}
