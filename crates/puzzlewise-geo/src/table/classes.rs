//! A table that gives each class of a raster its cost or its speed.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};
use puzzlewise::{Cell, Number};
use puzzlewise_catalog::input::{Cells, Raster};
use puzzlewise_text::{Advice, Mention, Numeral};

use super::{Heading, Row, Table, column_named, has_doubtful_comma};
use crate::host::{Host, InputFile, Refusal};
use crate::raster::{ValueRange, as_stored, map_cells};

const WALL: f64 = f64::INFINITY;

/// What a class gets that no row has, and one that two rows disagree on.
const MISSING: f64 = -1.0;
const DISPUTED: f64 = -2.0;

/// A raster of more classes than this probably holds something else.
const MAX_LISTED: usize = 300;

const CLASS_NAMES: &[&str] =
    &["class", "classes", "classid", "classcode", "value", "code", "gridcode", "id"];

/// What the numbers of a table, or of a burned file, stand for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Quantity {
    Cost,
    /// In km/h.
    Speed,
}

pub struct Classes {
    name: String,
    pub quantity: Quantity,
    rules: Vec<Rule>,
}

struct Rule {
    classes: RangeInclusive<f64>,
    cost: f64,
    line: u64,
}

impl Quantity {
    fn name(self) -> &'static str {
        if self == Self::Cost { "cost" } else { "speed" }
    }

    /// The cost that `text` stands for, which is infinite for a wall. A speed costs minutes a metre.
    pub fn cost(self, text: &str) -> Option<f64> {
        if ["wall", "inf", "#"].iter().any(|word| text.eq_ignore_ascii_case(word)) {
            return (self == Self::Cost || !text.eq_ignore_ascii_case("inf")).then_some(WALL);
        }
        let number = Some(Numeral::parse(text)?.to_f64()).filter(|it| (0.0..WALL).contains(it))?;
        Some(if self == Self::Cost { number } else { 0.06 / number })
    }

    /// Its column, and the unit that the heading names.
    fn column(self, headings: &[Heading]) -> Option<(usize, String)> {
        let plural = format!("{}s", self.name());
        let with_unit = |heading: &Heading| {
            let rest = heading
                .word
                .strip_prefix(self.name())
                .or((heading.word == "kmh").then_some("kmh"))?;
            // Among other columns, one such as `cost_type` may hold anything.
            let is_unit = self == Self::Speed || rest.starts_with("per") || headings.len() == 2;
            is_unit.then(|| rest.strip_prefix("in").unwrap_or(rest).to_owned() + &heading.unit)
        };
        match column_named(headings, &[self.name(), &plural]) {
            Some(column) => Some((column, headings[column].unit.clone())),
            None => {
                let mut columns =
                    (0..).zip(headings).filter_map(|(column, it)| Some((column, with_unit(it)?)));
                columns.next().filter(|_| columns.next().is_none())
            }
        }
    }
}

impl Classes {
    pub fn read(file: InputFile, quantity: Quantity, host: &dyn Host) -> Result<Self> {
        let (name, source) = (file.name.clone(), file.into_text(host)?);
        let rules = read_rules(&name, source.text(), quantity, host)
            .with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, quantity, rules })
    }

    /// The cost of each cell of `raster`, which is called `name`. Its walls stay.
    pub(crate) fn apply(&self, raster: &Raster, name: &str) -> Result<Raster> {
        let (grid, lookup) = (raster.grid(), Lookup::new(&self.rules, raster));
        let cost_of =
            |class: Option<Number>| class.map_or(WALL, |class| lookup.cost(class.to_f64()));
        // Whole costs keep their totals exact, and small ones save memory.
        let fits = |most: f64| {
            self.rules
                .iter()
                .all(|rule| rule.cost == WALL || (rule.cost.fract() == 0.0 && rule.cost <= most))
        };
        let (cells, wall): (Cells, f64) = if fits(f64::from(i16::MAX - 1)) {
            (map_cells(grid, |class| cost_of(class) as i16)?.into(), i16::MAX.into())
        } else if fits(1e15) {
            (map_cells(grid, |class| cost_of(class).min(2e15) as i64)?.into(), 2e15)
        } else {
            (map_cells(grid, cost_of)?.into(), WALL)
        };
        let is_complete = match &cells {
            Cells::I16(costs) => costs.iter().fold(true, |all, &cost| all & (cost >= 0)),
            Cells::I64(costs) => costs.iter().fold(true, |all, &cost| all & (cost >= 0)),
            Cells::F64(costs) => costs.iter().fold(true, |all, &cost| all & (cost >= 0.0)),
            _ => unreachable!("those are the three types above"),
        };
        ensure!(is_complete, self.gaps(raster, &lookup, name));
        let costs = Raster::new(cells, grid.rows(), grid.columns(), Vec::new())?;
        Ok(if wall < WALL { costs.with_walls(&[Numeral::Whole(wall as i128)]) } else { costs })
    }

    fn gaps(&self, raster: &Raster, lookup: &Lookup, name: &str) -> anyhow::Error {
        let (grid, mut missing) = (raster.grid(), BTreeSet::new());
        let cells = (0..grid.rows())
            .flat_map(|row| (0..grid.columns()).map(move |column| Cell::new(row, column)));
        for class in cells.filter_map(|cell| grid.get(cell)).map(Number::to_f64) {
            match lookup.cost(class) {
                MISSING if missing.len() > MAX_LISTED => break,
                MISSING => _ = missing.insert(class.to_bits()),
                DISPUTED => {
                    let rules = self
                        .rules
                        .iter()
                        .filter(|rule| as_stored(&rule.classes, raster).contains(&class));
                    let lines =
                        Vec::from_iter(rules.map(|rule| rule.line.to_string())).join(" and ");
                    return anyhow!("lines {lines} of {} disagree on the class {class}", self.name);
                }
                _ => {}
            }
        }
        let mut missing = Vec::from_iter(missing.into_iter().map(f64::from_bits));
        missing.sort_by(f64::total_cmp);
        let more = if missing.len() > MAX_LISTED { ", and more" } else { "" };
        let listed = Vec::from_iter(missing.iter().map(|&class| Number::Float(class).to_string()))
            .join(", ");
        anyhow!(
            "{} has no {} for these classes of {name}: {listed}{more}\nhelp: add a row for each, or for a range such as 40..49",
            self.name,
            self.quantity.name()
        )
    }
}

