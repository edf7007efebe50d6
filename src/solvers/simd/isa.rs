//! The instruction sets, and which of them this CPU has.

use std::{fmt, str::FromStr};

use super::lanes::Lanes;
use crate::Error;

/// An instruction set that this CPU has, for the bit-parallel solvers. The default is the best.
///
/// It parses from `auto`, `avx512`, `avx2`, `neon` or `baseline`, which is what every CPU of the
/// target has. One that this CPU lacks is an error.
#[derive(Clone, Copy, Debug)]
pub struct Isa(Token);

/// Holding one of pulp's tokens is the proof that its instructions are safe to run.
#[derive(Clone, Copy, Debug)]
enum Token {
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "aarch64")]
    Neon(pulp::aarch64::Neon),
    Baseline,
}

/// Work that is written once, and compiled for each instruction set.
pub(crate) trait Kernel {
    type Output;

    /// This and all that it calls must be `#[inline(always)]`, or they get only the baseline.
    fn run<L: Lanes>(self, lanes: L) -> Self::Output;
}

impl Isa {
    /// The instruction sets of this CPU, the best first.
    pub fn available() -> impl Iterator<Item = Self> {
        let tokens = [
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V4::try_new().map(Token::Avx512),
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            pulp::aarch64::Neon::try_new().map(Token::Neon),
            Some(Token::Baseline),
        ];
        tokens.into_iter().flatten().map(Self)
    }

    /// The 64-bit lanes in a vector.
    #[inline]
    pub(crate) fn lanes(self) -> usize {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => pulp::x86::V4::COUNT,
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => pulp::x86::V3::COUNT,
            _ => pulp::Scalar128b::COUNT,
        }
    }

    pub(crate) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        struct Call<K, L>(K, L);

        impl<K: Kernel, L: Lanes> pulp::WithSimd for Call<K, L> {
            type Output = K::Output;

            #[inline(always)]
            fn with_simd<S: pulp::Simd>(self, _: S) -> K::Output {
                self.0.run(self.1)
            }
        }

        fn call<K: Kernel, L: Lanes>(kernel: K, lanes: L) -> K::Output {
            lanes.vectorize(Call(kernel, lanes))
        }

        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(lanes) => call(kernel, lanes),
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(lanes) => call(kernel, lanes),
            #[cfg(target_arch = "aarch64")]
            Token::Neon(lanes) => call(kernel, lanes),
            Token::Baseline => call(kernel, pulp::Scalar128b),
        }
    }
}

impl Default for Isa {
    fn default() -> Self {
        Self::available().next().unwrap_or(Self(Token::Baseline))
    }
}

impl fmt::Display for Isa {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Token::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::Baseline => "baseline",
        })
    }
}

impl FromStr for Isa {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        const NAMES: [&str; 5] = ["auto", "avx512", "avx2", "neon", "baseline"];
        if !NAMES.contains(&name) {
            return Err(Error::unknown("instruction set", name, NAMES));
        }
        Self::available().find(|isa| name == "auto" || isa.to_string() == name).ok_or_else(|| {
            let available: Vec<String> = Self::available().map(|isa| isa.to_string()).collect();
            Error::Unavailable(format!("this CPU lacks {name}; it has {}", available.join(", ")))
        })
    }
}
