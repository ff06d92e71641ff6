//! Without process groups, nothing could promise to end all that a program starts.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, bail};

use super::program::Run;

const UNSUPPORTED: &str = "`test` needs Linux or macOS\nhelp: on Windows, run it in WSL";

pub fn prepare() -> Result<()> {
    bail!(UNSUPPORTED)
}

pub fn end_strays() {}

pub fn run(_: &mut Command, _: &str, _: Duration) -> Result<Run> {
    bail!(UNSUPPORTED)
}
