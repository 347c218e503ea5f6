//! How each colour of a board looks. Hues repeat or blur for some eyes, so every colour also has
//! a short label that no other colour of the board shares.

use std::fmt;

use rustc_hash::FxHashSet;

use crate::sat::Formula;

/// An sRGB colour. It displays as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub(crate) u8, pub(crate) u8, pub(crate) u8);

/// In the order that they are handed out. The initials differ, so that they can serve as labels.
pub(crate) const NAMED: [(&str, Rgb); 12] = [
    ("red", Rgb(0xd9, 0x30, 0x3a)),
    ("blue", Rgb(0x24, 0x6b, 0xe0)),
    ("yellow", Rgb(0xfa, 0xcc, 0x2e)),
    ("green", Rgb(0x17, 0x85, 0x48)),
    ("purple", Rgb(0x8a, 0x45, 0xd1)),
    ("orange", Rgb(0xfb, 0x8f, 0x2c)),
    ("cyan", Rgb(0x4c, 0xd3, 0xe8)),
    ("fuchsia", Rgb(0xf7, 0x8a, 0xcf)),
    ("lime", Rgb(0xa9, 0xdb, 0x45)),
    ("walnut", Rgb(0x8c, 0x5a, 0x36)),
    ("silver", Rgb(0xb9, 0xc0, 0xcc)),
    ("navy", Rgb(0x39, 0x45, 0x94)),
];

/// The next ones, which have no names. Each lies as far as it can, in Oklab, from all before it.
const FURTHER: [Rgb; 8] = [
    Rgb(0x88, 0x08, 0x58),
    Rgb(0x88, 0x88, 0xa8),
    Rgb(0x08, 0xb8, 0x28),
    Rgb(0xd8, 0x48, 0xa8),
    Rgb(0x08, 0x58, 0x48),
    Rgb(0x98, 0x98, 0x48),
    Rgb(0xa8, 0xf8, 0xd8),
    Rgb(0xb8, 0x78, 0xf8),
];

/// The longest label, in characters.
const LABEL_LENGTH: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Paint {
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) fill: Rgb,
}

/// The look of each colour. One that is named for a hue, such as `red` or `r`, gets that hue.
pub(crate) fn paints(formula: &Formula) -> Vec<Paint> {
    let names: Vec<String> = formula.vars().map(|var| formula.name(var).into()).collect();
    let (labels, fills) = (labels(&names), fills(&names));
    let looks = names.into_iter().zip(labels).zip(fills);
    looks
        .map(|((name, label), fill)| Paint { name, label, fill })
        .collect()
}

fn labels(names: &[String]) -> Vec<String> {
    let numbers = || (1..=names.len()).map(|number| number.to_string()).collect();
    if (1..)
        .zip(names)
        .all(|(number, name)| *name == format!("x{number}"))
    {
        return numbers();
    }
    if names
        .iter()
        .all(|name| name.chars().count() <= LABEL_LENGTH)
        && names != ["red"]
    {
        return names.to_vec();
    }
    let start = |name: &String, length| -> String {
        let mut letters = name.chars().take(length);
        let initial = letters.next().map(|initial| initial.to_ascii_uppercase());
        initial.into_iter().chain(letters).collect()
    };
    // `q(1,2)` becomes `q12`, or else `12`.
    let squeezed = |with_family: bool| {
        let squeeze = |name: &String| {
            let (family, indices) = name.split_once('(').unwrap_or(("", name));
            let family = if with_family { family } else { "" };
            let label = format!("{family}{}", indices.replace([',', ')'], ""));
            (1..=LABEL_LENGTH)
                .contains(&label.chars().count())
                .then_some(label)
        };
        names.iter().map(squeeze).collect::<Option<Vec<_>>>()
    };
    let starts = |length| names.iter().map(|name| start(name, length)).collect();
    [true, false]
        .into_iter()
        .filter_map(squeezed)
        .chain((1..=LABEL_LENGTH).map(starts))
        .find(|labels| labels.iter().collect::<FxHashSet<_>>().len() == names.len())
        .unwrap_or_else(numbers)
}

