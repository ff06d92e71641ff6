//! What the rest of an input can still be, by interval arithmetic.
//!
//! [`Domains`] has an interval for each field, and bounds any expression or condition from those.
//! A [`Lookahead`] carries them through all that is [`Pending`], taking one turn of a repeat for all.
//!
//! Every answer errs towards "possible". So no valid input is ever ruled out here, and a rule that
//! this module does not know is only found to be broken later.

mod drift;
mod variety;

use crate::rules::{Domains, MAX_VALUES, Recalled, Scope, graphs};
use crate::syntax::interval::nonempty;
use crate::syntax::{
    Edges, Expression, Extent, FieldId, Interval, Item, Kind, LoopId, Origin, Repeat, Rule, Shape,
    Usage, interval,
};
use variety::variety;

/// A question may be asked at each field that others depend on, and it goes through the rest of the
/// shape. None is answered if those fields times all fields are more than this.
const MAX_FIELD_VISITS: usize = 200 * 200;

/// A part of the input that is still to come. In a list of these, the innermost is last.
#[derive(Clone, Copy)]
pub enum Pending<'a> {
    Items(&'a [Item]),
    Turns(Turns<'a>),
}

/// A repeat or a graph that is under way.
#[derive(Clone, Copy)]
pub struct Turns<'a> {
    pub id: Option<LoopId>,
    pub body: &'a [Item],
    pub counter: Option<FieldId>,
    /// The counter's value in the first turn.
    pub first: i128,
    pub count: usize,
    /// How many turns come after the current one.
    pub later: usize,
    /// How many more may follow those, while a repeat whose count is not written is read.
    pub optional: usize,
}

impl<'a> Turns<'a> {
    /// Before the first turn.
    pub fn of_repeat(repeat: &'a Repeat, (first, count): (i128, usize)) -> Self {
        let (id, counter) = (repeat.id, repeat.counter);
        Self { id, body: &repeat.body, counter, first, count, later: count, optional: 0 }
    }

    pub fn of_graph(graph: &'a Edges, count: usize) -> Self {
        let id = Some(graph.id);
        Self { id, body: &graph.body, counter: None, first: 0, count, later: count, optional: 0 }
    }

    /// During `turn`, counted from 0.
    pub fn at(self, turn: usize) -> Self {
        Self { later: self.count - 1 - turn, ..self }
    }

    pub fn is_first(self) -> bool {
        self.later + 1 == self.count
    }

    /// The counter's value in the current turn.
    pub fn counted(self) -> i128 {
        self.first + (self.count - self.later) as i128 - 1
    }
}

/// The view from one place in an input.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    pub scope: &'a Scope<'a>,
    /// The field at this place, and the values that it is supposed to have.
    next: Option<(FieldId, Interval)>,
    /// All that comes after it.
    pending: &'a [Pending<'a>],
}

/// How much room a sum has.
pub struct Slack {
    /// What is left under the limit if every term to come is as small as can be.
    pub amount: i128,
    /// About how many turns share that, the current one included.
    pub turns: i128,
}

impl Shape {
    /// `true` only if it has no valid input.
    pub(crate) fn is_impossible(&self) -> bool {
        let (scope, pending) = (Scope::new(self), [Pending::Items(&self.body)]);
        let ahead = Lookahead::new(&scope, &pending);
        let is_too_large = |(all, _): (Part, _)| all.amount.0 > MAX_VALUES as i128;
        !ahead.is_possible() || ahead.measure(Measure::Values).is_some_and(is_too_large)
    }
}

fn is_too_wide(shape: &Shape) -> bool {
    let most = MAX_FIELD_VISITS / shape.fields.len().max(1);
    let mut asking =
        shape.fields.iter().filter(|field| field.usage > Usage::Unused || field.is_size());
    most < shape.fields.len() && asking.nth(most).is_some()
}

/// Bounds on the fields that are still to come in the innermost block.
pub fn block_domains(scope: &Scope<'_>, pending: &[Pending<'_>]) -> Domains {
    let mut measurer =
        Measurer { shape: scope.shape, measure: Measure::Nothing, domains: Domains::new(scope) };
    if let Some(Pending::Items(items)) = pending.last() {
        items
            .iter()
            .filter(|item| matches!(item, Item::Field(_)))
            .for_each(|item| _ = measurer.item(item));
    }
    measurer.domains
}

