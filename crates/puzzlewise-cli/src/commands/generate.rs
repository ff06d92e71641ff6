use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;

use super::statement;
use crate::output;
use puzzlewise_catalog::whole;
use puzzlewise_shape::{MAX_VALUES, Random};

#[derive(Args)]
#[command(
    after_help = "Examples:\n  puzzlewise gen board-cutting --seed 7\n  puzzlewise gen problem.shape --values 1e5 --family sorted"
)]
pub struct Generate {
    /// An id from `puzzlewise list`, a shape file or a statement
    #[arg(value_name = "PUZZLE|FILE.shape")]
    problem: PathBuf,

    /// Each seed gives another input
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = whole)]
    seed: u64,

    /// About how many values, as far as the shape allows. At most 2*10^6
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = whole)]
    values: u64,

    /// A kind of input. `puzzlewise show` lists them
    #[arg(long, value_name = "NAME")]
    family: Option<String>,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        ensure!(self.values <= MAX_VALUES as u64, "--values may be at most 2*10^6");
        let read = || statement::open(&self.problem, &Default::default(), &[]);
        let text = statement::may_be_statement(&self.problem).then(read).transpose()?;
        let shape = text.map(|text| text.shape());
        let (problem, source) =
            super::problem::open(&self.problem, shape.as_ref(), None, Default::default(), None)?;
        problem.shape.slips.iter().for_each(|slip| output::note(&source.render(&slip.note)));
        let family = match &self.family {
            Some(name) => problem.family(name).map_err(output::unlocated)?,
            None => Random::new(!self.seed).pick(&problem.families()),
        };
        let (input, note) = problem
            .generate(family, self.values as usize, self.seed)
            .map_err(|error| output::located(&source, error))?;
        note.iter().for_each(|note| output::note(note));
        output::write_plain(|out| out.write_all(input.as_bytes()))
    }
}
