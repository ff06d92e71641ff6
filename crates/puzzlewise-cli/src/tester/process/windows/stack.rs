//! On Windows, an executable's header says how large its stack is.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crate::tester::process::STACK_BYTES;

/// Where the file says where its PE header is.
const HEADER_POINTER: u64 = 0x3c;

/// From that header to `SizeOfStackReserve`, with 32 bits and with 64.
const STACK_FIELD: u64 = 24 + 72;

/// Node's, which is the one runtime that must be told.
pub fn stack_bytes() -> u64 {
    8 << 20
}

/// Each linker has another flag for this, and a compiler does not say which linker it uses.
pub fn widen_stack(executable: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(executable)?;
    let mut header = [0; 4];
    file.seek(SeekFrom::Start(HEADER_POINTER))?;
    file.read_exact(&mut header)?;
    file.seek(SeekFrom::Start(u64::from(u32::from_le_bytes(header)) + STACK_FIELD))?;
    file.write_all(&(STACK_BYTES as u32).to_le_bytes())
}
