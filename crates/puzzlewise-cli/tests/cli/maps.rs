//! `route` and `cost-distance`. `tests/maps` holds their rasters to GDAL, which needs Python.

use std::fs;

use serde_json::json;

use crate::{Folder, repository};

/// It covers x from -20 to 20 and y from 200 to 230. Its top right cell is closed in.
const MAP: &str = "ncols 4\nnrows 3\nxllcorner -20\nyllcorner 200\ncellsize 10\nNODATA_value -9\n\
    1 1 -9 1\n1 3 1 -9\n1 1 1 1\n";

/// It holds `map.asc`, and the manual's `costs.tif`.
pub fn with_maps() -> Folder {
    let folder = Folder::new();
    folder.write("map.asc", MAP).write("costs.tif", example());
    folder
}

fn example() -> Vec<u8> {
    fs::read(repository().join("examples/maps/costs.tif")).unwrap()
}

#[test]
fn each_end_gets_its_total_in_the_order_given() {
    let folder = with_maps();
    let totals = |arguments| folder.run(&format!("route map.asc {arguments}")).out;
    assert_eq!(totals("--from -15,225 --end 2,0 --to 15,225 --end 0,1"), "20\n-1\n10\n");
    assert_eq!(totals("--from -20,230 --start 2,3 --to 20,200 --to -5,225"), "0\n10\n");
    assert_eq!(totals("--start 0,0 --end 2,3 --moves 4 --pricing cells"), "6\n");
    assert_eq!(totals("--start 1,2 --end 0,3 --corners squeeze"), "14.142135623730951\n");
    assert_eq!(totals("--start 1,2 --end 2,3 --corners avoid"), "20\n");
}

#[test]
fn several_values_may_be_walls() {
    let folder = with_maps();
    folder.write("walls.asc", "ncols 4\nnrows 2\n1 -1 -2 1\n1 7 -3.4e+38 1\n");
    let route = |walls| folder.run(&format!("route walls.asc --start 0,0 --end 1,1 {walls}"));
    route("--wall -1 -3.4e+38").assert_refused("--wall -2");
    route("--wall -1 -2 -3.4e+38 --wall 7").assert_refused("is a wall");
    assert_eq!(route("--wall -1 -2 -3.4e+38 --moves 4").out, "5\n");
    assert_eq!(route("--wall ..0 --moves 4").out, "5\n");
    assert_eq!(route("--wall -2..-1 ..-1e38 --moves 4").out, "5\n");
    route("--wall 5..1").assert_refused("lower end");
    route("--wall 7,1").assert_refused("with spaces");
    folder.run("route --wall 7 walls.asc --start 0,0 --end 1,1").assert_refused("before --wall");
}

#[test]
fn routes_as_json_geojson_and_csv() {
    let folder = with_maps();
    let route = "route map.asc --start 2,3 --start 0,0 --end 0,1 --end 0,3 --end 2,3";
    assert_eq!(
        folder.run(&format!("{route} --json -o routes.csv")).json(),
        json!({"routes": [
            {"start": 1, "end": 0, "total": 10.0, "length": 10.0, "path": [[0, 0], [0, 1]]},
            {"start": null, "end": 1, "total": null, "length": null, "path": []},
            {"start": 0, "end": 2, "total": 0.0, "length": 0.0, "path": [[2, 3]]},
        ]})
    );
    assert_eq!(
        folder.read("routes.csv"),
        "start,end,x,y,row,column\n1,0,-15,225,0,0\n1,0,-5,225,0,1\n0,2,15,205,2,3\n"
    );
    folder.run(&format!("{route} -o routes.geojson"));
    let file: serde_json::Value = serde_json::from_str(&folder.read("routes.geojson")).unwrap();
    let features = &file["features"];
    assert_eq!(
        features[0]["properties"],
        json!({"start": 1, "end": 0, "total": 10.0, "length": 10.0})
    );
    assert_eq!(features[0]["geometry"]["coordinates"], json!([[-15.0, 225.0], [-5.0, 225.0]]));
    assert_eq!(features[1].get("geometry"), Some(&json!(null)));
    assert_eq!(features[2]["geometry"]["coordinates"], json!([[15.0, 205.0], [15.0, 205.0]]));
}

