//! Reading files and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use puzzlewise_geo::{Host, InputFile, Work};
use puzzlewise_text::{Advice, Source};

use crate::output::{self, name_of};

const MAX_STREAM_BYTES: u64 = 1 << 30;

/// A file of this size is not worth holding as bytes.
const LARGE_BYTES: u64 = 1 << 16;

/// The file system and the terminal, as maps use them.
pub struct Console;

impl Host for Console {
    fn side_file(&self, path: &Path) -> Result<Option<InputFile>> {
        path.is_file().then(|| open(path)).transpose()
    }

    fn progress(&self, task: &'static str, work: Work) -> Box<dyn Fn(u64) + Sync> {
        let bar = output::work_progress(task, work);
        Box::new(move |done| bar.set_position(done))
    }

    fn advise(&self, advice: &Advice) {
        output::note(&advice.worded(output::in_flags));
    }
}

/// The text of a file, or of standard input for `-`.
pub fn read_source(path: &Path) -> Result<Source> {
    open(path)?.into_text(&Console)
}

/// Up to `most` bytes of a file, or of standard input for `-`.
pub fn read_bytes(path: &Path, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = match path == Path::new("-") {
        true => io::stdin().take(most).read_to_end(&mut bytes),
        false => File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes)),
    };
    read.with_context(|| format!("cannot read {}", name_of(path)))?;
    Ok(bytes)
}

/// `-` is standard input.
pub fn open(path: &Path) -> Result<InputFile> {
    let attempt = || {
        if path == Path::new("-") {
            return read_stream(path, io::stdin());
        }
        let file = File::open(path)?;
        match file.metadata()? {
            facts if facts.is_file() && facts.len() >= LARGE_BYTES => {
                Ok(InputFile::on_demand(path, file, facts.len()))
            }
            _ => read_stream(path, file),
        }
    };
    let mut file = attempt().with_context(|| format!("cannot read {}", name_of(path)))?;
    file.name = name_of(path);
    Ok(file)
}

fn read_stream(path: &Path, stream: impl Read) -> Result<InputFile> {
    let mut bytes = Vec::new();
    // A stream may never end.
    let length = stream.take(MAX_STREAM_BYTES + 1).read_to_end(&mut bytes)? as u64;
    ensure!(length <= MAX_STREAM_BYTES, "it is over 1 GiB: save it, and give the file with -i");
    Ok(InputFile::in_memory(path, bytes))
}

#[cfg(test)]
mod tests {
    use puzzlewise_catalog::input::{CellRules, GridRules};

    use super::*;

    #[test]
    fn only_a_large_file_of_plain_rows_is_read_without_its_text() {
        let rows = "1 2 3 4 5 6 7 8 9\n".repeat(LARGE_BYTES as usize / 16);
        for (text, is_streamed) in [(rows.clone(), true), (format!("Costs\n{rows}"), false)] {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, text).unwrap();
            let rules = GridRules { cells: CellRules::Heights, digits: false };
            let input =
                puzzlewise_geo::read_grid(open(file.path()).unwrap(), rules, &Console).unwrap();
            assert_eq!(input.source().text().is_empty(), is_streamed);
        }
    }
}
