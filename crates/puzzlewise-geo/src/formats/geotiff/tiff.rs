//! Opening a file with `tiff-reader`, and putting its errors into words.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use positioned_io::ReadAt;
use puzzlewise_text::visible;
use tiff_reader::source::TiffSource;
use tiff_reader::{OpenOptions, TiffError, TiffFile};

use crate::host::{InputFile, NO_MEMORY};

pub const CONVERT: &str = "help: convert it with `gdal_translate -co COMPRESS=DEFLATE`";

pub fn open(file: InputFile) -> Result<TiffFile> {
    let options = OpenOptions {
        // Only the block that `Band` tries first is wanted twice. It may be the whole image.
        block_cache_slots: 1,
        block_cache_bytes: usize::MAX,
        // `Band` checks sizes itself.
        decode_output_bytes: usize::MAX,
        ..OpenOptions::default()
    };
    let context = file.cannot_read();
    TiffFile::from_source_with_options(Arc::new(file), options).map_err(explained).context(context)
}

impl TiffSource for InputFile {
    fn len(&self) -> u64 {
        self.length()
    }

    fn read_exact_at(&self, offset: u64, length: usize) -> Result<Vec<u8>, TiffError> {
        if offset.saturating_add(length as u64) > self.length() {
            let (length, data_len) = (length as u64, self.length());
            return Err(TiffError::OffsetOutOfBounds { offset, length, data_len });
        }
        let mut bytes = vec![0; length];
        ReadAt::read_exact_at(self, offset, &mut bytes)
            .map_err(|error| TiffError::Io(error, self.name.clone()))?;
        Ok(bytes)
    }

    fn as_slice(&self) -> Option<&[u8]> {
        self.as_slice()
    }
}

pub fn rare_type(bits: usize) -> anyhow::Error {
    anyhow!(
        "its cells are of a rare {bits}-bit type\nhelp: convert it with `gdal_translate -ot Float32`"
    )
}

pub fn explained(error: TiffError) -> anyhow::Error {
    let cause = visible(&error.to_string());
    match error {
        TiffError::Truncated { .. } | TiffError::OffsetOutOfBounds { .. } => {
            anyhow!("it is truncated: its header points past the end of the file")
        }
        // This is also the error for a file of only a few bytes.
        TiffError::InvalidMagic => anyhow!("it is truncated, or not a TIFF"),
        TiffError::UnsupportedCompression(code) => {
            let name = match code {
                2..=4 => "CCITT fax",
                6 | 7 => "JPEG",
                34925 => "LZMA",
                50001 => "WebP",
                50002 | 52546 => "JPEG XL",
                _ => &format!("number {code}"),
            };
            anyhow!("its compression, {name}, is not supported\n{CONVERT}")
        }
        TiffError::UnsupportedBitsPerSample(bits) => rare_type(bits.into()),
        TiffError::UnsupportedPredictor(_) | TiffError::UnsupportedSampleFormat(_) => {
            anyhow!("{cause}\n{CONVERT}")
        }
        TiffError::DecodeOutputAllocationFailed { .. } => anyhow!(NO_MEMORY),
        TiffError::Io(error, _) => error.into(),
        _ => anyhow!("it is damaged, or of a rare kind: {cause}"),
    }
}
