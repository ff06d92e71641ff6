//! A file that the host hands in.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use positioned_io::{Cursor, ReadAt};
use puzzlewise_text::{Source, visible};

use super::{Host, Work};

/// How much is read between reports of progress.
const CHUNK_BYTES: usize = 1 << 24;

pub struct InputFile {
    /// It gives the paths of side files, and is never opened.
    pub path: PathBuf,
    /// For messages.
    pub name: String,
    contents: Contents,
}

enum Contents {
    InMemory(Vec<u8>),
    /// With its length.
    OnDemand(Box<dyn ReadAt + Send + Sync>, u64),
}

impl InputFile {
    pub fn in_memory(path: &Path, bytes: Vec<u8>) -> Self {
        Self { path: path.into(), name: name_of(path), contents: Contents::InMemory(bytes) }
    }

    /// For a large file, which is then held whole only if its format needs that.
    pub fn on_demand(path: &Path, bytes: impl ReadAt + Send + Sync + 'static, length: u64) -> Self {
        let contents = Contents::OnDemand(Box::new(bytes), length);
        Self { path: path.into(), name: name_of(path), contents }
    }

    pub fn into_text(self, host: &dyn Host) -> Result<Source> {
        let (name, context) = (self.name.clone(), self.cannot_read());
        let bytes = self.into_bytes(host).context(context)?;
        Ok(Source::decode(&name, bytes))
    }

    pub(crate) fn into_bytes(self, host: &dyn Host) -> Result<Vec<u8>> {
        let (file, length) = match self.contents {
            Contents::InMemory(bytes) => return Ok(bytes),
            Contents::OnDemand(file, length) => (file, length),
        };
        let bytes = bytemuck::try_zeroed_vec(length.try_into()?);
        let mut bytes: Vec<u8> = bytes.ok().context("there is not enough memory")?;
        let (progress, mut file) =
            (host.progress("Reading", Work::Bytes(length)), Cursor::new(file));
        for chunk in bytes.chunks_mut(CHUNK_BYTES) {
            file.read_exact(chunk)?;
            progress(file.position());
        }
        Ok(bytes)
    }

    pub(crate) fn length(&self) -> u64 {
        match &self.contents {
            Contents::InMemory(bytes) => bytes.len() as u64,
            Contents::OnDemand(_, length) => *length,
        }
    }

    pub(crate) fn as_slice(&self) -> Option<&[u8]> {
        match &self.contents {
            Contents::InMemory(bytes) => Some(bytes),
            Contents::OnDemand(..) => None,
        }
    }

    pub(crate) fn starts_with(&self, magic: &[u8]) -> bool {
        let mut start = vec![0; magic.len()];
        self.read_exact_at(0, &mut start).is_ok() && start == magic
    }

    pub(crate) fn cannot_read(&self) -> String {
        format!("cannot read {}", self.name)
    }
}

impl ReadAt for InputFile {
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        match &self.contents {
            Contents::InMemory(bytes) => bytes.read_at(offset, buffer),
            Contents::OnDemand(file, _) => file.read_at(offset, buffer),
        }
    }
}

pub fn name_of(path: &Path) -> String {
    visible(&path.to_string_lossy())
}

/// In lower case.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
