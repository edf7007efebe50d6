//! A vector of 64-bit lanes, with ordinary operators. This is all that the kernels know of SIMD.
//!
//! pulp supplies the bitwise operations for every instruction set. The shifts are added here.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

use bytemuck::cast;
use pulp::Simd;

/// An instruction set.
pub(crate) trait Lanes: Simd {
    /// The lanes in a vector.
    const COUNT: usize = size_of::<Self::u64s>() / 8;

    fn shift_left(self, vector: Self::u64s, bits: u64) -> Self::u64s;
    fn shift_right(self, vector: Self::u64s, bits: u64) -> Self::u64s;
    /// Lane `i` gets lane `i - 1`, and the first gets zero.
    fn previous_lanes(self, vector: Self::u64s) -> Self::u64s;
    /// Lane `i` gets lane `i + 1`, and the last gets `word`.
    fn next_lanes(self, vector: Self::u64s, word: u64) -> Self::u64s;

    /// Asks for the cache line of `item`, without waiting for it.
    #[inline(always)]
    fn prefetch<T>(self, _item: &T) {}

    /// Adds `amount` to each of `numbers` whose bit is set.
    #[inline(always)]
    fn add_where(self, mut numbers: [i16; 32], bits: u32, amount: i16) -> [i16; 32] {
        for (half, bits) in numbers.chunks_exact_mut(16).zip([bits as u16, (bits >> 16) as u16]) {
            for (at, number) in half.iter_mut().enumerate() {
                *number += amount & -i16::from(bits & 1 << at != 0);
            }
        }
        numbers
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Vector<Self> {
        Vector(self, self.splat_u64s(word))
    }

    /// Vector number `index` of `words`.
    #[inline(always)]
    fn load(self, words: &[u64], index: usize) -> Vector<Self> {
        Vector(self, bytemuck::cast_slice(words)[index])
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Vector<L: Lanes>(L, L::u64s);

impl<L: Lanes> Vector<L> {
    #[inline(always)]
    pub(crate) fn store(self, words: &mut [u64], index: usize) {
        bytemuck::cast_slice_mut(words)[index] = self.1;
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        bytemuck::cast_slice(std::slice::from_ref(&self.1))
    }

    #[inline(always)]
    pub(crate) fn previous_lanes(self) -> Self {
        Self(self.0, self.0.previous_lanes(self.1))
    }

    #[inline(always)]
    pub(crate) fn next_lanes(self, last: u64) -> Self {
        Self(self.0, self.0.next_lanes(self.1, last))
    }

    /// The bits of `set` where `self` is set, and of `clear` elsewhere.
    #[inline(always)]
    pub(crate) fn select(self, set: Self, clear: Self) -> Self {
        clear ^ (self & (set ^ clear))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident($operand:ident: $type:ty) => $call:ident($value:expr);)*) => {$(
        impl<L: Lanes> $name<$type> for Vector<L> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $operand: $type) -> Self {
                Self(self.0, self.0.$call(self.1, $value))
            }
        }
    )*};
}

operators! {
    Add add(other: Self) => add_u64s(other.1);
    BitAnd bitand(other: Self) => and_u64s(other.1);
    BitOr bitor(other: Self) => or_u64s(other.1);
    BitXor bitxor(other: Self) => xor_u64s(other.1);
    Shl shl(bits: u64) => shift_left(bits);
    Shr shr(bits: u64) => shift_right(bits);
}

