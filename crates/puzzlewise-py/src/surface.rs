//! The cost of reaching every cell.

use std::sync::Arc;

use numpy::ndarray::{ArrayView2, ShapeBuilder};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use puzzlewise::min_cost_path;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::arguments::Position;
use crate::kept::Kept;
use crate::results::MinCostPath;
use crate::router::{result, routing};

/// The cost of reaching every cell, from `Router.cost_distance`. Its arrays are read-only.
#[pyclass(frozen, module = "puzzlewise")]
pub struct Surface {
    surface: min_cost_path::Surface<'static>,
    nearest: PyOnceLock<Py<PyAny>>,
    /// It keeps the grid alive, and as it was.
    kept: Arc<Kept>,
}

impl Surface {
    pub fn new(surface: min_cost_path::Surface<'static>, kept: Arc<Kept>) -> Self {
        Self { surface, nearest: PyOnceLock::new(), kept }
    }
}

#[pymethods]
impl Surface {
    /// The least total from any source, as float64: inf if there is none, or if it is over the limit.
    #[getter]
    fn totals(this: Bound<'_, Self>) -> Bound<'_, PyArray2<f64>> {
        let kept = &this.get().kept;
        let shape = kept.shape().set_f(kept.layout().is_transposed);
        let view = ArrayView2::from_shape(shape, this.get().surface.totals());
        let view = view.expect("there is a total for each cell");
        #[expect(unsafe_code, reason = "the array holds `this`, whose totals never move or change")]
        let totals = unsafe { PyArray2::borrow_from_array(&view, this.clone().into_any()) };
        totals.readwrite().make_nonwriteable();
        totals
    }

    /// The index of the nearest source, as int32, or -1 where the total is inf.
    #[getter]
    fn nearest(&self, py: Python<'_>) -> PyResult<&Py<PyAny>> {
        self.nearest.get_or_try_init(py, || {
            let kept = &self.kept;
            let nearest = routing(py, kept.layout(), || self.surface.nearest())?;
            let shape = kept.shape().set_f(kept.layout().is_transposed);
            let nearest = numpy::ndarray::Array2::from_shape_vec(shape, nearest);
            let nearest = nearest.expect("there is an index for each cell").into_pyarray(py);
            nearest.readwrite().make_nonwriteable();
            Ok(nearest.into_any().unbind())
        })
    }

    /// A cheapest route from the nearest source to `end`. Its answer is None where the total is inf.
    ///
    /// On a reversed surface, it leads from `end` to the nearest source.
    fn route(&self, py: Python<'_>, end: Position) -> PyResult<MinCostPath> {
        let layout = self.kept.layout();
        Ok(result(routing(py, layout, || self.surface.route(layout.cell(end.0)))?, layout))
    }

    // Without this, protocols 0 and 1 write a pickle that holds nothing.
    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err("cannot pickle a Surface: pickle its `totals` and `nearest`"))
    }

    fn __repr__(&self) -> String {
        format!("<Surface of shape {:?}>", self.kept.shape())
    }
}
