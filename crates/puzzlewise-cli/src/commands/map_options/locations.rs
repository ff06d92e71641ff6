//! The starts and the ends. Two flags give each, and their order on the command line numbers them.

use std::path::Path;

use anyhow::Result;
use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use puzzlewise::Cell;
use puzzlewise_catalog::OptionValue;
use puzzlewise_geo::{Location, Point};

use super::vector_file::VectorFile;

pub type Starts = Locations<false>;
pub type Ends = Locations<true>;

pub struct Locations<const ARE_ENDS: bool>(Vec<Given>);

#[derive(Clone)]
enum Given {
    Cell(Cell),
    Point(Point),
    File(VectorFile),
}

impl<const ARE_ENDS: bool> Locations<ARE_ENDS> {
    /// The flag for points, and the one for cells, which is also the noun.
    const FLAGS: [&str; 2] = if ARE_ENDS { ["to", "end"] } else { ["from", "start"] };

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0.iter().filter_map(|given| match given {
            Given::File(file) => Some(file.path.as_path()),
            _ => None,
        })
    }

    /// Reads each file when its turn comes.
    pub fn locations(&self, are_degrees: bool) -> Box<dyn Iterator<Item = Result<Location>> + '_> {
        Box::new(self.0.iter().map(move |given| match given {
            Given::Cell(cell) => Ok(Location::Cell(*cell)),
            Given::Point(point) if are_degrees => Ok(Location::Degrees(*point)),
            Given::Point(point) => Ok(Location::Point(*point)),
            Given::File(file) => file.read().map(Location::File),
        }))
    }
}

fn point_or_file(text: &str) -> Result<Given, &'static str> {
    let inner = text.trim_matches([' ', '[', ']', '(', ')']);
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let pair = inner.split_once(',').or_else(|| inner.split_once(' '));
    match pair.and_then(|(x, y)| number(x).zip(number(y))) {
        Some((x, y)) => Ok(Given::Point(Point { x, y })),
        None => VectorFile::find(text)
            .map(Given::File)
            .ok_or("expected X,Y, such as 500100,4100200, or the name of a file that exists"),
    }
}

fn cell(text: &str) -> Result<Given, String> {
    Cell::parse(text.trim()).map(Given::Cell)
}

/// For a command that needs both.
#[derive(Args)]
#[command(group = ArgGroup::new("some-start").args(Starts::FLAGS).required(true).multiple(true))]
#[command(group = ArgGroup::new("some-end").args(Ends::FLAGS).required(true).multiple(true))]
pub struct StartsAndEnds {
    #[command(flatten)]
    starts: Starts,

    #[command(flatten)]
    ends: Ends,
}

impl StartsAndEnds {
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.starts.files().chain(self.ends.files())
    }

    pub fn locations(
        &self,
        are_degrees: bool,
    ) -> [Box<dyn Iterator<Item = Result<Location>> + '_>; 2] {
        [self.starts.locations(are_degrees), self.ends.locations(are_degrees)]
    }
}

impl<const ARE_ENDS: bool> Args for Locations<ARE_ENDS> {
    fn augment_args(command: Command) -> Command {
        let [points, cells] = Self::FLAGS;
        let flag = |name| Arg::new(name).long(name).action(ArgAction::Append);
        let by_point = (flag(points).value_name("X,Y|FILE").value_hint(ValueHint::FilePath))
            .value_parser(point_or_file)
            .help(format!(
                "Where to {cells}: map coordinates, or a file of points, lines or polygons, as GeoJSON, GeoPackage, a shapefile, GPX or CSV. May be repeated"
            ));
        let by_cell = (flag(cells).value_name("ROW,COLUMN").value_parser(cell))
            .help(format!("Where to {cells}: a cell, counted from 0. May be repeated"));
        command.arg(by_point).arg(by_cell)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ARE_ENDS: bool> FromArgMatches for Locations<ARE_ENDS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for flag in Self::FLAGS {
            let values = matches.get_many::<Given>(flag).unwrap_or_default();
            given.extend(matches.indices_of(flag).unwrap_or_default().zip(values));
        }
        given.sort_by_key(|&(index, _)| index);
        Ok(Self(given.into_iter().map(|(_, value)| value.clone()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|locations| *self = locations)
    }
}
