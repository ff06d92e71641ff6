//! Finding the answer in an output that has a label around it, or that uses other words.

use std::collections::BTreeMap;

use puzzlewise_text::clipped;

use super::sentence::Part;
use super::words::Vocabulary;
use crate::judge::Comparison;
use crate::judge::Output;

/// No label is longer, in bytes.
const MAX_LABEL: usize = 400;

/// What printing a list in Python or Java adds.
const LIST_MARKS: [char; 3] = ['[', ']', ','];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Extractor {
    /// What is kept of an output in sentences, before all else.
    part: Option<Part>,
    /// The fixed text before and after the answer.
    label: [String; 2],
    drops_list_marks: bool,
    /// Whole outputs, each with the problem's own word for it.
    words: BTreeMap<String, String>,
}

/// An output beside the right answer.
pub struct Observation<'a> {
    pub got: Output,
    pub expected: &'a Output,
    pub weight: usize,
}

impl Extractor {
    pub fn apply(&self, output: Output) -> Output {
        if *self == Self::default() {
            return output;
        }
        let printed = output.printed();
        let printed =
            self.part.and_then(|part| part.of(&printed)).unwrap_or_else(|| printed.into());
        let (text, [before, after]) = (printed.trim(), &self.label);
        let inside =
            text.strip_prefix(before.as_str()).and_then(|rest| rest.strip_suffix(after.as_str()));
        match (self.words.get(text), inside.unwrap_or(text)) {
            (Some(word), _) => word.as_str().into(),
            (None, text) if self.drops_list_marks => text.replace(LIST_MARKS, " ").as_str().into(),
            (None, text) => text.into(),
        }
    }

    /// The extractor under which the most weight is right, and that weight. The plain one wins ties.
    pub(super) fn learn(
        seen: &[Observation<'_>],
        comparison: &Comparison,
        vocabulary: &Vocabulary,
    ) -> (Self, usize) {
        let mut best = Self::learn_label(seen, comparison, vocabulary);
        for part in Part::ALL.into_iter().filter(|_| seen.iter().all(|one| !one.got.is_value())) {
            let of_one = |one: &Observation<'_>| Some(part.of(&one.got.text)?.into());
            let Some(outputs) = seen.iter().map(of_one).collect::<Option<Vec<Output>>>() else {
                continue;
            };
            let kept = Vec::from_iter(
                seen.iter().zip(outputs).map(|(one, got)| Observation { got, ..*one }),
            );
            let (extractor, score) = Self::learn_label(&kept, comparison, vocabulary);
            // A number that only repeats the input is right now and then, so a less likely part must do far better.
            if 2 * score > 3 * best.1
                && 2 * score > seen.iter().map(|one| one.weight).sum::<usize>() / 2
            {
                best = (Self { part: Some(part), ..extractor }, score);
            }
        }
        best
    }

    fn learn_label(
        seen: &[Observation<'_>],
        comparison: &Comparison,
        vocabulary: &Vocabulary,
    ) -> (Self, usize) {
        let score = |extractor: &Self| -> usize {
            let is_right = |one: &&Observation<'_>| {
                comparison.objection(&extractor.apply(one.got.clone()), one.expected).is_none()
            };
            seen.iter().filter(is_right).map(|one| one.weight).sum()
        };
        let mut best = (Self::default(), score(&Self::default()));
        if seen.iter().any(|one| one.got.is_value() && one.expected.is_value()) {
            return best;
        }
        let texts = Vec::from_iter(seen.iter().map(|one| {
            [one.got.printed().trim().to_owned(), one.expected.printed().trim().to_owned()]
        }));
        let mut labels =
            Vec::from_iter(texts.iter().flat_map(|[got, expected]| labels(got, expected)));
        labels.sort();
        labels.dedup();
        // A label that comes and goes, as `not` does, is part of the answer.
        labels.retain(|[before, after]| {
            texts.iter().all(|[got, expected]| {
                expected == "-1" || (got.starts_with(before) && got.ends_with(after))
            })
        });
        let words = vocabulary.match_words(&texts, seen.iter().map(|one| one.weight));
        for label in [Default::default()].into_iter().chain(labels) {
            for (drops_list_marks, words) in [
                (false, BTreeMap::new()),
                (true, BTreeMap::new()),
                (false, words.clone()),
                (true, words.clone()),
            ] {
                let extractor = Self { part: None, label: label.clone(), drops_list_marks, words };
                best = Some(score(&extractor))
                    .filter(|&score| score > best.1)
                    .map_or(best, |score| (extractor, score));
            }
        }
        best
    }

    pub(super) fn causes(&self) -> impl Iterator<Item = &'static str> {
        let has_label =
            self.label != Self::default().label || self.drops_list_marks || self.part.is_some();
        let label = has_label.then_some("It prints a prompt, a label or brackets around its answer. A judge wants the answer alone.");
        label.into_iter().chain(
            (!self.words.is_empty()).then_some("It answers in other words than the problem does."),
        )
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let sides = self.label.iter().zip(["before", "after"]).filter(|(text, _)| !text.is_empty());
        let mut notes = Vec::from_iter(
            sides.map(|(text, side)| format!("Looked past {} {side} the answer.", quoted(text))),
        );
        notes.extend(
            self.drops_list_marks.then(|| "Looked past the brackets and commas of a list.".into()),
        );
        notes.splice(..0, self.part.map(|part| part.note().into()));
        notes.extend(self.reading().map(|pairs| format!("Read {pairs}.")));
        notes
    }

    /// Which of the problem's words each of the program's stands for.
    pub fn reading(&self) -> Option<String> {
        let pairs =
            self.words.iter().map(|(got, word)| format!("{} as {}", quoted(got), quoted(word)));
        Some(Vec::from_iter(pairs).join(" and ")).filter(|pairs| !pairs.is_empty())
    }
}

fn quoted(text: &str) -> String {
    format!("`{}`", clipped(&Vec::from_iter(text.split_whitespace()).join(" "), 60))
}

/// The text around each place where `got` has the answer, if that text is a label and not more data.
fn labels(got: &str, expected: &str) -> Vec<[String; 2]> {
    let (mut words, lower) =
        (expected.split_whitespace().map(str::to_ascii_lowercase), got.to_ascii_lowercase());
    let Some(first) = words.next() else { return Vec::new() };
    let last = words.next_back().unwrap_or_else(|| first.clone());
    let is_joined = |c: char| c.is_alphanumeric() || c == '-';
    let has_no_data = |text: &str, beside: Option<&str>| {
        let is_number = |text: &str| {
            text.contains(char::is_numeric)
                && !text.contains(char::is_alphabetic)
                && !text.ends_with(':')
        };
        text.len() <= MAX_LABEL && !beside.is_some_and(is_number) && !text.lines().any(is_number)
    };
    let starts = lower.match_indices(&first).map(|(start, _)| start).take(8).filter(|&start| {
        let before = &got[..start];
        !before.ends_with(is_joined) && has_no_data(before, before.split_whitespace().next_back())
    });
    let ends = Vec::from_iter(
        lower.rmatch_indices(&last).map(|(start, _)| start + last.len()).take(8).filter(|&end| {
            !got[end..].starts_with(is_joined)
                && has_no_data(&got[end..], got[end..].split_whitespace().next())
        }),
    );
    let pairs = starts.flat_map(|start| {
        ends.iter().filter(move |&&end| start < end).map(move |&end| (start, end))
    });
    pairs.map(|(start, end)| [got[..start].into(), got[end..].into()]).collect()
}
