//! From the words of a line to the values of its fields.

use super::cursor::{Cursor, LineBreaks};
use super::reading::{Piece, Reading};
use crate::data::{NULL, Node, binary_tree};
use crate::rules::{Cause, MAX_VALUES, Ranges, Scope, Violation};
use crate::syntax::{
    ANY, Decimal, EMPTY_TOKEN, Edges, Extent, Field, FieldId, Grammar, Interval, Kind, Origin,
};
use puzzlewise_text::{Diagnostic, Span, Token, counted};

/// An error lists the words that were expected if they are this few.
const FEW_WORDS: usize = 8;

/// No value fits it. That does no harm to an empty list.
pub const EMPTY: Interval = (1, 0);

impl<'a> Reading<'a> {
    /// Reads and checks a field. `length` is for a list without a count. Otherwise it takes as many
    /// values as it can.
    pub fn field(&mut self, id: FieldId, length: Option<usize>) -> Result<(), Diagnostic> {
        let field = &self.checker.scope.shape.fields[id];
        let is_mid_line = self.cursor.position().1;
        let (rows, lengths) = self.check(|checker| dimensions(&checker.scope, id, length))?;
        let ranges = match rows > 0 && lengths.0 > 0 {
            true if field.varies_by_place() => {
                self.check(|checker| checker.scope.ranges(id, checker.scope.layout(id)?))?
            }
            true => Ranges::Same(self.check(|checker| checker.scope.range(id))?),
            false => Ranges::Same(self.checker.scope.range(id).unwrap_or(EMPTY)),
        };
        let node = match field.origin {
            Origin::PatternCount => match length {
                Some(length) => Node::One(length as i128),
                None => self.pattern_count(field, ranges.hull())?,
            },
            _ if field.may_be_empty_token() => self.token_or_nothing(field, lengths.1, &ranges)?,
            _ if field.is_binary_tree() => self.binary_tree(field, lengths, ranges.hull())?,
            _ => self.values(field, rows, lengths, &ranges)?,
        };
        self.check(|checker| checker.field(id, &node))?;
        self.end_field(field, rows)?;
        self.match_written(is_mid_line, |text| field.write(&node, text))?;
        self.log.push(Piece::Node(node));
        Ok(())
    }

    /// Notes where a field stands. Only a count is parsed, and nothing is copied.
    pub fn locate(&mut self, id: FieldId) -> Result<(), Diagnostic> {
        let scope = &mut self.checker.scope;
        let field = &scope.shape.fields[id];
        let (rows, lengths) =
            dimensions(scope, id, None).map_err(|error| bad_count(&self.spans, error))?;
        // A table is taken for this shape only if its counts are ones that the shape allows.
        let is_strict = self.cursor.breaks == LineBreaks::Table;
        let mut span: Option<Span> = None;
        each_word(&mut self.cursor, field, rows, lengths, |word| {
            span.get_or_insert(word.span()).end = word.span().end;
            if field.is_count() {
                let count = word.integer::<u64>()?.into();
                if is_strict && scope.range(id).is_ok_and(|(least, _)| count < least) {
                    return Err(word.expected("a larger count"));
                }
                scope.set(id, count);
            }
            Ok(())
        })?;
        self.spans.extend(span.map(|span| (id, span)));
        self.end_field(field, rows)
    }

    fn end_field(&mut self, field: &Field, rows: usize) -> Result<(), Diagnostic> {
        if field.ends_line && rows > 0 { self.cursor.end_line() } else { Ok(()) }
    }

    fn values(
        &mut self,
        field: &Field,
        rows: usize,
        lengths: Interval,
        ranges: &Ranges,
    ) -> Result<Node, Diagnostic> {
        let mut cells = Vec::new();
        each_word(&mut self.cursor, field, rows, lengths, |word| {
            let (before, end) = (cells.len(), word.span().end);
            if let Kind::Text { .. } = field.kind {
                for character in word.characters().take(MAX_VALUES + 1) {
                    self.unpaid_values += 1;
                    cells.push(value(field, character, ranges.hull())?);
                }
            } else {
                self.unpaid_values += 1;
                cells.push(value(field, word, ranges.at(before))?);
            }
            let found = cells.len() - before;
            let message = match field.kind {
                _ if cells.len() > MAX_VALUES => {
                    format!("in `{}`, {}", field.name, Cause::TooManyValues)
                }
                Kind::Text { .. } if !(lengths.0..=lengths.1).contains(&(found as i128)) => {
                    wrong_length(field, lengths, found)
                }
                _ => return Ok(()),
            };
            Err(Diagnostic::at(end..end, message))
        })?;
        Ok(match field.extent {
            Extent::One => Node::One(cells[0]),
            Extent::Grid { .. } => Node::Grid { rows, columns: lengths.0 as usize, cells },
            Extent::List(_) | Extent::Unwritten(_) => Node::List(cells),
        })
    }

