//! Starts, ends and burned files. `tests/maps` holds the binary formats and the drawing to GDAL.

use serde_json::json;

use crate::Folder;
use crate::maps::with_maps;

#[test]
fn files_of_points() {
    let folder = with_maps();
    let route = |text: &str| folder.write("ends", text).run("route map.asc --start 0,0 --to ends");
    for text in [
        "x,y\n-15,205\n-5,225\n",
        "-15,205\n\n-5,225",
        "-15,5;205\n-5;225,1",
        "\u{feff}Wells, 2024\r\n\r\nY;Name;X\r\n205,5;\"a;b\";-15\r\n;;\r\n225;c;-5\r\n",
        "x,y,address\n-15,205,\"1 Mill Lane,\nUpton, 7\"\n-5,225,a 5\" pipe",
        "lat\tlon\n205\t-15\n225\t-5",
        r#"{"type": "MultiPoint", "coordinates": [[-15, 205, 9], [-5, 225, 9]]}"#,
        "X (m),Y (m)\n-15,205\n-5,225\n",
        "sep=;\nid;Easting [m];Northing [m]\n1;−15;205\n2;-5;225\n",
        "WKT,id\n\"LINESTRING (-15 205,15 205)\",1\nPOINT Z (-5 225 9),2",
        r#"{"type": "Feature", "properties": [], "id": null, "geometry": {"type": "Point", "coordinates": [-15, 205, null]}}
           {"type": "Feature", "geometry": {"type": "MultiPoint", "coordinates": [[5, 205], [-5, 225]]}}"#,
        r#"{"type": "FeatureCollection", "features": [
            {"type": "Feature", "geometry": {"type": "Point", "coordinates": [-15, 205]}},
            {"type": "Feature", "geometry": {"type": "Point", "coordinates": [-5, 225]}}]}"#,
    ] {
        assert_eq!(route(text).out, "20\n10\n", "{text}");
    }
    for (text, cause) in [
        ("x,y\n", "no points"),
        ("\n", "no points"),
        ("x,y,name\n-15,205,\"a\n-5,225,b\n", "line 2 has a quote"),
        ("x;y;name\r\n-15;205;\"a\r\n-5;225;\"b\"\r\n", "has a quote"),
        ("x,y\n-15,205\n-5,\n", "line 3"),
        ("x,y\n-15,5,205,5\n", "line 2"),
        ("1,-15,205\n", "named x and y"),
        ("x,y\n-15,905\n", "line 2 of ends, at -15,905, is outside"),
        ("-15,205\nx,y\n-5,225\n", "line 1 looks like data"),
        ("x,y\n\"-15,500\",205\n", "line 2"),
        ("wkt\nPOINT (1)\n", "line 2"),
        ("<kml/>", "not GPX"),
        ("<gpx><wpt lat='1'/></gpx>", "lat and lon"),
        ("<gpx><wpt lat='1' lon='1'/></gpx>", "--crs"),
        (r#"{"type": "Circle"}"#, "found a Circle"),
        (r#"{"type": "Polygon", "coordinates": []}"#, "no geometry"),
        (r#"{"type": "Feature", "geometry": null}"#, "no geometry"),
        (r#"{"type": "Point", "coordinates": [1]}"#, "[x, y]"),
        (r#"{"type": "MultiPoint", "coordinates": [[-15, 205], [1]]}"#, "[x, y]"),
    ] {
        route(text).assert_refused(cause);
    }
    assert!(
        route("Wells\nx,y\n-15,205")
            .err
            .contains("line 1 of ends is above the header, so it is skipped: `Wells`")
    );
    for (name, cause) in [
        ("ends.shp", "damaged"),
        ("ends.gpkg", "damaged"),
        ("ends.zip", "unpack"),
        ("ends.kml", "save it as"),
    ] {
        folder
            .write(name, "PK")
            .run(&format!("route costs.tif --start 0,0 --to {name}"))
            .assert_refused(cause);
    }
}

#[test]
fn a_bad_point_is_explained() {
    let folder = with_maps();
    folder.write("bare.asc", "ncols 1\nnrows 1\n1\n");
    for (arguments, cause) in [
        ("map.asc --from 21,205", "x from -20 to 20 and y from 200 to 230"),
        ("map.asc --from 205,-15", "swapped"),
        ("costs.tif --from -110.98,37.06", "--lonlat"),
        ("costs.tif --lonlat --from 37.06,-110.98", "swapped"),
        ("map.asc --lonlat --from 1,1", "--crs"),
        ("map.asc --from 5,225", "cell [0, 2], which is a wall"),
        ("map.asc --start 3,0", "3 rows and 4 columns"),
        ("map.asc --from 5", "expected X,Y"),
        (
            "map.asc --start 0,4",
            "help: rows and columns count from 0. For map coordinates, use --from",
        ),
        ("bare.asc --from 0,0", "no georeferencing"),
        ("bare.asc --from 1,1", "help: give a ROW,COLUMN with --start"),
        ("costs.tif --start 0,0 --band 2", "no band 2"),
    ] {
        folder.run(&format!("route {arguments} --end 0,0")).assert_refused(cause);
    }
}

/// Its cells are 10 wide, from 0,0 at the bottom left. A 0 has no data.
fn with_field(rows: &[&str]) -> Folder {
    let (folder, columns) = (Folder::new(), rows[0].split(' ').count());
    let header = format!(
        "ncols {columns}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 10\nNODATA_value 0\n",
        rows.len()
    );
    folder.write("in.asc", header + &rows.join("\n"));
    folder
}

#[test]
fn a_feature_is_one_place_however_many_cells_it_covers() {
    let folder = with_field(&["1 1 1 1 1", "1 1 1 0 1"]);
    folder
        .write("in.csv", "name,wkt\nWood,\"POLYGON((31 1,49 1,49 19,31 19))\"\nWell,POINT(5 5)\n");
    let run = folder.run("route in.asc --start 1,2 --to in.csv --json").json();
    assert_eq!(run["routes"][0]["path"], json!([[1, 2], [0, 3]]));
    assert_eq!(
        [&run["routes"][1]["total"], &run["routes"][1]["end_name"]],
        [&json!(20.0), &json!("Well")]
    );
    folder.run("cost-distance in.asc --from in.csv -o out.npy --nearest nearest.asc");
    assert!(folder.read("nearest.asc").ends_with("1 1 0 0 0\n1 1 0 -9999 0\n"));
}

#[test]
fn every_place_on_a_wall_is_named_or_snapped() {
    let folder = with_field(&["0 0 0 1", "0 0 0 1", "1 0 0 1"]);
    folder.write("in.csv", "name,x,y\nMill,19,25\nFord,35,5\n,11,15\n");
    let route =
        |options| folder.run(&format!("route in.asc --from in.csv --end 0,0 --to 35,25{options}"));
    for cause in
        ["3 places", "line 2 of in.csv (`Mill`)", "line 4 of in.csv is", "cell [0, 0] is", "--snap"]
    {
        route("").assert_refused(cause);
    }
    route(" --snap 16").assert_refused("error: cell [0, 0] is a wall");
    let routes = route(" --snap 20 --json").json();
    assert_eq!(routes["routes"][0]["path"], json!([[2, 0]]));
    assert_eq!(
        [&routes["routes"][1]["start_name"], &routes["routes"][1]["total"]],
        [&json!("Mill"), &json!(0.0)]
    );
}

#[test]
fn names_stay_text() {
    let (folder, name) = (with_maps(), "=1+1, <a href=\"x\">&\u{7}");
    folder.write("in.csv", format!("name,x,y\n\"{}\",500045,4103585", name.replace('"', "\"\"")));
    for file in ["out.csv", "out.gpx", "out.geojson"] {
        folder.run(&format!("route costs.tif --start 0,0 --to in.csv -o {file}"));
    }
    let table = folder.read("out.csv");
    assert!(table.starts_with("start,end,x,y,row,column,start_name,end_name,length\n"));
    assert!(table.ends_with(",0,1,,\"'=1+1, <a href=\"\"x\"\">&\u{7}\",30.0\n"), "{table}");
    let (track, lines) = (folder.read("out.gpx"), folder.read("out.geojson"));
    let track = roxmltree::Document::parse(&track).unwrap();
    assert!(
        track.descendants().any(|it| it
            .text()
            .is_some_and(|it| it.starts_with("Start 0 to =1+1, <a href=\"x\">&")))
    );
    let lines: serde_json::Value = serde_json::from_str(&lines).unwrap();
    assert_eq!(lines["features"][0]["properties"]["end_name"], name);
}

#[test]
fn files_are_burned_in_order() {
    let folder = with_field(&["1 1 1 1 1"; 5]);
    folder
        .write("river.csv", "wkt\n\"LINESTRING(0 0,50 50)\"")
        .write("bridge.csv", "wkt\n\"LINESTRING(0 50,50 0)\"");
    let route = |options| folder.run(&format!("route in.asc --start 0,0 --end 4,4 {options}"));
    assert_eq!(route("--burn river.csv=wall --corners squeeze").out, "-1\n");
    assert_eq!(route("--burn bridge.csv=1 --burn river.csv=wall").out, "-1\n");
    // The value may be one that the raster's type cannot hold, or one that marks its walls.
    for (value, total) in [("2", "160\n"), ("0.25", "20\n"), ("70000", "5600000\n")] {
        let options =
            format!("--wall 1 2 --burn river.csv=wall --burn bridge.csv={value} --moves 4");
        assert_eq!(folder.run(&format!("route in.asc --start 0,0 --end 4,4 {options}")).out, total);
    }
    folder.write("far.csv", "x,y\n900,900");
    for (options, cause) in [
        ("--burn far.csv=wall", "far.csv lies outside"),
        ("--burn river.csv", "FILE=VALUE"),
        ("--burn river.csv=-1", "0 or more"),
        ("--burn none.csv=1", "no such file"),
    ] {
        route(options).assert_refused(cause);
    }
}
