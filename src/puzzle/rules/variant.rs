//! Puzzles whose text states a variant of the rules. Such a puzzle is solved under that variant, or
//! refused.
//!
//! A notation states values for names, such as `distinct = 0` or `diagonals = 1`. Each must either
//! select a shipped kind of the same family, or be a `param` of the rules. The result is kept in
//! the puzzle's [`Variant`], which [`Rules::of`] and grounding follow.

use super::{Rules, Shipped};
use crate::ParseError;
use crate::logic::schema::Places;
use crate::puzzle::notation::{check_forms, has_name};
use crate::puzzle::{BOX_ROWS, Clues, Found, Kind, Rulebook, Variant, other_rules};
use crate::text::excerpt;

impl Rules {
    /// Resolves what a puzzle that was just read states about its rules, or refuses it.
    pub(super) fn settled(&self, mut found: Found) -> Result<Found, ParseError> {
        let settled = self
            .settle(&mut found.clues)
            .and_then(|()| self.check_prose(&found));
        let line = found.line;
        settled
            .map(|()| found)
            .map_err(|why| ParseError::new(line, 1, why))
    }

    fn settle(&self, clues: &mut Clues) -> Result<(), String> {
        let stated = std::mem::take(&mut clues.variant);
        let box_rows = clues.boxes.map(|it| it.height as i64);
        for (name, chosen) in &self.params {
            let own = stated.value(name).or(box_rows.filter(|_| name == BOX_ROWS));
            if let Some(own) = own.filter(|own| own != chosen) {
                return Err(format!(
                    "this puzzle states {name} = {own}, and {name} = {chosen} was asked for: leave that out"
                ));
            }
        }
        let mut flags: &[_] = &[];
        clues.variant.rules.clone_from(&stated.rules);
        if let Some(own) = self.shipped.filter(|_| stated.rules.is_none()) {
            let wanted = |name| stated.value(name).or(own.flag(name)).unwrap_or(0);
            let mut family = Shipped::all().filter(|it| it.family == own.family);
            let kind =
                family.find(|it| it.flags.iter().all(|&(name, value)| wanted(name) == value));
            let kind = kind.unwrap_or(own);
            clues.variant.rules = (kind.name != own.name).then(|| kind.text.into());
            flags = kind.flags;
        }
        let rules = self.of(clues);
        if let Some((name, _)) = self.params.iter().find(|it| !rules.has_param(&it.0)) {
            return Err(format!("this is a {}, which has no `{name}`", rules.title));
        }
        for (name, value) in stated.params {
            // A stated flag needs no `param` if it selected the kind, if it turns a variant off, or
            // if it asks for regions and the rules use them.
            let is_kept = flags.contains(&(&*name, value))
                || value == 0 && Shipped::all().any(|it| it.flag(&name).is_some())
                || name == "jigsaw" && rules.program.uses_regions;
            if rules.has_param(&name) {
                clues.variant.params.push((name, value));
            } else if name == "jigsaw" && !is_kept {
                return Err("this is a jigsaw Sudoku: it needs rules that use `region`".into());
            } else if !is_kept {
                return Err(lacks(&name, value));
            }
        }
        check_forms(&rules.program.schema, clues)?;
        rules.check_pieces(clues)?;
        match clues.boxes {
            Some(boxes) if rules.program.uses_regions && clues.regions.is_none() => {
                let tiles = clues
                    .size
                    .cells()
                    .map(|it| (it.row / boxes.height, it.col / boxes.width));
                *clues = std::mem::take(clues).with_regions(tiles);
            }
            Some(boxes) if !rules.has_param(BOX_ROWS) && clues.has_unusual_boxes() => {
                return Err(lacks(BOX_ROWS, boxes.height as i64));
            }
            _ => {}
        }
        match rules
            .shipped
            .filter(|_| rules.program.uses_regions && clues.regions.is_none())
        {
            Some(kind) => Err(format!(
                "this grid is read with its regions by the kind `{}`",
                kind.name
            )),
            None => Ok(()),
        }
    }

    /// The names of the numbers that the rules declare for a header.
    fn header_numbers(&self) -> impl Iterator<Item = &str> {
        let inputs = self.program.schema.inputs.iter();
        (inputs.filter(|it| it.places == Places::Header)).map(|it| &*it.name)
    }

    /// Text around a grid never sets the rules. If it seems to speak of other rules, as `2 stars`
    /// does, the puzzle is refused.
    fn check_prose(&self, found: &Found) -> Result<(), String> {
        (found.prose.lines()).try_for_each(|line| self.check_prose_line(line, found))
    }