    fn token_or_nothing(
        &mut self,
        field: &Field,
        longest: i128,
        ranges: &Ranges,
    ) -> Result<Node, Diagnostic> {
        let mut after = self.cursor.clone();
        if after.word().is_none_or(|word| word.text != EMPTY_TOKEN) {
            return self.values(field, 1, (1, longest), ranges);
        }
        self.cursor = after;
        Ok(Node::List(Vec::new()))
    }

    /// The number of words that are left on the line.
    fn pattern_count(&self, field: &Field, (low, high): Interval) -> Result<Node, Diagnostic> {
        let mut rest = self.cursor.clone();
        let count = rest.line(low > 0).count() as i128;
        if (low..=high).contains(&count) {
            return Ok(Node::One(count));
        }
        Err(rest.error(format!("expected `{}` from {low} to {high}, found {count}", field.name)))
    }

    /// At the end of a line, it may have `null` after its last value.
    fn binary_tree(
        &mut self,
        field: &Field,
        lengths @ (fewest, most): Interval,
        range: Interval,
    ) -> Result<Node, Diagnostic> {
        let (mut slots, mut found) = (Vec::new(), 0);
        while found <= MAX_VALUES && (field.ends_line || (found as i128) < most) {
            let Some(word) = self.cursor.line(fewest > 0).next() else { break };
            let slot = (word.text != NULL).then(|| value(field, word, range)).transpose()?;
            (found, self.unpaid_values) =
                (found + usize::from(slot.is_some()), self.unpaid_values + 1);
            slots.push(slot);
        }
        if !(fewest..=most).contains(&(found as i128)) {
            return Err(self.cursor.error(wrong_length(field, lengths, found)));
        }
        let (values, depths) = binary_tree::from_level_order(&slots).ok_or_else(|| {
            self.cursor.error(format!(
                "in `{}`, a value has no parent: there are too many `null`",
                field.name
            ))
        })?;
        Ok(Node::Tree { values, depths })
    }

    /// Starts the next edge, and reads its ends.
    pub fn edge(&mut self, graph: &Edges) -> Result<(), Diagnostic> {
        let is_first = self.next_turn().is_first();
        let vertices = self.check(|checker| checker.scope.value(&graph.vertices))?;
        let mut vertex = || {
            let word = self.cursor.word().ok_or_else(|| self.cursor.missing("a vertex"))?;
            let (first, last) = (graph.first, graph.written(vertices));
            let written = word.text.parse().ok().filter(|vertex| (first..=last).contains(vertex));
            let vertex = written.map(|written| written - first + 1);
            vertex.ok_or_else(|| word.expected(&format!("a vertex from {first} to {last}")))
        };
        let ends = [vertex()?, vertex()?];
        if graph.rules.ordered && ends[0] > ends[1] {
            return Err(self.cursor.error(Cause::NotOrdered.to_string()));
        }
        self.check(|checker| checker.start_edge(graph, ends, is_first))?;
        self.log.push(Piece::Ends(ends));
        self.match_written(false, |text| graph.write_ends(ends, text))?;
        if graph.body.is_empty() { self.cursor.end_line() } else { Ok(()) }
    }
}

/// The rows of a field, and how long each may be.
#[inline]
fn dimensions(
    scope: &Scope<'_>,
    id: FieldId,
    length: Option<usize>,
) -> Result<(usize, Interval), Violation> {
    let (rows, columns) = match (&scope.shape.fields[id].extent, length) {
        (_, Some(length)) => (1, length),
        (Extent::Unwritten(_), None) => return Ok((1, scope.single_range(id)?)),
        _ => scope.dimensions(id)?,
    };
    Ok((rows, (columns as i128, columns as i128)))
}

/// Gives `take` the words of each row of a field. A string is one word.
#[inline]
fn each_word<'a>(
    cursor: &mut Cursor<'a>,
    field: &Field,
    rows: usize,
    lengths: Interval,
    mut take: impl FnMut(Token<'a>) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let per_row = if matches!(field.kind, Kind::Text { .. }) { 1 } else { usize::MAX };
    let [fewest, most] = [lengths.0, lengths.1].map(|length| length.min(per_row as i128) as usize);
    let may_wrap =
        cursor.breaks == LineBreaks::Wrapped && !matches!(field.extent, Extent::Grid { .. });
    let takes_line = field.may_hold_spaces();
    for row in 0..rows {
        let start = cursor.position();
        for found in 0..most.max(takes_line.into()) {
            let word = match () {
                _ if takes_line => Some(cursor.whole_line()),
                _ if may_wrap => cursor.word_anywhere(),
                _ => cursor.line(fewest > 0).next(),
            };
            match word {
                Some(word) => take(word)?,
                None if found < fewest => {
                    return Err(missing(cursor, field, [row, found], rows, lengths));
                }
                None => break,
            }
        }
        if field.ends_line && row + 1 < rows {
            cursor.end_line()?;
        }
        // Empty rows may take no text, so a huge count of them would never run out.
        if most == 0 && cursor.position() == start {
            break;
        }
    }
    Ok(())
}

