//! SVG and HTML. All of it is written with `maud`, which escapes whatever is spliced in, and leaves
//! through [`finished`].

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::printable;

pub(crate) const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";

/// The elements that never have content. Templates write them with braces, as XML needs.
const EMPTY: [&str; 5] = ["circle", "line", "meta", "path", "rect"];

/// The text of a document: well formed as XML and as HTML, and safe to print on a terminal.
pub(crate) fn finished(document: Markup) -> String {
    let document = document.into_string();
    let mut text = String::with_capacity(document.len() + 1);
    // Whatever was spliced in holds neither `<` nor `>`.
    for piece in document.split('<').skip(1) {
        let (tag, content) = piece.split_once('>').unwrap_or((piece, ""));
        if tag
            .strip_prefix('/')
            .is_some_and(|name| EMPTY.contains(&name))
            && text.ends_with('>')
        {
            text.insert(text.len() - 1, '/');
        } else {
            text.extend(["<", &printable(tag), ">"]);
        }
        if tag == "style" {
            text += content;
        } else {
            let safe = |line| printable(line).replace('\'', "&#39;");
            text += &content.split('\n').map(safe).collect::<Vec<_>>().join("\n");
        }
    }
    text + "\n"
}

/// A web page that loads nothing and runs nothing. `css` must be our own.
pub(crate) fn page(title: &str, css: &str, body: Markup) -> String {
    finished(html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8" {} "\n"
                meta name="viewport" content="width=device-width, initial-scale=1" {} "\n"
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" {} "\n"
                title { (title) } "\n"
                (style(css))
            }
            "\n" body { "\n" (body) }
        }
    })
}

/// `css` must be our own.
pub(crate) fn style(css: &str) -> Markup {
    html! { style { "\n" (PreEscaped(css)) } "\n" }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_and_escape_sequences_are_disarmed() {
        let text = "<a href=\"x\"></rect>&\u{1b}";
        let escaped = "&lt;a href=&quot;x&quot;&gt;&lt;/rect&gt;&amp;\u{fffd}";
        assert_eq!(
            finished(html! { text id=(text) { (text) } rect x=(1) {} }),
            format!("<text id=\"{escaped}\">{escaped}</text><rect x=\"1\"/>\n")
        );
    }
}