    fn check_prose_line(&self, title: &str, found: &Found) -> Result<(), String> {
        const NUMBERS: [&str; 6] = ["zero", "one", "two", "three", "four", "five"];

        let (rules, said) = (self.of(&found.clues), words(&title.replace('★', " stars ")));
        if rules.shipped.is_some_and(|it| it.family == "sudoku") && names_other_sudoku(&said) {
            return Err(format!(
                "the text {} speaks of other rules than those of {}: give them in a file with `puzzle --rules`, or start that text with `#`",
                excerpt(title),
                rules.title
            ));
        }
        let number = |word: &String| {
            let spelled = NUMBERS.iter().zip(0..).find(|it| it.0 == word);
            spelled.map(|it| it.1).or(word.parse().ok())
        };
        let other_value = |(name, default): (String, i64)| {
            let is_it = |word: &str| word.trim_end_matches('s') == name.trim_end_matches('s');
            let before = said.windows(2).filter(|it| is_it(&it[1])).map(|it| &it[0]);
            let after = said.windows(2).filter(|it| it[0] == name).map(|it| &it[1]);
            let values: Vec<i64> = before.chain(after).filter_map(number).collect();
            let is_stated = found.clues.variant.value(&name).is_some()
                || rules.params.iter().any(|it| it.0 == name);
            let value = values
                .first()
                .filter(|_| !is_stated && !values.contains(&default))?;
            Some(format!("{name} = {value}"))
        };
        let other_kind = |kind: &Shipped| {
            let own = rules.shipped.filter(|it| it.family == kind.family)?;
            let (flag, value) = kind
                .flags
                .iter()
                .find(|it| it.1 != 0 && own.flag(it.0) == Some(0))?;
            let is_named = said
                .windows(2)
                .any(|it| [it.concat(), format!("{}{}", it[1], it[0])].contains(&kind.name.into()))
                || has_name(title, flag.trim_end_matches('s'));
            is_named.then(|| format!("{flag} = {value}"))
        };
        let other = rules.params().into_iter().find_map(other_value);
        match other.or_else(|| Shipped::all().find_map(other_kind)) {
            Some(other) => Err(format!(
                "the text {} speaks of other rules: put `# param {other}` above the grid, or start that text with `#`",
                excerpt(title)
            )),
            None => Ok(()),
        }
    }

    /// Adopts the puzzle of a link that was made under the kind `theirs`. If those are a user's own
    /// rules, the link is their only source, so the puzzle keeps them.
    pub(super) fn adopt_from(&self, theirs: &dyn Kind, clues: &mut Clues) -> Result<(), String> {
        let text = theirs.rules_text();
        let shipped = text.and_then(Shipped::copied_by);
        let is_related = match (self.shipped, shipped) {
            (_, None) if text.is_some() => {
                let other = text.filter(|it| !it.lines().eq(self.program.text.lines()));
                clues.variant.rules = other.map(Into::into);
                true
            }
            (Some(own), shipped) => shipped.is_some_and(|it| it.family == own.family),
            // A user's rules for a kind that comes with the program have its name in their title.
            (None, _) => has_name(&self.title, theirs.title()),
        };
        if !is_related {
            return Err(other_rules(theirs));
        }
        for &(name, value) in shipped.iter().flat_map(|it| it.flags) {
            let value = clues.variant.value(name).unwrap_or(value);
            clues.variant.state(name, value);
        }
        self.settle(clues)
    }

    /// What a written grid must state, so that it reads back under the same rules.
    pub(super) fn to_state(&self, clues: &Clues) -> Variant {
        let (rules, usual) = (self.of(clues), self.params());
        let flags = rules
            .shipped
            .iter()
            .flat_map(|it| it.flags)
            .filter(|it| it.1 != 0);
        let boxes = clues
            .boxes
            .filter(|_| rules.has_param(BOX_ROWS) && clues.has_unusual_boxes());
        let mut variant = Variant::default();
        for (name, value) in flags
            .copied()
            .chain(boxes.map(|it| (BOX_ROWS, it.height as i64)))
        {
            variant.state(name, value);
        }
        for param in clues.variant.params.iter().filter(|it| !usual.contains(it)) {
            variant.state(&param.0, param.1);
        }
        for (name, value) in rules.params_for(clues) {
            if rules.header_numbers().any(|it| it == name) {
                variant.state(&name, value);
            }
        }
        variant
    }
}

fn lacks(name: &str, value: i64) -> String {
    let (stated, declared) = (
        format!("{name} = {value}"),
        format!("param {name} = {value}"),
    );
    format!(
        "this puzzle states {}, which these rules do not take: rules that keep it say so with {}",
        excerpt(&stated),
        excerpt(&declared)
    )
}

/// Whether the words of a line name a kind of Sudoku that is not shipped, or a relative.
fn names_other_sudoku(said: &[String]) -> bool {
    /// These names always mean a variant. Both lists are written without spaces and hyphens.
    const NAMES: &str = "antiking antiknight calcudoku futoshiki kenken kingsmove knightsmove \
        kropki nonconsecutive renban sumdoku windoku";
    /// These are everyday words, or a grade, unless "Sudoku" follows.
    const KINDS: &str = "antidiagonal argyle arrow asterisk centerdot centredot chess consecutive \
        disjoint disjointgroups evenodd girandola greaterthan hyper inequality irregular killer \
        king knight nrc oddeven palindrome samurai sandwich skyscraper thermo thermometer whispers xv";

    let has = |list: &str, name: &str| list.split(' ').any(|it| it == name);
    let mut phrases = (1..=3).flat_map(|count| said.windows(count).map(<[_]>::concat));
    phrases.any(|it| has(NAMES, &it) || it.strip_suffix("sudoku").is_some_and(|it| has(KINDS, it)))
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words
        .filter(|it| !it.is_empty())
        .map(str::to_lowercase)
        .collect()
}
