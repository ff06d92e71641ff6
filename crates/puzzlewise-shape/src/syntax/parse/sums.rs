//! Bounds on a total.

use std::collections::BTreeSet;

use super::Parser;
use super::operand::{MAX_PLACES, Operand, Rounding};
use crate::syntax::{Extent, Field, FieldId, Item, Rule, Sum, Term};
use puzzlewise_text::{Diagnostic, Span, Token};

/// Each is looked at whenever a value is drawn.
const MAX_SUMS: usize = 16;

/// A `sum` may stand before, inside or after its repeat, so its names are found last of all.
pub(super) struct PendingSum<'a> {
    span: Span,
    names: Vec<Token<'a>>,
    limit: Operand<'a>,
}

impl<'a> Parser<'a> {
    pub(super) fn sum_bound(&mut self, start: usize) -> Result<Item, Diagnostic> {
        if self.peek().token.text == "(" {
            return Err(self
                .peek()
                .expected("a name")
                .help("for a list, write `require sum(a) <= 9`"));
        }
        let mut names = Vec::new();
        while names.is_empty() || self.take("*") {
            let is_length =
                self.peek_ahead(1).token.text == "(" && self.take("len") && self.take("(");
            names.push(self.name()?);
            if is_length {
                self.require(")")?;
            }
        }
        self.require("<=")?;
        let limit = self.operand()?;
        let mut has_probe = false;
        limit.term.visit(&mut |term| has_probe |= matches!(term, Term::Probe(_)));
        if has_probe {
            return Err(limit.error("the limit of a `sum` cannot use the values of a list"));
        }
        if !limit.term.memories().is_empty() {
            return Err(limit.error("the limit of a `sum` cannot use `prev`"));
        }
        if self.sums.len() == MAX_SUMS || names.len() > MAX_SUMS {
            return Err(Diagnostic::at(
                self.span_from(start),
                format!(
                    "a shape may have at most {MAX_SUMS} sums, each of at most {MAX_SUMS} factors"
                ),
            ));
        }
        self.sums.push(PendingSum { span: self.span_from(start), names, limit });
        Ok(Item::Rule(Rule::Sum(self.sums.len() - 1)))
    }

    pub(super) fn resolve_sum(&self, sum: &PendingSum<'_>) -> Result<Sum, Diagnostic> {
        let factors = sum.names.iter().map(|&name| self.summed_fields(name));
        let factors = factors.collect::<Result<Vec<_>, _>>()?;
        let first_factors = sorted(factors.iter().map(|fields| fields[0]).collect());
        let mut terms = self.terms_in_scope(&factors);
        if terms.is_empty() {
            terms.push(first_factors.clone());
        }
        let decimals = self.decimals_of(&terms, &sum.span)?;
        let limit = sum.limit.clone().expression(decimals, Rounding::Down)?;
        let limit_fields = limit.fields();
        if limit_fields.iter().any(|&limit| first_factors[0] <= limit) {
            let message = "this limit must be known before the values that it bounds";
            return Err(Diagnostic::at(sum.limit.span.clone(), message));
        }
        let is_in_scope = terms.iter().all(|term| {
            term.iter().chain(&limit_fields).all(|&id| self.is_in_scope(id, term[term.len() - 1]))
        });
        Ok(Sum { span: sum.span.clone(), terms, limit, decimals, limit_fields, is_in_scope })
    }

    /// The decimal places that every term has.
    fn decimals_of(&self, terms: &[Vec<FieldId>], span: &Span) -> Result<u32, Diagnostic> {
        let of_value = |&id: &FieldId| match self.fields[id].extent {
            Extent::One => self.fields[id].decimals,
            _ => 0,
        };
        let all = BTreeSet::from_iter(terms.iter().map(|term| term.iter().map(of_value).sum()));
        match Vec::from_iter(all)[..] {
            [places @ ..=MAX_PLACES] => Ok(places),
            _ => Err(Diagnostic::at(
                span.clone(),
                format!("all terms need the same decimal places, and at most {MAX_PLACES}"),
            )),
        }
    }

    /// `factors` has the fields of each name. A term ends at each where all names are in scope.
    fn terms_in_scope(&self, factors: &[Vec<FieldId>]) -> Vec<Vec<FieldId>> {
        let term = |&end: &FieldId| {
            let in_scope = |fields: &Vec<FieldId>| {
                fields.iter().copied().rfind(|&id| self.is_in_scope(id, end))
            };
            factors.iter().map(in_scope).collect::<Option<_>>().map(sorted)
        };
        BTreeSet::from_iter(factors.iter().flatten()).into_iter().filter_map(term).collect()
    }

    /// Whether the block of `id` is still open at the field `at`, and `id` is not after it.
    fn is_in_scope(&self, id: FieldId, at: FieldId) -> bool {
        (id..self.scope_ends[id]).contains(&at)
    }

    /// The fields called `name` in the nearest repeat that has one, looking back first.
    fn summed_fields(&self, name: Token<'_>) -> Result<Vec<FieldId>, Diagnostic> {
        let is_summed = |field: &Field| {
            field.name == name.text
                && field.size_bounds().is_some()
                && field.counted_list().is_none()
        };
        let named: Vec<_> =
            (0..self.fields.len()).filter(|&id| is_summed(&self.fields[id])).collect();
        let (before, after): (Vec<_>, Vec<_>) =
            self.outer_repeats.iter().partition(|repeat| repeat.start < name.start);
        let inside = |repeat: &Span| -> Vec<_> {
            named
                .iter()
                .copied()
                .filter(|&id| repeat.contains(&self.fields[id].span.start))
                .collect()
        };
        (before.into_iter().rev().chain(after).map(inside).find(|fields| !fields.is_empty()))
            .ok_or_else(|| name.expected("the name of an integer inside a repeat"))
    }
}

fn sorted(mut fields: Vec<FieldId>) -> Vec<FieldId> {
    fields.sort_unstable();
    fields
}