impl<'a> Lookahead<'a> {
    pub fn new(scope: &'a Scope<'a>, pending: &'a [Pending<'a>]) -> Self {
        Self { scope, next: None, pending }
    }

    /// The view if the field `id` stands at this place, and has one of `values`.
    pub fn supposing(self, id: FieldId, values: Interval) -> Self {
        Self { next: Some((id, values)), ..self }
    }

    /// `false` only if no valid input goes on from here.
    pub fn is_possible(self) -> bool {
        let shape = self.scope.shape;
        is_too_wide(shape)
            || shape.watch.stops_after(shape.fields.len() + shape.clauses.len())
            || (self.measure(Measure::Nothing).is_some() && self.exceeded_sum().is_none())
    }

    /// The first sum whose limit can no longer be kept.
    pub fn exceeded_sum(self) -> Option<usize> {
        let is_over = |&index: &usize| self.slack(index).is_some_and(|slack| slack.amount < 0);
        (0..self.scope.history.totals.len()).find(is_over)
    }

    /// `None` if nothing is known, or if the limit may never apply.
    pub fn slack(self, index: usize) -> Option<Slack> {
        let sum = &self.scope.shape.sums[index];
        if !sum.is_in_scope {
            return None;
        }
        let (rest, turns) = self.measure(Measure::Sum(index))?;
        let starts_afresh = self.next.is_some_and(|(id, _)| sum.limit_fields.contains(&id));
        let total =
            if starts_afresh { Default::default() } else { self.scope.history.totals[index] };
        let limit = total
            .limit
            .or_else(|| rest.is_bounded.then(|| self.domains().bounds(&sum.limit.term).1))?;
        let (least, _) = interval::sum((total.value(), total.value()), rest.amount);
        (least > i128::MIN).then(|| Slack { amount: limit.saturating_sub(least), turns })
    }

    /// How many of the lines to come are not blank.
    pub fn lines(self) -> Option<Interval> {
        self.measure(Measure::Lines).map(|(rest, _)| rest.amount)
    }

    /// How many words are to come, if all that is pending are fields of one line.
    pub fn words(self) -> Option<Interval> {
        self.measure(Measure::Words).map(|(rest, _)| rest.amount)
    }

    fn domains(self) -> Domains {
        let mut domains = Domains::new(self.scope);
        self.next.inspect(|&(id, values)| domains.fields[id] = values);
        domains
    }

    /// The rest of the input, and about how many turns it has. `None` if it is impossible, or if
    /// the shape is too large to tell.
    fn measure(self, measure: Measure) -> Option<(Part, i128)> {
        let shape = self.scope.shape;
        if is_too_wide(shape) {
            return None;
        }
        let mut measurer = Measurer { shape, measure, domains: self.domains() };
        let mut rest = Part::default();
        if let Some((id, values)) = self.next {
            rest = Part { ends_total: false, ..measurer.field(id, Some(values))? };
        }
        let (mut turns_left, mut turns_inside) = (1_i128, 1_i128);
        for pending in self.pending.iter().rev() {
            match *pending {
                Pending::Items(items) => rest = rest.then(measurer.block(items)?),
                Pending::Turns(turns) => {
                    let (later, counted) = (turns.later as i128, turns.counted());
                    let counter = turns.counter.map(|id| (id, (counted + 1, counted + later)));
                    let count = (later, later + turns.optional as i128);
                    rest = rest.then(measurer.turns(turns.id, turns.body, counter, count)?);
                    if !rest.ends_total {
                        turns_left = turns_left.saturating_add(later.saturating_mul(turns_inside));
                        turns_inside = turns_inside.saturating_mul(turns.count as i128);
                    }
                }
            }
        }
        Some((rest, turns_left))
    }
}

/// What a [`Measurer`] adds up.
#[derive(Clone, Copy, PartialEq)]
enum Measure {
    Nothing,
    Sum(usize),
    Values,
    Lines,
    Words,
}

/// What some items add to a measure.
#[derive(Clone, Copy, Default)]
struct Part {
    amount: Interval,
    /// Whether they certainly make the limit of the sum apply.
    is_bounded: bool,
    /// Whether they hold a field of the limit, after which nothing adds to the current total.
    ends_total: bool,
}

impl Part {
    const END: Self = Self { amount: (0, 0), is_bounded: false, ends_total: true };

    fn of(amount: Interval) -> Self {
        Self { amount, ..Self::default() }
    }

    fn then(self, next: Self) -> Self {
        if self.ends_total {
            return self;
        }
        let amount = interval::sum(self.amount, next.amount);
        Self { amount, is_bounded: self.is_bounded || next.is_bounded, ..next }
    }

    fn or(self, other: Self) -> Self {
        if self.ends_total || other.ends_total {
            return Self::END;
        }
        let amount = (self.amount.0.min(other.amount.0), self.amount.1.max(other.amount.1));
        Self { amount, is_bounded: self.is_bounded && other.is_bounded, ..self }
    }
}

/// Each method returns `None` if its items are impossible.
struct Measurer<'a> {
    shape: &'a Shape,
    measure: Measure,
    domains: Domains,
}

