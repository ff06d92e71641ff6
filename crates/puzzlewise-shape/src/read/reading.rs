//! One way to read a text, as far as it has come.

use super::cursor::Cursor;
use crate::data::{Block, Data, Edge, Node, fingerprint};
use crate::lookahead::{Lookahead, Pending, Turns};
use crate::rules::{Cause, Checker, SharedStack, Statistic, Violation};
use crate::syntax::{Decimal, Field, FieldId, Item, Rule, Shape, Usage};
use puzzlewise_text::{Diagnostic, Span, clipped};

#[derive(Clone)]
pub struct Reading<'a> {
    pub cursor: Cursor<'a>,
    pub checker: Checker<'a>,
    pub pending: Vec<Pending<'a>>,
    /// If the text must be exactly as it would be written: the part that is not yet matched.
    pub unmatched: Option<&'a str>,
    /// Values read since the beam last counted its steps.
    pub unpaid_values: usize,
    /// The data so far. Readings share what they have in common.
    pub log: SharedStack<Piece>,
    /// In place of the data, if fields are only located.
    pub spans: Vec<(FieldId, Span)>,
}

/// A piece of the data, in the order of the text.
#[derive(Clone)]
pub enum Piece {
    Node(Node),
    Form(usize),
    Turns(usize),
    /// Whether another turn follows, in a repeat whose count is not written.
    HasTurn(bool),
    Ends([i128; 2]),
}

impl<'a> Reading<'a> {
    pub fn new(shape: &'a Shape, cursor: Cursor<'a>, unmatched: Option<&'a str>) -> Self {
        Self {
            cursor,
            checker: Checker::new(shape),
            pending: Vec::new(),
            unmatched,
            unpaid_values: 0,
            log: SharedStack::default(),
            spans: Vec::new(),
        }
    }

