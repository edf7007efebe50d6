//! The one hash behind seeds and digests. Saved records depend on it, so it never changes.

/// Folds words into a 64-bit state: `state = splitmix64(state ^ word)`, starting from 0.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hash(pub u64);

impl Hash {
    /// Takes in one word.
    pub fn word(self, word: u64) -> Self {
        let mut mixed = (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 31))
    }

    /// Takes in each word in turn.
    pub fn words(self, words: impl IntoIterator<Item = u64>) -> Self {
        words.into_iter().fold(self, Self::word)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_word_is_the_first_output_of_splitmix64() {
        assert_eq!(super::Hash::default().word(0).0, 0xe220_a839_7b1d_cdaf);
    }
}
