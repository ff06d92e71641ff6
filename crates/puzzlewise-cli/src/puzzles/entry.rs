//! A puzzle with its types erased, as the commands see it.

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use puzzlewise::Error;

use super::answer::{Answer, object};
use super::{About, Explain, Traps};
use crate::input::{CellRules, GridRules, Input, Typed};
use crate::output::Plain;
use crate::render::{Page, Picture};
use crate::shape::{Family, Shape};
use crate::text::{Fault, Source, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Typed,
    Judge,
}

type Solver = fn(Input, Form, &Shape, &ArgMatches) -> Result<Box<dyn Solved>>;

pub struct Entry {
    pub about: &'static About,
    pub judge_form: fn() -> String,
    pub add_options: fn(Command) -> Command,
    /// How the cells are read, if the input is a grid.
    pub grid_rules: fn(&ArgMatches) -> Option<GridRules>,
    pub families: &'static [Family],
    pub hint: fn(&str) -> Option<String>,
    pub(super) solver: Solver,
}

/// An input together with its solution.
pub trait Solved {
    fn answer(&self) -> Answer;

    fn notes(&self) -> &[String];

    fn write_json(&self, out: &mut Plain) -> io::Result<()>;

    fn explain(&self, page: &mut Page);

    fn picture(&self) -> Option<Picture<'_>>;
}

impl Entry {
    pub(super) const fn of<P: Explain + Traps>() -> Self {
        Self {
            about: P::ABOUT,
            judge_form: P::judge_form,
            add_options: P::Options::augment_args,
            grid_rules: |options| P::grid_rules(&P::Options::from_arg_matches(options).ok()?),
            families: P::FAMILIES,
            hint: P::hint,
            solver: solve::<P>,
        }
    }

    pub fn shape(&self) -> Shape {
        Shape::parse(&(self.judge_form)()).expect("a test parses every judge form")
    }

    /// `options` come from a command that [`Self::add_options`] made.
    pub fn solve(&self, input: Input, form: Form, options: &ArgMatches) -> Result<Box<dyn Solved>> {
        (self.solver)(input, form, &self.shape(), options)
    }
}

struct Outcome<P: Explain> {
    puzzle: P,
    solution: P::Solution,
    notes: Vec<String>,
}

fn solve<P: Explain>(
    input: Input,
    form: Form,
    shape: &Shape,
    options: &ArgMatches,
) -> Result<Box<dyn Solved>> {
    let options = P::Options::from_arg_matches(options)?;
    let has_walls =
        matches!(P::grid_rules(&options), Some(GridRules { cells: CellRules::Costs { .. }, .. }));
    let (solution, puzzle, mut notes) = if form == Form::Judge {
        let source = input.source();
        let fields = shape.read(source.text()).map_err(|fault| {
            source.locate(
                fault.help(format!("`puzzlewise show {}` gives the judge form", P::ABOUT.id)),
            )
        })?;
        let puzzle = P::read_judge(&fields, options).map_err(|fault| source.locate(fault))?;
        let place = |index| fields.values().nth(index);
        (
            puzzle.solve().map_err(|error| refusal(&error, has_walls, source, place))?,
            puzzle,
            Vec::new(),
        )
    } else {
        let mut typed = Typed::new(&input, shape);
        let puzzle = P::read(&mut typed, options).map_err(|fault| typed.source().locate(fault))?;
        let solution = puzzle.solve();
        let solution = solution.map_err(|error| {
            refusal(&error, has_walls, typed.source(), |index| typed.place(index))
        })?;
        (solution, puzzle, typed.notes)
    };
    notes.extend(P::note(&solution));
    Ok(Box::new(Outcome { puzzle, solution, notes }))
}

/// The library's error, at its place in the text if it has one, and with its cure.
fn refusal<'a>(
    error: &Error,
    has_walls: bool,
    source: &Source,
    place: impl FnOnce(usize) -> Option<Token<'a>>,
) -> anyhow::Error {
    let (index, message) = match *error {
        Error::RepeatedNumber { value, index, .. } => {
            (index, format!("{value} is repeated, but the numbers must all differ"))
        }
        Error::NotPositive { index, .. } => (index, "expected a positive integer, found 0".into()),
        Error::Negative { value, .. } if has_walls => {
            return anyhow!("{error}\nhelp: if it marks a wall, add --wall {value}");
        }
        Error::EndOnWall { .. } | Error::EndOutside { .. } => {
            return anyhow!(
                "{error}\nhelp: choose open cells with --start ROW,COLUMN and --end ROW,COLUMN"
            );
        }
        _ => return anyhow!("{error}"),
    };
    source.locate(Fault { span: place(index).map(Token::span), message, help: None })
}

impl<P: Explain> Solved for Outcome<P> {
    fn answer(&self) -> Answer {
        P::answer(&self.solution)
    }

    fn notes(&self) -> &[String] {
        &self.notes
    }

    fn write_json(&self, out: &mut Plain) -> io::Result<()> {
        let answer = self.answer();
        let witness = (answer != Answer::None).then(|| P::witness(&self.solution));
        serde_json::to_writer(
            &mut *out,
            &object! { puzzle: P::ABOUT.id, answer: answer, witness: witness },
        )?;
        writeln!(out)
    }

    fn explain(&self, page: &mut Page) {
        self.puzzle.explain(&self.solution, page);
    }

    fn picture(&self) -> Option<Picture<'_>> {
        self.puzzle.picture(&self.solution)
    }
}
