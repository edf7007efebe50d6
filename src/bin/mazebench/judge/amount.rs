//! An amount of memory or stack, as a judge's file and a flag spell it.

use std::{fmt, str::FromStr};

/// In bytes. It is written in the largest unit that divides it, as in `256M`, and so reads back exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Amount(pub u64);

impl FromStr for Amount {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        byte_size(text).map(Self)
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = (self.0.trailing_zeros() / 10).min(3);
        write!(f, "{}{}", self.0 >> (10 * unit), ["", "K", "M", "G"][unit as usize])
    }
}

/// Reads `65536`, `64K`, `8M` or `1.5GiB`. As on judges' pages, a `K` or a `KB` is 1,024 bytes.
pub fn byte_size(text: &str) -> Result<u64, String> {
    match parse_size::Config::new().with_binary().parse_size(text.trim()) {
        Ok(bytes) if (1 << 10..=1 << 40).contains(&bytes) => Ok(bytes),
        Ok(_) | Err(parse_size::Error::PosOverflow) => {
            Err("a size must be from 1K to the limit of 1024G".to_owned())
        }
        Err(_) => Err("write a size in bytes, or with K, M or G, as in 64K".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_the_usual_spellings() {
        for text in ["65536", "64K", "64k", "64KiB", "64 kb", "0.0625M"] {
            assert_eq!(byte_size(text), Ok(65_536), "{text}");
        }
        for text in ["", "K", "0", "-1K", "64Q", "1e30", "nan", "9999G"] {
            assert!(byte_size(text).is_err(), "{text}");
        }
    }
}