impl Measurer<'_> {
    fn block(&mut self, items: &[Item]) -> Option<Part> {
        items.iter().try_fold(Part::default(), |part, item| Some(part.then(self.item(item)?)))
    }

    fn item(&mut self, item: &Item) -> Option<Part> {
        match item {
            Item::Field(id) => self.field(*id, None),
            Item::Rule(Rule::Sum(index)) => {
                Some(Part { is_bounded: self.measure == Measure::Sum(*index), ..Part::default() })
            }
            Item::Rule(Rule::Require(index)) => {
                // A condition with a counter may hold because a place is outside its list.
                let clause = &self.shape.clauses[*index];
                (clause.over.is_some() || self.domains.may_hold(clause)).then(Part::default)
            }
            Item::Either(forms) => {
                forms.iter().filter_map(|form| self.block(form)).reduce(Part::or)
            }
            Item::Edges(graph) => self.graph(graph),
            Item::Repeat(repeat) => {
                let (low, high) = (self.value(&repeat.turns.low), self.value(&repeat.turns.high));
                let count = ((high.0 - low.1 + 1).max(0), (high.1 - low.0 + 1).max(0));
                let counter = repeat.counter.map(|id| (id, (low.0, high.1)));
                let part = self.turns(repeat.id, &repeat.body, counter, count)?;
                let is_too_long =
                    |key| count.0 > variety(self.shape, &repeat.body, key, &self.domains);
                (count.0 < 2 || !repeat.distinct.iter().any(is_too_long)).then_some(part)
            }
        }
    }

    fn turns(
        &mut self,
        id: Option<LoopId>,
        body: &[Item],
        counter: Option<(FieldId, Interval)>,
        count: Interval,
    ) -> Option<Part> {
        if count.1 == 0 {
            return Some(Part::default());
        }
        for (memory, recalled) in self.shape.memories.iter().zip(&mut self.domains.memories) {
            if Some(memory.owner) == id {
                *recalled = Recalled::ANYTHING;
            }
        }
        let start = counter.map_or_else(Part::default, |(id, values)| self.set(id, values));
        match self.block(body).map(|body| start.then(body)) {
            None => (count.0 == 0).then(Part::default),
            Some(turn) if turn.ends_total => Some(Part::END),
            Some(turn) => Some(Part {
                amount: interval::product(turn.amount, count),
                is_bounded: turn.is_bounded && count.0 > 0,
                ends_total: false,
            }),
        }
    }

    fn graph(&mut self, graph: &Edges) -> Option<Part> {
        let vertices = self.domains.size(&graph.vertices)?;
        let fewest = graphs::edge_range(vertices.0, graph.rules).0;
        let most = graphs::edge_range(vertices.1, graph.rules).1;
        let (low, high) = graph.count.as_ref().map_or((fewest, most), |count| self.value(count));
        let count = nonempty((low.max(fewest), high.min(most)))?;
        let edges = self.turns(Some(graph.id), &graph.body, None, count)?;
        Some(match self.measure {
            Measure::Lines => Part::of(count),
            Measure::Values => edges.then(Part::of(interval::product(count, (2, 2)))),
            _ => edges,
        })
    }

    /// `supposed` is its value or its unwritten length.
    fn field(&mut self, id: FieldId, supposed: Option<Interval>) -> Option<Part> {
        let field = &self.shape.fields[id];
        self.domains.free_counters(self.shape, field);
        let values = self.domains.values(field);
        let (rows, columns) = self.domains.dimensions(field, supposed)?;
        let (fewest, most) = interval::product(rows, columns);
        let needed = if field.rules().distinct { fewest } else { fewest.min(1) };
        if needed > (values.1 - values.0 + 1).max(0) || most < field.once_count() as i128 {
            return None;
        }
        if field.grammar().is_some_and(|grammar| !grammar.allows_length(columns)) {
            return None;
        }
        self.domains.free_list(self.shape, id, (rows, columns));
        let part = match field.extent {
            Extent::One => self.set(id, supposed.unwrap_or(values)),
            Extent::Unwritten(_) => self.set(id, columns),
            Extent::List(_) | Extent::Grid { .. } => Part::default(),
        };
        Some(match (self.measure, &field.kind) {
            (Measure::Lines | Measure::Words, _) if field.is_hidden() => Part::default(),
            (Measure::Lines, _) if field.ends_line => {
                let may_be_blank = columns.0 == 0 || field.may_hold_spaces();
                Part::of((if may_be_blank { 0 } else { rows.0 }, rows.1))
            }
            (Measure::Words, _) if field.origin == Origin::PatternCount => Part::default(),
            (Measure::Words, Kind::Text { .. }) => Part::of((fewest.min(1), most.min(1))),
            (Measure::Words, _) if field.is_binary_tree() => {
                Part::of((fewest, most.saturating_mul(2).saturating_add(1)))
            }
            (Measure::Words | Measure::Values, _) => Part::of((fewest, most)),
            _ => part,
        })
    }

    fn set(&mut self, id: FieldId, values: Interval) -> Part {
        self.domains.fields[id] = values;
        let Measure::Sum(index) = self.measure else { return Part::default() };
        let sum = &self.shape.sums[index];
        if sum.limit_fields.contains(&id) {
            return Part::END;
        }
        sum.term_ending_at(id).map_or_else(Part::default, |term| {
            let amount =
                term.iter().map(|&factor| self.domains.fields[factor]).reduce(interval::product);
            Part { is_bounded: true, ..Part::of(amount.unwrap_or_default()) }
        })
    }

    fn value(&self, expression: &Expression) -> Interval {
        self.domains.bounds(&expression.term)
    }
}
