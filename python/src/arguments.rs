//! What Python passes, checked. A call on one small maze takes a microsecond or two, so the usual
//! kinds of argument are read as they are, and numpy converts only the rest.

use std::{fmt::Display, num::NonZeroUsize, str::FromStr};

use mazebench::{Cell, Error, Size};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::{
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    sync::PyOnceLock,
    types::{PyInt, PyTuple},
};

use crate::{arrays::View, batch::reserved, grids::Grids};

type Array<'py> = Bound<'py, PyUntypedArray>;

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn parse<T: FromStr<Err = Error>>(text: &str) -> PyResult<T> {
    text.parse().map_err(value_error)
}

/// `None` for all cores.
pub fn thread_count(threads: Option<i64>) -> PyResult<Option<NonZeroUsize>> {
    let checked = |count: i64| {
        usize::try_from(count).ok().and_then(NonZeroUsize::new).ok_or_else(|| {
            value_error(format!("threads must be at least 1, or None for all cores, not {count}"))
        })
    };
    threads.map(checked).transpose()
}

fn as_array<'py>(value: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    static ASARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    match value.cast::<PyUntypedArray>() {
        Ok(array) => Ok(array.clone()),
        Err(_) => {
            Ok(ASARRAY.import(value.py(), "numpy", "asarray")?.call1((value,))?.cast_into()?)
        }
    }
}

fn is_bool(array: &Array) -> bool {
    array.dtype().kind() == b'b'
}

fn wrong_shape(array: &Array, wanted: impl Display) -> PyErr {
    let shape = array.getattr("shape");
    shape.map_or_else(|error| error, |shape| value_error(format!("{wanted}, not of shape {shape}")))
}

/// The number of queries, from the lengths of the arguments that are batches. `None` if none is.
pub fn broadcast<const N: usize>(lengths: [(&str, Option<usize>); N]) -> PyResult<Option<usize>> {
    let batches = lengths.into_iter().filter_map(|(name, len)| Some((name, len?)));
    let mut several = batches.clone().filter(|&(_, len)| len != 1);
    let Some((name, count)) = several.next() else { return Ok(batches.map(|_| 1).next()) };
    match several.find(|&(_, len)| len != count) {
        None => Ok(Some(count)),
        Some((other, len)) => Err(value_error(format!(
            "{name} is a batch of {count} and {other} of {len}, which do not broadcast; \
             give one of each, or the same number"
        ))),
    }
}

/// A bool array of one grid, or of a batch of them.
pub struct Mask<'py>(pub Array<'py>);

impl<'py> Mask<'py> {
    pub fn of_open(open: &Bound<'py, PyAny>) -> PyResult<Self> {
        let array = as_array(open)?;
        if !is_bool(&array) && !array.is_empty() {
            return Err(PyTypeError::new_err(format!(
                "open must hold bools, True where there is no wall, not {}; \
                 pass grid == 0 if 0 is open, or grid != 0 if 0 is a wall",
                array.dtype()
            )));
        }
        if !matches!(array.ndim(), 2 | 3) {
            return Err(wrong_shape(&array, "open must be rows x cols, or N x rows x cols"));
        }
        Ok(Self(array))
    }

    pub fn batch_len(&self) -> Option<usize> {
        (self.0.ndim() == 3).then(|| self.0.shape()[0])
    }

    /// Whether every query is on the same grid.
    pub fn is_one_map(&self) -> bool {
        View::of(&self.0).is_broadcast()
    }

    /// The rows and the columns.
    pub fn sides(&self) -> [usize; 2] {
        *self.0.shape().last_chunk().expect("it has two axes or three")
    }

    /// The library has no grid without cells. Any size will do for one, as it is never packed: no end
    /// is on it, and its field has nothing to write.
    pub fn size(&self) -> PyResult<Size> {
        let [rows, cols] = self.sides();
        Size::new(rows.max(1), cols.max(1)).map_err(value_error)
    }

    pub fn grids(&self, size: Size) -> Grids<'_> {
        Grids::new(View::of(&self.0), size)
    }
}

/// A start or a goal for each query, all of them on the grid.
pub enum Ends {
    One(Cell),
    Batch(Vec<Cell>),
}

impl Ends {
    pub fn new(name: &str, ends: &Bound<PyAny>, open: &Mask) -> PyResult<Self> {
        match Self::of_plain_pair(name, ends, open) {
            Some(ends) => ends,
            None => Self::of_array(name, ends_as_array(name, ends)?, open),
        }
    }

