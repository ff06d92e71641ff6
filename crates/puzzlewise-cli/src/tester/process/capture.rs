//! What is kept of a program's output and of its errors.

use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::Path;

use puzzlewise_stress::MAX_OUTPUT_BYTES;

use super::bytes::to_text;

/// How much of each end of standard error is kept.
const KEPT_ERROR_BYTES: usize = 8 << 10;

/// Up to one byte past the limit. If the program wrote a file at `path`, that is its output.
pub fn take_output(standard: &File, path: Option<&Path>) -> io::Result<String> {
    let read = |mut file: &File| {
        let length = file.metadata()?.len().min(MAX_OUTPUT_BYTES as u64 + 1);
        let mut bytes = Vec::with_capacity(length as usize);
        file.rewind()?;
        file.take(length).read_to_end(&mut bytes).map(|_| to_text(bytes))
    };
    let Some((path, file)) = path.and_then(|path| Some((path, File::open(path).ok()?))) else {
        return read(standard);
    };
    let written = read(&file)?;
    drop(file);
    fs::remove_file(path)?;
    if written.is_empty() { read(standard) } else { Ok(written) }
}

/// The start and the end of standard error.
#[derive(Default)]
pub struct Errors(Vec<u8>);

impl Errors {
    /// Returns whether `pipe` may have more.
    pub fn read_from(&mut self, pipe: &mut impl Read) -> io::Result<bool> {
        let mut buffer = [0; 2 * KEPT_ERROR_BYTES];
        let length = pipe.read(&mut buffer)?;
        self.0.extend_from_slice(&buffer[..length]);
        if self.0.len() > 2 * KEPT_ERROR_BYTES {
            self.0.splice(KEPT_ERROR_BYTES..self.0.len() - KEPT_ERROR_BYTES, *b"\n...\n");
        }
        Ok(length > 0)
    }

    pub fn take(&mut self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.0)).into()
    }
}