    pub fn ahead(&self) -> Lookahead<'_> {
        Lookahead::new(&self.checker.scope, &self.pending)
    }

    /// How far it has come in the text.
    pub fn place(&self) -> ((usize, bool), Option<usize>) {
        (self.cursor.position(), self.unmatched.map(str::len))
    }

    /// Asks the rules, and places their refusal in the text.
    pub fn check<T>(
        &mut self,
        ask: impl FnOnce(&mut Checker<'a>) -> Result<T, Violation>,
    ) -> Result<T, Diagnostic> {
        ask(&mut self.checker).map_err(|violation| self.cursor.error(self.describe(&violation)))
    }

    /// The error of a `require` quotes its condition.
    pub fn rule(&mut self, rule: Rule) -> Result<(), Diagnostic> {
        self.log.push(Piece::Node(Node::Nothing));
        let Rule::Require(index) = rule else { return self.check(|checker| checker.rule(rule)) };
        let scope = &mut self.checker.scope;
        let clause = &scope.shape.clauses[index];
        self.unpaid_values += clause
            .over
            .and_then(|list| scope.lists[list].as_ref())
            .map_or(0, |it| it.layout.count());
        scope.require(index).map_err(|_| {
            let counters = clause.counters.into_iter().flatten();
            let named =
                |id: usize| format!("{} = {}", scope.shape.fields[id].name, scope.known[id]);
            let place = Vec::from_iter(counters.map(named)).join(", ");
            let at = if place.is_empty() { "" } else { " at " };
            self.cursor.error(format!("this breaks `{}`{at}{place}", clipped(&clause.text, 80)))
        })
    }

    fn describe(&self, Violation { span, cause, .. }: &Violation) -> String {
        let shape = self.checker.scope.shape;
        if let Some(index) = shape.sums.iter().position(|sum| sum.span == *span)
            && let total = self.checker.scope.history.totals[index]
            && let Some(limit) = total.limit
        {
            let name = Vec::from_iter(
                shape.sums[index].terms[0].iter().map(|&id| &*shape.fields[id].name),
            )
            .join("*");
            let more = if total.value() == i128::MAX { " or more" } else { "" };
            let places = shape.sums[index].decimals;
            let [total, limit] = [total.value(), limit].map(|units| Decimal { units, places });
            return format!("the sum of `{name}` is {total}{more}, but it may be at most {limit}");
        }
        match (shape.fields.iter().find(|field| field.span == *span), cause) {
            (Some(field), Cause::NotMember | Cause::NoMembers) if let Some(pool) = field.pool() => {
                let source = &shape.fields[shape.pools[pool].fields[0]].name;
                let is_taken = |other: &Field| other.takes_from.contains(&pool);
                let which =
                    if shape.fields.iter().any(is_taken) { "that are left" } else { "so far" };
                format!("`{}` must be one of the values of `{source}` {which}", field.name)
            }
            (Some(field), _) if !field.name.is_empty() => format!("in `{}`, {cause}", field.name),
            (_, Cause::Undefined(_)) => {
                "with the values up to here, an expression in the shape cannot be computed".into()
            }
            (_, Cause::EmptyRange | Cause::NegativeSize) => {
                format!("with the values up to here, the shape allows nothing more: {cause}")
            }
            _ => cause.to_string(),
        }
    }

    /// If the text must be exact, matches what `write` appends to it.
    pub fn match_written(
        &mut self,
        is_mid_line: bool,
        write: impl FnOnce(&mut String),
    ) -> Result<(), Diagnostic> {
        let Some(unmatched) = self.unmatched else { return Ok(()) };
        // A field writes a space before itself if the line has begun.
        let before = if is_mid_line { "." } else { "" };
        let mut written = String::from(before);
        write(&mut written);
        self.unmatched =
            Some(unmatched.strip_prefix(&written[before.len()..]).ok_or_else(|| self.inexact())?);
        Ok(())
    }

    fn inexact(&self) -> Diagnostic {
        self.cursor.error("this is not written in the usual way")
    }

    pub fn end_input(&mut self) -> Result<(), Diagnostic> {
        self.cursor.end_input()?;
        if self.unmatched.is_some_and(|unmatched| !unmatched.is_empty()) {
            return Err(self.inexact());
        }
        self.check(|checker| checker.scope.check_sums())
    }

    pub fn start_turns(&mut self, turns: Turns<'a>) {
        self.log.push(Piece::Turns(turns.count));
        self.pending.push(Pending::Turns(turns));
    }

    pub fn next_turn(&mut self) -> Turns<'a> {
        let Some(Pending::Turns(turns)) = self.pending.last_mut() else {
            unreachable!("turns are under way")
        };
        match turns.later {
            0 => (turns.count, turns.optional) = (turns.count + 1, turns.optional - 1),
            _ => turns.later -= 1,
        }
        *turns
    }

    pub fn turns(&self) -> Turns<'a> {
        let Some(Pending::Turns(turns)) = self.pending.last() else {
            unreachable!("turns are under way")
        };
        *turns
    }

    /// Ends the turns that are under way, if none is left.
    pub fn end_turns(&mut self) -> bool {
        self.pending
            .pop_if(|pending| matches!(pending, Pending::Turns(Turns { later: 0, .. })))
            .is_some()
    }

    /// Of the graph that has just been read, last first.
    pub fn latest_edges(&self) -> Vec<[i128; 2]> {
        let pieces = self.log.iter().take_while(|piece| !matches!(piece, Piece::Turns(_)));
        pieces
            .filter_map(|piece| if let Piece::Ends(ends) = piece { Some(*ends) } else { None })
            .collect()
    }

    /// A fingerprint of all that decides how this reading can go on, its totals aside.
    pub fn future(&self) -> u64 {
        let Checker { scope, distinct_turns, .. } = &self.checker;
        let known = scope
            .known
            .iter()
            .zip(&scope.shape.fields)
            .filter(|(_, field)| field.usage >= Usage::Value);
        let turns = self.pending.iter().filter_map(|pending| match pending {
            Pending::Turns(turns) => Some([
                turns.first,
                turns.count as i128,
                turns.later as i128,
                turns.optional as i128,
            ]),
            Pending::Items(_) => None,
        });
        let limits = scope.history.totals.iter().map(|total| total.limit.unwrap_or(i128::MAX));
        let numbers =
            Vec::from_iter(known.map(|(value, _)| *value).chain(turns.flatten()).chain(limits));
        let lists = scope.lists.iter().flatten();
        let lists = Vec::from_iter(lists.map(|listing| listing.get(Statistic::Fingerprint).ok()));
        let earlier = Vec::from_iter(distinct_turns.iter().map(|(_, turns)| turns.fingerprint()));
        let pools = Vec::from_iter(
            scope.history.pools.iter().map(|it| (it.fingerprint, it.unknown, it.has_unknown_loss)),
        );
        let pairs = Vec::from_iter(scope.history.earlier.iter().map(|it| it.fingerprint));
        let history = (&scope.history.memories, pools, pairs, &scope.unknowns);
        fingerprint((self.place(), numbers, lists, earlier, history))
    }

    pub fn has_totals_within(&self, other: &Self) -> bool {
        let mut pairs =
            self.checker.scope.history.totals.iter().zip(&other.checker.scope.history.totals);
        pairs.all(|(own, other)| own.is_at_most(*other))
    }

    pub fn into_data(mut self) -> Data {
        let mut pieces = Vec::from_iter(std::iter::from_fn(|| self.log.pop()));
        Data(assemble(&self.checker.scope.shape.body, &mut pieces))
    }
}

/// `pieces` has the earliest last.
fn assemble(items: &[Item], pieces: &mut Vec<Piece>) -> Block {
    let mut block = Block::new();
    for item in items {
        let is_counted_by_turns = matches!(pieces.last(), Some(Piece::HasTurn(_)));
        let node = assemble_node(item, pieces);
        if let (Some(count), Node::Repeat(turns), true) =
            (block.last_mut(), &node, is_counted_by_turns)
        {
            *count = Node::One(turns.len() as i128);
        }
        block.push(node);
    }
    block
}

fn assemble_node(item: &Item, pieces: &mut Vec<Piece>) -> Node {
    match (item, pieces.pop()) {
        (Item::Repeat(repeat), mut piece @ Some(Piece::HasTurn(_))) => {
            let mut turns = Vec::new();
            while let Some(Piece::HasTurn(true)) = piece {
                turns.push(assemble(&repeat.body, pieces));
                piece = pieces.pop();
            }
            Node::Repeat(turns)
        }
        (_, Some(Piece::Node(node))) => node,
        (Item::Either(forms), Some(Piece::Form(form))) => {
            Node::Choice(form, assemble(&forms[form], pieces))
        }
        (Item::Repeat(repeat), Some(Piece::Turns(count))) => {
            Node::Repeat((0..count).map(|_| assemble(&repeat.body, pieces)).collect())
        }
        (Item::Edges(graph), Some(Piece::Turns(count))) => {
            let edge = |_| match pieces.pop() {
                Some(Piece::Ends(ends)) => Edge { ends, fields: assemble(&graph.body, pieces) },
                _ => unreachable!("an edge starts with its ends"),
            };
            Node::Edges((0..count).map(edge).collect())
        }
        _ => unreachable!("pieces have the structure of their shape"),
    }
}
