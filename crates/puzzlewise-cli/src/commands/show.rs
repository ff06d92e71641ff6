use anstyle::Style;
use anyhow::Result;
use clap::Args;

use crate::output;
use crate::puzzles::{self, Entry};

const HEADING: Style = Style::new().bold();
const WIDTH: usize = 80;

#[derive(Args)]
pub struct Show {
    /// An id from `puzzlewise list`
    puzzle: String,
}

impl Show {
    pub fn run(self) -> Result<()> {
        output::print(&describe(puzzles::find(&self.puzzle)?))
    }
}

fn describe(entry: &Entry) -> String {
    let about = entry.about;
    let prose = |text: &str| textwrap::fill(text, WIDTH - 2);
    let form: String = (entry.judge_form)().lines().map(|line| abridged(line) + "\n").collect();
    let judge = format!("{}\n{}", textwrap::indent(&form, "  "), prose(about.judge));
    let families = Vec::from_iter(
        entry.shape().families().iter().chain(entry.families).map(|family| family.name),
    );
    let sections = [
        ("Typed form, for `solve`", prose(about.typed)),
        ("Judge form, for `solve --judge` and a tested program", judge),
        ("Witness, in `solve --json`", prose(about.witness)),
        ("Limits of `solve`", prose(about.limits)),
        ("Families, for `gen --family`", prose(&families.join(", "))),
        ("Examples", about.examples_as_commands()),
    ];
    let mut text =
        format!("{HEADING}{}{HEADING:#}\n{}\n", about.id, textwrap::fill(about.statement, WIDTH));
    for (heading, body) in sections {
        text += &format!("\n{HEADING}{heading}{HEADING:#}\n{}\n", textwrap::indent(&body, "  "));
    }
    text
}

/// Leaves out the middle of a long list of words.
fn abridged(line: &str) -> String {
    match line.split('|').collect::<Vec<_>>()[..] {
        [first, second, .., last] if line.len() > WIDTH => format!("{first}|{second}|...|{last}"),
        _ => line.into(),
    }
}
