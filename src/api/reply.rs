//! The limit on a reply. A small request can ask for a huge one, say by giving a long name to a
//! colour of many tokens, so a reply is written only up to the limit, and never built beyond it.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use super::ApiError;

/// The longest response, in bytes.
const MAX_REPLY_BYTES: usize = 16 << 20;

/// The response `{"ok": …}`.
pub(super) fn ok(reply: &impl Serialize) -> Result<String, ApiError> {
    #[derive(Serialize)]
    struct Response<T> {
        ok: T,
    }

    let mut out = Bounded(Vec::new());
    match serde_json::to_writer(&mut out, &Response { ok: reply }) {
        Ok(()) => Ok(out.into_text()),
        Err(error) if error.is_io() => Err(too_large()),
        Err(error) => Err(ApiError::new(error.to_string())),
    }
}

/// `to_string` for a text of a reply that the size of its request does not bound.
pub(super) fn text(text: impl Display) -> Result<String, ApiError> {
    let mut out = Bounded(Vec::new());
    write!(out, "{text}").map_err(|_| too_large())?;
    Ok(out.into_text())
}

/// For a part of a reply that cannot be written bit by bit, but whose size can be foreseen.
pub(super) fn check_size(bytes: u64) -> Result<(), ApiError> {
    if bytes > MAX_REPLY_BYTES as u64 {
        return Err(too_large());
    }
    Ok(())
}

fn too_large() -> ApiError {
    ApiError::new(format!(
        "a reply is limited to {} MiB, and this one would be larger: the command line has no such limit",
        MAX_REPLY_BYTES >> 20
    ))
}

struct Bounded(Vec<u8>);

impl Bounded {
    fn into_text(self) -> String {
        String::from_utf8(self.0).expect("only text was written")
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_REPLY_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::api::call;

    #[test]
    fn a_small_request_cannot_make_a_huge_reply() {
        let export = |name: &str, tokens: usize, to| {
            let board = json!({"colors": [name], "boxes": [vec![1; tokens]]});
            let game = json!({"board": board, "rules": "classic", "moves": []});
            call("tokens.export", json!({"game": game, "to": to}))
        };
        let long = "n".repeat(70_000);
        for (name, tokens, to) in [
            (&*long, 35_000, "svg"),
            (&*long, 35_000, "formula"),
            ("n", 250_000, "svg"),
        ] {
            let refusal = export(name, tokens, to).unwrap_err();
            assert!(refusal.contains("limited to 16 MiB"), "{refusal}");
        }
        assert!(export(&long, 35_000, "dimacs").is_ok());
        assert!(export("n", 15_000, "svg").is_ok());
    }

    #[test]
    fn the_limit_holds_for_any_value() {
        let line = "x".repeat(1 << 20);
        assert!(ok(&vec![&line; 15]).is_ok());
        assert!(ok(&vec![&line; 16]).is_err());
    }
}
