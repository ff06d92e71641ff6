//! The limits that programs inherit from us.

use std::io;
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::tester::process::STACK_BYTES;

/// Stops endless output to a file even while we are suspended, and cannot look at its size.
const FILE_BYTES: u64 = 1 << 30;

pub fn set() {
    for (resource, wanted) in
        [(Resource::Stack, STACK_BYTES), (Resource::Core, 0), (Resource::Fsize, FILE_BYTES)]
    {
        let maximum = getrlimit(resource).maximum;
        // Where the system refuses, programs run with what they would have had.
        let _ = setrlimit(
            resource,
            Rlimit { current: Some(maximum.unwrap_or(wanted).min(wanted)), maximum },
        );
    }
}

/// What a program's main thread really gets, which on macOS is at most 64 MiB.
pub fn stack_bytes() -> u64 {
    getrlimit(Resource::Stack).current.unwrap_or(STACK_BYTES)
}

/// Here every program inherits its stack's size.
pub fn widen_stack(_: &Path) -> io::Result<()> {
    Ok(())
}