#[test]
fn a_surface_with_the_nearest_source_and_a_limit() {
    let folder = with_maps();
    let options = "--moves 4 --limit 15 -o totals.asc --nearest nearest.asc --draw totals.svg";
    let run = folder.run(&format!("cost-distance map.asc --start 2,3 --from -15,225 {options}"));
    assert_eq!((run.status, &*run.out, run.err.lines().count()), (0, "", 1));
    let file = |cells: &str| {
        let header = MAP.split("-9").next().unwrap();
        format!("{header}#\n{cells}").replace('#', "-9999")
    };
    assert_eq!(folder.read("totals.asc"), file("0.0 10.0 # #\n10.0 # # #\n# # 10.0 0.0\n"));
    assert_eq!(folder.read("nearest.asc"), file("1 1 # #\n1 # # #\n# # 0 0\n"));
    assert!(roxmltree::Document::parse(&folder.read("totals.svg")).is_ok());
}

#[test]
fn solve_reads_the_files_that_are_written() {
    let folder = with_maps();
    for name in ["out.tif", "out.npy", "out.asc"] {
        folder.run(&format!("cost-distance map.asc --start 0,0 --moves 4 -o {name}"));
        let solve = |end| folder.run(&format!("solve min-cost-path -i {name} --end {end}"));
        assert_eq!(solve("2,1").out.trim().parse(), Ok(60.0), "{name}");
        solve("0,3").assert_refused("wall");
    }
    let piped = crate::run_with(&["solve", "min-cost-path"], &example());
    assert_eq!(piped.out, folder.run("solve min-cost-path -i costs.tif").out);
    assert_eq!(piped.status, 0);
    for puzzle in ["min-cost-path", "surface-area"] {
        assert!(folder.run(&format!("solve {puzzle} --help")).out.contains("GeoTIFF"));
    }
}

#[test]
fn the_headers_of_ascii_rasters_place_them() {
    let folder = with_maps();
    let route = |header: &str, ends: &str| {
        folder.write("in.asc", format!("{header}\n1 1\n1 1\n")).run(&format!("route in.asc {ends}"))
    };
    let esri = "ncols 2\nnrows 2\nxllcenter 100\nyllcenter 200";
    assert_eq!(route(&format!("{esri}\ndx 3\ndy 4"), "--from 98.6,198.1 --end 0,1").out, "5\n");
    route(esri, "--start 0,0 --end 0,1").assert_refused("cellsize");
    route(&format!("{esri}\ncellsize 0"), "--start 0,0 --end 0,1").assert_refused("above 0");
    let grass = "rows: 2\ncols: 2\nnorth: 8\nsouth: 0\neast: 6\nwest: 0";
    assert_eq!(route(grass, "--from 1,1 --end 0,1").out, "5\n");

    // A minute of longitude is 930 m at latitude 60.
    for header in [
        "rows: 2\ncols: 2\nnorth: 59:59S\nsouth: 60:01S\neast: 10W\nwest: 10:02W",
        "ncols 2\nnrows 2\nxllcorner -10.033333\nyllcorner -60.016667\ncellsize 0.01666667",
    ] {
        let run = route(header, "--from -10.03,-60.01 --end 1,1 --crs EPSG:4326");
        assert!(run.out.starts_with("929.7") && run.err.contains("latitude"), "{run:?}");
    }
}

#[test]
fn a_new_raster_is_not_described_by_old_files() {
    let folder = with_maps();
    for name in ["out.tif.aux.xml", "out.tif.ovr", "out.tif.msk", "out.prj"] {
        folder.write(name, "old");
    }
    let run = |arguments| folder.run(&format!("cost-distance {arguments} --start 0,0"));
    run("out.tif.ovr -o out.tif").assert_refused("is an input");
    run("map.asc -o out.tif --nearest missing/out.tif").assert_refused("missing");
    assert_eq!(folder.count(), 6);
    assert_eq!((run("map.asc -o out.tif").status, folder.count()), (0, 4));
    assert!(run("map.asc -o out.asc").err.contains("out.prj was there before"));

    folder.write("in.txt", MAP).write("in.prj", "LOCAL_CS[]\r\n");
    assert_eq!((run("in.txt -o in.asc").status, &*folder.read("in.prj")), (0, "LOCAL_CS[]\r\n"));
}

