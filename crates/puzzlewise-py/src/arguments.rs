//! Arguments from Python. A wrong type is a `TypeError`, and a wrong value a `ValueError`.

use std::str::FromStr;

use puzzlewise::min_cost_path::Slope;
use puzzlewise::{Cell, Error, Number};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyException, PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{
    PyByteArray, PyBytes, PyFrozenSet, PyInt, PyList, PyMapping, PySet, PyString, PyTuple,
};

pub fn value_error(error: Error) -> PyErr {
    PyValueError::new_err(error.to_string())
}

/// Also names the argument that would fix the error.
pub fn route_error(error: Error) -> PyErr {
    let advice = match error {
        Error::OutOfMemory => return PyMemoryError::new_err(error.to_string()),
        Error::Negative { value, .. } => format!("; if it marks a wall, pass wall={value}"),
        _ => String::new(),
    };
    PyValueError::new_err(format!("{error}{advice}"))
}

fn wrong_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    let name =
        found.get_type().name().map_or_else(|_| "another type".into(), |name| name.to_string());
    PyTypeError::new_err(format!("expected {expected}, found {name}"))
}

/// An `int` equal to `value`, which may be a NumPy integer or a float such as `5.0`.
pub fn to_int<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    // `__index__` and `__float__` may be Python code, in which Ctrl-C raises an exception.
    let is_interrupt = |error: &PyErr| !error.is_instance_of::<PyException>(value.py());
    match value.call_method0("__index__") {
        Err(error) if !is_interrupt(&error) => {}
        result => return result,
    }
    let float: f64 = value.extract().map_err(|error| {
        if is_interrupt(&error) { error } else { wrong_type("an integer", value) }
    })?;
    // A larger float may not be the integer that was written.
    if float.abs() < (1_u64 << 53) as f64 && value.eq(float as i64)? {
        return (float as i64).into_bound_py_any(value.py());
    }
    Err(PyValueError::new_err(format!("expected an integer, found the float {value}")))
}

pub fn choice<T: FromStr<Err = Error>>(value: &Bound<'_, PyAny>) -> PyResult<T> {
    value.str()?.to_cow()?.parse().map_err(value_error)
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
    let wide = to_int(value)?.extract::<i128>().ok();
    wide.and_then(|wide| T::try_from(wide).ok()).map(Self).ok_or_else(|| {
        let range = if T::try_from(-1).is_ok() { "-2^63 to 2^63 - 1" } else { "0 to 2^64 - 1" };
        let found = wide.map_or("one far outside that range".into(), |wide| wide.to_string());
        PyValueError::new_err(format!("expected an integer from {range}, found {found}"))
    })
});

/// A square, a piece or a time, from its name.
pub struct Parsed<T>(pub T);

from_python!([T: FromStr<Err = Error>] Parsed<T>, |value| {
    value.cast::<PyString>().map_err(|_| wrong_type("a string", value))?;
    choice(value).map(Self)
});

/// The most items of a list, as on the command line. A `range` or a generator can have more items
/// than memory holds, and Rust aborts the process when memory runs out.
const MAX_ITEMS: usize = 100_000_000;

/// The most numbers of closest-triplet's lists together: three lists of the greatest length.
const MAX_ITEMS_OF_ALL_LISTS: usize = 3 * MAX_ITEMS;

/// The squares of pawn-hunt's largest board. The library has a lower limit for each size.
pub const MAX_PAWNS: usize = 26 * 26;

/// The items that are converted between two checks for Ctrl-C: about a millisecond of work.
const ITEMS_BETWEEN_CHECKS: usize = 1 << 14;

/// Any iterable that is not text or a mapping, nor a set unless `IS_SET`.
pub struct List<T, const IS_SET: bool = false, const LIMIT: usize = MAX_ITEMS>(pub Vec<T>);

/// A list whose order does not matter.
pub type Set<T, const LIMIT: usize = MAX_ITEMS> = List<T, true, LIMIT>;

from_python!([T: for<'a> FromPyObject<'a, 'py, Error = PyErr>, const IS_SET: bool, const LIMIT: usize] List<T, IS_SET, LIMIT>, |value| {
    let too_long = || PyValueError::new_err(format!("expected a list of at most {LIMIT} items, found more"));
    collect(value, IS_SET, LIMIT, too_long).map(Self)
});

