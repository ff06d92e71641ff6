//! Running out of memory is a refusal like any other. Rust would abort, and leave files half written.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};

use crate::{REFUSED, output};

#[global_allocator]
static ALLOCATOR: Refusing = Refusing;

struct Refusing;

#[expect(unsafe_code, reason = "each call goes to the system's allocator unchanged")]
unsafe impl GlobalAlloc for Refusing {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[inline]
fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { exit() } else { memory }
}

#[cold]
fn exit() -> ! {
    let _ = io::stderr().write_all(b"error: there is not enough memory for this input\n");
    output::abandon_files(REFUSED)
}
