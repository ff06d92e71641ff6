//! Reading an input that must keep every rule of its shape.

use std::collections::HashSet;

use super::cursor::{Cursor, lines_of};
use super::data::{Block, Data, Edge, Node};
use super::graph;
use super::scope::{MAX_VALUES, Range, Scope, Stuck};
use super::syntax::{Edges, Extent, Field, FieldId, Item, Kind, Shape};
use crate::text::{Fault, Token};

impl Shape {
    /// Faults are placed in `text`.
    pub fn load(&self, text: &str) -> Result<Data, Fault> {
        let mut loader = Loader {
            scope: Scope::new(self),
            cursor: Cursor::new(lines_of(text)),
            effort: 32 * MAX_VALUES,
            values: 0,
        };
        let block = loader.block(&self.body)?;
        loader.cursor.end_input().map(|()| Data(block))
    }
}

struct Loader<'a, Lines> {
    scope: Scope<'a>,
    cursor: Cursor<'a, Lines>,
    /// Items that may still be tried. Alternatives can make them many more than the values.
    effort: usize,
    values: usize,
}

impl<'a, Lines: Iterator<Item = Token<'a>> + Clone> Loader<'a, Lines> {
    fn block(&mut self, items: &[Item]) -> Result<Block, Fault> {
        items.iter().map(|item| self.item(item)).collect()
    }

    fn item(&mut self, item: &Item) -> Result<Node, Fault> {
        self.count(0)?;
        match item {
            Item::Field(id) => self.field(*id),
            Item::Either(forms) => self.either(forms),
            Item::Edges(edges) => self.edges(edges),
            Item::Repeat(repeat) => {
                let (first, turns) = self.known(self.scope.turns(&repeat.turns))?;
                let turns = (0..turns).map(|turn| {
                    repeat
                        .counter
                        .inspect(|&counter| self.scope.set(counter, first + turn as i128));
                    let before = self.values;
                    let block = self.block(&repeat.body)?;
                    self.count(usize::from(self.values == before)).map(|()| block)
                });
                turns.collect::<Result<_, _>>().map(Node::Repeat)
            }
        }
    }

    fn count(&mut self, values: usize) -> Result<(), Fault> {
        (self.values, self.effort) =
            (self.values.saturating_add(values), self.effort.saturating_sub(1));
        if self.values > MAX_VALUES || self.effort == 0 {
            return Err(self.cursor.fault("an input may hold at most 2*10^6 values"));
        }
        Ok(())
    }

    fn known<T>(&self, result: Result<T, Stuck>) -> Result<T, Fault> {
        result.map_err(|stuck| {
            self.cursor
                .fault(format!("the shape allows nothing after this: there, {}", stuck.cause))
        })
    }

    /// The form that reads farthest.
    fn either(&mut self, forms: &[Vec<Item>]) -> Result<Node, Fault> {
        let start = (self.cursor.clone(), self.scope.spent.clone(), self.values);
        let (mut best, mut farthest_fault) = (None, None::<Fault>);
        for (index, form) in forms.iter().enumerate() {
            (self.cursor, self.scope.spent, self.values) = start.clone();
            let place = |fault: &Fault| fault.span.as_ref().map(|span| span.start);
            match self.block(form) {
                Ok(block)
                    if best.as_ref().is_none_or(|(_, (_, _, values))| self.values > *values) =>
                {
                    best = Some((
                        Node::Choice(index, block),
                        (self.cursor.clone(), self.scope.spent.clone(), self.values),
                    ));
                }
                Err(fault) if farthest_fault.as_ref().and_then(place) < place(&fault) => {
                    farthest_fault = Some(fault)
                }
                _ => {}
            }
        }
        let (node, end) =
            best.ok_or_else(|| farthest_fault.unwrap_or_else(|| self.cursor.missing("more")))?;
        (self.cursor, self.scope.spent, self.values) = end;
        Ok(node)
    }

    fn edges(&mut self, graph: &Edges) -> Result<Node, Fault> {
        let (vertices, count) = self.known(self.scope.graph_size(graph))?;
        let mut edges = Vec::new();
        for _ in 0..count {
            self.count(2)?;
            let mut vertex = || {
                integer(
                    self.cursor.word().ok_or_else(|| self.cursor.missing("a vertex"))?,
                    (1, vertices),
                    "a vertex",
                )
            };
            let ends = [vertex()?, vertex()?];
            edges.push(Edge { ends, fields: self.block(&graph.body)? });
            if graph.body.is_empty() {
                self.cursor.end_line()?;
            }
        }
        let flaw =
            graph::flaw(vertices, &Vec::from_iter(edges.iter().map(|edge| edge.ends)), graph.rules);
        flaw.map_or(Ok(Node::Edges(edges)), |flaw| Err(self.cursor.fault(flaw)))
    }

    fn field(&mut self, id: FieldId) -> Result<Node, Fault> {
        let field = &self.scope.shape.fields[id];
        let mut cells = Vec::new();
        let node = match &field.extent {
            Extent::One => {
                let range = self.known(self.scope.single_range(id, 0, false))?;
                self.line(field, (1, 1), range, &mut cells)?;
                self.scope.set(id, cells[0]);
                return Ok(Node::One(cells[0]));
            }
            Extent::List(length) => {
                let length = self.known(self.scope.size(length))? as i128;
                self.line(field, (length, length), self.range(id), &mut cells)?;
                Node::List(cells)
            }
            Extent::Unwritten(_) => {
                let lengths = self.known(self.scope.single_range(id, 0, false))?;
                self.line(field, lengths, self.range(id), &mut cells)?;
                self.scope.set(id, cells.len() as i128);
                Node::List(cells)
            }
            Extent::Grid { rows, columns } => {
                let (rows, columns) =
                    (self.known(self.scope.size(rows))?, self.known(self.scope.size(columns))?);
                (0..rows).try_for_each(|_| {
                    self.line(field, (columns as i128, columns as i128), self.range(id), &mut cells)
                })?;
                Node::Grid { rows, columns, cells }
            }
        };
        field
            .flaw(node.values())
            .map_or(Ok(node), |flaw| Err(self.cursor.fault(format!("`{}` {flaw}", field.name))))
    }

    /// An empty range does no harm to an empty list.
    fn range(&self, id: FieldId) -> Range {
        self.scope.range(id).unwrap_or((1, 0))
    }

    /// Appends the values that `field` has on one line.
    fn line(
        &mut self,
        field: &Field,
        (fewest, most): Range,
        range: Range,
        values: &mut Vec<i128>,
    ) -> Result<(), Fault> {
        let before = values.len();
        let name = || {
            if field.name.is_empty() { "a fixed word".into() } else { format!("`{}`", field.name) }
        };
        let next = |cursor: &mut Cursor<'a, Lines>| {
            if fewest > 0 { cursor.word() } else { cursor.word_here() }
        };
        if let Kind::Text { alphabet, once } = &field.kind {
            let text = if field.may_hold_spaces() {
                Some(self.cursor.whole_line())
            } else {
                (most > 0).then(|| next(&mut self.cursor)).flatten()
            };
            for character in text.into_iter().flat_map(Token::characters).take(MAX_VALUES + 1) {
                let place = alphabet
                    .iter()
                    .chain(once)
                    .position(|&known| character.text.starts_with(known));
                values.push(
                    place
                        .ok_or_else(|| character.expected(&format!("a character of {}", name())))?
                        as i128,
                );
            }
        }
        while !matches!(field.kind, Kind::Text { .. })
            && ((values.len() - before) as i128) < most.min(MAX_VALUES as i128 + 1)
        {
            let Some(word) = next(&mut self.cursor) else { break };
            values.push(match &field.kind {
                Kind::Word(words) => {
                    words.iter().position(|known| known == word.text).ok_or_else(|| {
                        word.expected(&format!("a word that the shape gives for {}", name()))
                    })? as i128
                }
                _ => integer(word, range, &name())?,
            });
        }
        let found = values.len() - before;
        if !(fewest..=most).contains(&(found as i128)) {
            let wanted =
                if fewest == most { most.to_string() } else { format!("{fewest} to {most}") };
            return Err(self.cursor.fault(format!(
                "expected {} to have a length of {wanted}, found {found}",
                name()
            )));
        }
        self.count(found.max(1))?;
        if field.ends_line { self.cursor.end_line() } else { Ok(()) }
    }
}

fn integer(word: Token<'_>, (low, high): Range, what: &str) -> Result<i128, Fault> {
    let value = word.text.parse().ok().filter(|value| (low..=high).contains(value));
    value.ok_or_else(|| word.expected(&format!("{what} from {low} to {high}")))
}

impl Field {
    /// The rule across its values that they break, if they break one.
    fn flaw(&self, values: &[i128]) -> Option<&'static str> {
        if self.sorted {
            let mut sorted = values.to_vec();
            self.sort(&mut sorted);
            if sorted != values {
                return Some("is not sorted");
            }
        }
        if self.distinct && HashSet::<_>::from_iter(values).len() < values.len() {
            return Some("repeats a value");
        }
        let Kind::Text { alphabet, once } = &self.kind else { return None };
        let placed: Vec<_> =
            values.iter().filter(|&&value| value >= alphabet.len() as i128).collect();
        let is_right =
            placed.len() == once.len() && HashSet::<_>::from_iter(placed).len() == once.len();
        (!is_right).then_some("must have each of its `once` characters exactly once")
    }
}
