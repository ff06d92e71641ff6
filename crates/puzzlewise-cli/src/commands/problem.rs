//! The first argument of `test` and `gen`.

use std::path::Path;

use anyhow::Result;

use crate::input;
use crate::puzzles::{self, Judged};
use crate::tester::Problem;

/// A puzzle's id, or else a shape file.
pub fn open(name: &Path) -> Result<Problem> {
    match puzzles::find(&name.to_string_lossy()) {
        Ok(entry) => Judged::problem(entry),
        Err(unknown) if name.extension().is_none() && !name.is_file() => Err(unknown),
        Err(_) => Problem::new(input::read_source(name)?, None),
    }
}
