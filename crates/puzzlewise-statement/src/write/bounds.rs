//! The range of a variable: from the variables before it, or else through those after it.

use super::Writer;
use crate::facts::Fact;
use crate::formula::{Comparison, Expr, Id, Relation};
use crate::model::Kind;

/// How many later variables a bound is followed through.
const MAX_STEPS: usize = 3;

const LOW: usize = 0;
const HIGH: usize = 1;

impl Writer {
    /// The bounds that `relation` puts on `id` alone, as a least and a greatest value.
    fn solved(&self, relation: &Relation, id: Id) -> Option<[Option<Expr>; 2]> {
        let own = relation.sides.iter().position(|side| side.variables().contains(&id))?;
        (relation.variables().iter().filter(|it| **it == id).count() == 1).then_some(())?;
        let is_whole = !matches!(self.model[id].kind, Kind::Decimal(_));
        let gap = match relation.comparison {
            Comparison::Less if is_whole => 1,
            Comparison::Less | Comparison::Unequal => return None,
            _ => 0,
        };
        let (mut side, mut bound) = (
            &relation.sides[own],
            relation.sides[1 - own].clone().plus(if own == 0 { -gap } else { gap }),
        );
        let is_upper = own == 0 && relation.comparison != Comparison::Equal;
        loop {
            let has_it = |part: &Expr| part.variables().contains(&id);
            (side, bound) = match (side, side.parts()) {
                (Expr::Value(_), _) if relation.comparison == Comparison::Equal => {
                    return Some([Some(bound.clone()), Some(bound)]);
                }
                (Expr::Value(_), _) => {
                    return Some(if is_upper { [None, Some(bound)] } else { [Some(bound), None] });
                }
                (Expr::Call("abs", _), [Expr::Value(_)]) if is_upper => {
                    return Some([Some(Expr::Operation('-', vec![bound.clone()])), Some(bound)]);
                }
                (Expr::Operation('+', _), [a, b] | [b, a]) if has_it(a) => (a, minus(bound, b)),
                (Expr::Operation('-', _), [a, b]) if has_it(a) => {
                    (a, b.integer().map_or(bound.clone().with('+', b.clone()), |it| bound.plus(it)))
                }
                (Expr::Operation('*', _), [a, b] | [b, a])
                    if has_it(a) && is_upper && is_whole && self.is_positive(b) =>
                {
                    (a, bound.with('/', b.clone()))
                }
                (Expr::Call("max", _), parts @ [_, _, ..])
                    if is_upper && !self.is_known_beside(side, id) =>
                {
                    (parts.iter().find(|it| has_it(it))?, bound)
                }
                _ => return None,
            };
        }
    }

    fn is_known_beside(&self, expr: &Expr, id: Id) -> bool {
        expr.variables().iter().all(|other| *other == id || self.visible.contains(other))
    }

    pub(super) fn is_positive(&self, expr: &Expr) -> bool {
        let is_least = |it: &Relation| {
            (it.sides[1] == *expr
                || matches!(&it.sides[1], Expr::Operation('*', factors) if factors.contains(expr)))
                && it.sides[0].constant().is_some_and(|least| least >= 1.0)
        };
        expr.constant().map_or_else(|| self.relations().any(is_least), |it| it >= 1.0)
    }

