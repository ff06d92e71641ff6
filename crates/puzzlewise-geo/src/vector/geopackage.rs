//! A layer of a GeoPackage, which is a database of SQLite.

use anyhow::{Context, Result, bail, ensure};
use geo_traits::{GeometryCollectionTrait, GeometryTrait, GeometryType};
use puzzlewise_text::visible;
use rusqlite::Connection;
use wkb::reader::{Wkb, read_wkb};

use super::{Feature, Layer, Part, Stated, geometry, name_field};
use crate::host::{Host, InputFile};
use crate::place::{CoordinateSystem, Kind};
use crate::raster::sidecars::with_suffix;

pub const MAGIC: &[u8] = b"SQLite format 3\0";

const DAMAGED: &str = "it is damaged, or is not a GeoPackage of features";

struct Table {
    table: String,
    geometry_column: String,
    system: i64,
}

pub fn read(file: InputFile, wanted: Option<&str>, host: &dyn Host) -> Result<Layer> {
    let log = host.side_file(&with_suffix(&file.path, "-wal"))?;
    ensure!(
        log.is_none_or(|log| log.length() == 0),
        "its latest changes are still in its -wal file\nhelp: close it in the program that has it open"
    );
    let database = open(file.into_bytes(host)?).context(DAMAGED)?;
    let layers = layers(&database).context(DAMAGED)?;
    let chosen =
        Vec::from_iter(layers.iter().filter(|layer| wanted.is_none_or(|name| layer.table == name)));
    let [layer] = chosen[..] else {
        let names = Vec::from_iter(layers.iter().map(|layer| visible(&layer.table)));
        let example = names.first().context("it has no layer of features")?;
        bail!(
            "its layers are {}\nhelp: name one after the file, as in FILE.gpkg:{example}",
            names.join(", ")
        );
    };
    let system = system(&database, layer.system).context(DAMAGED)?;
    Ok(Layer { features: features(&database, layer)?, counted: "feature", system })
}

fn open(mut bytes: Vec<u8>) -> Result<Connection> {
    // A database in memory can have no write-ahead log, which these two bytes would ask for.
    bytes.iter_mut().skip(18).take(2).for_each(|version| *version = 1);
    let mut database = Connection::open_in_memory()?;
    database.deserialize_read_exact("main", &bytes[..], bytes.len(), true)?;
    Ok(database)
}

fn layers(database: &Connection) -> rusqlite::Result<Vec<Table>> {
    let mut query =
        database.prepare("SELECT table_name, column_name, srs_id FROM gpkg_geometry_columns")?;
    query
        .query_map([], |row| {
            Ok(Table { table: row.get(0)?, geometry_column: row.get(1)?, system: row.get(2)? })
        })?
        .collect()
}

fn system(database: &Connection, id: i64) -> Result<Stated> {
    let query = "SELECT organization, organization_coordsys_id, definition FROM gpkg_spatial_ref_sys WHERE srs_id = ?";
    let (register, code, text): (String, i64, String) =
        database.query_row(query, [id], |row| row.try_into())?;
    let system = match u32::try_from(code) {
        // The standard keeps two numbers for no system, and GDAL a third.
        _ if id <= 0 || text.contains("Undefined SRS") => return Ok(Stated::Nothing),
        Ok(code) if register.eq_ignore_ascii_case("EPSG") => CoordinateSystem::from_code(code),
        _ => CoordinateSystem::default(),
    };
    let is_usable =
        matches!(system.kind, Kind::Globe(_)) || text == "undefined" && system.is_known();
    Ok(Stated::System(if is_usable { system } else { CoordinateSystem::from_text(&text) }))
}

fn features(database: &Connection, layer: &Table) -> Result<Vec<Feature>> {
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let all =
        database.prepare(&format!("SELECT * FROM {}", quoted(&layer.table))).context(DAMAGED)?;
    let columns = Vec::from_iter(all.column_names());
    let name =
        name_field(columns.iter().copied()).map_or("NULL".into(), |index| quoted(columns[index]));
    // An index that holds both columns could give the rows in another order.
    let query = format!(
        "SELECT {}, CAST({name} AS TEXT) FROM {} NOT INDEXED",
        quoted(&layer.geometry_column),
        quoted(&layer.table)
    );
    let mut query = database.prepare(&query).context(DAMAGED)?;
    let (mut rows, mut features) = (query.query([])?, Vec::new());
    while let Some(row) = rows.next().context(DAMAGED)? {
        let (number, blob) =
            (features.len() as u64, row.get_ref(0)?.as_blob_or_null().context(DAMAGED)?);
        let parts = blob.map_or(Some(Vec::new()), parts);
        let parts = parts.with_context(|| {
            format!("feature {number} has curves, or is damaged\nhelp: make curves into lines, as with `ogr2ogr -nlt CONVERT_TO_LINEAR`")
        })?;
        let name = row.get_ref(1)?.as_bytes_or_null()?.map(String::from_utf8_lossy);
        features.push(Feature::new(number, name.as_deref(), parts));
    }
    Ok(features)
}

/// A header, whose flags give the size of its bounding box, and then well-known binary.
fn parts(blob: &[u8]) -> Option<Vec<Part>> {
    let [b'G', b'P', _, flags, ..] = *blob else { return None };
    let envelope = *[0, 32, 48, 48, 64].get(usize::from(flags >> 1 & 7))?;
    let (geometry, mut parts) = (read_wkb(blob.get(8 + envelope..)?).ok()?, Vec::new());
    geometry::collect(&geometry, &mut parts);
    is_linear(&geometry).then_some(parts)
}

/// `wkb` looks at only three bits of a type, so it takes curves for points and lines.
fn is_linear(geometry: &Wkb<'_>) -> bool {
    let kind = match *geometry.buf() {
        [0, a, b, c, d, ..] | [1, d, c, b, a, ..] => u32::from_be_bytes([a & 0x1f, b, c, d]),
        _ => return false,
    };
    match geometry.as_type() {
        _ if kind % 1000 > 7 => false,
        GeometryType::GeometryCollection(all) => all.geometries().all(is_linear),
        _ => true,
    }
}
