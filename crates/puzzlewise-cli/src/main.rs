//! The `puzzlewise` command.

mod commands;
mod files;
mod memory;
mod output;
mod tester;

use std::process::ExitCode;

use output::INTERRUPTED;

/// For bad usage, bad input, or a file that cannot be read or written. Clap uses it too.
const REFUSED: u8 = 2;

fn main() -> ExitCode {
    // No shell on Windows expands `*.py`.
    let arguments = Vec::from_iter(wild::args_os());
    #[cfg(target_os = "linux")]
    if let Some(status) = tester::act_as_launcher(&arguments) {
        return status;
    }
    match commands::run(arguments) {
        Ok(status) => status,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::error(&error);
            ExitCode::from(if error.is::<tester::Interrupted>() { INTERRUPTED } else { REFUSED })
        }
    }
}
