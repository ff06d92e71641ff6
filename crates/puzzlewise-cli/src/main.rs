//! The `puzzlewise` command.

mod commands;
mod input;
mod output;
mod puzzles;
mod render;
mod shape;
mod tester;
mod text;

use std::process::ExitCode;

/// For bad usage, bad input, or a file that cannot be read or written. Clap uses it too.
const REFUSED: u8 = 2;

/// What shells report after Ctrl-C.
const INTERRUPTED: u8 = 130;

fn main() -> ExitCode {
    match commands::run(std::env::args_os().collect()) {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::from(if error.is::<tester::Interrupted>() { INTERRUPTED } else { REFUSED })
        }
    }
}
