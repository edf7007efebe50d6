//! The types of number in which a table of distances can be kept.

use crate::Error;

/// A number in a [`distance_table`](crate::distance_table): `u32`, `i32`, `u16` or `i16`.
pub trait Distance: Copy {
    /// Stands for a wall, or a cell with no path. It is -1, or the largest number of an unsigned type.
    const NONE: Self;

    /// Copies distances, as [`Distances::as_slice`](crate::Distances::as_slice) has them, into a slice of the same length.
    ///
    /// # Errors
    ///
    /// [`Error::Limit`] if one is too long for this type.
    fn convert(from: &[u32], to: &mut [Self]) -> Result<(), Error>;
}

macro_rules! wide {
    ($($number:ty),*) => {$(
        impl Distance for $number {
            const NONE: Self = !0;

            fn convert(from: &[u32], to: &mut [Self]) -> Result<(), Error> {
                to.copy_from_slice(bytemuck::cast_slice(from));
                Ok(())
            }
        }
    )*};
}

macro_rules! narrow {
    ($($number:ty: $longest:expr),*) => {$(
        impl Distance for $number {
            const NONE: Self = !0;

            fn convert(from: &[u32], to: &mut [Self]) -> Result<(), Error> {
                // As a signed number, no distance is -1. With no early exit, the loop is vectorised.
                let mut is_too_long = false;
                for (to, &from) in to.iter_mut().zip(from) {
                    is_too_long |= from.cast_signed() > $longest;
                    *to = from as Self;
                }
                let refusal = || format!("a distance is past {}, the limit of {}", $longest, stringify!($number));
                if is_too_long { Err(Error::Limit(refusal())) } else { Ok(()) }
            }
        }
    )*};
}

wide!(u32, i32);
narrow!(u16: 65_534, i16: 32_767);
