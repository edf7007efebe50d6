//! A numpy array of one maze, or of several.

use std::io::{self, ErrorKind::UnexpectedEof, Read};

use serde::Deserialize;
use serde_json::Value;

use crate::{
    Cell, Size,
    formats::{
        case::Case,
        legend::{Kind, Legend, unknown},
    },
    support::quoted,
};

/// numpy itself refuses a header that is much longer.
const MOST_HEADER_BYTES: u32 = 1 << 14;

/// Fills a slice with the next values.
type Fill<'a> = Box<dyn FnMut(&mut [f64]) -> io::Result<()> + 'a>;

#[derive(Deserialize)]
struct Header {
    /// A byte order, a kind and a size, as in `<i4`; or a list, for records.
    descr: Value,
    fortran_order: bool,
    shape: Vec<u64>,
}

/// An array of numbers of any type.
pub(super) struct Array<'a> {
    pub(super) shape: Vec<u64>,
    /// Whether the first index is the one that changes fastest.
    pub(super) is_fortran: bool,
    fill: Fill<'a>,
}

impl<'a> Array<'a> {
    pub(super) fn new(mut input: impl Read + 'a) -> Result<Self, String> {
        let Header { descr, fortran_order: is_fortran, shape } = header(&mut input)?;
        let descr = descr.as_str().unwrap_or("records");
        let input = (input, descr.starts_with('>'));
        let fill = match descr.trim_start_matches(['<', '>', '|', '=']) {
            "b1" | "u1" => filler(input, |[byte]| byte.into()),
            "u2" => filler(input, |bytes| u16::from_le_bytes(bytes).into()),
            "u4" => filler(input, |bytes| u32::from_le_bytes(bytes).into()),
            "u8" => filler(input, |bytes| u64::from_le_bytes(bytes) as f64),
            "i1" => filler(input, |bytes| i8::from_le_bytes(bytes).into()),
            "i2" => filler(input, |bytes| i16::from_le_bytes(bytes).into()),
            "i4" => filler(input, |bytes| i32::from_le_bytes(bytes).into()),
            "i8" => filler(input, |bytes| i64::from_le_bytes(bytes) as f64),
            "f2" => filler(input, |bytes| half_float(u16::from_le_bytes(bytes))),
            "f4" => filler(input, |bytes| f32::from_le_bytes(bytes).into()),
            "f8" => filler(input, f64::from_le_bytes),
            _ => {
                return Err(format!(
                    "expected an array of numbers or bools, not of {}",
                    quoted(descr)
                ));
            }
        };
        Ok(Self { shape, is_fortran, fill })
    }

    pub(super) fn fill(&mut self, values: &mut [f64]) -> Result<(), String> {
        (self.fill)(values).map_err(broken)
    }
}

fn filler<'a, const BYTES: usize>(
    (mut input, is_big_endian): (impl Read + 'a, bool),
    from_little_endian: impl Fn([u8; BYTES]) -> f64 + 'a,
) -> Fill<'a> {
    let mut values = Vec::new();
    Box::new(move |slots| {
        values.resize(slots.len(), [0; BYTES]);
        input.read_exact(values.as_flattened_mut())?;
        if is_big_endian {
            values.iter_mut().for_each(|bytes| bytes.reverse());
        }
        slots.iter_mut().zip(&values).for_each(|(slot, &bytes)| *slot = from_little_endian(bytes));
        Ok(())
    })
}

/// Its bits are moved into those of an `f32`, whose exponent has a bias that is 112 greater.
fn half_float(bits: u16) -> f64 {
    let (sign, rest) = (u32::from(bits & 0x8000) << 16, u32::from(bits & 0x7fff) << 13);
    let not_finite = if bits & 0x7c00 == 0x7c00 { 0xff << 23 } else { 0 };
    f64::from(f32::from_bits(sign | rest | not_finite)) * 2f64.powi(112)
}

fn header(input: &mut impl Read) -> Result<Header, String> {
    let (mut start, mut length) = ([0; 8], [0; 4]);
    input.read_exact(&mut start).map_err(broken)?;
    input.read_exact(&mut length[..if start[6] == 1 { 2 } else { 4 }]).map_err(broken)?;
    if !start.starts_with(b"\x93NUMPY") {
        return Err("expected a numpy array, but this does not begin as one".to_owned());
    } else if u32::from_le_bytes(length) > MOST_HEADER_BYTES {
        return Err(format!("the array's header is past the limit of {MOST_HEADER_BYTES} bytes"));
    }
    let mut bytes = vec![0; u32::from_le_bytes(length) as usize];
    input.read_exact(&mut bytes).map_err(broken)?;
    // It is a Python dict, which is JSON but for its spelling.
    let text: String = String::from_utf8_lossy(&bytes).split_whitespace().collect();
    let json = text.replace('\'', "\"").replace('(', "[").replace(')', "]");
    let json = json.replace("True", "true").replace("False", "false");
    serde_json::from_str(&json.replace(",]", "]").replace(",}", "}"))
        .map_err(|_| format!("the array is corrupt: its header is {}", quoted(&text)))
}

pub(super) fn broken(error: io::Error) -> String {
    match error.kind() {
        UnexpectedEof => "the array is cut off".to_owned(),
        _ => format!("the array is corrupt: {error}"),
    }
}

pub(super) struct Mazes<'a> {
    pub(super) array: Array<'a>,
    legend: Legend,
    size: Size,
    pub(super) count: u64,
    done: u64,
    /// The cells of the last maze, or in Fortran's order those of all, which are interleaved.
    kinds: Vec<Kind>,
}

impl<'a> Mazes<'a> {
    pub(super) fn new(input: impl Read + 'a, legend: Legend) -> Result<Self, String> {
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
        // An archive's checksum is looked at only on a read past the end. That comes before the last answer.
        match (self.done == self.count).then(|| (self.array.fill)(&mut [0.0])) {
            Some(Err(error)) if error.kind() != UnexpectedEof => return Err(broken(error)),
            _ => {}
        }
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
