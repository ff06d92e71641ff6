//! The crate with no file system under it. The command line's tests cover the formats in depth.

use std::io::Cursor;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use puzzlewise::Cell;
use puzzlewise::min_cost_path::{Options, Router};
use puzzlewise_text::Advice;
use serde_json::{Value, json};

use crate::*;

const GRID: &str = "ncols 2\nnrows 1\nxllcorner 500\nyllcorner 700\ncellsize 10\n";
const UTM: &str = r#"PROJCS["UTM",AUTHORITY["EPSG","32612"]]"#;

/// Its one side file is `in.prj`. It keeps the last report of progress.
#[derive(Default)]
struct FakeHost(Arc<Mutex<Option<(Work, u64)>>>);

impl Host for FakeHost {
    fn side_file(&self, path: &Path) -> Result<Option<InputFile>> {
        Ok((path == Path::new("in.prj")).then(|| InputFile::in_memory(path, UTM.into())))
    }

    fn progress(&self, _: &'static str, work: Work) -> Box<dyn Fn(u64) + Sync> {
        let last = self.0.clone();
        Box::new(move |done| *last.lock().unwrap() = Some((work, done)))
    }

    fn advise(&self, _: &Advice) {}
}

fn read(name: &str, bytes: Vec<u8>, host: &FakeHost) -> Map {
    let length = bytes.len() as u64;
    Map::read(InputFile::on_demand(Path::new(name), bytes, length), &Reading::default(), host)
        .unwrap()
}

fn places(map: &Map, locations: Vec<Location>, host: &FakeHost) -> Result<Places> {
    let mut finder = PlaceFinder::new(map, None, host);
    let places = finder.find(locations.into_iter().map(Ok))?;
    finder.finish().map(|()| places)
}

#[test]
fn a_layer_is_read_back_with_its_place() {
    let host = FakeHost::default();
    let map = read("in.asc", format!("{GRID}1 2").into(), &host);
    let layer = map.layer(&[0.0, 2.5]);
    for (name, code) in [("out.tif", Some(32612)), ("in.asc", Some(32612)), ("out.npy", None)] {
        let mut out = Cursor::new(Vec::new());
        RasterFile::parse(name).unwrap().write(&mut out, &layer, &host).unwrap();
        assert_eq!(*host.0.lock().unwrap(), Some((Work::Cells(2), 2)), "{name}");

        let again = read(name, out.into_inner(), &host);
        assert_eq!(again.grid().get(Cell::new(0, 1)), Some(2.5.into()), "{name}");
        assert_eq!(again.georeference.system.code, code, "{name}");
        let cell = places(&again, vec![Location::Point(Point { x: 515.0, y: 705.0 })], &host)
            .map(|it| it.cells(0)[0]);
        let advice = |error: anyhow::Error| {
            error.downcast::<Refusal>().unwrap().error.help.unwrap().to_string()
        };
        let unplaced = "give a ROW,COLUMN with the option `start` or the option `end`".into();
        assert_eq!(cell.map_err(advice), code.map(|_| Cell::new(0, 1)).ok_or(unplaced));
    }
}

#[test]
fn a_total_past_64_bits_is_exact_in_json_and_a_float_in_geojson() {
    let host = FakeHost::default();
    let map = read("in.asc", format!("{GRID}{} 2", u64::MAX).into(), &host);
    let router = Router::new(map.grid(), &Options::new()).unwrap();
    let (start, end) = (Cell::new(0, 0), Cell::new(0, 1));
    let places = [vec![start], vec![start, end]]
        .map(|cells| places(&map, cells.into_iter().map(Location::Cell).collect(), &host).unwrap());
    let routes = Routes::find(&router, &map, None, places.each_ref()).unwrap();
    let (mut plain, mut lines) = (Vec::new(), Vec::new());
    write_routes_json(&mut plain, &routes).unwrap();
    assert!(String::from_utf8(plain).unwrap().contains(r#""total":18446744073709551617,"#));

    let file = RouteFile::parse("out.geojson").unwrap();
    file.write(&mut lines, &routes, &host).unwrap();
    let lines: Value = serde_json::from_slice(&lines).unwrap();
    let totals = [0, 1].map(|end| lines["features"][end]["properties"]["total"].clone());
    assert_eq!(totals, [json!(u64::MAX), json!(2_f64.powi(64))]);
}
