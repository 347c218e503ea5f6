//! The flags of DPLL and CDCL.

use super::trace::TraceFormat;
use crate::cli::rule_input::CourseFlags;
use crate::search::words::Words;

#[derive(clap::Args)]
#[group(id = "dpll")]
pub(in crate::cli::solve) struct DpllOptions {
    #[command(flatten)]
    pub(in crate::cli::solve) flags: CourseFlags,
    /// Tell each step, and why it was taken, in a `c` line; with --json, in the line of JSON
    #[arg(long)]
    pub(super) trace: bool,
    /// Trace in sentences, as a table in `c` lines, or as a LaTeX table alone [default: text]
    #[arg(long, value_name = "FORMAT", conflicts_with_all = ["json", "all"])]
    trace_format: Option<TraceFormat>,
    /// Speak of tokens and boxes, or of literals and clauses [default: tokens; in a table, logic]
    #[arg(long)]
    pub(super) words: Option<Words>,
}

impl DpllOptions {
    /// One of these flags that was given, if any, other than `--rule`.
    pub(in crate::cli::solve) fn given(&self) -> Option<&'static str> {
        (self.flags.given())
            .or(self.trace.then_some("--trace"))
            .or(self.trace_format.map(|_| "--trace-format"))
            .or(self.words.map(|_| "--words"))
    }

    pub(super) fn format(&self) -> Option<TraceFormat> {
        self.trace_format
            .or(self.trace.then_some(TraceFormat::Text))
    }

    /// Whether the trace is all that may be printed.
    pub(in crate::cli::solve) fn prints_latex(&self) -> bool {
        self.trace_format == Some(TraceFormat::Latex)
    }
}
