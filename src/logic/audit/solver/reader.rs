//! A solver's reply, from what it printed.
//!
//! A line is a comment, a verdict, part of a model, or other text such as statistics. There must be
//! one verdict and at most one model. What could mean two things is [`Reply::Unreadable`].

use super::case::Reply;
use crate::logic::audit::output::{Ending, Output};
use crate::sat::{Formula, Lit};
use crate::text::excerpt;

/// How a solver writes a model. `1 1 0` could be either, so this is settled beforehand, on a
/// formula whose model tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ModelStyle {
    /// `1 -2 3`, `x1 ~x2 x3`, or pairs as in `{1: True, 2: False}`.
    Literals,
    /// `1 0 1` or `[True, False, True]`: a value for each variable in turn.
    Values,
    /// No model of this solver has been right. So only `v` lines are taken for one, or a list that
    /// has every variable once.
    Unconfirmed,
    /// Verdicts are enough, so what stands beside a clear one need not be understood.
    Unwanted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Satisfiable,
    Unsatisfiable,
    Unknown,
}

/// Longer phrases come before those that they start with.
const VERDICTS: [(&str, Verdict); 18] = [
    ("sat", Verdict::Satisfiable),
    ("satisfiable", Verdict::Satisfiable),
    ("solution found", Verdict::Satisfiable),
    ("model found", Verdict::Satisfiable),
    ("unsat", Verdict::Unsatisfiable),
    ("unsatisfiable", Verdict::Unsatisfiable),
    ("not sat", Verdict::Unsatisfiable),
    ("not satisfiable", Verdict::Unsatisfiable),
    ("no solution found", Verdict::Unsatisfiable),
    ("no solution exists", Verdict::Unsatisfiable),
    ("no solution", Verdict::Unsatisfiable),
    ("no model found", Verdict::Unsatisfiable),
    ("no model", Verdict::Unsatisfiable),
    ("no satisfying assignment found", Verdict::Unsatisfiable),
    ("no satisfying assignment", Verdict::Unsatisfiable),
    ("unknown", Verdict::Unknown),
    ("indet", Verdict::Unknown),
    ("indeterminate", Verdict::Unknown),
];
/// Words that may lead up to a verdict or a model.
const LEADS: &str = ": s a the this given input formula problem instance cnf it is was has status \
    verdict with satisfying final variable truth";
/// Words that announce a model.
const LABELS: &str = "v model assignment assignments solution values valuation interpretation \
    result answer output";

fn is_among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// Adjacent lines that hold a model.
#[derive(Debug)]
struct Block {
    words: Vec<String>,
    line: usize,
    /// The word that announced it.
    label: Option<String>,
    follows_verdict: bool,
}

/// What the lines of an output say.
#[derive(Default)]
struct Statements {
    verdicts: Vec<Verdict>,
    /// From a bare `True` or `no`, which counts only if there is no other.
    weak_verdicts: Vec<Verdict>,
    blocks: Vec<Block>,
    /// Whether the next line of a model continues the last block.
    is_in_block: bool,
    /// The first other line that has the look of a verdict.
    doubtful: Option<String>,
}