fn read_rules(name: &str, text: &str, quantity: Quantity, host: &dyn Host) -> Result<Vec<Rule>> {
    // A column of any name may hold the classes. But that is tried last, since a title could pass for it.
    let table_of = |quantity: Quantity| {
        let named = |headings: &[Heading]| {
            Some(vec![column_named(headings, CLASS_NAMES)?, quantity.column(headings)?.0])
        };
        let any = |headings: &[Heading]| {
            quantity
                .column(headings)
                .filter(|_| headings.len() == 2)
                .map(|(column, _)| vec![1 - column, column])
        };
        Table::find(name, text, host, named)?
            .map_or_else(|| Table::find(name, text, host, any), |table| Ok(Some(table)))
    };
    let Some(table) = table_of(quantity)? else {
        let (other, option) = if quantity == Quantity::Cost {
            (Quantity::Speed, "speeds")
        } else {
            (Quantity::Cost, "costs")
        };
        let cause = format!("expected CSV with columns named class and {}", quantity.name());
        if table_of(other)?.is_some() {
            bail!(Refusal::new(
                cause,
                Advice::new("this table is for {}", [Mention::Option(option)])
            ));
        }
        bail!("{cause}\nhelp: without a header, each line must hold just those two values");
    };
    if let (Quantity::Speed, Some((_, unit))) = (quantity, quantity.column(&table.headings)) {
        let is_kmh =
            ["", "kmh", "kph", "kmph", "kmhr", "kmperh", "kmperhour", "kmhour"].contains(&&*unit);
        ensure!(is_kmh, "speeds must be in km/h, but the header says `{unit}`");
    }
    let (class, value) = (class_column(&table)?, table.columns[1]);
    for word in [class, value].iter().filter_map(|&it| Some(&table.headings.get(it)?.word)) {
        let namesakes = table.headings.iter().filter(|heading| heading.word == *word);
        ensure!(namesakes.count() == 1, "more than one column is named `{word}`");
    }
    let rule = |row: Result<Row>| {
        let row = row?;
        let classes = ValueRange::parse(row.field(class), |text| row.parse(text)).ok();
        let classes = classes
            .with_context(|| row.expected(class, "a class, or a rising range such as 10..19"))?;
        let is_doubtful = row.separator != b';' && has_doubtful_comma(row.field(value));
        ensure!(
            !is_doubtful,
            row.expected(
                value,
                "a number with no comma for thousands, or with a point for decimals"
            )
        );
        let what = format!("a {} of 0 or more, or `wall`", quantity.name());
        let cost = quantity.cost(row.field(value)).with_context(|| row.expected(value, &what))?;
        Ok(Rule { classes: classes.bounds(), cost, line: row.line() })
    };
    table.rows().map(rule).collect()
}

/// A column `class` may hold names, and a column `id` may only count the rows.
fn class_column(table: &Table<'_>) -> Result<usize> {
    let Some(first) = table.rows().next().transpose()? else { return Ok(table.columns[0]) };
    let numeric = Vec::from_iter(
        (0..table.headings.len()).filter(|&it| it != table.columns[1] && first.has_numbers(&[it])),
    );
    let named = CLASS_NAMES
        .iter()
        .find_map(|name| numeric.iter().find(|&&it| table.headings[it].word == *name));
    let column = named.copied().unwrap_or(table.columns[0]);
    ensure!(
        numeric.len() < 2 || table.headings[column].word != "id",
        "`id` may not be the class, since another column has numbers too\nhelp: name one of them `class`"
    );
    Ok(column)
}

/// The costs of all classes. The ends of the rules cut the classes into stretches of one cost each.
struct Lookup {
    /// In order. Each is the least class of its stretch.
    stretches: Vec<(f64, f64)>,
    /// For the usual classes, which are small integers.
    by_index: Vec<f64>,
}

impl Lookup {
    fn new(rules: &[Rule], raster: &Raster) -> Self {
        let mut changes = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let (classes, key) = (as_stored(&rule.classes, raster), (rule.cost.to_bits(), index));
            changes.extend([(*classes.start(), true, key), (classes.end().next_up(), false, key)]);
        }
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut active, mut stretches) = (BTreeSet::new(), vec![(f64::NEG_INFINITY, MISSING)]);
        for (class, begins, key) in changes {
            _ = if begins { active.insert(key) } else { active.remove(&key) };
            let cost = match active.first().zip(active.last()) {
                None => MISSING,
                Some((first, last)) if first.0 == last.0 => f64::from_bits(first.0),
                Some(_) => DISPUTED,
            };
            stretches.push((class, cost));
        }
        let mut lookup = Self { stretches, by_index: Vec::new() };
        lookup.by_index = (0..=u16::MAX).map(|class| lookup.cost(class.into())).collect();
        lookup
    }

    #[inline]
    fn cost(&self, class: f64) -> f64 {
        match self.by_index.get(class as u32 as usize) {
            Some(&cost) if f64::from(class as u32) == class => cost,
            _ => self.stretches[self.stretches.partition_point(|stretch| stretch.0 <= class) - 1].1,
        }
    }
}