/// Converts the items of `iterable`, and fails with `too_long` if there are more than `limit`.
fn collect<'py, T: for<'a> FromPyObject<'a, 'py, Error = PyErr>>(
    iterable: &Bound<'py, PyAny>,
    allows_set: bool,
    limit: usize,
    too_long: impl Fn() -> PyErr,
) -> PyResult<Vec<T>> {
    let py = iterable.py();
    let is_set = iterable.is_instance_of::<PySet>() || iterable.is_instance_of::<PyFrozenSet>();
    let is_wrong_type = iterable.is_instance_of::<PyString>()
        || iterable.is_instance_of::<PyBytes>()
        || iterable.is_instance_of::<PyByteArray>()
        || iterable.is_instance_of::<PyMapping>()
        || (is_set && !allows_set);
    let items = match iterable.try_iter() {
        Ok(items) if !is_wrong_type => items,
        Err(error) if !error.is_instance_of::<PyTypeError>(py) => return Err(error),
        _ => return Err(wrong_type("a list", iterable)),
    };
    match iterable.len() {
        Ok(length) if length > limit => return Err(too_long()),
        Err(error) if error.is_instance_of::<PyOverflowError>(py) => return Err(too_long()),
        // A generator has no length.
        Err(error) if !error.is_instance_of::<PyTypeError>(py) => return Err(error),
        _ => {}
    }
    let mut converted = Vec::new();
    for item in items {
        if converted.len() == limit {
            return Err(too_long());
        }
        if converted.len().is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            py.check_signals()?;
        }
        converted
            .try_reserve(1)
            .map_err(|_| PyMemoryError::new_err("the list does not fit in memory"))?;
        converted.push(item?.extract()?);
    }
    Ok(converted)
}

/// The lists of closest-triplet.
pub struct Lists(pub Vec<Vec<i64>>);

from_python!([] Lists, |value| {
    let too_long = || {
        PyValueError::new_err(format!(
            "expected at most {MAX_ITEMS} items in a list and {MAX_ITEMS_OF_ALL_LISTS} in all, found more"
        ))
    };
    let (mut lists, mut remaining) = (Vec::new(), MAX_ITEMS_OF_ALL_LISTS);
    for list in value.try_iter()? {
        let numbers = collect::<Integer<i64>>(&list?, false, remaining.min(MAX_ITEMS), too_long)?;
        remaining -= numbers.len();
        lists.push(List::<_>(numbers).values());
    }
    Ok(Self(lists))
});

impl<T, const IS_SET: bool> List<Integer<T>, IS_SET> {
    pub fn values(self) -> Vec<T> {
        self.0.into_iter().map(|integer| integer.0).collect()
    }
}

/// Volleyball's points, from a string or a list. `true` is a point for us.
pub struct Points(pub Vec<bool>);

struct Point(bool);

fn not_a_point(found: impl ToString) -> PyErr {
    PyValueError::new_err(format!("expected a point, 1 or 0, found {:?}", found.to_string()))
}

from_python!([] Point, |value| match value.extract::<Integer<i64>>()?.0 {
    point @ (0 | 1) => Ok(Self(point == 1)),
    other => Err(not_a_point(other)),
});

from_python!([] Points, |value| {
    let Ok(text) = value.cast::<PyString>() else {
        return Ok(Self(value.extract::<List<Point>>()?.0.into_iter().map(|point| point.0).collect()));
    };
    let mut points = Vec::new();
    for (index, character) in text.to_cow()?.chars().enumerate() {
        if index.is_multiple_of(ITEMS_BETWEEN_CHECKS) {
            value.py().check_signals()?;
        }
        match character {
            '0' | '1' => points.push(character == '1'),
            _ if character == ',' || character.is_whitespace() => {}
            _ => return Err(not_a_point(character)),
        }
    }
    Ok(Self(points))
});

pub struct Position(pub Cell);

impl Position {
    pub const TOP_LEFT: Self = Self(Cell::new(0, 0));
}