pub(crate) fn read_reply(output: &Output, formula: &Formula, style: ModelStyle) -> Reply {
    let (by_code, failure) = match &output.ending {
        Ending::Stop(why) => return Reply::Stopped(why.clone()),
        Ending::Crash(how) => return Reply::Crashed(how.clone()),
        Ending::Failure(10, _) => (Some(Verdict::Satisfiable), None),
        Ending::Failure(20, _) => (Some(Verdict::Unsatisfiable), None),
        Ending::Failure(_, how) => (None, Some(how)),
        Ending::Success => (None, None),
    };
    let reply = |mut statements: Statements| {
        statements.verdicts.extend(by_code);
        (statements.reply(output, formula, style)).unwrap_or_else(Reply::Unreadable)
    };
    let mut on_stdout = Statements::of(&output.stdout, style);
    if on_stdout.verdicts.is_empty() {
        on_stdout.verdicts = Statements::of(output.last_words(), style).verdicts;
    }
    // The rest of standard error may be a trace, so it is read only where nothing else answers.
    let on_stderr = Statements::of(output.asides(), style);
    let reply = match reply(on_stdout) {
        Reply::Silent(_) if !on_stderr.verdicts.is_empty() => reply(on_stderr),
        reply => reply,
    };
    // Many solvers end with a code for one of the verdicts, which may be in words of their own.
    match (reply, failure) {
        (Reply::Silent(_) | Reply::Unreadable(_) | Reply::Satisfiable(None), Some(how))
            if output.has_exception() =>
        {
            Reply::Crashed(how.clone())
        }
        (Reply::Silent(_), Some(how)) if output.stdout.trim().is_empty() => {
            Reply::Quit(how.clone())
        }
        (reply, _) => reply,
    }
}

/// In lower case, with `:` for each sign of assignment, and without brackets and commas.
fn words_of(line: &str) -> Vec<String> {
    let mut line = line.trim().trim_end_matches(['.', '!']).to_lowercase();
    for sign in [":=", "->", "=>", "→", "="] {
        line = line.replace(sign, ":");
    }
    let line = line.replace(':', " : ");
    let words = line.split(|c: char| c.is_whitespace() || ",;()[]{}'\"".contains(c));
    let mut words = Vec::from_iter(words.filter(|it| !it.is_empty()));
    if let ["variable" | "var", name, ":" | "is", value] = words[..]
        && number(name).is_some()
    {
        words = vec![name, ":", value];
    }
    words.into_iter().map(Into::into).collect()
}

fn truth(word: &str) -> Option<bool> {
    match word {
        "true" | "t" | "1" => Some(true),
        "false" | "f" | "0" => Some(false),
        _ => None,
    }
}

/// `3`, `-3`, `x3` or `~x3`; or `0`.
fn number(word: &str) -> Option<i32> {
    let bare = word.strip_prefix(['-', '−', '~', '!', '¬']);
    let name = bare.or(word.strip_prefix('+')).unwrap_or(word);
    let digits = name.strip_prefix(['x', 'v', 'p']).unwrap_or(name);
    let digits = digits.strip_prefix('_').unwrap_or(digits);
    let number: i32 = digits
        .parse()
        .ok()
        .filter(|_| digits.starts_with(char::is_numeric))?;
    Some(if bare.is_some() { -number } else { number })
}

fn is_model_word(word: &str) -> bool {
    word == ":" || word == "none" || truth(word).is_some() || number(word).is_some()
}

impl Statements {
    fn of(text: &str, style: ModelStyle) -> Self {
        let mut statements = Self::default();
        for (number, line) in (1..).zip(text.lines()) {
            statements.read(number, line, style);
        }
        statements
    }

