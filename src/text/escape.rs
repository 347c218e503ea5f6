//! Users' text stays text wherever it is shown.

/// Replaces control characters, which a terminal would obey and XML forbids.
pub(crate) fn printable(text: &str) -> String {
    let unsafe_to_show = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    text.replace(unsafe_to_show, "\u{fffd}")
}

/// The start of a piece of input, in backquotes, for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("`{}…`", printable(&text[..end])),
        None => format!("`{}`", printable(text)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_is_short_and_holds_no_escape_sequence() {
        assert_eq!(excerpt("a\u{1b}"), "`a\u{fffd}`");
        assert_eq!(excerpt(&"é".repeat(50)), format!("`{}…`", "é".repeat(40)));
    }
}