impl<L: Lanes> Not for Vector<L> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(self.0, self.0.not_u64s(self.1))
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V4 {
    #[inline(always)]
    fn shift_left(self, vector: Self::u64s, bits: u64) -> Self::u64s {
        self.shl_dyn_u64x8(vector, self.splat_u64s(bits))
    }

    #[inline(always)]
    fn shift_right(self, vector: Self::u64s, bits: u64) -> Self::u64s {
        self.shr_dyn_u64x8(vector, self.splat_u64s(bits))
    }

    #[inline(always)]
    fn previous_lanes(self, vector: Self::u64s) -> Self::u64s {
        cast(self.avx512f._mm512_alignr_epi64::<7>(cast(vector), cast([0u64; 8])))
    }

    #[inline(always)]
    fn next_lanes(self, vector: Self::u64s, word: u64) -> Self::u64s {
        cast(self.avx512f._mm512_alignr_epi64::<1>(cast(self.splat_u64s(word)), cast(vector)))
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        self.sse
            ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }

    #[inline(always)]
    fn add_where(self, numbers: [i16; 32], bits: u32, amount: i16) -> [i16; 32] {
        let numbers = cast(numbers);
        cast(self.avx512bw._mm512_mask_add_epi16(numbers, bits, numbers, cast([amount; 32])))
    }
}

#[cfg(target_arch = "x86_64")]
impl Lanes for pulp::x86::V3 {
    #[inline(always)]
    fn shift_left(self, vector: Self::u64s, bits: u64) -> Self::u64s {
        self.shl_dyn_u64x4(vector, self.splat_u64s(bits))
    }

    #[inline(always)]
    fn shift_right(self, vector: Self::u64s, bits: u64) -> Self::u64s {
        self.shr_dyn_u64x4(vector, self.splat_u64s(bits))
    }

    #[inline(always)]
    fn previous_lanes(self, vector: Self::u64s) -> Self::u64s {
        let rotated = self.avx2._mm256_permute4x64_epi64::<0b10_01_00_11>(cast(vector));
        self.and_u64s(cast(rotated), cast([0, !0u64, !0, !0]))
    }

    #[inline(always)]
    fn next_lanes(self, vector: Self::u64s, word: u64) -> Self::u64s {
        let rotated = self.avx2._mm256_permute4x64_epi64::<0b00_11_10_01>(cast(vector));
        cast(self.avx2._mm256_blend_epi32::<0b1100_0000>(rotated, cast(self.splat_u64s(word))))
    }

    #[inline(always)]
    fn prefetch<T>(self, item: &T) {
        self.sse
            ._mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(item).cast());
    }

    #[inline(always)]
    fn add_where(self, numbers: [i16; 32], bits: u32, amount: i16) -> [i16; 32] {
        const OWN_BITS: [u16; 16] =
            [1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768];
        let (avx2, own_bits, mut halves) = (self.avx2, cast(OWN_BITS), cast::<_, [_; 2]>(numbers));
        for (half, bits) in halves.iter_mut().zip([bits as u16, (bits >> 16) as u16]) {
            let is_set = avx2
                ._mm256_cmpeq_epi16(avx2._mm256_and_si256(cast([bits; 16]), own_bits), own_bits);
            *half = avx2._mm256_add_epi16(*half, avx2._mm256_and_si256(is_set, cast([amount; 16])));
        }
        cast(halves)
    }
}

/// With two lanes, plain code compiles to the right instructions.
macro_rules! two_lanes {
    ($token:ty) => {
        impl Lanes for $token {
            #[inline(always)]
            fn shift_left(self, vector: Self::u64s, bits: u64) -> Self::u64s {
                cast([vector.0 << bits, vector.1 << bits])
            }

            #[inline(always)]
            fn shift_right(self, vector: Self::u64s, bits: u64) -> Self::u64s {
                cast([vector.0 >> bits, vector.1 >> bits])
            }

            #[inline(always)]
            fn previous_lanes(self, vector: Self::u64s) -> Self::u64s {
                cast([0, vector.0])
            }

            #[inline(always)]
            fn next_lanes(self, vector: Self::u64s, word: u64) -> Self::u64s {
                cast([vector.1, word])
            }
        }
    };
}

two_lanes!(pulp::Scalar128b);
#[cfg(target_arch = "aarch64")]
two_lanes!(pulp::aarch64::Neon);