    fn read(&mut self, line_number: usize, line: &str, style: ModelStyle) {
        let words = words_of(line);
        let words = Vec::from_iter(words.iter().map(String::as_str));
        if words.first() == Some(&"c") {
            return;
        }
        let was_in_block = std::mem::take(&mut self.is_in_block);
        let (mut rest, mut verdict, mut label) = (&words[..], None, None);
        while let Some((&first, others)) = rest.split_first() {
            let said = VERDICTS.iter().find_map(|&(phrase, verdict)| {
                Some((
                    verdict,
                    rest.strip_prefix(&Vec::from_iter(phrase.split(' '))[..])?,
                ))
            });
            match said.filter(|_| verdict.is_none()) {
                Some((said, after)) => (verdict, rest, label) = (Some(said), after, None),
                None if is_among(LABELS, first) => (label, rest) = (Some(first), others),
                None if is_among(LEADS, first) => rest = others,
                None => break,
            }
        }
        let has_lead = rest.len() < words.len();
        let is_first = self.verdicts.is_empty() && self.weak_verdicts.is_empty();
        let weak = match rest {
            ["true" | "yes", more @ ..] => Some((Verdict::Satisfiable, more)),
            ["false" | "no" | "none", more @ ..] => Some((Verdict::Unsatisfiable, more)),
            _ => None,
        };
        let is_list = line.contains('[') || rest.len() > 1 || !is_first;
        let weak = weak.filter(|_| style != ModelStyle::Values || !is_list);
        let weak = weak.filter(|(_, more)| more.iter().all(|it| is_model_word(it)));
        match (verdict, weak) {
            // `Satisfiable: False`
            (Some(Verdict::Satisfiable), Some((said, []))) if label.is_none() => {
                return self.verdicts.push(said);
            }
            (None, Some((said, more))) if label.is_some() || !has_lead => {
                self.weak_verdicts.push(said);
                rest = more;
            }
            // `UNSAT after 12 conflicts`
            (Some(_), _) if matches!(rest, ["in" | "after", ..]) => rest = &[],
            _ => {}
        }
        let is_model = rest.iter().all(|it| is_model_word(it));
        let is_negation = verdict == Some(Verdict::Unsatisfiable) && rest.contains(&"false");
        if !is_model || is_negation || has_lead && verdict.is_none() && label.is_none() {
            if self.doubtful.is_none() && words.iter().any(|it| it.contains("sat")) {
                self.doubtful = Some(format!("line {line_number}, {}", excerpt(line.trim())));
            }
            return;
        }
        self.verdicts.extend(verdict);
        if rest.is_empty() && label.is_none() && !line.contains(['[', '{']) {
            return;
        }
        let rest = rest.iter().map(|&word| word.to_owned());
        let continues = |last: &&mut Block| match label {
            Some("v") => last.label.as_deref() == label,
            _ => was_in_block && !has_lead,
        };
        match self.blocks.last_mut().filter(continues) {
            Some(last) => last.words.extend(rest),
            None => self.blocks.push(Block {
                words: rest.collect(),
                line: line_number,
                label: label.map(Into::into),
                follows_verdict: !self.verdicts.is_empty(),
            }),
        }
        self.is_in_block = true;
    }

    fn reply(
        mut self,
        output: &Output,
        formula: &Formula,
        style: ModelStyle,
    ) -> Result<Reply, String> {
        let is_enough = style == ModelStyle::Unwanted && !self.verdicts.is_empty();
        let mut verdicts = match self.verdicts.is_empty() {
            true => self.weak_verdicts,
            false => self.verdicts,
        };
        verdicts.dedup();
        let verdict = match verdicts[..] {
            [] => None,
            [Verdict::Unsatisfiable] => return Ok(Reply::Unsatisfiable),
            [Verdict::Unknown] => return Ok(Reply::Stopped("it gave up".into())),
            [Verdict::Satisfiable] if is_enough => return Ok(Reply::Satisfiable(None)),
            [only] => Some(only),
            _ => return Err("its verdicts, or its verdict and its exit code, differ".into()),
        };
        if formula.num_vars() > 0 {
            self.blocks
                .retain(|it| !it.words.is_empty() || verdict.is_none());
        }
        // What stands elsewhere is then a trace or a count.
        let preferences: [fn(&Block) -> bool; 3] = [
            |it| it.label.as_deref() == Some("v"),
            |it| it.follows_verdict,
            |it| it.label.is_some(),
        ];
        for is_preferred in preferences {
            if self.blocks.iter().any(is_preferred) {
                self.blocks.retain(is_preferred);
            }
        }
        self.blocks.dedup_by(|one, other| one.words == other.words);
        match (&self.blocks[..], verdict, self.doubtful) {
            ([first, second, ..], ..) => Err(format!(
                "its model could be on line {} or on line {}",
                first.line, second.line
            )),
            (_, None, Some(line)) => Err(format!("its verdict is not understood: {line}")),
            ([], None, _) => {
                let last = [&*output.stdout, output.asides()]
                    .into_iter()
                    .find_map(|text| text.lines().rfind(|it| !it.trim().is_empty()));
                Ok(Reply::Silent(match last {
                    Some(line) => format!("it gave no verdict, but said {}", excerpt(line.trim())),
                    None => "it printed nothing".into(),
                }))
            }
            ([], ..) => Ok(Reply::Satisfiable(None)),
            ([block], ..) => {
                let is_sure = |model: &Vec<Lit>| {
                    verdict.is_some() || !model.is_empty() || formula.num_clauses() == 0
                };
                let model = block.model(formula.num_vars(), style).filter(is_sure);
                let why = || {
                    let text = excerpt(&block.words.join(" "));
                    format!("line {} is not understood as a model: {text}", block.line)
                };
                Ok(Reply::Satisfiable(Some(model.ok_or_else(why)?)))
            }
        }
    }
}

