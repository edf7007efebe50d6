//! A numpy array of one maze, or of several.

use std::io::{self, ErrorKind::UnexpectedEof, Read};

use npyz::{DType, Endianness, NpyHeader, Order, TypeChar, half::f16};

use crate::{
    Cell, Size,
    formats::{
        case::Case,
        legend::{Kind, Legend, unknown},
    },
};

/// numpy itself refuses a header that is much longer.
const MOST_HEADER_BYTES: u32 = 1 << 14;
const NUMBERS: &str = "expected an array of integers, floats or bools";

/// Fills a slice with the next values.
type Fill<'a> = Box<dyn FnMut(&mut [f64]) -> io::Result<()> + 'a>;

/// An array of numbers of any type.
pub(super) struct Array<'a> {
    pub(super) shape: Vec<u64>,
    /// Whether the first index is the one that changes fastest.
    pub(super) is_fortran: bool,
    fill: Fill<'a>,
}

impl<'a> Array<'a> {
    pub(super) fn new(mut input: impl Read + 'a) -> Result<Self, String> {
        let header = header(&mut input)?;
        let (shape, is_fortran) = (header.shape().to_vec(), header.order() == Order::Fortran);
        let dtype = header.dtype();
        let wrong = format!("{NUMBERS}, found one of {}", dtype.descr());
        let DType::Plain(plain) = &dtype else { return Err(wrong) };
        let input = (input, plain.endianness());
        let fill = match (plain.type_char(), plain.size_field()) {
            (TypeChar::Bool | TypeChar::Uint, 1) => filler(input, |[byte]| byte.into()),
            (TypeChar::Uint, 2) => filler(input, |bytes| u16::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 4) => filler(input, |bytes| u32::from_le_bytes(bytes).into()),
            (TypeChar::Uint, 8) => filler(input, |bytes| u64::from_le_bytes(bytes) as f64),
            (TypeChar::Int, 1) => filler(input, |bytes| i8::from_le_bytes(bytes).into()),
            (TypeChar::Int, 2) => filler(input, |bytes| i16::from_le_bytes(bytes).into()),
            (TypeChar::Int, 4) => filler(input, |bytes| i32::from_le_bytes(bytes).into()),
            (TypeChar::Int, 8) => filler(input, |bytes| i64::from_le_bytes(bytes) as f64),
            (TypeChar::Float, 2) => filler(input, |bytes| f16::from_le_bytes(bytes).into()),
            (TypeChar::Float, 4) => filler(input, |bytes| f32::from_le_bytes(bytes).into()),
            (TypeChar::Float, 8) => filler(input, f64::from_le_bytes),
            _ => return Err(wrong),
        };
        Ok(Self { shape, is_fortran, fill })
    }

    pub(super) fn fill(&mut self, values: &mut [f64]) -> Result<(), String> {
        (self.fill)(values).map_err(broken)
    }
}

/// It reads many values at once, where npyz would read one, as sets of mazes can be large.
fn filler<'a, const BYTES: usize>(
    (mut input, order): (impl Read + 'a, Endianness),
    from_little_endian: impl Fn([u8; BYTES]) -> f64 + 'a,
) -> Fill<'a> {
    let mut values = Vec::new();
    Box::new(move |slots| {
        values.resize(slots.len(), [0; BYTES]);
        input.read_exact(values.as_flattened_mut())?;
        if order == Endianness::Big {
            values.iter_mut().for_each(|bytes| bytes.reverse());
        }
        slots.iter_mut().zip(&values).for_each(|(slot, &bytes)| *slot = from_little_endian(bytes));
        Ok(())
    })
}

/// npyz believes the length of a header, and multiplies its sides unchecked, so they are looked at first.
fn header(input: &mut impl Read) -> Result<NpyHeader, String> {
    let mut bytes = vec![0; 12];
    input.read_exact(&mut bytes).map_err(broken)?;
    let (lead, length) = match bytes[6] {
        1 => (10, u16::from_le_bytes([bytes[8], bytes[9]]).into()),
        _ => (12, u32::from_le_bytes([bytes[8], bytes[9], bytes[10], bytes[11]])),
    };
    if !bytes.starts_with(b"\x93NUMPY") {
        return Err("expected a numpy array, but this does not begin as one".to_owned());
    } else if length > MOST_HEADER_BYTES {
        return Err(format!("the array's header is past the limit of {MOST_HEADER_BYTES} bytes"));
    }
    input
        .take(u64::from(lead + length).saturating_sub(12))
        .read_to_end(&mut bytes)
        .map_err(broken)?;
    let text = String::from_utf8_lossy(&bytes[lead as usize..]);
    let numbers = text
        .split(|symbol: char| !symbol.is_ascii_digit())
        .filter_map(|word| word.parse::<f64>().ok());
    if numbers.map(|number| number.max(1.0)).product::<f64>() > u64::MAX as f64 / 2.0 {
        return Err(format!("the array is past the limit of {} cells a maze", Size::MAX_CELLS));
    } else if text.matches(['(', '[', '{']).count() > 8 {
        return Err(format!("{NUMBERS}, found one of records"));
    }
    NpyHeader::from_reader(&bytes[..]).map_err(broken)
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
