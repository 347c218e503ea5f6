//! What every kind of link has in common: `BASE#/ROUTE/VERSION.DATA.CHECK`.
//!
//! `CHECK` is the CRC-32 of `DATA`, which tells a link that was cut short or mistyped from one to
//! another board. `DATA` is a short text as it is, or packed bytes: raw DEFLATE in URL-safe Base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};

const VERSION: u32 = 1;

/// Why a link does not open.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum LinkError {
    #[error("this link is damaged: it was cut short or changed on its way")]
    Damaged,
    #[error("this link has format version {0}, and this tokensat reads version {VERSION}")]
    OtherVersion(u32),
    #[error("this link must unpack to at most {} MiB", .0 >> 20)]
    TooLarge(usize),
    /// It arrived whole, but does not hold what its route promises.
    #[error("this link does not hold a valid {what}: {why}")]
    Invalid { what: &'static str, why: String },
}

/// The payload that carries a text, which must be fit for a URL and hold no `/`.
pub(crate) fn seal(data: &str) -> String {
    format!("{VERSION}.{data}.{}", check_of(data))
}

/// The text in a payload or in a whole link.
pub(crate) fn unseal(link: &str) -> Result<&str, LinkError> {
    let link = unwrapped(link).trim_end_matches('.');
    // A query may follow the payload.
    let route = link.rsplit('#').next().unwrap_or_default();
    let path = route.split('?').next().unwrap_or_default();
    let payload = path.rsplit('/').next().unwrap_or_default();
    let (version, rest) = payload.split_once('.').ok_or(LinkError::Damaged)?;
    match version.parse() {
        Ok(VERSION) => {}
        Ok(other) => return Err(LinkError::OtherVersion(other)),
        Err(_) => return Err(LinkError::Damaged),
    }
    match rest.rsplit_once('.') {
        Some((data, check)) if check == check_of(data) => Ok(data),
        _ => Err(LinkError::Damaged),
    }
}

fn check_of(data: &str) -> String {
    format!("{:08x}", crc32fast::hash(data.as_bytes()))
}

/// The payload that carries any bytes.
pub(crate) fn pack(bytes: &[u8]) -> String {
    seal(&URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec(bytes, 6)))
}

/// The bytes in a payload or in a whole link.
pub(crate) fn unpack(link: &str, max_bytes: usize) -> Result<Vec<u8>, LinkError> {
    let packed = URL_SAFE_NO_PAD
        .decode(unseal(link)?)
        .map_err(|_| LinkError::Damaged)?;
    decompress_to_vec_with_limit(&packed, max_bytes).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => LinkError::TooLarge(max_bytes),
        _ => LinkError::Damaged,
    })
}

/// The link that opens a payload at a route, such as `#/tokens/play/`, of the page at `base`.
pub(crate) fn url(base: &str, route: &str, payload: &str) -> String {
    let page = base.split_once('#').map_or(base, |(page, _)| page);
    format!("{page}{route}{payload}")
}

/// Whether a text is a link to a route, rather than a formula, a grid or the name of a file.
pub(crate) fn is_url(text: &str, route: &str) -> bool {
    let text = unwrapped(text);
    !text.contains(char::is_whitespace) && text.contains(route)
}

/// A URL without what a sentence, a mail or Markdown put around it. A full stop right after it
/// stays, since some URLs end in one of their own.
pub(crate) fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    let target = text.split_once("](").filter(|_| text.starts_with('['));
    let text = target.map_or(text, |(_, target)| target);
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || "<([{\"'`“‘«".contains(c));
    let closes = |c: char| c.is_whitespace() || ">)]}\"'`”’»,;!?。".contains(c);
    let bare = text.trim_end_matches(|c| closes(c) || c == '.');
    let stops = text[bare.len()..].bytes().take_while(|&byte| byte == b'.');
    &text[..bare.len() + stops.count()]
}
