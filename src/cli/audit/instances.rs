//! The instances of a problem on which an encoder is audited.

use std::path::{Path, PathBuf};

use crate::cli::exit::Failure;
use crate::cli::input::{read_text, source_name};
use crate::logic::audit::{Specification, Stated};
use crate::logic::{MAX_FORMULA_BYTES, Theory};
use crate::sat::Budget;

const MOST_INSTANCES: usize = 1_000;

/// One choice of an input file and of a value for each parameter.
#[derive(Clone, Default)]
pub(super) struct Setting {
    pub(super) graph: Option<PathBuf>,
    pub(super) params: Vec<(String, i64)>,
}

/// Every combination, the last parameter fastest. A value with no name is one more of the parameter
/// before it.
pub(super) fn settings(
    graphs: &[PathBuf],
    values: &[(String, i64)],
) -> Result<Vec<Setting>, Failure> {
    let (mut lists, mut last) = (Vec::<(&str, Vec<i64>)>::new(), "");
    for (name, value) in values {
        last = if name.is_empty() { last } else { name };
        match lists.iter_mut().find(|it| it.0 == last) {
            _ if last.is_empty() => {
                return Err(Failure::input(
                    "--param: expected a name first, as in n=4,5,6",
                ));
            }
            Some((_, list)) if list.contains(value) => {}
            Some((_, list)) => list.push(*value),
            None => lists.push((last, vec![*value])),
        }
    }
    let with_graph = |graph: &PathBuf| Setting {
        graph: Some(graph.clone()),
        params: Vec::new(),
    };
    let mut all = match graphs {
        [] => vec![Setting::default()],
        _ => graphs.iter().map(with_graph).collect(),
    };
    for (name, list) in lists {
        if all.len() * list.len() > MOST_INSTANCES {
            return Err(Failure::input(format!(
                "--param: an encoder is audited on at most {MOST_INSTANCES} instances"
            )));
        }
        let with = |setting: &Setting, value: i64| {
            let mut setting = setting.clone();
            setting.params.push((name.into(), value));
            setting
        };
        let each = |setting| list.iter().map(move |&value| with(setting, value));
        all = all.iter().flat_map(each).collect();
    }
    Ok(all)
}

/// The reference under one setting, and what the encoder is given for it.
pub(super) struct ProblemInstance {
    pub(super) name: String,
    pub(super) reference: Stated,
    pub(super) is_satisfiable: bool,
    /// The input file's name for the encoder, and its text.
    pub(super) file: Option<(String, String)>,
    /// Each parameter's placeholder, with its value.
    pub(super) values: Vec<(String, String)>,
}

/// `{n}` and its value, for each `param` of a theory.
pub(super) fn placeholders(theory: &Theory) -> Vec<(String, String)> {
    let is_param = |name: &str| theory.program.params().any(|it| it == name);
    let params = (theory.constants.iter()).filter(|it| is_param(theory.word(it.0)));
    let pair = |&(symbol, value): &(_, _)| {
        let mut text = String::new();
        theory.write_value(&mut text, value);
        (format!("{{{}}}", theory.word(symbol)), text)
    };
    params.map(pair).collect()
}

impl ProblemInstance {
    pub(super) fn new(
        title: &str,
        setting: &Setting,
        reference: Stated,
        values: Vec<(String, String)>,
        budget: &Budget,
    ) -> Result<Self, Failure> {
        let graph = setting.graph.as_deref();
        let params = (setting.params.iter()).map(|(name, value)| format!("{name}={value}"));
        let name = Vec::from_iter(graph.map(source_name).into_iter().chain(params)).join(" ");
        let file = |path: &Path| {
            let is_col = path.extension().is_some_and(|it| it == "col");
            let name = if is_col { "input.col" } else { "input.txt" };
            Ok::<_, Failure>((name.into(), read_text(path, MAX_FORMULA_BYTES)?))
        };
        Ok(Self {
            name: if name.is_empty() { title.into() } else { name },
            is_satisfiable: reference.is_satisfiable(budget)?,
            reference,
            file: graph.map(file).transpose()?,
            values,
        })
    }
}