fn fills(names: &[String]) -> Vec<Rgb> {
    let mut free = NAMED.to_vec();
    let mut claim = |name: &String| {
        let name = name.to_ascii_lowercase();
        let is_meant = |hue: &str| hue == name || hue[..1] == name;
        let position = free.iter().position(|(hue, _)| is_meant(hue))?;
        Some(free.remove(position).1)
    };
    let claimed: Vec<_> = names.iter().map(&mut claim).collect();
    let mut others = free
        .into_iter()
        .map(|(_, fill)| fill)
        .chain(FURTHER)
        .chain((0..).map(spread));
    claimed
        .into_iter()
        .filter_map(|fill| fill.or_else(|| others.next()))
        .collect()
}

/// Hues a golden angle apart, at three levels of lightness.
fn spread(index: usize) -> Rgb {
    let hue = (index as f64 * 137.508 + 165.0) % 360.0;
    let (lightness, saturation): (f64, f64) = [(0.36, 0.62), (0.78, 0.75), (0.6, 0.55)][index % 3];
    let channel = |offset: f64| {
        let sector = (offset + hue / 30.0) % 12.0;
        let swing = (sector - 3.0).min(9.0 - sector).clamp(-1.0, 1.0);
        ((lightness - saturation * lightness.min(1.0 - lightness) * swing) * 255.0).round() as u8
    };
    Rgb(channel(0.0), channel(8.0), channel(4.0))
}

impl Rgb {
    /// Black or white, whichever reads better on this. The contrast is always above 4.5.
    pub(crate) fn ink(self) -> Self {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            value if value <= 0.04045 => value / 12.92,
            value => libm::pow((value + 0.055) / 1.055, 2.4),
        };
        let luminance = 0.2126 * linear(self.0) + 0.7152 * linear(self.1) + 0.0722 * linear(self.2);
        if luminance > 0.18 {
            Self(0, 0, 0)
        } else {
            Self(255, 255, 255)
        }
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strings(names: &[&str]) -> Vec<String> {
        names.iter().map(|&name| name.to_owned()).collect()
    }

    #[test]
    fn labels_are_short_and_differ() {
        let cases: [(&[&str], &[&str]); 8] = [
            (&["q(1,2)", "t1"], &["q12", "t1"]),
            (&["in(1,2)", "in(2,1)"], &["12", "21"]),
            (&["in(1,12)", "in(11,2)"], &["1", "2"]),
            (&["red", "blue"], &["R", "B"]),
            (&["x1", "x2"], &["1", "2"]),
            (&["r", "a12"], &["r", "a12"]),
            (&["blue", "brown"], &["Bl", "Br"]),
            (&["pigeon1", "pigeon2"], &["1", "2"]),
        ];
        for (names, expected) in cases {
            assert_eq!(labels(&strings(names)), expected);
        }
    }

    #[test]
    fn twenty_colours_lie_well_apart() {
        let fills: Vec<_> = paints(&Formula::new(20)).iter().map(|it| it.fill).collect();
        for (at, one) in fills.iter().enumerate() {
            for other in &fills[..at] {
                let channels = [(one.0, other.0), (one.1, other.1), (one.2, other.2)];
                let is_apart = channels.iter().any(|(a, b)| a.abs_diff(*b) > 40);
                assert!(is_apart, "{one} and {other}");
            }
        }
    }

    #[test]
    fn a_colour_named_for_a_hue_gets_it_and_no_other_does() {
        let found = fills(&strings(&["rain", "b", "Red"]));
        assert_eq!(found, [NAMED[2].1, NAMED[1].1, NAMED[0].1]);
        assert_eq!(paints(&Formula::new(500)).len(), 500);
    }
}
