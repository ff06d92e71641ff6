use anstyle::Style;
use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use crate::output;
use puzzlewise_catalog::render::lines_of;
use puzzlewise_catalog::{self as catalog, Entry, Example, OptionValues};
use puzzlewise_code::languages::LANGUAGES;
use puzzlewise_text::shell_word;

const HEADING: Style = Style::new().bold();
const WIDTH: usize = 80;

#[derive(Args)]
pub struct Show {
    /// An id from `puzzlewise list`, or a title that a tutorial uses
    #[arg(required = true)]
    puzzle: Vec<String>,
    /// Print a program that reads the input and leaves one function to fill in
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, value_parser = PossibleValuesParser::new(starters().map(|(name, _)| name)))]
    starter: Option<String>,
    /// Print the shape of its inputs, to narrow and give to `test` with `--reference PUZZLE`
    #[arg(long, conflicts_with = "starter")]
    shape: bool,
}

/// Each by its extension, or by its name.
fn starters() -> impl Iterator<Item = (PossibleValue, &'static str)> {
    LANGUAGES.iter().filter_map(|language| {
        Some((
            PossibleValue::new(language.extensions()[0]).alias(language.name()),
            language.starter()?,
        ))
    })
}

impl Show {
    pub fn run(self) -> Result<()> {
        let title = self.puzzle.join(" ");
        let (entry, rivals) = catalog::find_by_title(&title).map_err(output::unlocated)?;
        if catalog::find(&title).is_err() {
            let rivals = String::from_iter(rivals.iter().map(|id| format!(", then `{id}`")));
            output::note(&format!("the closest puzzle is `{}`{rivals}", entry.about.id));
        }
        if self.shape {
            return output::print(&((entry.judge_form)() + "\n"));
        }
        let is_asked =
            |name: &PossibleValue| self.starter.iter().any(|asked| name.matches(asked, true));
        let Some((_, template)) = starters().find(|(name, _)| is_asked(name)) else {
            return output::print(&describe(entry));
        };
        let rules = format!("puzzlewise show {}", entry.about.id);
        output::print(&entry.starter(template, Some(&rules)).map_err(output::unlocated)?)
    }
}

fn describe(entry: &Entry) -> String {
    let about = entry.about;
    let prose = |text: &str| textwrap::fill(text, lines_of(WIDTH - 2));
    let form = entry.short_judge_form();
    let judge = format!("{}\n{}", textwrap::indent(&form, "  "), prose(about.judge));
    let families = Vec::from_iter(
        entry.shape().families().iter().chain(entry.families).map(|family| family.name),
    );
    let sections = [
        ("Typed form, for `solve`", prose(&typed_form(entry))),
        ("Judge form, for `solve --judge` and a tested program", judge),
        (
            "Witness: the details that let you check the answer, in `solve --json`",
            prose(about.witness),
        ),
        ("Limits of `solve`", prose(about.limits)),
        ("Families: the kinds of random input, for `gen --family`", prose(&families.join(", "))),
        ("Examples", examples_as_commands(entry)),
    ];
    let mut text = format!(
        "{HEADING}{}{HEADING:#}\n{}\n",
        about.id,
        textwrap::fill(about.statement, lines_of(WIDTH))
    );
    for (heading, body) in sections {
        text += &format!("\n{HEADING}{heading}{HEADING:#}\n{}\n", textwrap::indent(&body, "  "));
    }
    text
}

pub fn typed_form(entry: &Entry) -> String {
    const GRID_FILES: &str = " A file may be text, CSV, NumPy .npy, GeoTIFF, or an ASCII raster \
        from ESRI (.asc) or GRASS.";
    let is_grid = (entry.grid_rules)(&OptionValues::new()).is_some();
    [entry.about.typed, if is_grid { GRID_FILES } else { "" }].concat()
}

pub fn examples_as_commands(entry: &Entry) -> String {
    let command = |&Example { text, options, answer }| {
        // A row or a list is one argument.
        let gap = if text.contains(['\n', '[']) { '\n' } else { ' ' };
        let flags = options.iter().map(|&(name, value)| match value {
            "true" => format!("--{name}"),
            _ => format!("--{name} {}", shell_word(value)),
        });
        let words = Vec::from_iter(text.split(gap).map(shell_word).chain(flags));
        format!("$ puzzlewise solve {} {}\n{answer}", entry.about.id, words.join(" "))
    };
    Vec::from_iter(entry.about.examples.iter().map(command)).join("\n")
}
