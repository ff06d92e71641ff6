//! A table of slopes and their factors.

use anyhow::{Context, Result, ensure};
use puzzlewise::min_cost_path::Slope;

use super::{Heading, Row, Table, column_named};
use crate::host::{Host, InputFile};

/// No walker climbs this, so a table that goes as far may be in per cent or degrees.
const DOUBTFUL_SLOPE: f64 = 5.0;

const SIGNS: [char; 2] = ['%', '°'];

pub fn read_slopes(file: InputFile, host: &dyn Host) -> Result<Slope> {
    let (name, source) = (file.name.clone(), file.into_text(host)?);
    read(&name, source.text(), host).with_context(|| format!("cannot read {name}"))
}

fn read(name: &str, text: &str, host: &dyn Host) -> Result<Slope> {
    let find_columns = |headings: &[Heading]| {
        let slope = column_named(headings, &["slope"])
            .or_else(|| headings.iter().position(|it| it.word.starts_with("slope")))?;
        Some(vec![slope, column_named(headings, &["factor"])?])
    };
    let table = Table::find(name, text, host, find_columns)?
        .context("expected CSV with columns named slope and factor")?;
    let [slopes, factors] = [table.columns[0], table.columns[1]];
    let unit = table
        .headings
        .get(slopes)
        .map_or(String::new(), |it| it.word["slope".len()..].to_owned() + &it.unit);
    let rows: Vec<_> = table.rows().collect::<Result<_>>()?;
    let has_signs = rows.iter().any(|row| row.field(slopes).ends_with(SIGNS));
    let pair = |row: &Row| {
        let unit = match row.field(slopes).find(SIGNS) {
            Some(sign) => &row.field(slopes)[sign..],
            None => &*unit,
        };
        let slope = row.number(slopes, "the slope", &SIGNS)?;
        ensure!(
            !has_signs || !unit.is_empty() || slope == 0.0,
            row.expected(slopes, "a unit, as on other lines")
        );
        let slope = ratio(slope, unit).with_context(|| {
            row.expected(slopes, "a rise over a length, a percentage or an angle")
        })?;
        Ok((slope, row.number(factors, "the factor", &[])?))
    };
    let pairs: Vec<_> = rows.iter().map(pair).collect::<Result<_>>()?;
    let function = Slope::table(&pairs)?;
    if unit.is_empty() && !has_signs && pairs.iter().any(|pair| pair.0.abs() >= DOUBTFUL_SLOPE) {
        host.note(&format!("in {name}, a slope of 1 is 100%: for another unit, name the column `slope (%)` or `slope (degrees)`"));
    }
    if pairs.iter().all(|pair| pair.0 >= 0.0) {
        host.note(&format!("{name} has no slope below 0, so no step goes downhill"));
    }
    Ok(function)
}

fn ratio(slope: f64, unit: &str) -> Option<f64> {
    match unit {
        // A heading's `m/m` has lost its stroke.
        "" | "mm" | "ratio" => Some(slope),
        "%" | "pct" | "percent" => Some(slope / 100.0),
        "°" | "deg" | "degree" | "degrees" if slope.abs() <= 90.0 => {
            Some(slope.to_radians().tan())
        }
        _ => None,
    }
}
