//! Checking an input piece by piece, in the order of its text.

use super::listing::Layout;
use super::lists;
use super::scope::Scope;
use super::turns::DistinctTurns;
use super::violation::{Cause, MAX_VALUES, Violation};
use crate::data::{Data, Node};
use crate::syntax::{Edges, Extent, FieldId, Item, Key, Repeat, Rule, Shape};
use puzzlewise_text::Span;

impl Shape {
    /// Returns `data` if it is valid.
    pub(crate) fn checked(&self, data: Data) -> Result<Data, Violation> {
        let mut checker = Checker::new(self);
        checker.block(&self.body, &data.0)?;
        checker.scope.check_sums().map(|()| data)
    }

    /// How many values valid `data` has, in the way that [`MAX_VALUES`] counts them.
    pub fn count_values(&self, data: &Data) -> usize {
        let mut checker = Checker { skips_conditions: true, ..Checker::new(self) };
        checker.block(&self.body, &data.0).map_or(0, |()| checker.values)
    }
}

#[derive(Clone)]
pub struct Checker<'a> {
    pub scope: Scope<'a>,
    /// Of the input so far.
    pub values: usize,
    /// For each repeat under way whose turns must differ, the innermost last.
    pub distinct_turns: Vec<(&'a Key, DistinctTurns)>,
    is_turn_empty: bool,
    /// They may be slow, and valid data has met them.
    skips_conditions: bool,
}

impl<'a> Checker<'a> {
    pub fn new(shape: &'a Shape) -> Self {
        Self {
            scope: Scope::new(shape),
            values: 0,
            distinct_turns: Vec::new(),
            is_turn_empty: false,
            skips_conditions: false,
        }
    }

    pub fn field(&mut self, id: FieldId, node: &Node) -> Result<(), Violation> {
        let field = &self.scope.shape.fields[id];
        let require =
            |holds: bool, cause| if holds { Ok(()) } else { Err(self.scope.at(id, cause)) };
        let values = node.values();
        let (rows, columns) = match *node {
            Node::Grid { rows, columns, .. } => (rows, columns),
            _ => (1, values.len()),
        };
        let single = match field.extent {
            Extent::One => Some(values[0]),
            Extent::Unwritten(_) => Some(values.len() as i128),
            Extent::List(_) | Extent::Grid { .. } => None,
        };
        if let Some(single) = single {
            let (low, high) = self.scope.single_range(id)?;
            require((low..=high).contains(&single), Cause::OutOfRange)?;
        } else {
            require(self.scope.dimensions(id)? == (rows, columns), Cause::WrongLength)?;
        }
        if !matches!(field.extent, Extent::One) {
            let layout = Layout { rows, columns, ..self.scope.layout(id)? };
            let ranges = self.scope.ranges(id, layout)?;
            lists::check(field, values, &ranges).map_err(|cause| self.scope.at(id, cause))?;
            self.scope.check_maze(id, layout, values)?;
            self.scope.set_list(id, layout, values);
        }
        self.scope.check_members(id, node)?;
        self.scope.move_members(id, node);
        self.count(rows.saturating_mul(columns.max(1)), &field.span)?;
        self.add_to_turns(Some(id), |text| field.write_even_if_hidden(node, text));
        single.map_or(Ok(()), |single| self.scope.record(id, single))
    }

    /// Passes a hidden field whose values are not known. `place` differs from turn to turn.
    pub fn unknown_field(&mut self, id: FieldId, place: usize) -> Result<(), Violation> {
        self.add_to_turns(Some(id), |text| *text = format!("?{place}"));
        self.scope.record_unknown(id)
    }

    pub fn start_repeat(&mut self, repeat: &'a Repeat) {
        self.distinct_turns
            .extend(repeat.distinct.iter().map(|key| (key, DistinctTurns::default())));
    }

    pub fn end_repeat(&mut self, repeat: &Repeat) -> Result<(), Violation> {
        let turns = self.distinct_turns.pop_if(|_| repeat.distinct.is_some());
        let outcome = turns.map_or(Ok(()), |(_, turns)| turns.check());
        outcome.map_err(|cause| Violation::new(&repeat.span, cause))
    }

