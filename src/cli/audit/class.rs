//! `--class`: any audit, of each submission of a class.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::grade::{Grade, Tests, graded};
use super::page::page;
use super::submission::Submission;
use super::table;
use crate::cli::class::hand_ins::{Scratch, Search, Work};
use crate::cli::class::index::Index;
use crate::cli::class::marks::{self, Row};
use crate::cli::class::matching::{self, Entry};
use crate::cli::class::outputs::{self, Guard, Outputs, resolved};
use crate::cli::class::roster::Names;
use crate::cli::exit::{Failure, Outcome};
use crate::cli::options::Jobs;
use crate::cli::output;
use crate::cli::owned::{Owned, Stale};

/// In the record of a folder of reports.
const REPORTS: &str = "reports";

#[derive(clap::Args)]
#[command(
    next_help_heading = "A class",
    mut_arg("names", |arg| arg.requires("class")),
    mut_arg("csv", |arg| arg.requires("class")),
    mut_arg("gradebook", |arg| arg.requires("class")),
)]
pub(crate) struct Class {
    /// Audit a whole class: a folder or .zip with an entry for each student, such as the download from
    /// Moodle, Canvas or Gradescope
    #[arg(long, value_name = "DIR|ZIP")]
    class: Option<PathBuf>,
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    outputs: outputs::Flags,
    /// Also write the table and every report as one web page
    #[arg(long, value_name = "F", requires = "class")]
    html: Option<PathBuf>,
    /// Also write each student's report to this folder, as NAME.txt
    #[arg(long, value_name = "DIR", requires = "class")]
    reports: Option<PathBuf>,
    #[command(flatten)]
    jobs: Jobs,
}

/// Where the mark of an audit without `--class` goes: to the file of `--gradescope`, if any.
pub(super) struct Single<'a>(Outputs<'a>);

impl Single<'_> {
    pub(super) fn write(self, grade: Result<Grade, Failure>, tests: &Tests) -> Result<(), Failure> {
        let row = Row::new(Entry::of_caller(), graded(grade, tests));
        self.0.write(&[row], std::iter::empty())
    }
}

impl Class {
    pub(super) fn is_given(&self) -> bool {
        self.class.is_some()
    }

    pub(super) fn gives_marks(&self) -> bool {
        self.is_given() || self.outputs.is_for_one()
    }

    /// The hand-ins, and the teacher's other files about the class: no program may read them.
    pub(super) fn paths(&self) -> (Option<&Path>, Vec<PathBuf>) {
        (
            self.class.as_deref(),
            self.own_files().map(Into::into).collect(),
        )
    }

