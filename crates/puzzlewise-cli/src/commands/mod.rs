//! The commands, a file each.

mod cache;
mod completions;
mod corridor;
mod cost_distance;
mod generate;
mod list;
mod map_options;
mod problem;
mod route;
mod shape;
mod show;
mod solve;
mod statement;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::builder::Styles;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use puzzlewise_catalog as catalog;
use puzzlewise_text::visible;

/// Solve thirteen classic puzzles, find a small input on which a program fails, and route over maps
#[derive(Parser)]
#[command(name = "puzzlewise", bin_name = "puzzlewise", version, max_term_width = 100)]
#[command(
    after_help = "Try: puzzlewise solve board-cutting '[3, 2, 4, 2, 5]' '[5, 2, 3]' --explain"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the puzzles
    List(list::List),
    /// Show a puzzle's statement, input forms, limits and examples
    Show(show::Show),
    /// Solve a puzzle
    Solve(solve::Solve),
    /// Find the cheapest routes across a raster of costs or heights
    Route(route::Route),
    /// Find the least cost of reaching every cell of a raster
    CostDistance(cost_distance::CostDistance),
    /// Find how much more it costs to pass through each cell of a raster than the best route does
    Corridor(corridor::Corridor),
    /// Find a small input on which a program fails
    Test(Box<test::Test>),
    /// Read a problem's statement, and print the shape of its input
    Shape(shape::Shape),
    /// Print one random input, in judge form
    Gen(generate::Generate),
    /// Show or clear the compiled programs that `test` keeps
    Cache(cache::Cache),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

pub fn run(mut arguments: Vec<OsString>) -> Result<ExitCode> {
    let is_solve = arguments.get(1).is_some_and(|command| command == "solve");
    if is_solve {
        solve::prepare(&mut arguments[2..]);
    } else if arguments
        .get(1)
        .is_some_and(|name| ["route", "cost-distance", "corridor"].iter().any(|it| name == it))
    {
        map_options::prepare(&mut arguments[2..]);
    }
    let cli = match Cli::try_parse_from(&arguments) {
        Ok(cli) => cli,
        Err(error) => match error.get(ContextKind::InvalidSubcommand) {
            Some(id) if is_solve && error.kind() == ErrorKind::InvalidSubcommand => {
                return Err(crate::output::unlocated(catalog::unknown(&id.to_string())));
            }
            _ if error.use_stderr() && arguments.iter().any(has_control_character) => {
                return Err(usage_error_made_visible(&arguments));
            }
            _ => error.exit(),
        },
    };
    match cli.command {
        Command::List(list) => list.run()?,
        Command::Show(show) => show.run()?,
        Command::Solve(solve) => solve.run()?,
        Command::Route(route) => route.run()?,
        Command::CostDistance(cost_distance) => cost_distance.run()?,
        Command::Corridor(corridor) => corridor.run()?,
        Command::Test(test) => return test.run(),
        Command::Shape(shape) => shape.run()?,
        Command::Gen(generate) => generate.run()?,
        Command::Cache(cache) => cache.run()?,
        Command::Completions(completions) => completions.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

fn has_control_character(argument: &OsString) -> bool {
    let text = argument.to_string_lossy();
    visible(&text) != text
}

/// Clap copies arguments into its messages unchanged, where an escape sequence would control the
/// terminal. So this parses them again without clap's own colours, and shows every control character.
fn usage_error_made_visible(arguments: &[OsString]) -> anyhow::Error {
    let error = Cli::command().styles(Styles::plain()).try_get_matches_from(arguments).err();
    let message =
        error.map_or("invalid arguments".into(), |error| error.render().ansi().to_string());
    let lines = message.trim_start_matches("error: ").trim_end().split('\n').map(visible);
    anyhow!(Vec::from_iter(lines).join("\n"))
}

#[test]
fn the_arguments_are_consistent() {
    Cli::command().debug_assert();
}
