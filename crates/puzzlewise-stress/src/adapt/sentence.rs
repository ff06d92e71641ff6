//! Finding the answer among prompts and sentences that change with the input, as in
//! `Enter number 2: The sum of 3 and 4 is 7.`

use std::collections::HashSet;

/// The part of such an output that holds the answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Part {
    /// The numbers that stand together, with so many such runs after them.
    Numbers(usize),
    /// Each different word once, so without the numbers and the repeats of a prompt.
    Words,
}

impl Part {
    /// The most likely first.
    pub const ALL: [Self; 4] = [Self::Numbers(0), Self::Words, Self::Numbers(1), Self::Numbers(2)];

    /// `None` if `text` lacks it, or has no words.
    pub fn of(self, text: &str) -> Option<String> {
        let (mut runs, mut words, mut is_in_run) = (Vec::<Vec<&str>>::new(), Vec::new(), false);
        for token in text
            .split_inclusive([':', '=', '?'])
            .flat_map(|part| part.split([' ', '\t', '\n', '\r', ',', '[', ']', '(', ')']))
        {
            let bare = token.trim_end_matches(['.', '!', ':', '=', '?']);
            let is_number = bare.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && bare.parse::<f64>().is_ok();
            match runs.last_mut() {
                Some(run) if is_number && is_in_run => run.push(bare),
                _ if is_number => runs.push(vec![bare]),
                _ => words.extend(Some(bare).filter(|word| word.starts_with(char::is_alphabetic))),
            }
            is_in_run = if token.is_empty() { is_in_run } else { is_number && bare == token };
        }
        let mut seen = HashSet::new();
        words.retain(|word| seen.insert(*word));
        let part =
            if let Self::Numbers(later) = self { runs.iter().rev().nth(later)? } else { &words };
        (!words.is_empty()).then(|| part.join(" "))
    }

    pub fn note(self) -> &'static str {
        match self {
            Self::Numbers(0) => "Took the last number or list in its sentences for the answer.",
            Self::Numbers(_) => "Took a number or a list inside its sentences for the answer.",
            Self::Words => "Looked past the numbers and the repeated prompts in its sentences.",
        }
    }
}

#[test]
fn the_answer_is_found_in_a_sentence() {
    for (text, part, wanted) in [
        (
            "Enter number 1: Enter number 2: The sum of 3 and -4 is -1.\nPress Enter",
            Part::Numbers(0),
            Some("-1"),
        ),
        ("Number 1: Number 2: 17\n", Part::Numbers(0), Some("17")),
        ("a? b? 2 + 3=5", Part::Numbers(0), Some("5")),
        ("x: x: Sorted: [1, 2.5, 3]", Part::Numbers(0), Some("1 2.5 3")),
        ("There are 12 ways to climb 5 steps", Part::Numbers(1), Some("12")),
        ("n: n: 7 is odd!", Part::Words, Some("n is odd")),
        ("3 7", Part::Numbers(0), None),
    ] {
        assert_eq!(part.of(text).as_deref(), wanted, "{text}");
    }
}