    /// The least or the greatest that `expr` can be, in variables that are known.
    pub(super) fn extreme(&self, expr: &Expr, end: usize, steps: usize) -> Option<Expr> {
        if self.is_known(expr) && self.text(expr).is_some() && !expr.has(&|it| *it == Expr::Counter)
        {
            return Some(expr.clone());
        }
        match expr {
            Expr::Value(id) => tightest(self.implied(*id, end, steps.checked_sub(1)?), end)
                .or((end == LOW && self.is_positive(expr)).then(|| 1.into())),
            Expr::Operation('%', _)
            | Expr::At(..)
            | Expr::Counter
            | Expr::Call("abs" | "gcd" | "sum" | "total", _) => None,
            _ => {
                let (mut place, last) = (0, expr.parts().len());
                let extreme = expr.try_map(|part| {
                    place += 1;
                    let is_reversed =
                        matches!(expr, Expr::Operation('-' | '/', _)) && place == last;
                    self.extreme(part, if is_reversed { 1 - end } else { end }, steps)
                })?;
                Some(match (&extreme, extreme.parts()) {
                    (Expr::Operation('/', _), [whole, one]) if one.integer() == Some(1) => {
                        whole.clone()
                    }
                    (Expr::Operation('-', _), [first, second]) => minus(first.clone(), second),
                    (Expr::Operation('+', _), [first, second]) if second.integer().is_some() => {
                        first.clone().plus(second.integer()?)
                    }
                    _ => extreme,
                })
            }
        }
    }

    fn implied(&self, id: Id, end: usize, steps: usize) -> Vec<Expr> {
        let bounds = Vec::from_iter(
            self.relations().filter_map(|it| self.solved(it, id)?[end].take()).take(6),
        );
        let direct = Vec::from_iter(bounds.iter().filter_map(|it| self.extreme(it, end, 0)));
        if direct.is_empty() {
            bounds.iter().filter_map(|it| self.extreme(it, end, steps)).collect()
        } else {
            direct
        }
    }

    /// Takes the relations that it states. An end that nothing gives is `None`.
    pub(super) fn bounds(&mut self, id: Id) -> [Option<Expr>; 2] {
        let direct = self.take(|writer, fact| {
            let Fact::Relation(relation) = fact else { return None };
            let ends = writer.solved(relation, id)?;
            ends.iter()
                .flatten()
                .all(|it| writer.is_known(it) && writer.text(it).is_some())
                .then_some(ends)
        });
        [LOW, HIGH].map(|end| {
            let direct = Vec::from_iter(direct.iter().filter_map(|ends| ends[end].clone()));
            tightest(if direct.is_empty() { self.implied(id, end, MAX_STEPS) } else { direct }, end)
                .or_else(|| self.hull(id, end))
        })
    }

    /// Of a list whose places each have a bound of their own, or of a term of a bounded total.
    fn hull(&self, id: Id, end: usize) -> Option<Expr> {
        if end == LOW
            && matches!(self.model[id].kind, Kind::Size { .. })
            && self.is_positive(&Expr::Value(id))
        {
            return Some(1.into());
        }
        let is_part = |side: &Expr| match side {
            Expr::At(other, places) => {
                *other == id && places.iter().all(|it| it.integer().is_some())
            }
            Expr::Call("total" | "sum", parts) => end == HIGH && parts[0].variables().contains(&id),
            _ => false,
        };
        let relations = self.relations().filter(|it| {
            is_part(&it.sides[1 - end])
                && matches!(it.comparison, Comparison::Less | Comparison::AtMost)
        });
        let mut bounds =
            Vec::from_iter(relations.filter_map(|it| self.extreme(&it.sides[end], end, MAX_STEPS)));
        bounds.dedup();
        tightest(bounds, 1 - end)
    }
}

fn minus(expr: Expr, other: &Expr) -> Expr {
    match other.integer() {
        Some(amount) => expr.plus(-amount),
        None => expr.with('-', other.clone()),
    }
}

fn tightest(bounds: Vec<Expr>, end: usize) -> Option<Expr> {
    let (constants, others): (Vec<_>, Vec<_>) =
        bounds.into_iter().partition(|it| it.constant().is_some());
    let key = |it: &Expr| it.constant().unwrap_or_default() * if end == LOW { -1.0 } else { 1.0 };
    let mut all = Vec::new();
    for bound in
        others.into_iter().chain(constants.into_iter().min_by(|a, b| key(a).total_cmp(&key(b))))
    {
        all.extend((!all.contains(&bound)).then_some(bound));
    }
    if all.len() > 1 {
        Some(Expr::Call(if end == LOW { "max" } else { "min" }, all))
    } else {
        all.pop()
    }
}
