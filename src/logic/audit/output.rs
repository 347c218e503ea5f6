//! What one run of someone's program left behind.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    Success,
    /// An exit code other than 0, and a sentence about it. That alone is no fault: many programs give one for
    /// "no solution".
    Failure(i32, String),
    Crash(String),
    /// It was stopped at a limit, as this says.
    Stop(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Output {
    pub(crate) stdout: String,
    /// The end of standard error.
    pub(crate) stderr: String,
    pub(crate) ending: Ending,
}

/// What the usual languages and shells print when a program dies.
const DEATHS: [&str; 10] = [
    "Traceback (",
    "Exception",
    "Error)",
    "Fatal error",
    "panicked at",
    "panic: ",
    "terminate called",
    "Assertion",
    "Segmentation fault",
    "CallStack (",
];

/// A line that starts with `Error:` is the program's own.
fn tells_of_death(line: &str) -> bool {
    DEATHS.iter().any(|it| line.contains(it)) || line.find("Error:").is_some_and(|at| at > 0)
}

impl Output {
    /// The last line of standard error.
    pub(crate) fn last_words(&self) -> &str {
        let mut lines = self.stderr.lines().map(str::trim);
        lines.rfind(|it| !it.is_empty()).unwrap_or_default()
    }

    /// Whether standard error has an exception or the like. Other text there, such as statistics,
    /// does not make a crash of an exit code.
    pub(crate) fn has_exception(&self) -> bool {
        self.stderr.lines().any(tells_of_death)
    }

    /// Standard error, less an exception: `ValueError: invalid literal 'UNSATISFIABLE'` is a crash,
    /// whatever it quotes. One that was caught may be followed by a last line of the program's own.
    pub(crate) fn asides(&self) -> &str {
        match self.has_exception() {
            true if tells_of_death(self.last_words()) => "",
            true => self.last_words(),
            false => &self.stderr,
        }
    }

    pub(crate) fn statements(&self) -> impl Iterator<Item = &str> {
        self.stdout.lines().chain(self.asides().lines())
    }

    /// Of both streams.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.stdout.lines().chain(self.stderr.lines())
    }
}
