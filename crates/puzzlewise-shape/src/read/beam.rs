//! Which readings of a text are worth following.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::cursor::lines_of;
use super::reading::Reading;
use crate::lookahead::Lookahead;
use puzzlewise_text::Diagnostic;

/// A reading is compared with only this many that are like it, so that pruning takes linear time.
const MAX_RIVALS: usize = 8;

/// Looking ahead costs about as much as reading this many values.
const LOOKAHEAD_STEPS: usize = 4;

pub struct Beam<'a> {
    text: &'a str,
    /// How many readings are followed at once.
    pub width: usize,
    /// Whether a reading that might be right was dropped.
    pub has_left_out: bool,
    /// How many more items and values may be read.
    pub steps: usize,
    /// Of the reading that came farthest.
    error: Option<Diagnostic>,
    lines: OnceCell<Vec<Line>>,
}

/// A line of the text that is not blank.
pub struct Line {
    /// Of its last word.
    end: usize,
    pub words: usize,
    /// The characters of its first word.
    pub first_length: usize,
    /// How many lines in a row, from this one on, have as many words.
    pub run: usize,
}

impl<'a> Beam<'a> {
    pub fn new(text: &'a str, steps: usize) -> Self {
        Self { text, width: 1, has_left_out: false, steps, error: None, lines: OnceCell::new() }
    }

    /// Takes each reading a step on, and drops those that fail.
    pub fn advance(
        &mut self,
        readings: &mut Vec<Reading<'a>>,
        step: impl Fn(&mut Reading<'a>) -> Result<(), Diagnostic>,
    ) {
        readings.retain_mut(|reading| {
            if reading.checker.scope.shape.watch.stops_after(1) {
                self.steps = 0;
            }
            if self.steps == 0 {
                return false;
            }
            let outcome = step(reading);
            self.spend(1 + std::mem::take(&mut reading.unpaid_values));
            outcome.map_err(|error| self.note(error)).is_ok()
        });
    }

    pub fn text_length(&self) -> usize {
        self.text.len()
    }

    pub fn spend(&mut self, steps: usize) {
        self.steps = self.steps.saturating_sub(steps);
    }

    /// Records why a reading failed.
    pub fn note(&mut self, error: Diagnostic) {
        let place = |error: &Diagnostic| error.span.as_ref().map(|span| (span.start, span.end));
        if self.error.as_ref().is_none_or(|farthest| place(farthest) < place(&error)) {
            self.error = Some(error);
        }
    }

    /// Keeps the best readings, at most [`Self::width`].
    pub fn prune(&mut self, readings: &mut Vec<Reading<'a>>) {
        if readings.len() > 1 {
            self.merge(readings);
        }
        if readings.len() > self.width {
            self.spend(LOOKAHEAD_STEPS * readings.len());
            readings.sort_by_cached_key(|reading| !self.is_promising(reading));
            self.has_left_out |= self.is_promising(&readings[self.width]);
            readings.truncate(self.width);
        }
    }

    pub fn into_error(self) -> Diagnostic {
        if let Some(error) = self.error.filter(|_| self.steps > 0) {
            return error;
        }
        Diagnostic::new("no valid reading of this input was found: the shape allows too many")
            .help("start each form of an `either` with a word of its own, and give lists a count")
    }

    /// Of readings with the same future, keeps only those that leave the most room in their sums.
    fn merge(&self, readings: &mut Vec<Reading<'a>>) {
        let mut alike = BTreeMap::<u64, Vec<usize>>::new();
        for reading in std::mem::take(readings) {
            let rivals = alike.entry(reading.future()).or_default();
            let latest = || rivals.iter().rev().take(MAX_RIVALS).copied();
            if latest().any(|rival| readings[rival].has_totals_within(&reading)) {
                continue;
            }
            // The narrowest beam stays with its first choice for as long as that works.
            let beaten = latest()
                .find(|&rival| self.width > 1 && reading.has_totals_within(&readings[rival]));
            if let Some(rival) = beaten {
                readings[rival] = reading;
            } else {
                rivals.push(readings.len());
                readings.push(reading);
            }
        }
    }

    /// `false` only if `reading` must fail later. It is still followed if there is room, since its
    /// error may be the one to show.
    fn is_promising(&self, reading: &Reading<'a>) -> bool {
        self.may_go_on(reading, reading.ahead())
    }

    /// `false` only if what is `ahead` of `reading` cannot be the rest of the text.
    pub fn may_go_on(&self, reading: &Reading<'_>, ahead: Lookahead<'_>) -> bool {
        let lines_left = self.lines_left(reading).len() as i128;
        ahead.is_possible()
            && ahead.lines().is_none_or(|(fewest, most)| (fewest..=most).contains(&lines_left))
    }

    pub fn lines_left(&self, reading: &Reading<'_>) -> &[Line] {
        let lines = self.lines.get_or_init(|| measure_lines(self.text));
        &lines[lines.partition_point(|line| line.end <= reading.cursor.position().0)..]
    }
}

fn measure_lines(text: &str) -> Vec<Line> {
    let mut lines = Vec::from_iter(lines_of(text).filter_map(|line| {
        let mut words = line.text.split_whitespace();
        let first_length = words.next()?.chars().count();
        let end = line.start + line.text.trim_end().len();
        Some(Line { end, words: 1 + words.count(), first_length, run: 1 })
    }));
    for at in (1..lines.len()).rev() {
        if lines[at - 1].words == lines[at].words {
            lines[at - 1].run += lines[at].run;
        }
    }
    lines
}