#[test]
fn a_failure_changes_no_file() {
    let folder = with_maps();
    folder.write("old.asc", "old").write("ends.csv", "-5,225");
    fs::create_dir(folder.path("folder.svg")).unwrap();
    for (arguments, cause) in [
        ("cost-distance map.asc -o ./map.asc", "is an input"),
        ("route map.asc --to ends.csv -o ends.csv", "is an input"),
        ("route map.asc --end 0,0 --costs ends.csv -o ends.csv", "is an input"),
        ("route map.asc --end 0,0 --burn ends.csv=1 -o ends.csv", "is an input"),
        ("route map.asc --end 0,0 -o new.gpx", "--crs"),
        ("cost-distance map.asc -o new.tif --nearest ./new.tif", "two outputs"),
        ("cost-distance map.asc -o missing/new.tif", "cannot write missing/new.tif"),
        ("cost-distance map.asc -o new.png", ".tif, .asc or .npy"),
        ("cost-distance map.asc -o old.asc --nearest new.tif --draw folder.svg", "folder.svg"),
    ] {
        folder.run(&format!("{arguments} --start 0,0")).assert_refused(cause);
        let contents = ["map.asc", "old.asc", "ends.csv"].map(|name| folder.read(name));
        assert!(folder.count() == 5 && contents == [MAP, "old", "-5,225"], "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named() {
    let folder = with_maps();
    std::os::unix::fs::symlink("/dev/full", folder.path("full.geojson")).unwrap();
    // More than a buffer holds, so that the error comes in the middle of a feature.
    let run = folder
        .run(&format!("route map.asc --start 0,0{} -o full.geojson", " --end 2,3".repeat(99)));
    run.assert_refused("cannot write full.geojson: No space left");
}

#[test]
#[cfg(target_os = "linux")]
fn a_raster_that_does_not_fit_in_memory_is_refused() {
    let (folder, header) =
        (Folder::new(), "{'descr': '|u1', 'fortran_order': False, 'shape': (9000, 9000)}\n");
    folder.write(
        "in.npy",
        [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes()].concat(),
    );
    let file = fs::File::options().append(true).open(folder.path("in.npy")).unwrap();
    file.set_len(file.metadata().unwrap().len() + 9000 * 9000).unwrap();
    // Too little for the raster, and then too little for its totals.
    for kilobytes in [100_000, 500_000] {
        let script = format!(
            "ulimit -v {kilobytes}; exec \"$0\" cost-distance in.npy --start 0,0 -o out.tif"
        );
        let run = std::process::Command::new("sh")
            .args(["-c", &script, crate::BINARY])
            .current_dir(&folder.0)
            .output();
        crate::Run::from(run.unwrap()).assert_refused("not enough memory");
        assert_eq!(folder.count(), 1);
    }
}

#[test]
fn a_diagonal_bridge_that_is_closed_is_named() {
    let folder = Folder::new();
    folder.write("in.asc", "ncols 2\nnrows 4\nNODATA_value 0\n1 1\n1 0\n0 1\n1 1\n");
    for command in [
        "route in.asc --end 3,1",
        "route in.asc --end 0,0 --end 3,0 --end 3,1",
        "cost-distance in.asc -o out.npy",
    ] {
        let notes = |options| folder.run(&format!("{command} --start 0,0{options}")).err;
        assert!(
            notes("").contains("from cell [1, 0] to [2, 1]")
                && notes("").contains("--corners squeeze")
        );
        assert!(
            !notes(" --corners squeeze").contains("cut off")
                && !notes(" --moves 4").contains("cut off")
        );
    }
    assert_eq!(folder.run("solve min-cost-path -i in.asc --moves 8").out, "-1\n");
}

#[test]
fn a_raster_that_may_be_misused_gets_a_note() {
    let (folder, classes) =
        (with_maps(), fs::read(repository().join("examples/maps/land-cover.tif")));
    folder.write("classes.tif", classes.unwrap()).write("costs.csv", "1..5,1");
    let notes = |raster| folder.run(&format!("route {raster} --start 0,0 --end 0,1")).err;
    assert!(notes("classes.tif").contains("--costs"));
    assert_eq!(
        [notes("classes.tif --costs costs.csv"), notes("costs.tif")],
        ["note: lengths are in metres\n"; 2]
    );
    assert!(folder.run("solve min-cost-path -i costs.tif").err.contains("puzzlewise route"));
}

#[test]
fn many_routes_make_a_small_picture() {
    let (folder, side) = (Folder::new(), 700);
    let ends = (0..side * side).step_by(37).map(|it| format!("{},{}\n", it % side, it / side));
    let header = format!("ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n");
    folder
        .write("in.asc", header + &"1 2 3 2 ".repeat(side * side / 4))
        .write("ends.csv", String::from_iter(ends));
    assert_eq!(folder.run("route in.asc --start 0,0 --to ends.csv --draw out.svg").status, 0);
    assert!((100_000..5_000_000).contains(&folder.read("out.svg").len()));
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_leaves_nothing_nor_does_kill_under_nohup() {
    use rustix::fs::{CWD, Mode, mkfifoat};
    use rustix::process::{Pid, Signal, kill_process};

    // Nobody reads this pipe, so the command waits with its first output not yet renamed.
    let folder = with_maps();
    mkfifoat(CWD, folder.path("pipe.svg"), Mode::RWXU).unwrap();
    let before = folder.count();
    // Whatever started the tests may be ignoring signals, and the command would do the same.
    for (ignored, signal) in [("--", Signal::INT), ("--ignore-signal=HUP", Signal::TERM)] {
        let mut child =
            (std::process::Command::new("env").args(["--default-signal", ignored, crate::BINARY]))
                .args("cost-distance map.asc --start 0,0 -o out.tif --draw pipe.svg".split(' '))
                .current_dir(&folder.0)
                .spawn()
                .unwrap();
        while folder.count() == before {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        assert_eq!((child.wait().unwrap().code(), folder.count()), (Some(130), before));
    }
}

/// A TIFF of bytes whose one strip holds four cells, with `changes` to its tags.
fn tiff(changes: &[(u16, u32)]) -> Vec<u8> {
    let mut tags = std::collections::BTreeMap::from([
        (WIDTH, 2),
        (HEIGHT, 2),
        (BITS, 8),
        (PHOTOMETRIC, 1),
        (STRIP_OFFSET, 8),
        (STRIP_LENGTH, 4),
    ]);
    tags.extend(changes.iter().copied());
    let mut file = [&b"II*\0\x0c\0\0\0\x01\x02\x03\x04"[..], &[tags.len() as u8, 0]].concat();
    for (tag, value) in tags {
        let kind = if value > 0xffff { 4 } else { 3 };
        file.extend(
            [&tag.to_le_bytes()[..], &[kind, 0, 1, 0, 0, 0], &value.to_le_bytes()].concat(),
        );
    }
    file.extend([0; 4]);
    file
}

const WIDTH: u16 = 256;
const HEIGHT: u16 = 257;
const BITS: u16 = 258;
const COMPRESSION: u16 = 259;
const PHOTOMETRIC: u16 = 262;
const STRIP_OFFSET: u16 = 273;
const ORIENTATION: u16 = 274;
const ROWS_PER_STRIP: u16 = 278;
const STRIP_LENGTH: u16 = 279;

#[test]
fn a_tiff_that_lies_is_refused() {
    let solve = |changes: &[_]| crate::run_with(&["solve", "min-cost-path"], &tiff(changes));
    assert_eq!(solve(&[]).out, "7\n");
    let large = [(WIDTH, 30_000), (HEIGHT, 30_000), (BITS, 64)];
    for (change, cause) in [
        ((COMPRESSION, 1), "damaged"),
        ((COMPRESSION, 5), "damaged"),
        ((COMPRESSION, 8), "damaged"),
        ((COMPRESSION, 50_000), "damaged"),
        ((ROWS_PER_STRIP, 1), "30000 blocks"),
        ((ROWS_PER_STRIP, 0), "blocks of 0"),
        ((STRIP_LENGTH, u32::MAX), "truncated"),
        ((STRIP_LENGTH, 0), "empty"),
        ((HEIGHT, u32::MAX), "10^9"),
        ((WIDTH, 0), "30000x0"),
        ((ORIENTATION, 3), "Orientation"),
        ((PHOTOMETRIC, 5), "CMYK"),
        ((PHOTOMETRIC, 6), "YCbCr"),
    ] {
        solve(&[&large[..], &[change]].concat()).assert_refused(cause);
    }
}

#[test]
fn a_truncated_tiff_is_refused() {
    let (folder, whole) = (with_maps(), example());
    for length in (4..whole.len()).step_by(97) {
        folder.write("part.tif", &whole[..length]);
        folder.run("cost-distance part.tif --start 0,0 -o out.tif").assert_refused("truncated");
    }
    assert_eq!(folder.count(), 3);
}
