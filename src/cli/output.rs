//! Results go to standard output or whole to a file; everything else goes to standard error.
//! `println!` is never used, because it panics on a closed pipe or a full disk.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::sync::LazyLock;

use anstyle::{AnsiColor, Style};
use indicatif::MultiProgress;
use serde::Serialize;

pub(crate) use super::draft::Draft;
use super::exit::{Exit, Failure};
use crate::text::printable;

/// Every progress bar belongs to this, so that a message never lands in the middle of one.
pub(super) static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Writes text to standard output as it is.
pub(crate) fn print(text: impl Display) -> Result<(), Failure> {
    stream(|out| write!(out, "{text}"))
}

/// Prints a value as a line of JSON.
pub(crate) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    stream(|out| write_json(out, value))
}

/// Writes a value as a line of JSON.
pub(crate) fn write_json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// Writes to standard output through a buffer, and flushes it.
pub(crate) fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    BARS.suspend(|| {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        write(&mut out)?;
        Ok(out.flush()?)
    })
}

/// Writes to the file given with a flag such as `-o`, or to standard output if it is absent or `-`.
pub(crate) fn deliver(
    path: Option<&Path>,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    match path.filter(|path| *path != Path::new("-")) {
        Some(path) => write_file(path, write),
        None => stream(write),
    }
}

/// Extensions that promise a format. Any other, such as `out` or `2`, promises nothing.
const FORMATS: &str = "svg html htm xhtml pdf ps eps ai dvi xps \
    png apng jpg jpeg jfif gif bmp tif tiff webp avif heic ico emf wmf pbm pgm ppm pnm psd xcf \
    tex latex ltx tikz pgf typ md markdown rst adoc org txt text rtf epub ipynb dot gv \
    doc docx odt odg ods odp xls xlsx ppt pptx pages numbers key \
    csv tsv json jsonl yaml yml toml js css py cnf dimacs sat sol \
    svgz gz xz bz2 zst zip tar 7z mp4 webm";

/// The extension, in lower case, of a file that is to hold one of some formats. One that promises
/// another format is refused.
pub(crate) fn extension_among(path: Option<&Path>, written: &[&str]) -> Result<String, Failure> {
    let extension = path.and_then(Path::extension).unwrap_or_default();
    let extension = extension.to_string_lossy().to_lowercase();
    let format = match &*extension {
        "htm" => "html",
        other => other,
    };
    if !written.contains(&format) && FORMATS.split(' ').any(|known| known == format) {
        return Err(Failure::input(format!(
            "cannot write .{extension}: name the file .{}, then print or save it from a browser",
            written.join(" or .")
        )));
    }
    Ok(extension)
}

/// [`extension_among`] for a picture, which is SVG and can stand as HTML.
pub(crate) fn picture_extension(path: Option<&Path>) -> Result<String, Failure> {
    extension_among(path, &["svg", "html"])
}

/// Like [`stream`], for a result whose exit code stands even if its reader has closed the pipe.
pub(crate) fn verdict(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    match stream(write) {
        Err(closed) if closed.exit == Exit::Yes => Ok(()),
        result => result,
    }
}

/// Replaces a file whole or not at all.
pub(crate) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    let mut draft = Draft::create(path)?;
    write(&mut draft).map_err(|error| draft.failure(&error))?;
    draft.commit()
}

pub(crate) fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

pub(crate) fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

impl Failure {
    /// Says why on standard error.
    pub(crate) fn report(&self) -> Exit {
        if self.exit != Exit::Yes {
            tell("error", AnsiColor::Red, &self.message);
        }
        self.exit
    }
}

fn tell(label: &str, color: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    let lines: Vec<_> = message.to_string().lines().map(printable).collect();
    // If standard error is closed there is nobody left to tell.
    let _ = BARS.suspend(|| {
        writeln!(
            anstream::stderr(),
            "{style}{label}:{style:#} {}",
            lines.join("\n")
        )
    });
}
