//! A result for every cell.

use std::borrow::Cow;
use std::fmt::Debug;

use bytemuck::Pod;
use tiff_core::Predictor;
use tiff_writer::TiffWriteSample;

use crate::place::Georeference;

pub struct Layer<'a, T: Clone> {
    /// Row by row.
    pub values: Cow<'a, [T]>,
    pub columns: usize,
    pub georeference: &'a Georeference,
}

/// What a layer holds for a cell: a total, or the number of a start.
pub trait Sample: Pod + Debug + Sync + TiffWriteSample {
    const NUMPY_TYPE: &str;
    const TIFF_NO_DATA: Self;
    const TIFF_PREDICTOR: Predictor;

    fn is_reached(self) -> bool;
}

impl Sample for f64 {
    const NUMPY_TYPE: &str = "f8";
    /// Unlike a negative number, this stays no-data when surfaces are added.
    const TIFF_NO_DATA: Self = Self::NAN;
    const TIFF_PREDICTOR: Predictor = Predictor::FloatingPoint;

    fn is_reached(self) -> bool {
        self.is_finite()
    }
}

impl Sample for i32 {
    const NUMPY_TYPE: &str = "i4";
    const TIFF_NO_DATA: Self = -1;
    const TIFF_PREDICTOR: Predictor = Predictor::None;

    fn is_reached(self) -> bool {
        self >= 0
    }
}

impl<T: Clone> Layer<'_, T> {
    pub(crate) fn rows(&self) -> usize {
        self.values.len() / self.columns
    }

    pub(crate) fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.columns..][..self.columns]
    }
}
