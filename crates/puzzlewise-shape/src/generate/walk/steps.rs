//! The steps that building an input and estimating its size have in common.

use super::budget::{COMPARISONS_PER_DRAW, DrawBudget};
use super::pairs::MAX_PAIRED_TURNS;
use super::planner::Goal;
use crate::generate::choose::{Chooser, Context, Replay};
use crate::generate::fit::SingleFit;
use crate::lookahead::{Lookahead, Pending, Turns};
use crate::rules::{Cause, MAX_VALUES, Scope, Violation};
use crate::syntax::{Extent, FieldId, Interval, Item, Shape};
use puzzlewise_text::Span;

/// A value that breaks a condition is drawn this often before the nearest valid one is taken.
/// Otherwise too many values would lie at the edge of what the condition allows.
const DRAWS_BEFORE_FIT: usize = 8;

/// Drawing a block again, with a look ahead, takes about as long as this many comparisons.
const COMPARISONS_PER_RETRY: usize = 40;

pub struct Walk<'a, C> {
    pub scope: Scope<'a>,
    chooser: &'a mut C,
    /// It makes the choices in place of `chooser`, while turns are taken in order.
    pub in_order: Option<Replay<'a>>,
    goal: Goal,
    pub pending: Vec<Pending<'a>>,
    pub context: Context,
    pub budget: DrawBudget,
    /// Of the input so far.
    pub values: usize,
    /// Of turns that `earlier` compares. Only an estimate counts them.
    pub pairs: usize,
    /// Whether a count was lowered to [`MAX_PAIRED_TURNS`].
    pub is_capped: bool,
    /// The most values that a finished turn has reached.
    refunded_values: usize,
    /// What is left of the budget.
    draws: usize,
    pub comparisons: usize,
    /// How much more often a condition with `earlier` was broken than met.
    pub excess_failures: isize,
}

impl<'a, C: Chooser> Walk<'a, C> {
    pub fn new(shape: &'a Shape, chooser: &'a mut C, goal: Goal, budget: DrawBudget) -> Self {
        Self {
            scope: Scope::new(shape),
            chooser,
            in_order: None,
            goal,
            pending: Vec::new(),
            context: Context { attempt: budget.first_attempt, ..Context::default() },
            budget,
            values: 0,
            pairs: 0,
            is_capped: false,
            refunded_values: 0,
            draws: budget.draws,
            comparisons: budget.comparisons,
            excess_failures: 0,
        }
    }

    pub fn chooser(&mut self) -> &mut dyn Chooser {
        match &mut self.in_order {
            Some(replay) => replay,
            None => self.chooser,
        }
    }

