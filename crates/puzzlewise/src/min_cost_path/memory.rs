//! Memory for a number in every cell.
//!
//! The system hands out memory in pages of 4 KiB, as each is first used. For a large surface that
//! takes as long as the search. Linux has pages of 2 MiB, but often only for those who ask.

use std::fmt;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use prefetch_index::prefetch_index;

use crate::Error;

const CACHE_LINE: usize = 64;

/// Starts to bring a rectangle of a grid into the cache. It may reach past the grid.
#[inline(always)]
pub(super) fn prefetch<T>(cells: &[T], corner: usize, columns: usize, height: usize, width: usize) {
    for start in (0..height).map(|row| corner + row * columns) {
        prefetch_row(cells, start, width);
        prefetch_index(cells, start + width - 1);
    }
}

/// The same, for cells in a row. It leaves out the last few if they begin a new cache line.
#[inline(always)]
pub(super) fn prefetch_row<T>(cells: &[T], start: usize, width: usize) {
    (0..width)
        .step_by(CACHE_LINE / size_of::<T>())
        .for_each(|column| prefetch_index(cells, start + column));
}

pub(super) enum Numbers<T> {
    Ordinary(Vec<T>),
    #[cfg(target_os = "linux")]
    InHugePages(memmap2::MmapMut),
}

impl<T: Pod> Numbers<T> {
    pub fn zeros(count: usize) -> Self {
        Self::try_zeros(count).unwrap_or_else(|_| Self::Ordinary(vec![T::zeroed(); count]))
    }

    pub fn try_zeros(count: usize) -> Result<Self, Error> {
        #[cfg(target_os = "linux")]
        if let Some(bytes @ 4_000_000..) = count.checked_mul(size_of::<T>())
            && let Ok(pages) = memmap2::MmapMut::map_anon(bytes)
            && pages.advise(memmap2::Advice::HugePage).is_ok()
        {
            return Ok(Self::InHugePages(pages));
        }
        bytemuck::try_zeroed_vec(count).map(Self::Ordinary).map_err(|()| Error::OutOfMemory)
    }
}

impl<T> Default for Numbers<T> {
    fn default() -> Self {
        Self::Ordinary(Vec::new())
    }
}

impl<T: Pod> Deref for Numbers<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        match self {
            Self::Ordinary(numbers) => numbers,
            #[cfg(target_os = "linux")]
            Self::InHugePages(pages) => bytemuck::cast_slice(pages),
        }
    }
}

impl<T: Pod> DerefMut for Numbers<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Ordinary(numbers) => numbers,
            #[cfg(target_os = "linux")]
            Self::InHugePages(pages) => bytemuck::cast_slice_mut(pages),
        }
    }
}

impl<T: Pod> fmt::Debug for Numbers<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{} numbers]", self.len())
    }
}
