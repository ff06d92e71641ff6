//! A built-in puzzle, as the tester sees it.

use anyhow::Result;
use clap::{Arg, ArgMatches, Command};

use super::entry::Solved;
use super::{Entry, Form};
use crate::input::Input;
use crate::render::Page;
use crate::shape::{Family, Shape};
use crate::tester::{Problem, Solver};
use crate::text::Source;

pub struct Judged {
    entry: &'static Entry,
    shape: Shape,
    default_options: ArgMatches,
}

impl Judged {
    pub fn problem(entry: &'static Entry) -> Result<Problem> {
        // Some options name `--judge` as one that they exclude.
        let command =
            (entry.add_options)(Command::new("defaults").arg(Arg::new("judge").long("judge")));
        let judged = Self {
            entry,
            shape: entry.shape(),
            default_options: command.try_get_matches_from(["defaults"])?,
        };
        Problem::new(Source::new(entry.about.id, (entry.judge_form)()), Some(Box::new(judged)))
    }

    fn solve(&self, input: &str) -> Result<Box<dyn Solved>> {
        (self.entry.solver)(
            Input::from_source(Source::new("input", input)),
            Form::Judge,
            &self.shape,
            &self.default_options,
        )
    }
}

impl Solver for Judged {
    fn answer(&self, input: &str) -> Result<String> {
        Ok(self.solve(input)?.answer().text(Form::Judge))
    }

    fn explanation(&self, input: &str) -> String {
        let mut page = Page::default();
        self.solve(input).iter().for_each(|solved| solved.explain(&mut page));
        page.text()
    }

    fn hint(&self, input: &str) -> Option<String> {
        (self.entry.hint)(input)
    }

    fn examples(&self) -> Vec<String> {
        self.entry.about.judge_examples.iter().map(|&(input, _)| input.into()).collect()
    }

    fn families(&self) -> &[Family] {
        self.entry.families
    }
}