/// The error that a row ends after `found` words.
fn missing(
    cursor: &Cursor<'_>,
    field: &Field,
    [row, found]: [usize; 2],
    rows: usize,
    lengths: Interval,
) -> Diagnostic {
    let (name, columns) = (&field.name, lengths.0);
    let in_grid = format!("row {} of {rows} of `{name}`", row + 1);
    cursor.missing(&match (&field.extent, &field.kind) {
        (Extent::Grid { .. }, Kind::Text { .. }) => in_grid,
        (Extent::Grid { .. }, _) => format!("value {} of {columns} in {in_grid}", found + 1),
        (Extent::One, Kind::Word(words)) if name.is_empty() || words.len() <= FEW_WORDS => {
            described(field)
        }
        (Extent::One, _) | (_, Kind::Text { .. }) => format!("`{name}`"),
        (Extent::List(_), _) => {
            format!("{} of `{name}`, not {found}", counted(columns as usize, "value"))
        }
        (Extent::Unwritten(_), _) => return cursor.error(wrong_length(field, lengths, found)),
    })
}

fn wrong_length(field: &Field, (fewest, most): Interval, found: usize) -> String {
    if let Some(Grammar::Pattern(_)) = field.grammar() {
        return format!("in `{}`, {}", field.name, Cause::NoMatch);
    }
    let wanted = if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
    format!("expected `{}` to have a length of {wanted}, found {found}", field.name)
}

/// Places `violation` at the count on which it depends, among the `spans` so far.
fn bad_count(spans: &[(FieldId, Span)], violation: Violation) -> Diagnostic {
    let count = spans.iter().rfind(|(id, _)| Some(*id) == violation.depends_on);
    let message = match violation.cause {
        Cause::NegativeSize => {
            "this count is too small: it leaves a negative number of values".into()
        }
        cause => cause.to_string(),
    };
    Diagnostic::at(count.map_or(0..0, |(_, span)| span.clone()), message)
}

/// `token` is a word, or a character of a string.
pub fn parsed(field: &Field, token: &str, (low, high): Interval) -> Option<i128> {
    let index = match &field.kind {
        Kind::Integer(_) => {
            let units = match field.decimals {
                0 => token.parse().ok()?,
                places => Decimal::parse(token)?.in_units(places)?,
            };
            return Some(units).filter(|units| (low..=high).contains(units));
        }
        Kind::Word(words) => words.iter().position(|word| word == token),
        Kind::Text { alphabet, once } => {
            alphabet.iter().chain(once).position(|&known| token.starts_with(known))
        }
    };
    index.map(|index| index as i128)
}

fn value(field: &Field, token: Token<'_>, range: Interval) -> Result<i128, Diagnostic> {
    let expected = || match &field.kind {
        Kind::Integer(_) if range == EMPTY => {
            format!("no value of `{}`, whose range is empty", field.name)
        }
        Kind::Integer(_) if range == ANY => format!("a number for `{}`", field.name),
        Kind::Integer(_) => {
            let places = field.decimals;
            let [low, high] = [range.0, range.1].map(|units| Decimal { units, places });
            let form = match places {
                0 => String::new(),
                _ => format!(", with at most {}", counted(places as usize, "decimal place")),
            };
            match range.0 == range.1 {
                true => format!("`{}` to be {low}", field.name),
                false => format!("`{}` from {low} to {high}{form}", field.name),
            }
        }
        Kind::Word(_) => described(field),
        Kind::Text { .. } => format!("a character of `{}`", field.name),
    };
    parsed(field, token.text, range).ok_or_else(|| token.expected(&expected()))
}

fn described(field: &Field) -> String {
    match &field.kind {
        Kind::Word(words) => one_of(words).unwrap_or_else(|| match &*field.name {
            "" => "one of the words in the shape".into(),
            name => format!("one of the words for `{name}`"),
        }),
        _ => format!("`{}`", field.name),
    }
}

/// `None` if they are too many to list.
pub fn one_of<'w>(words: impl IntoIterator<Item = &'w String>) -> Option<String> {
    let quoted =
        Vec::from_iter(words.into_iter().take(FEW_WORDS + 1).map(|word| format!("`{word}`")));
    (quoted.len() <= FEW_WORDS).then(|| quoted.join(" or "))
}
