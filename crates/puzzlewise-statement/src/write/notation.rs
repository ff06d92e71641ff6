//! Expressions and conditions, as a shape writes them.

use super::Writer;
use crate::facts::{Fact, Property};
use crate::formula::{Comparison, Expr, Id, Relation};
use crate::model::Kind;

fn strength(expr: &Expr) -> u8 {
    match expr {
        Expr::Operation('+' | '-', parts) if parts.len() == 2 => 1,
        Expr::Number(text) if text.starts_with('-') => 2,
        Expr::Operation('^', _) => 3,
        Expr::Operation(..) => 2,
        _ => 4,
    }
}

impl Writer {
    pub(super) fn counter(&self) -> String {
        self.model.unused_name("i")
    }

    /// Whether some rule speaks of the places of the list `id`.
    pub(super) fn has_counter(&self, id: Id) -> bool {
        self.facts.iter().any(|fact| match fact {
            Fact::Relation(it) if it.has(&|part| *part == Expr::Value(id) || matches!(part, Expr::At(other, _) if *other == id)) => {
                let is_other_list = |other: &Id| *other != id && self.model[*other].size.is_some();
                let is_bound = it.sides.contains(&Expr::Value(id)) && it.comparison != Comparison::Unequal && it.variables().iter().filter(|it| **it == id).count() == 1;
                let is_each = it.has(&|part| *part == Expr::Value(id)) && !it.has(&|part| matches!(part, Expr::Call("sum" | "max" | "min" | "abs", parts) if parts[..] == [Expr::Value(id)]));
                it.has(&|part| *part == Expr::Counter) || it.variables().iter().any(is_other_list) || (is_each && !is_bound)
            }
            Fact::Property(other, Property::Condition(text)) => *other == id && text.contains("[i"),
            _ => false,
        })
    }

    pub(super) fn text(&self, expr: &Expr) -> Option<String> {
        let within = |part: &Expr, least: u8| {
            self.text(part)
                .map(|text| if strength(part) < least { format!("({text})") } else { text })
        };
        Some(match (expr, expr.parts()) {
            (Expr::Number(text), _) => text.clone(),
            (Expr::Counter, _) => self.counter(),
            (Expr::Value(id), _) => match (&self.model[*id].kind, self.model[*id].size) {
                (Kind::Size { of: Some(owner) }, _) if !self.is_written(*id) => {
                    format!("len({})", self.model[*owner].name)
                }
                (_, Some(_)) if self.has_counter(*id) => {
                    format!("{}[{}]", self.model[*id].name, self.counter())
                }
                (_, Some(_)) => return None,
                _ => self.model[*id].name.clone(),
            },
            (Expr::At(id, places), _) => {
                let shift = if self.has_counter(*id) && places.len() == 1 {
                    0
                } else {
                    1 - self.model[*id].first
                };
                let places = places.iter().map(|it| {
                    Some(format!("[{}]", self.text(&self.model.expanded(it).plus(shift))?))
                });
                self.model[*id].name.clone() + &places.collect::<Option<String>>()?
            }
            (Expr::Operation(_, _), [only]) => format!("-{}", within(only, 3)?),
            (Expr::Operation('^', _), [base, exponent]) => {
                format!("{}^{}", within(base, 4)?, within(exponent, 3)?)
            }
            (Expr::Operation(operator, _), [left, right]) => {
                format!(
                    "{}{operator}{}",
                    within(left, strength(expr))?,
                    within(right, strength(expr) + 1)?
                )
            }
            (Expr::Call(name @ ("sum" | "min" | "max"), _), [Expr::Value(id)]) => {
                format!("{name}({})", self.model[*id].name)
            }
            (Expr::Call(name, _), parts) => {
                format!(
                    "{name}({})",
                    parts.iter().map(|it| self.text(it)).collect::<Option<Vec<_>>>()?.join(", ")
                )
            }
            _ => return None,
        })
    }

    fn is_written(&self, size: Id) -> bool {
        self.model.items.iter().any(|item| item.variables().contains(&size))
    }

    pub(super) fn condition(&self, relation: &Relation) -> Option<String> {
        let sign = match relation.comparison {
            Comparison::Less => "<",
            Comparison::AtMost => "<=",
            Comparison::Equal => "==",
            Comparison::Unequal => "!=",
        };
        let side = |at: usize, summary: &'static str| {
            let whole = || {
                self.text(&Expr::Call(summary, vec![relation.sides[at].clone()]))
                    .filter(|_| sign.starts_with('<'))
            };
            self.text(&relation.sides[at]).or_else(whole)
        };
        Some(format!("{} {sign} {}", side(0, "max")?, side(1, "min")?))
    }

    /// The lines that keep the total of `term` within `limit`.
    pub(super) fn sums(&self, term: &Expr, limit: &Expr) -> Option<Vec<String>> {
        match (term, term.parts()) {
            // A shape has no sum of two fields, so each gets half.
            (Expr::Operation('+', _), [first, second]) => {
                let half = &limit.clone().with('/', 2.into());
                Some([self.sums(first, half)?, self.sums(second, half)?].concat())
            }
            _ => Some(vec![format!("sum {} <= {}", self.factors(term)?, self.text(limit)?)]),
        }
    }

    fn factors(&self, term: &Expr) -> Option<String> {
        match (term, term.parts()) {
            (Expr::Operation('*', _), [first, second]) => {
                Some(format!("{}*{}", self.factors(first)?, self.factors(second)?))
            }
            (Expr::Operation('^', _), [base, exponent])
                if matches!(exponent.integer(), Some(2 | 3)) =>
            {
                Some(vec![self.factors(base)?; exponent.integer()? as usize].join("*"))
            }
            (Expr::Value(_), _) => self.text(term),
            _ => None,
        }
    }
}
