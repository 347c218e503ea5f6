//! `--write-set`: the test puzzles as files for students.

use std::path::Path;

use crate::cli::exit::Exit;
use crate::cli::output;
use crate::cli::owned::{Owned, Stale};
use crate::cli::puzzle::game::Setback;
use crate::puzzle::audit::{Layout, Syllabus, Trial};
use crate::puzzle::notation::Notation;

/// Writes each puzzle, a solution beside it if it has one, and a page that lists them.
pub(super) fn write_set(
    folder: &Path,
    syllabus: Syllabus,
    trials: &[Trial],
    layout: &Layout,
) -> Result<Exit, Setback> {
    let mut files = Owned::open(folder, "puzzles")?;
    let mut write =
        |name: &str, text: &str| files.write(name, |out| out.write_all(text.as_bytes()));
    let legend = syllabus.kind.legend();
    let has_edges = syllabus.kind.schema().is_some_and(|it| it.edges.is_some());
    let marks = if has_edges {
        ", as the `.sol` files have it"
    } else if legend.first_value.is_none() {
        ", with `*` on the shaded cells"
    } else {
        ""
    };
    let mut page = format!(
        "# {} test puzzles\n\nA solver should print any valid solution{marks}, or `no solution`.\n\
         Each `.sol` file holds one solution.\n\n| Puzzle | Solvable | The mistake that it exposes |\n|---|---|---|\n",
        syllabus.kind.title()
    );
    for trial in trials {
        write(&trial.name, &layout.write(&trial.clues, &legend))?;
        if let Some(solution) = &trial.solution {
            let grid = syllabus.with(&trial.clues, |it| {
                Ok(it.write_answer(solution, Notation::Compact))
            })?;
            let name = Path::new(&trial.name).with_extension("sol");
            write(&name.to_string_lossy(), &grid)?;
        }
        let solvable = if trial.solution.is_some() {
            "yes"
        } else {
            "no"
        };
        let advice = trial
            .exposes
            .as_ref()
            .map_or("", |it| &it.advice)
            .replace('|', "\\|");
        page += &format!("| {} | {solvable} | {advice} |\n", trial.name);
    }
    write("puzzles.md", &page)?;
    files.commit(Stale::Remove)?;
    output::note(format!(
        "wrote {} puzzles to {}",
        trials.len(),
        folder.display()
    ));
    Ok(Exit::Yes)
}
