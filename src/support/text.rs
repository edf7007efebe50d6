//! Users' text, made safe to show.

/// Text with its control characters and invisible marks spelled out, so that it can neither command
/// a terminal nor hide anything.
pub fn printable(text: &str) -> String {
    let spell = |symbol: char| {
        let is_hidden = symbol.is_control() || is_blank(symbol) && !symbol.is_whitespace();
        if is_hidden { symbol.escape_default().to_string() } else { symbol.to_string() }
    };
    text.chars().map(spell).collect()
}

/// White space, and the invisible marks that come with pasted or joined files.
pub(crate) fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The start of `text`, quoted for a message.
pub fn quoted(text: &str) -> String {
    let text = text.trim_matches(is_blank);
    let shown: String = text.chars().take(30).collect();
    let hint = if text.contains('\0') {
        " (UTF-16 needs a byte-order mark; save it as UTF-8)"
    } else {
        ""
    };
    format!("{shown:?}{}{hint}", if shown.len() < text.len() { "..." } else { "" })
}

/// A file's text as UTF-8, with no byte-order mark.
#[cfg(feature = "formats")]
pub fn decoded(bytes: impl std::io::Read) -> impl std::io::Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}