    pub fn ahead(&self) -> Lookahead<'_> {
        Lookahead::new(&self.scope, &self.pending)
    }

    /// Whether a value may be drawn again, or changed. Choices that are made in order may not.
    pub fn may_redraw(&self) -> bool {
        self.budget.retries > 0 && self.in_order.is_none()
    }

    pub fn spend_comparisons(&mut self, comparisons: usize) {
        self.comparisons = self.comparisons.saturating_sub(comparisons);
    }

    pub fn is_spent(&self) -> bool {
        self.draws == 0 || self.comparisons == 0 || self.scope.shape.watch.stops_after(1)
    }

    /// Runs `draw` on `items` again and again, while other values in them may help.
    pub fn with_retries<T>(
        &mut self,
        items: &'a [Item],
        draw: impl Fn(&mut Self) -> Result<T, Violation>,
    ) -> Result<T, Violation> {
        let (history, values, outer_attempt) =
            (self.scope.history.clone(), self.values, self.context.attempt);
        let retries = match self.pending.last() {
            _ if !self.may_redraw() => 0,
            Some(Pending::Turns(turns)) if turns.later + 1 < turns.count => {
                self.budget.retries_after_success
            }
            _ => self.budget.retries,
        };
        let mut broken_rule = None;
        let outcome = loop {
            let violation = match draw(self) {
                Ok(block) => break Ok(block),
                // The rule on which the budget was spent tells the user more.
                Err(spent) if spent.cause == Cause::TooManyTries => {
                    broken_rule.take().unwrap_or(spent)
                }
                Err(violation) => violation,
            };
            let first = items.iter().find_map(Item::first_field);
            let has_choice = items.iter().any(|item| matches!(item, Item::Either(_)));
            if !has_choice && (first.is_none() || violation.depends_on < first) {
                break Err(violation);
            }
            let tries = self.context.attempt - outer_attempt;
            let drawn = self.values.saturating_sub(values).min(MAX_VALUES);
            (self.scope.history, self.values) = (history.clone(), values);
            if tries == retries || self.is_spent() || (tries == 0 && self.is_hopeless(items)) {
                // What could not be put right here may come from any earlier value.
                let depends_on = first.and_then(|first| first.checked_sub(1));
                break Err(Violation { depends_on, ..violation });
            }
            self.context.attempt += 1;
            broken_rule = Some(violation);
            // Without conditions, nothing is compared and a retry is cheap.
            if !self.scope.shape.clauses.is_empty() {
                self.spend_comparisons(COMPARISONS_PER_RETRY + COMPARISONS_PER_DRAW * drawn);
            }
        };
        self.context.attempt = outer_attempt;
        outcome
    }

    /// Visits each of `items`, while those after it are pending.
    pub fn each_item(
        &mut self,
        items: &'a [Item],
        mut visit: impl FnMut(&mut Self, &'a Item) -> Result<(), Violation>,
    ) -> Result<(), Violation> {
        items.iter().enumerate().try_for_each(|(index, item)| {
            self.pending.push(Pending::Items(&items[index + 1..]));
            let outcome = visit(self, item);
            self.pending.pop();
            outcome
        })
    }

    /// Runs `draw` as one of `turns`, in which the counter is `counted`.
    pub fn turn<T>(
        &mut self,
        turns: Turns<'a>,
        counted: i128,
        draw: impl FnOnce(&mut Self) -> Result<T, Violation>,
    ) -> Result<T, Violation> {
        self.scope.start_turn(turns.id, turns.counter.zip(Some(counted)), turns.is_first())?;
        let outer = self.context;
        let turn = (turns.count - 1 - turns.later, turns.count);
        self.context = Context { is_in_repeat: true, turn, outer_turn: outer.turn.0, ..outer };
        self.pending.push(Pending::Turns(turns));
        let outcome = draw(self);
        self.pending.pop();
        self.context = outer;
        if outcome.is_ok() && self.values > self.refunded_values {
            let refund = (self.values - self.refunded_values).saturating_mul(self.budget.refund);
            self.draws = self.draws.saturating_add(refund).min(self.budget.draws);
            self.refunded_values = self.values;
        }
        // What an earlier turn left may be the cause, and that depends on every field of the loop.
        let looks_back = || self.scope.shape.memories.iter().any(|it| Some(it.owner) == turns.id);
        outcome.map_err(|violation| match violation.cause != Cause::TooManyValues && looks_back() {
            true => Violation { depends_on: Some(FieldId::MAX), ..violation },
            false => violation,
        })
    }

    /// Chooses one of `count` forms.
    pub fn form(&mut self, count: usize) -> usize {
        self.draws = self.draws.saturating_sub(1);
        let context = self.context;
        self.chooser().form(count, context)
    }

    /// Chooses a single value, or an unwritten length.
    pub fn single(&mut self, id: FieldId) -> Result<i128, Violation> {
        let range = self.goal.range(self.ahead(), id, self.context)?;
        let field = &self.scope.shape.fields[id];
        let most =
            if field.counts_paired_turns { range.0.max(MAX_PAIRED_TURNS as i128) } else { range.1 };
        let is_cut = most < range.1;
        let range =
            if field.is_size() { (range.0, range.1.min(most)) } else { self.crowded_range(range) };
        let context = self.context;
        let value = match SingleFit::new(&self.scope, id).filter(|_| self.may_redraw()) {
            Some(fit) => self.fitted(id, range, fit),
            None => self.chooser().single(id, range, context),
        };
        self.is_capped |= is_cut && value == most;
        self.scope.record(id, value).map(|()| value)
    }

    /// The rows and columns of a list or a grid. An unwritten length is chosen here.
    pub fn dimensions(&mut self, id: FieldId) -> Result<(usize, usize), Violation> {
        if matches!(self.scope.shape.fields[id].extent, Extent::Unwritten(_)) {
            self.single(id)?;
        }
        self.scope.dimensions(id)
    }

    /// Counts `values` more at the cost of `draws`, if the budget allows.
    pub fn count(&mut self, values: usize, draws: usize, span: &Span) -> Result<(), Violation> {
        self.values = self.values.saturating_add(values);
        if self.values > self.budget.max_values {
            return Err(Violation::new(span, Cause::TooManyValues));
        }
        if self.scope.shape.watch.stops_after(draws) || self.is_spent() {
            return Err(Violation::new(span, Cause::TooManyTries));
        }
        self.draws = self.draws.saturating_sub(draws);
        Ok(())
    }

    /// What to count before `turns`. Each is at least one value, so too many are refused at once.
    pub fn excess(&self, turns: Turns<'_>) -> usize {
        if turns.count > self.budget.max_values { turns.count } else { 0 }
    }

    fn fitted(&mut self, id: FieldId, range: Interval, mut fit: SingleFit<'_>) -> i128 {
        let mut value = 0;
        for _ in 0..DRAWS_BEFORE_FIT {
            value = self.chooser.single(id, range, self.context);
            if fit.allows((value, value)) {
                return value;
            }
        }
        let fitted = fit.nearest(range, value);
        self.spend_comparisons(fit.comparisons);
        fitted.unwrap_or(value)
    }

    /// Whether no values at all can make `items`, and what is pending, valid.
    fn is_hopeless(&mut self, items: &'a [Item]) -> bool {
        self.pending.push(Pending::Items(items));
        let is_hopeless = !self.ahead().is_possible();
        self.pending.pop();
        is_hopeless
    }
}
