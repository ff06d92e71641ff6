//! Reading past what a text does not write.
//!
//! A hidden value that has only one choice is computed. One that is in a size is guessed, and each
//! guess is a reading. Of any other, only an interval is known, and the data holds a stand-in.

use super::beam::{Beam, Line};
use super::reading::{Piece, Reading};
use crate::data::Node;
use crate::syntax::interval::{nearest_zero, trimmed, window};
use crate::syntax::{FieldId, Interval, Item, Visibility};

/// A size is first guessed from this many runs of lines.
const RUNS_TO_GUESS_FROM: usize = 4;

/// The readings of a hidden field, or of a hidden list of patterns.
pub fn pass_hidden<'a>(beam: &mut Beam<'a>, start: Reading<'a>, item: &Item) -> Vec<Reading<'a>> {
    let scope = &start.checker.scope;
    let shape = scope.shape;
    let single = item.as_field().filter(|&id| shape.fields[id].is_single());
    let values = match single.and_then(|id| Some((id, scope.single_range(id).ok()?))) {
        Some((_, (low, high))) if low == high => vec![low],
        Some((id, range)) if shape.fields[id].visibility == Visibility::Implied => {
            guesses(beam, &start, id, range)
        }
        _ => Vec::new(),
    };
    let Some(id) = single.filter(|_| !values.is_empty()) else {
        let mut readings = vec![start];
        beam.advance(&mut readings, |reading| {
            reading.log.push(Piece::Node(Node::blank(shape, item)));
            let place = reading.cursor.position().0;
            let mut fields = item.descendants().into_iter().filter_map(Item::as_field);
            fields.try_for_each(|id| reading.check(|checker| checker.unknown_field(id, place)))
        });
        return readings;
    };
    let mut all = Vec::new();
    for (value, reading) in values.iter().zip(std::iter::repeat_n(start, values.len())) {
        let mut readings = vec![reading];
        beam.advance(&mut readings, |reading| {
            reading.log.push(Piece::Node(Node::One(*value)));
            reading.check(|checker| checker.field(id, &Node::One(*value)))
        });
        all.append(&mut readings);
    }
    all
}

/// Values for a size that suit the number of lines that are left, the most likely first. There is at
/// least one.
fn guesses(beam: &mut Beam<'_>, start: &Reading<'_>, id: FieldId, range: Interval) -> Vec<i128> {
    let suits = |values| beam.may_go_on(start, start.ahead().supposing(id, values));
    let range @ (low, high) = trimmed(range, suits).unwrap_or(range);
    let sizes = sizes_ahead(beam.lines_left(start));
    // A size is seldom far larger than its text. That of a graph may be, and any large one will do.
    let (first, last) = window(range, nearest_zero(range), 2 * beam.text_length() as i128 + 16);
    // As in `a[n]`, `tree n`, `a[n+1]` and `s[2*n]`.
    let solutions = [|size| size, |size| size + 1, |size| size - 1, |size| size / 2];
    let likely = solutions
        .iter()
        .flat_map(|solve: &fn(i128) -> i128| sizes.iter().map(|&size| solve(size as i128)))
        .chain([high]);
    let mut values = Vec::new();
    for value in likely.filter(|value| (low..=high).contains(value)) {
        values.extend((!values.contains(&value)).then_some(value));
    }
    let likely = values.clone();
    let mut others = (first..=last).filter(|value| !likely.contains(value));
    values.extend(others.by_ref().take(beam.width));
    beam.has_left_out |= others.next().is_some();
    values
}

/// For each of the next runs of lines with as many words: its lines, those words, and the length of its first.
fn sizes_ahead(lines: &[Line]) -> Vec<usize> {
    let rests = std::iter::successors(Some(lines), |rest| Some(&rest[rest.first()?.run..]));
    let firsts = rests.filter_map(<[Line]>::first).take(RUNS_TO_GUESS_FROM);
    firsts.flat_map(|line| [line.run, line.words, line.first_length]).collect()
}
