//! The commands, a file each.

mod completions;
mod generate;
mod list;
mod problem;
mod show;
mod solve;
mod test;

use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::Result;
use clap::error::{ContextKind, ErrorKind};
use clap::{Parser, Subcommand};

use crate::puzzles;

/// Solve thirteen classic puzzles exactly, see why, and find a small input on which a solution fails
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
    /// Find a small input on which a program fails
    Test(test::Test),
    /// Print one random input, in judge form
    Gen(generate::Generate),
    /// Print a completion script for a shell
    Completions(completions::Completions),
}

pub fn run(mut arguments: Vec<OsString>) -> Result<ExitCode> {
    let is_solve = arguments.get(1).is_some_and(|command| command == "solve");
    if is_solve {
        solve::prepare(&mut arguments[2..]);
    }
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => match error.get(ContextKind::InvalidSubcommand) {
            Some(id) if is_solve && error.kind() == ErrorKind::InvalidSubcommand => {
                return Err(puzzles::unknown(&id.to_string()));
            }
            _ => error.exit(),
        },
    };
    match cli.command {
        Command::List(list) => list.run()?,
        Command::Show(show) => show.run()?,
        Command::Solve(solve) => solve.run()?,
        Command::Test(test) => return test.run(),
        Command::Gen(generate) => generate.run()?,
        Command::Completions(completions) => completions.run()?,
    }
    Ok(ExitCode::SUCCESS)
}

#[test]
fn the_arguments_are_consistent() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