    /// `None` unless it is a tuple of two of Python's own integers.
    fn of_plain_pair(name: &str, end: &Bound<PyAny>, open: &Mask) -> Option<PyResult<Self>> {
        let pair = end.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == 2)?;
        let number = |at| pair.get_item(at).ok()?.cast_into_exact::<PyInt>().ok();
        let (row, col, sides) = (number(0)?, number(1)?, open.sides());
        let cell = on_grid([row.extract().unwrap_or(-1), col.extract().unwrap_or(-1)], sides);
        Some(cell.map(Self::One).ok_or_else(|| outside(name, row, col, sides)))
    }

    fn of_array(name: &str, mut array: Array, open: &Mask) -> PyResult<Self> {
        let dtype = array.dtype();
        if !matches!(array.shape(), [2] | [_, 2] | [0]) {
            return Err(wrong_shape(&array, format!("{name} must be (row, col), or N of them")));
        } else if array.is_empty() {
            return Ok(Self::Batch(Vec::new()));
        } else if !matches!(dtype.kind(), b'i' | b'u') {
            return Err(PyTypeError::new_err(format!("{name} must hold integers, not {dtype}")));
        }
        let is_native = dtype.kind() == b'i' && dtype.is_native_byteorder() == Some(true);
        let is_narrow = is_native && dtype.itemsize() == 4;
        if !(is_native && matches!(dtype.itemsize(), 4 | 8)) {
            array = array.call_method1("astype", ("int64",))?.cast_into()?;
        }

        let (view, sides) = (View::of(&array), open.sides());
        let number = |index, axis| {
            let bytes = view.bytes_from([0, index, axis]);
            match is_narrow {
                true => i64::from(bytemuck::pod_read_unaligned::<i32>(&bytes[..4])),
                false => bytemuck::pod_read_unaligned(&bytes[..8]),
            }
        };
        if array.ndim() == 1 {
            let [row, col] = [number(0, 0), number(0, 1)];
            let cell = on_grid([row, col], sides);
            return cell.map(Self::One).ok_or_else(|| outside(name, row, col, sides));
        }
        let count = array.shape()[0];
        let mut cells = reserved(count)?;
        for index in 0..count {
            let [row, col] = [number(index, 0), number(index, 1)];
            let refusal = || outside(&format!("{name}[{index}]"), row, col, sides);
            cells.push(on_grid([row, col], sides).ok_or_else(refusal)?);
        }
        Ok(Self::Batch(cells))
    }

    pub fn batch_len(&self) -> Option<usize> {
        match self {
            Self::One(_) => None,
            Self::Batch(cells) => Some(cells.len()),
        }
    }

    pub fn get(&self, index: usize) -> Cell {
        match self {
            Self::One(cell) => *cell,
            Self::Batch(cells) => cells[if cells.len() == 1 { 0 } else { index }],
        }
    }
}

/// `numpy.nonzero` returns an array of rows and an array of columns. As one array, two such ends would
/// be read transposed.
fn ends_as_array<'py>(name: &str, ends: &Bound<'py, PyAny>) -> PyResult<Array<'py>> {
    let is_vector =
        |item: Bound<PyAny>| item.getattr("ndim").is_ok_and(|axes| axes.eq(1).unwrap_or(false));
    if ends.cast::<PyTuple>().is_ok_and(|pair| pair.len() == 2 && pair.iter().all(is_vector)) {
        return Err(PyTypeError::new_err(format!(
            "{name} is a tuple of two arrays, which may be rows and columns, as numpy.nonzero returns \
             them; pass numpy.argwhere(mask), or numpy.array({name}) if each array is one (row, col)"
        )));
    }
    as_array(ends)
}

fn on_grid([row, col]: [i64; 2], [rows, cols]: [usize; 2]) -> Option<Cell> {
    let below = |at: i64, side: usize| usize::try_from(at).ok().filter(|&at| at < side);
    Some(Cell::new(below(row, rows)?, below(col, cols)?))
}

fn outside(name: &str, row: impl Display, col: impl Display, [rows, cols]: [usize; 2]) -> PyErr {
    value_error(format!(
        "{name} ({row}, {col}) is outside the {rows}x{cols} grid; an end is (row, col), from 0"
    ))
}

/// What the fields of a call count to.
pub enum Goal<'py> {
    Cells(Ends),
    Marked(Mask<'py>),
}

impl<'py> Goal<'py> {
    pub fn new(goal: &Bound<'py, PyAny>, open: &Mask) -> PyResult<Self> {
        if let Some(ends) = Ends::of_plain_pair("goal", goal, open) {
            return ends.map(Self::Cells);
        }
        let (array, [rows, cols]) = (ends_as_array("goal", goal)?, open.sides());
        if !is_bool(&array) {
            Ends::of_array("goal", array, open).map(Self::Cells)
        } else if array.ndim() <= 3 && array.shape().ends_with(&[rows, cols]) {
            Ok(Self::Marked(Mask(array)))
        } else {
            let wanted = format!("a mask of goals must be {rows}x{cols}, as open is, or N of them");
            Err(wrong_shape(&array, wanted))
        }
    }

    pub fn batch_len(&self) -> Option<usize> {
        match self {
            Self::Cells(ends) => ends.batch_len(),
            Self::Marked(mask) => mask.batch_len(),
        }
    }
}
