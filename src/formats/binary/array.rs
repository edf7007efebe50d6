//! A numpy array of one maze, or of several.

use std::io::{self, BufRead, ErrorKind::UnexpectedEof, Read};

use half::f16;
use npyz::{DType, NpyHeader, Order};

use crate::{
    Cell, Size,
    formats::{
        Format,
        case::Case,
        legend::{Kind, Legend, unknown},
    },
    solvers::guard::catch_panic,
    support::quoted,
};

/// numpy itself refuses a header that is much longer.
const MOST_HEADER_BYTES: u64 = 1 << 14;

/// Turns the bytes of some values, which are in little-endian order, into numbers.
type Convert = fn(&[u8], &mut [f64]);

/// An array of numbers of any type. `npyz` reads its header. We convert the values ourselves, because
/// `npyz` refuses a bool whose byte is not 0 or 1, and numpy writes those.
pub(super) struct Array<R> {
    pub(super) shape: Vec<u64>,
    /// Whether the first index is the one that changes fastest.
    pub(super) is_fortran: bool,
    pub(super) bytes_per_value: usize,
    pub(super) input: R,
    is_big_endian: bool,
    convert: Convert,
    bytes: Vec<u8>,
}

impl<R: Read> Array<R> {
    pub(super) fn new(mut input: R) -> Result<Self, String> {
        // `npyz` multiplies the sides with no check, which in a debug build is a panic.
        let header = catch_panic(|| NpyHeader::from_reader((&mut input).take(MOST_HEADER_BYTES)));
        let header = header.map_err(|_| "the array's shape is past any limit")?.map_err(broken)?;
        let dtype = match header.dtype() {
            DType::Plain(dtype) => dtype.to_string(),
            _ => "records".to_owned(),
        };
        macro_rules! of {
            ($number:ty, $to_f64:expr) => {{
                let convert: Convert = |bytes, values| {
                    for (value, &bytes) in values.iter_mut().zip(bytes.as_chunks().0) {
                        *value = $to_f64(<$number>::from_le_bytes(bytes));
                    }
                };
                (size_of::<$number>(), convert)
            }};
        }
        let (bytes_per_value, convert) = match &dtype[1..] {
            "b1" => of!(u8, |byte| f64::from(byte != 0)),
            "u1" => of!(u8, f64::from),
            "u2" => of!(u16, f64::from),
            "u4" => of!(u32, f64::from),
            "u8" => of!(u64, |number| number as f64),
            "i1" => of!(i8, f64::from),
            "i2" => of!(i16, f64::from),
            "i4" => of!(i32, f64::from),
            "i8" => of!(i64, |number| number as f64),
            "f2" => of!(f16, f64::from),
            "f4" => of!(f32, f64::from),
            "f8" => of!(f64, f64::from),
            _ => {
                let found = quoted(&dtype);
                return Err(format!("expected an array of numbers or bools, not of {found}"));
            }
        };
        Ok(Self {
            shape: header.shape().to_vec(),
            is_fortran: header.order() == Order::Fortran,
            bytes_per_value,
            input,
            is_big_endian: dtype.starts_with('>'),
            convert,
            bytes: Vec::new(),
        })
    }

    /// Fills `values` with the next ones.
    pub(super) fn fill(&mut self, values: &mut [f64]) -> Result<(), String> {
        self.bytes.resize(values.len() * self.bytes_per_value, 0);
        self.input.read_exact(&mut self.bytes).map_err(broken)?;
        if self.is_big_endian {
            self.bytes.chunks_mut(self.bytes_per_value).for_each(<[u8]>::reverse);
        }
        (self.convert)(&self.bytes, values);
        Ok(())
    }
}

pub(super) fn broken(error: io::Error) -> String {
    match error.kind() {
        UnexpectedEof => "the array is cut off".to_owned(),
        _ => format!("the array is corrupt: {error}"),
    }
}

pub(super) struct Mazes<R> {
    pub(super) array: Array<R>,
    legend: Legend,
    size: Size,
    pub(super) count: u64,
    done: u64,
    /// The cells of the last maze, or in Fortran's order those of all, which are interleaved.
    kinds: Vec<Kind>,
}

impl<R: BufRead> Mazes<R> {
    pub(super) fn new(input: R, legend: Legend) -> Result<Self, String> {
        let array = Array::new(input)?;
        let (count, rows, cols) = match array.shape[..] {
            [rows, cols] => (1, rows, cols),
            [count, rows, cols] if count > 0 => (count, rows, cols),
            ref shape => {
                return Err(format!(
                    "expected an array of a maze or of mazes, found one of shape {shape:?}"
                ));
            }
        };
        let [rows, cols] = [rows, cols].map(|side| usize::try_from(side).unwrap_or(usize::MAX));
        let size = Size::new(rows, cols).map_err(|error| error.to_string())?;
        if array.is_fortran && count.saturating_mul(size.cells() as u64) > Size::MAX_CELLS as u64 {
            return Err(format!(
                "in Fortran's order, all the mazes together are past the limit of {} cells",
                Size::MAX_CELLS
            ));
        }
        Ok(Self { array, legend, size, count, done: 0, kinds: Vec::new() })
    }

    /// Refuses an array that is more likely a picture, whose last axis holds a pixel's colours.
    pub(super) fn refuse_picture(&self, format: Format) -> Result<(), String> {
        match self.array.shape[..] {
            [(3..), cols @ (3..), channels @ (1 | 3 | 4)] if cols > channels => Err(format!(
                "an array of shape {:?} may be a picture in colour; save one channel of it, or say \
                 that it holds many narrow mazes with --format {format}",
                self.array.shape
            )),
            _ => Ok(()),
        }
    }

    pub(super) fn next(&mut self) -> Result<Option<Case>, String> {
        if self.done == self.count {
            return Ok(None);
        }
        let (size, is_fortran) = (self.size, self.array.is_fortran);
        let (count, nth) =
            if is_fortran { (self.count as usize, self.done as usize) } else { (1, 0) };
        if nth == 0 {
            self.read_kinds(count * size.cells())?;
        }
        self.done += 1;
        let place = |cell @ Cell { row, col }| match is_fortran {
            true => (col * size.rows() + row) * count + nth,
            false => size.index(cell),
        };
        Ok(Some(Case::of_kinds(None, size, |cell| self.kinds[place(cell)])))
    }

    /// Memory grows only as the values arrive.
    fn read_kinds(&mut self, cells: usize) -> Result<(), String> {
        let mut chunk = [0.0; 1024];
        let digits = [0.0, 1.0].map(|digit| self.legend.numbered(digit));
        self.kinds.clear();
        while self.kinds.len() < cells {
            let values = &mut chunk[..(cells - self.kinds.len()).min(1024)];
            self.array.fill(values)?;
            // Among random walls, a branch on each value would be most of the time.
            let are_digits =
                values.iter().fold(true, |all, &value| all & ((value == 0.0) | (value == 1.0)));
            if let (true, [Some(zero), Some(one)]) = (are_digits, digits) {
                self.kinds
                    .extend(values.iter().map(|&value| [zero, one][usize::from(value == 1.0)]));
                continue;
            }
            for &mut value in values {
                let kind = self.legend.numbered(value).or(self.legend.others);
                self.kinds.push(kind.ok_or_else(|| unknown(&value.to_string()))?);
            }
        }
        Ok(())
    }
}
