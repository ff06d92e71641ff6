use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use super::show::{examples_as_commands, typed_form};
use crate::files::{self, Console};
use crate::output;
use puzzlewise_catalog::input::Input;
use puzzlewise_catalog::render::{Page, lines_of};
use puzzlewise_catalog::{self as catalog, Entry, Flag, Form, OptionValues, TABLE};

const COMMON: &str = "Options for every puzzle";

#[derive(Args)]
#[command(subcommand_value_name = "PUZZLE", subcommand_help_heading = "Puzzles")]
#[command(disable_help_subcommand = true, arg_required_else_help = true)]
pub struct Solve {
    /// Read the input from a file; with neither values nor a file, from standard input
    #[arg(short, long, value_name = "FILE", global = true, help_heading = COMMON)]
    input: Option<PathBuf>,

    /// Read and answer in judge form, as `puzzlewise show` describes it
    #[arg(long, global = true, help_heading = COMMON)]
    judge: bool,

    /// Print {"puzzle", "answer", "witness"}
    #[arg(long, global = true, help_heading = COMMON)]
    json: bool,

    /// Print the answer, then an explanation
    #[arg(long, global = true, help_heading = COMMON, conflicts_with = "json")]
    explain: bool,

    /// Also write a picture
    #[arg(long, value_name = "FILE.svg", global = true, help_heading = COMMON, value_parser = svg_path)]
    draw: Option<PathBuf>,

    #[command(subcommand)]
    puzzle: PuzzleArguments,
}

/// A puzzle, with its values and options. Each puzzle is a subcommand, so it has its own help.
struct PuzzleArguments {
    entry: &'static Entry,
    values: Vec<String>,
    options: OptionValues,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        // Clap does not compare options that stand on different sides of the puzzle's id.
        ensure!(!(self.json && self.explain), "--json and --explain cannot be used together");
        let form = if self.judge { Form::Judge } else { Form::Typed };
        output::check_destinations(self.draw.as_slice(), self.input.as_deref().as_slice())?;
        let input = self.load()?;
        let solved = (self.puzzle.entry.solve(&input, form, &self.puzzle.options))
            .map_err(|error| output::located(input.source(), error))?;
        // The text may be most of our memory.
        drop(input);
        solved.notes().iter().for_each(|note| output::note(note));
        if let Some(path) = &self.draw {
            let id = self.puzzle.entry.about.id;
            let picture = solved
                .picture()
                .with_context(|| format!("{id} has no picture\nhelp: --explain shows its steps"))?;
            output::write_file(path, picture.to_svg())?;
        }
        if self.explain {
            let mut page = Page::new(output::in_flags);
            page.headline(&solved.answer().text(form));
            solved.explain(&mut page);
            return output::print(&page.text());
        }
        if self.json {
            return output::write_plain(|out| solved.write_json(out));
        }
        output::write_plain(|out| writeln!(out, "{}", solved.answer().text(form)))
    }

    fn load(&self) -> Result<Input> {
        let values = self.puzzle.values.clone();
        let grid = (self.puzzle.entry.grid_rules)(&self.puzzle.options);
        // Then the input may be a raster.
        let grid = grid.filter(|rules| !self.judge && !rules.digits);
        let path = match (&self.input, &values[..]) {
            (Some(_), [_, ..]) => bail!("give either values or --input, not both"),
            (Some(path), []) => path,
            (None, []) if io::stdin().is_terminal() => {
                let entry = self.puzzle.entry;
                bail!(
                    "{} needs values, a file after -i, or piped input\n{}\n{}",
                    entry.about.id,
                    textwrap::fill(&typed_form(entry), lines_of(80)),
                    textwrap::indent(&examples_as_commands(entry), "  ")
                )
            }
            (None, []) => Path::new("-"),
            (None, [only]) if only == "-" => Path::new("-"),
            (None, [only])
                if only.contains(['.', '/'])
                    && only.contains(char::is_alphabetic)
                    && Path::new(only).is_file() =>
            {
                bail!(
                    "`{0}` is a file, not a value\nhelp: to read it, write -i {0}",
                    puzzlewise_text::visible(only)
                )
            }
            (None, _) => {
                let Some(rules) = grid else { return Ok(Input::from_values(values)) };
                return puzzlewise_geo::read_grid_values(values, rules, &Console);
            }
        };
        match grid {
            Some(rules) => puzzlewise_geo::read_grid(files::open(path)?, rules, &Console),
            None => files::read_source(path).map(Input::from_source),
        }
    }
}

pub fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let has_other_extension =
        Path::new(text).extension().is_some_and(|kind| !kind.eq_ignore_ascii_case("svg"));
    if has_other_extension {
        Err("pictures are SVG, so the name must end in .svg")
    } else {
        Ok(text.into())
    }
}

/// Lets the id be in any case, and stops clap from reading a value such as `-1,2` as an option.
pub fn prepare(arguments: &mut [OsString]) {
    let (mut has_id, mut is_file_name) = (false, false);
    for argument in arguments {
        let text = argument.to_string_lossy().into_owned();
        if std::mem::replace(&mut is_file_name, ["-i", "--input", "--draw"].contains(&&*text)) {
            continue;
        }
        if !has_id && let Ok(entry) = catalog::find(&text) {
            (*argument, has_id) = (entry.about.id.into(), true);
        } else if text.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|c: char| c.is_numeric() || c == '.') || rest.starts_with("inf")
        }) {
            *argument = format!(" {text}").into();
        }
    }
}

fn option(entry: &'static Entry, flag: &'static Flag) -> Arg {
    let check = |text: &str| {
        (entry.check_options)(&[(flag.name.into(), text.into())].into())
            .map_err(|error| error.message)
    };
    let default = flag.default.map_or(String::new(), |default| format!(" [default: {default}]"));
    let option = Arg::new(flag.name).long(flag.name).help(format!("{}{default}", flag.help));
    let option = if flag.is_typed_only { option.conflicts_with("judge") } else { option };
    match flag.value_name {
        Some(name) => option.value_name(name).value_parser(check),
        None => option.action(ArgAction::SetTrue),
    }
}

impl Subcommand for PuzzleArguments {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(TABLE.iter().map(|entry| {
            let about = entry.about;
            let values = Arg::new("values")
                .value_name("VALUE")
                .num_args(1..)
                .action(ArgAction::Append)
                .help(typed_form(entry));
            let examples = textwrap::indent(&examples_as_commands(entry), "  ");
            Command::new(about.id)
                .args(entry.flags.iter().map(|flag| option(entry, flag)))
                .arg(values)
                .about(about.summary)
                .long_about(about.statement)
                .after_help(format!("Examples:\n{examples}"))
        }))
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        catalog::find(name).is_ok()
    }
}

impl FromArgMatches for PuzzleArguments {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let missing = || clap::Error::new(clap::error::ErrorKind::MissingSubcommand);
        let (id, matches) = matches.subcommand().ok_or_else(missing)?;
        let entry = catalog::find(id).map_err(|_| missing())?;
        let values = matches.get_many::<String>("values").unwrap_or_default();
        let given = |flag: &Flag| {
            let text = matches.get_raw(flag.name)?.next()?.to_string_lossy();
            Some((flag.name.into(), text.into()))
        };
        Ok(Self {
            entry,
            values: values.map(|value| value.trim_matches(' ').to_owned()).collect(),
            options: entry.flags.iter().filter_map(given).collect(),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|puzzle| *self = puzzle)
    }
}
