//! Arguments from Python. A wrong type is a `TypeError`, and a wrong value a `ValueError`.

use std::str::FromStr;

use puzzlewise::{Cell, Error, Number};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyFrozenSet, PyInt, PyMapping, PySet, PyString};

pub fn refused(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// With the argument of `min_cost_path` that would mend it.
pub fn refused_route(error: Error) -> PyErr {
    let cure = match error {
        Error::Negative { value, .. } => format!("; if it marks a wall, pass wall={value}"),
        Error::EndOnWall { .. } => "; choose open cells with start= and end=".into(),
        _ => String::new(),
    };
    PyValueError::new_err(format!("{error}{cure}"))
}

fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let name =
        found.get_type().name().map_or_else(|_| "another type".into(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {expected}, found {name}"))
}

/// An `int` equal to `value`, which may be a NumPy integer or a float such as `5.0`.
pub fn whole<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    if let Ok(integer) = value.call_method0("__index__") {
        return Ok(integer);
    }
    let float: f64 = value.extract().map_err(|_| wrong_type("an integer", value))?;
    // A larger float may not be the integer that was written.
    if float.abs() < (1_u64 << 53) as f64 && value.eq(float as i64)? {
        return (float as i64).into_bound_py_any(value.py());
    }
    Err(PyValueError::new_err(format!("expected an integer, found the float {value}")))
}

pub fn choice<T: FromStr<Err = Error>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    value.str()?.to_cow()?.parse().map_err(refused)
}

/// Implements `FromPyObject` from a function of the object.
macro_rules! from_python {
    ([$($generics:tt)*] $target:ty, |$value:ident| $body:expr) => {
        impl<'py, $($generics)*> FromPyObject<'_, 'py> for $target {
            type Error = PyErr;

            fn extract(value: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
                let $value: &Bound<'py, PyAny> = &value;
                $body
            }
        }
    };
}

pub struct Integer<T>(pub T);

from_python!([T: TryFrom<i128>] Integer<T>, |value| {
    let wide = whole(value)?.extract::<i128>().ok();
    wide.and_then(|wide| T::try_from(wide).ok()).map(Self).ok_or_else(|| {
        let range = if T::try_from(-1).is_ok() { "-2^63 to 2^63 - 1" } else { "0 to 2^64 - 1" };
        let found = wide.map_or("one far outside that".into(), |wide| wide.to_string());
        PyValueError::new_err(format!("expected an integer from {range}, found {found}"))
    })
});

/// A square, a piece or a time, from its name.
pub struct Parsed<T>(pub T);

from_python!([T: FromStr<Err = Error>] Parsed<T>, |value| {
    value.cast::<PyString>().map_err(|_| wrong_type("a string", value))?;
    choice(value).map(Self)
});

/// Any iterable that is not text or a mapping, nor a set unless `IS_SET`.
pub struct List<T, const IS_SET: bool = false>(pub Vec<T>);

/// A list whose order does not matter.
pub type Set<T> = List<T, true>;

from_python!([T: for<'a> FromPyObject<'a, 'py, Error = PyErr>, const IS_SET: bool] List<T, IS_SET>, |value| {
    let is_unfit = value.is_instance_of::<PyString>()
        || value.is_instance_of::<PyBytes>()
        || value.is_instance_of::<PyByteArray>()
        || value.is_instance_of::<PyMapping>()
        || (!IS_SET && (value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>()));
    let items = value.try_iter().ok().filter(|_| !is_unfit);
    let items = items.ok_or_else(|| wrong_type("a list", value))?;
    items.map(|item| item?.extract()).collect::<PyResult<_>>().map(Self)
});

impl<T, const IS_SET: bool> List<Integer<T>, IS_SET> {
    pub fn values(self) -> Vec<T> {
        self.0.into_iter().map(|integer| integer.0).collect()
    }
}

pub struct Points(pub Vec<bool>);

from_python!([] Points, |value| {
    let written: Vec<String> = match value.cast::<PyString>() {
        Ok(text) => text.to_cow()?.matches(|c: char| !c.is_whitespace() && c != ',').map(String::from).collect(),
        Err(_) => value.extract::<List<Integer<i64>>>()?.values().iter().map(i64::to_string).collect(),
    };
    let point = |point: &String| match point.as_str() {
        "0" | "1" => Ok(point == "1"),
        _ => Err(PyValueError::new_err(format!("expected a point, 1 or 0, found {point:?}"))),
    };
    written.iter().map(point).collect::<PyResult<_>>().map(Self)
});

pub struct Position(pub Cell);

impl Position {
    pub const TOP_LEFT: Self = Self(Cell::new(0, 0));
}

from_python!([] Position, |value| {
    match value.extract::<List<Integer<i64>>>()?.values()[..] {
        [row @ (0..), column @ (0..)] => Ok(Self(Cell::new(row as usize, column as usize))),
        _ => Err(PyValueError::new_err(format!("expected a row and a column from 0, found {value}"))),
    }
});

/// A cell's value. An integer stays exact.
pub struct Value(pub Number);

from_python!([] Value, |value| {
    if let Ok(integer) = whole(value).and_then(|integer| integer.extract()) {
        return Ok(Self(Number::Integer(integer)));
    }
    value.extract().map(|float| Self(Number::Float(float))).map_err(|_| wrong_type("a number that a cell could hold", value))
});