impl Block {
    fn model(&self, vars: usize, style: ModelStyle) -> Option<Vec<Lit>> {
        let words = Vec::from_iter(self.words.iter().map(String::as_str));
        if style == ModelStyle::Values {
            let value = |(var, word): (i32, &&str)| {
                let value = truth(word).or((*word == "-1").then_some(false))?;
                Lit::from_dimacs(if value { var } else { -var })
            };
            let values = (1..).zip(&words).map(value).collect::<Option<Vec<_>>>();
            return values.filter(|it| it.len() == vars);
        }
        let (mut rest, mut model) = (&words[..], Vec::new());
        while let [first, others @ ..] = rest {
            let Some(lit) = Lit::from_dimacs(number(first)?) else {
                // Only the last word can be 0.
                others.is_empty().then_some(())?;
                break;
            };
            let value;
            (value, rest) = match others {
                [":", "none", more @ ..] => (None, more),
                [":", word, more @ ..] => (Some(truth(word)?), more),
                [word @ ("true" | "t" | "false" | "f"), more @ ..] => (truth(word), more),
                _ => (Some(true), others),
            };
            model.extend(value.map(|value| if value { lit } else { !lit }));
        }
        let mut named = Vec::from_iter(model.iter().map(|lit| lit.var().index()));
        named.sort_unstable();
        let is_model = match style {
            _ if self.label.as_deref() == Some("v") && named.iter().any(|&it| it > 0) => true,
            ModelStyle::Unconfirmed => named.into_iter().eq(0..vars),
            _ => named.last().is_none_or(|&last| last < vars),
        };
        is_model.then_some(model)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(stdout: &str, code: i32, style: ModelStyle) -> Reply {
        read_both(stdout, "", code, style)
    }

    fn read_both(stdout: &str, stderr: &str, code: i32, style: ModelStyle) -> Reply {
        let output = Output {
            stdout: stdout.into(),
            stderr: stderr.into(),
            ending: match code {
                0 => Ending::Success,
                134 => Ending::Crash("it crashed".into()),
                _ => Ending::Failure(code, "it crashed".into()),
            },
        };
        let formula = crate::sat::testing::formula_of(&[&[1], &[-2], &[3]]);
        read_reply(&output, &formula, style)
    }

    fn model() -> Reply {
        Reply::Satisfiable([1, -2, 3].into_iter().map(Lit::from_dimacs).collect())
    }

    #[test]
    fn the_usual_forms_are_understood() {
        for text in [
            "c SAT solver\n17\ns SATISFIABLE\r\nv 1 -2\nc more\nv 3\nv 0\ntime: 2",
            "| 3 |\nrestarts : 1\n\nSATISFIABLE\n\nSAT\n1 -2 3 0",
            "My SAT solver\nsat\n1\n-2\n3\n\ndecisions: 4\n0.01 s",
            "SAT: [1, -2, 3]",
            "1 -2 3",
            "The formula is satisfiable!\nModel:\nx1 = True\nx2 = False\nx3 = True",
            "assignment: 1\nResult: SAT\nAssignment: 1=1 2=0 3=1",
            "(True, {1: True, 2: False, 3: True})",
            "Satisfiable: True\nSolution: x1 ~x2 x3",
            "SAT\n1 true\n2 false\n3 true",
            "SAT\nVariable 1 is True\nVariable 2: False\nvar x3 = 1",
        ] {
            assert_eq!(read(text, 0, ModelStyle::Literals), model(), "{text}");
        }
        for text in ["SAT\n1 0 1", "True\n[True, False, True]", "sat\nT\nF\nT"] {
            assert_eq!(read(text, 0, ModelStyle::Values), model(), "{text}");
        }
        let beside_verdict = read("SAT\n101", 0, ModelStyle::Unwanted);
        assert_eq!(beside_verdict, Reply::Satisfiable(None));
        assert_eq!(read("1 -2 3 0", 10, ModelStyle::Unconfirmed), model());
        for (text, code) in [
            ("s UNSATISFIABLE", 20),
            ("", 20),
            ("unsat", 1),
            ("The formula is not satisfiable.", 0),
            ("Satisfiable: False", 0),
            ("UNSAT after 12 conflicts\nmodel: []", 0),
            ("No solution found.", 0),
            ("(False, None)", 0),
            ("Result: None", 0),
        ] {
            assert_eq!(
                read(text, code, ModelStyle::Literals),
                Reply::Unsatisfiable,
                "{text}"
            );
        }
    }

    #[test]
    fn only_an_exception_makes_a_crash_of_an_exit_code() {
        let python = "Traceback (most recent call last):\n    print('UNSAT')\nKeyError: 3";
        let java = "Exception in thread \"main\" java.lang.StackOverflowError\n\tat Sat.main";
        for (stdout, stderr, expected) in [
            ("UNSAT", "3 decisions", "Unsatisfiable"),
            ("", "UNSAT\n3 decisions", "Unsatisfiable"),
            ("", "SAT\n1 -2 3\ndecisions: 3", "Satisfiable(Some"),
            ("1 -2 3", "unsat\nbacktracks: 1", "Satisfiable(Some"),
            ("SAT", "3 decisions", "Satisfiable(None"),
            ("It cannot be satisfied", "3 decisions", "Unreadable"),
            ("", "unsat\nsat\n3 decisions", "Unreadable"),
            ("unerfüllbar", "make: *** [run] Error 1", "Silent"),
            ("", "3 decisions", "Quit"),
            ("My SAT solver", python, "Crashed"),
            ("SAT", java, "Crashed"),
        ] {
            for code in [1, 2, 255] {
                let reply = read_both(stdout, stderr, code, ModelStyle::Literals);
                let reply = format!("{reply:?}");
                assert!(reply.starts_with(expected), "{stdout} {stderr}: {reply}");
            }
        }
    }

    #[test]
    fn nothing_is_guessed() {
        for (text, code) in [
            ("SAT\nUNSAT", 0),
            ("UNSAT", 10),
            ("Unsatisfiable: False", 0),
            ("probably sat", 0),
            ("It cannot be satisfied", 1),
            ("SAT\n1 0 1", 0),
            ("SAT\n1 -2 3\n\n2", 0),
            ("SAT\n17", 0),
            ("SAT\n{0: True, 1: False, 2: True}", 0),
            ("[]", 0),
        ] {
            let reply = read(text, code, ModelStyle::Literals);
            assert!(matches!(reply, Reply::Unreadable(_)), "{text}: {reply:?}");
        }
        let unconfirmed = read("SAT\n1 2", 0, ModelStyle::Unconfirmed);
        assert!(matches!(unconfirmed, Reply::Unreadable(_)));
        assert!(matches!(
            read("erfüllbar", 0, ModelStyle::Literals),
            Reply::Silent(_)
        ));
        assert!(matches!(
            read("SAT", 134, ModelStyle::Literals),
            Reply::Crashed(_)
        ));
        assert_eq!(
            read("SAT", 1, ModelStyle::Literals),
            Reply::Satisfiable(None)
        );
        assert_eq!(
            read("SAT", 0, ModelStyle::Literals),
            Reply::Satisfiable(None)
        );
    }
}