    /// `submission` is the file or the folder that is audited.
    pub(super) fn single(&self, submission: &Path) -> Result<Single<'_>, Failure> {
        if submission.is_file() {
            crate::cli::input::protect(submission);
        }
        let mut guard = Guard::new([submission], None);
        Ok(Single(self.outputs.prepare(
            &mut guard,
            "",
            &[Entry::of_caller()],
        )?))
    }

    /// Marks each student's submission.
    /// `named` are files that the command names, and so are nobody's work.
    pub(super) fn mark(
        &self,
        title: &str,
        tests: &Tests,
        work: Work,
        named: &[PathBuf],
        json: bool,
        grade: impl Fn(&Submission) -> Result<Grade, Failure> + Sync,
    ) -> Outcome {
        let class = self.class.as_deref().expect("a class is given");
        let roster = self.names.read()?;
        let index = roster.as_ref().map(|it| Index::new(it, title));
        let mut scratch = Scratch::new();
        let entries = self.entries(class, work, named, index.as_ref(), &mut scratch)?;

        let mut guard = Guard::new([class], roster.as_ref());
        let outputs = self.outputs.prepare(&mut guard, "Audit", &entries)?;
        let html = guard.target(self.html.as_deref())?;
        output::extension_among(self.html.as_deref(), &["html"])
            .map_err(|_| Failure::input("--html: name the file .html"))?;
        let file_names = report_names(&entries);
        let reports = self
            .reports
            .as_deref()
            .map(|it| reports_in(it, class, &file_names));
        let reports = reports.transpose()?;

        let rows = marks::mark_all(entries, self.jobs, |entry| match entry {
            _ if entry.hand_ins.is_empty() || entry.fault().is_some() => (None, None),
            _ => graded(Submission::grade(entry, &grade), tests),
        })?;

        let has_ids = index.is_some_and(|it| it.students.iter().any(|it| it.id().is_some()));
        outputs.write(&rows, table::csv(&rows, tests, has_ids))?;
        if let Some(html) = html {
            html.write(|out| out.write_all(page(title, tests, &rows).as_bytes()))?;
        }
        if let Some(mut reports) = reports {
            for (row, name) in rows.iter().zip(&file_names) {
                reports.write(name, |out| out.write_all(table::report(row).as_bytes()))?;
            }
            reports.commit(Stale::Keep)?;
        }
        if !self.outputs.prints_csv() {
            table::print(&rows, tests, json)?;
        }
        marks::tell_counts(&rows, roster.is_some());
        if class.is_dir() && (rows.iter()).all(|it| it.is_for_review() && it.entry.is_stray()) {
            output::note(format!(
                "{} may be one student's folder: --class expects a subfolder for each submission",
                class.display()
            ));
        }
        Ok(marks::exit(&rows))
    }

    fn entries(
        &self,
        class: &Path,
        work: Work,
        named: &[PathBuf],
        index: Option<&Index>,
        scratch: &mut Scratch,
    ) -> Result<Vec<Entry>, Failure> {
        let teachers = self.own_files().chain(named.iter().map(PathBuf::as_path));
        let mut search = Search {
            work,
            index,
            teachers: &Vec::from_iter(teachers.map(resolved)),
            scratch,
        };
        let found = search.find([class])?;
        if found.hand_ins.is_empty() {
            return Err(Failure::input(format!(
                "{}: expected a subfolder for each submission, or an archive or a file, found none",
                class.display()
            )));
        }
        let is_class = found.is_class && !self.outputs.is_for_one();
        let mut entries = matching::entries(found.hand_ins, index, is_class);
        for entry in entries.iter_mut().filter(|it| it.student.is_none()) {
            if let [only] = &entry.hand_ins[..]
                && let Some(name) = Path::new(&only.source)
                    .file_name()
                    .filter(|_| only.is_stray)
            {
                entry.name = name.to_string_lossy().into();
            }
        }
        Ok(entries)
    }

    fn own_files(&self) -> impl Iterator<Item = &Path> {
        let others = [
            self.html.as_deref(),
            self.reports.as_deref(),
            self.names.path(),
        ];
        self.outputs.paths().chain(others.into_iter().flatten())
    }
}

/// A file's name for each entry that is safe on any system, and like no other in any case.
fn report_names(entries: &[Entry]) -> Vec<String> {
    const LONGEST: usize = 60;
    let mut taken = HashSet::new();
    let file_name = |name: String| {
        let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_");
        let stem = String::from_iter(name.trim_start_matches('.').chars().take(LONGEST));
        let numbered = (2..).map(|count| format!("{stem} ({count}).txt"));
        let mut names = [format!("{stem}.txt")].into_iter().chain(numbered);
        (names.find(|it| taken.insert(it.to_lowercase()))).expect("the numbers do not end")
    };
    matching::distinct_names(entries.iter())
        .into_iter()
        .map(file_name)
        .collect()
}

/// A folder among the submissions is passed over as one, so it must be new or hold reports already.
fn reports_in(folder: &Path, class: &Path, names: &[String]) -> Result<Owned, Failure> {
    let mut reports = Owned::open(folder, REPORTS)?;
    let is_filled = std::fs::read_dir(folder).is_ok_and(|mut it| it.next().is_some());
    if is_filled
        && reports.setting(REPORTS).is_none()
        && resolved(folder).starts_with(resolved(class))
    {
        return Err(Failure::input(format!(
            "--reports: {} is among the submissions, and holds other files: name a new folder",
            folder.display()
        )));
    }
    reports.remember(REPORTS, "of audits");
    reports.require_free(names)?;
    Ok(reports)
}
