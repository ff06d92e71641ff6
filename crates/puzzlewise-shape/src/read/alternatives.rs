//! The ways in which a text may go on, at a list without a count or at an `either`.

use super::beam::Beam;
use super::fields::{EMPTY, one_of, parsed};
use super::reading::Reading;
use crate::data::NULL;
use crate::lookahead::{Lookahead, Pending};
use crate::rules::{MAX_VALUES, Ranges, Scope, lists};
use crate::syntax::{Extent, Field, FieldId, Interval, Item, Kind, Origin, Shape};
use puzzlewise_text::{Diagnostic, Token};

/// Whether the field `id` starts a list without a count, and `rest` has more fields on its line.
pub fn is_open_list(shape: &Shape, id: FieldId, rest: &[Item]) -> bool {
    let is_line_end =
        |item: &Item| item.as_field().is_some_and(|id| shape.fields[id].origin == Origin::LineEnd);
    shape.fields[id].has_open_end()
        || (shape.fields[id].origin == Origin::PatternCount
            && !rest.get(1).is_some_and(is_line_end))
}

/// The readings of a list without a count that is followed on its line by the first of `rest`.
/// The longest is best.
pub fn read_open_list<'a>(
    beam: &mut Beam<'a>,
    start: Reading<'a>,
    id: FieldId,
    rest: &'a [Item],
) -> Vec<Reading<'a>> {
    let field = &start.checker.scope.shape.fields[id];
    let lengths = match start.checker.scope.single_range(id) {
        Err(_) => vec![None],
        // A string is one word or none.
        Ok((0, _)) if field.is_text() && field.origin != Origin::PatternToken => {
            vec![None, Some(0)]
        }
        Ok(_) if field.is_text() => vec![None],
        Ok(range) => likely_lengths(beam, &start, id, range, rest),
    };
    let mut all = Vec::new();
    for length in lengths {
        let mut readings = vec![start.clone()];
        beam.advance(&mut readings, |reading| reading.field(id, length));
        all.append(&mut readings);
    }
    all
}

/// The lengths that leave the right words for the rest of the line, longest first.
fn likely_lengths<'a>(
    beam: &mut Beam<'a>,
    start: &Reading<'a>,
    id: FieldId,
    (fewest, most): Interval,
    rest: &[Item],
) -> Vec<Option<usize>> {
    let scope = &start.checker.scope;
    let field = &scope.shape.fields[id];
    let words = Vec::from_iter(start.cursor.clone().line(fewest > 0));
    beam.spend(words.len());

    // For each length from 0, how many words the field itself takes.
    let taken = match field.origin {
        Origin::PatternCount => vec![0; words.len() + 1],
        _ if field.is_binary_tree() => {
            let ends = (1..=words.len()).filter(|&end| words[end - 1].text != NULL);
            Vec::from_iter([0].into_iter().chain(ends))
        }
        _ => Vec::from_iter(0..=longest_list(scope, id, &words)),
    };
    let longest = most.min(taken.len() as i128 - 1) as usize;
    let is_last =
        |item: &Item| matches!(item, Item::Field(id) if scope.shape.fields[*id].ends_line);
    let line = &rest[..rest.iter().position(is_last).map_or(0, |last| last + 1)];
    let mut trial = scope.clone();
    let mut fitting =
        (fewest.min(longest as i128 + 1) as usize..=longest).rev().filter(|&length| {
            trial.set(id, length as i128);
            may_fill(&mut trial, line, &words[taken[length]..])
        });
    let mut lengths = Vec::from_iter(fitting.by_ref().take(beam.width).map(Some));
    beam.has_left_out |= fitting.next().is_some();
    if lengths.is_empty() {
        // This reading will fail, at the word that is most likely wrong.
        let length = words.len().saturating_sub(line.len()) as i128;
        lengths.push(Some(length.clamp(fewest, most).min(MAX_VALUES as i128 + 1) as usize));
    }
    lengths
}

/// How many of `words` could be the values of the list `id`.
fn longest_list(scope: &Scope<'_>, id: FieldId, words: &[Token<'_>]) -> usize {
    let (field, range) = (&scope.shape.fields[id], scope.range(id).unwrap_or(EMPTY));
    let values = Vec::from_iter(words.iter().map_while(|&word| parsed(field, word.text, range)));
    // If a list keeps its rules, so does each prefix of it.
    Vec::from_iter(1..=values.len()).partition_point(|&length| {
        lists::check(field, &values[..length], &Ranges::Same(range)).is_ok()
    })
}

/// `false` only if the fields of `line` cannot take exactly `words`. Lists are not looked into.
fn may_fill(scope: &mut Scope<'_>, line: &[Item], mut words: &[Token<'_>]) -> bool {
    // Later sizes and ranges may depend on the values of a list.
    if !scope.lists.is_empty() {
        return true;
    }
    let fields = &scope.shape.fields;
    let has_known_length = |id: FieldId| {
        !(matches!(fields[id].extent, Extent::Unwritten(_))
            || fields[id].is_binary_tree()
            || fields[id].origin == Origin::PatternCount)
    };
    for (index, item) in line.iter().enumerate() {
        let id = match *item {
            Item::Field(id) if has_known_length(id) => id,
            _ => {
                let pending = &[Pending::Items(&line[index..])];
                let counts = Lookahead::new(scope, pending).words();
                return counts
                    .is_none_or(|(fewest, most)| (fewest..=most).contains(&(words.len() as i128)));
            }
        };
        let field = &fields[id];
        let taken = match (&field.extent, scope.dimensions(id)) {
            (Extent::One, _) => {
                let range = scope.range(id).unwrap_or(EMPTY);
                let Some(value) = words.first().and_then(|word| parsed(field, word.text, range))
                else {
                    return false;
                };
                scope.set(id, value);
                1
            }
            (_, Ok((_, length))) if matches!(field.kind, Kind::Text { .. }) => length.min(1),
            (_, Ok((_, length))) => length,
            (_, Err(_)) => return false,
        };
        let Some(rest) = words.get(taken..) else { return false };
        words = rest;
    }
    words.is_empty()
}

/// The words with which `form` may start, if it starts with a choice of words.
pub fn first_words<'a>(shape: &'a Shape, form: &[Item]) -> Option<&'a [String]> {
    let Item::Field(id) = form.iter().find(|item| !item.is_rule() && !shape.hides(item))? else {
        return None;
    };
    match &shape.fields[*id] {
        Field { extent: Extent::One, kind: Kind::Word(words), .. } => Some(words),
        _ => None,
    }
}

/// The error that every one of `forms` starts with a word, and the text has none of those.
pub fn unknown_form(shape: &Shape, forms: &[Vec<Item>], reading: &Reading<'_>) -> Diagnostic {
    let words = forms.iter().flat_map(|form| first_words(shape, form).unwrap_or_default());
    let expected = one_of(words).unwrap_or("the first word of a form".into());
    match reading.cursor.clone().word() {
        Some(word) => word.expected(&expected),
        None => reading.cursor.missing(&expected),
    }
}