from_python!([] Position, |value| {
    // The usual form needs none of the checks below, which take longer than a short route.
    if let Ok((row, column)) = value.cast_exact::<PyTuple>().map_err(PyErr::from).and_then(|pair| pair.extract()) {
        return Ok(Self(Cell::new(row, column)));
    }
    let invalid = || PyValueError::new_err(format!("expected a row and a column from 0, found {value}"));
    match collect::<Integer<i64>>(value, false, 2, invalid)?[..] {
        [Integer(row @ 0..), Integer(column @ 0..)] => Ok(Self(Cell::new(row as usize, column as usize))),
        _ => Err(invalid()),
    }
});

/// One cell, or a list of cells.
pub struct Sources(pub Vec<Cell>);

from_python!([] Sources, |value| {
    let items = PyList::new(value.py(), value.extract::<List<Item>>()?.0.into_iter().map(|item| item.0))?;
    if items.get_item(0).is_ok_and(|first| first.try_iter().is_err()) {
        return Ok(Self(vec![items.extract::<Position>()?.0]));
    }
    // With two cells, what `np.where` gives would pass for two other cells.
    if value.is_instance_of::<PyTuple>() && items.len() == 2 && items.iter().all(|it| it.hasattr("ndim").unwrap_or(false)) {
        return Err(PyValueError::new_err("two arrays may be rows and columns, or two cells: for a mask give np.argwhere(mask), and otherwise a list"));
    }
    Ok(Self(items.extract::<List<Position>>()?.0.into_iter().map(|position| position.0).collect()))
});

struct Item(Py<PyAny>);

from_python!([] Item, |value| Ok(Self(value.clone().unbind())));

/// The greatest total of a surface.
pub struct Limit(pub f64);

from_python!([] Limit, |value| value.extract().map(Self).map_err(|error: PyErr| {
    if error.is_instance_of::<PyOverflowError>(value.py()) {
        return PyValueError::new_err("expected a limit that a 64-bit float can hold");
    }
    error
}));

/// The distances between rows and between columns.
pub struct Spacing(pub (f64, f64));

impl Spacing {
    pub const ONE: Self = Self((1.0, 1.0));
}

from_python!([] Spacing, |value| {
    let invalid = || PyValueError::new_err(format!("expected a spacing between rows and one between columns, found {value}"));
    if value.try_iter().is_err() {
        return Err(wrong_type("a spacing of two numbers, such as (30, 30)", value));
    }
    match collect::<Value>(value, false, 2, invalid)?[..] {
        [Value(rows), Value(columns)] => Ok(Self((rows.to_f64(), columns.to_f64()))),
        _ => Err(invalid()),
    }
});

/// The name of a function of the slope, or a table of pairs.
pub struct SlopeFunction(pub Slope);

from_python!([] SlopeFunction, |value| {
    if value.is_instance_of::<PyString>() {
        return choice(value).map(Self);
    }
    let invalid = || PyValueError::new_err("expected each row of the table to be a slope and its factor");
    let pair = |row: Item| match collect::<Value>(row.0.bind(value.py()), false, 2, invalid)?[..] {
        [Value(slope), Value(factor)] => Ok((slope.to_f64(), factor.to_f64())),
        _ => Err(invalid()),
    };
    let pairs: Vec<_> = value.extract::<List<Item>>()?.0.into_iter().map(pair).collect::<PyResult<_>>()?;
    Slope::table(&pairs).map(Self).map_err(value_error)
});

/// None, one value, or several.
pub struct Walls(pub Vec<Number>);

impl Walls {
    pub const NONE: Self = Self(Vec::new());
}

/// Each cell is compared with every value. For more, a mask from `np.isin` is faster.
const MAX_WALL_VALUES: usize = 1 << 16;

from_python!([] Walls, |value| {
    if value.is_none() {
        return Ok(Self::NONE);
    }
    if value.is_instance_of::<PyString>() || value.try_iter().is_err() {
        return Ok(Self(vec![value.extract::<Value>()?.0]));
    }
    Ok(Self(value.extract::<Set<Value, MAX_WALL_VALUES>>()?.0.into_iter().map(|wall| wall.0).collect()))
});

/// A cell's value. An integer stays exact.
struct Value(Number);

from_python!([] Value, |value| {
    if let Ok(integer) = to_int(value).and_then(|integer| integer.extract()) {
        return Ok(Self(Number::Integer(integer)));
    }
    value.extract().map(|float| Self(Number::Float(float))).map_err(|_| wrong_type("a number that a cell could hold", value))
});