    /// Starts a turn of `repeat`, in which its counter has the value `counted`.
    pub fn start_turn(
        &mut self,
        repeat: &Repeat,
        counted: i128,
        is_first: bool,
    ) -> Result<(), Violation> {
        self.is_turn_empty = true;
        self.scope.start_turn(repeat.id, repeat.counter.zip(Some(counted)), is_first)
    }

    pub fn end_turn(&mut self, repeat: &Repeat) -> Result<(), Violation> {
        if let Some((_, turns)) =
            self.distinct_turns.last_mut().filter(|_| repeat.distinct.is_some())
        {
            turns.end_turn();
        }
        self.count(usize::from(self.is_turn_empty), &repeat.span)
    }

    /// Comes before the fields of each edge.
    pub fn start_edge(
        &mut self,
        graph: &Edges,
        ends: [i128; 2],
        is_first: bool,
    ) -> Result<(), Violation> {
        self.scope.start_turn(Some(graph.id), None, is_first)?;
        self.add_to_turns(None, |text| graph.write_ends(ends, text));
        self.count(2, &graph.span)
    }

    /// Passes the place where `rule` is written.
    pub fn rule(&mut self, rule: Rule) -> Result<(), Violation> {
        match rule {
            Rule::Sum(index) => self.scope.start_sum(index),
            Rule::Require(_) if self.skips_conditions => Ok(()),
            Rule::Require(index) => self.scope.require(index),
        }
    }

    fn add_to_turns(&mut self, id: Option<FieldId>, write: impl FnOnce(&mut String)) {
        if !self.distinct_turns.is_empty() {
            let mut text = String::new();
            write(&mut text);
            // A hidden field counts only where it is named.
            let is_hidden = id.is_some_and(|id| self.scope.shape.fields[id].is_hidden());
            let counts = |key: &Key| key.includes(id) && !(is_hidden && key.0.is_empty());
            let repeats = self.distinct_turns.iter_mut().filter(|(key, _)| counts(key));
            for (key, turns) in repeats {
                turns.add(&text);
                turns.add(key.separator());
            }
        }
    }

    fn count(&mut self, values: usize, span: &Span) -> Result<(), Violation> {
        self.values = self.values.saturating_add(values);
        self.is_turn_empty &= values == 0;
        if self.values > MAX_VALUES {
            Err(Violation::new(span, Cause::TooManyValues))
        } else {
            self.scope.go_on(values.max(1), span)
        }
    }

    fn block(&mut self, items: &'a [Item], nodes: &[Node]) -> Result<(), Violation> {
        items.iter().zip(nodes).try_for_each(|pair| match pair {
            (Item::Field(id), node) => self.field(*id, node),
            (Item::Rule(rule), _) => self.rule(*rule),
            (Item::Either(forms), Node::Choice(form, block)) => self.block(&forms[*form], block),
            (Item::Repeat(repeat), Node::Repeat(turns)) => {
                let (first, count) = self.scope.turns(repeat)?;
                self.start_repeat(repeat);
                if turns.len() != count {
                    return Err(Violation::new(&repeat.span, Cause::WrongLength));
                }
                (first..).zip(turns).try_for_each(|(counted, turn)| {
                    self.start_turn(repeat, counted, counted == first)?;
                    self.block(&repeat.body, turn)?;
                    self.end_turn(repeat)
                })?;
                self.end_repeat(repeat)
            }
            (Item::Edges(graph), Node::Edges(edges)) => {
                for (index, edge) in edges.iter().enumerate() {
                    self.start_edge(graph, edge.ends, index == 0)?;
                    self.block(&graph.body, &edge.fields)?;
                }
                self.scope.check_graph(graph, &Vec::from_iter(edges.iter().map(|edge| edge.ends)))
            }
            _ => unreachable!("data has the structure of its shape"),
        })
    }
}
