//! Without process groups, nothing could promise to end all that a program starts.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

use super::program::Run;

const UNSUPPORTED: &str = "`test` needs Linux or macOS\nhelp: on Windows, run it in WSL";

pub struct Guard;

pub fn prepare() -> Result<Guard> {
    bail!(UNSUPPORTED)
}

pub fn run(_: &mut Command, _: &str, _: Duration) -> Result<Run> {
    bail!(UNSUPPORTED)
}
