//! Seeing moves in a sample's text, so that they are never taken for words that every answer has.

pub(super) const ALPHABETS: [&str; 5] = ["UDLR", "udlr", "NSWE", "nswe", "^v<>"];

/// Whether `text` has a run of moves, however they are set apart, of a length that `matters`.
pub(super) fn has_moves(text: &str, matters: impl Fn(usize) -> bool) -> bool {
    ALPHABETS.iter().any(|letters| {
        let is_punctuation = |symbol: char| !symbol.is_alphanumeric() && !letters.contains(symbol);
        let words = text.split([' ', '\t', '\n', ',', '-']);
        let words: Vec<&str> = words.map(|word| word.trim_matches(is_punctuation)).collect();
        let runs = words.split(|word| !word.chars().all(|symbol| letters.contains(symbol)));
        runs.map(|run| run.concat().len()).any(|length| length > 0 && matters(length))
    })
}
