//! The bounds of a field that depends on an earlier turn, whether a range or a `require` sets them.
//!
//! They only guide the drawing: `t: 1..99` with `require t > prev(t, 0)` rises as `t: prev(t, 0)+1..99` does.

use crate::syntax::{Bounds, Clause, Comparison, Condition, Field, FieldId, Kind, Operator, Term};

/// Sets [`Field::trend`].
pub fn find_trends(fields: &mut [Field], clauses: &[Clause]) {
    for id in 0..fields.len() {
        let field = &fields[id];
        let (Kind::Integer(bounds), true) =
            (&field.kind, field.is_single() && field.pool().is_none())
        else {
            continue;
        };
        let mut bounds = bounds.clone();
        for clause in field.clauses.iter().map(|&index| &clauses[index]) {
            if let Condition::Compare(comparison, [left, right]) = &clause.condition
                && (clause.last_field, clause.over) == (Some(id), None)
            {
                narrow(&mut bounds, id, left, *comparison, right.clone());
                narrow(&mut bounds, id, right, comparison.mirrored(), left.clone());
            }
        }
        let looks_back = |term: &Term| {
            !term.memories().is_empty()
                || term.fields().iter().any(|&other| fields[other].trend.is_some())
        };
        if looks_back(&bounds.low.term) || looks_back(&bounds.high.term) {
            fields[id].trend = Some(bounds.into());
        }
    }
}

/// Solves `side comparison limit` for the field `id`, if that is only added or subtracted in `side`.
fn narrow(bounds: &mut Bounds, id: FieldId, side: &Term, comparison: Comparison, limit: Term) {
    use Operator::{Add, Max, Min, Subtract};
    let with = |operator, term: &Term| Term::apply(operator, limit.clone(), term.clone());
    match side {
        _ if limit.fields().contains(&id) => {}
        Term::Field(own) if *own == id => {
            let strict =
                Term::Constant(matches!(comparison, Comparison::Less | Comparison::Greater).into());
            if !comparison.holds(0, 1) {
                bounds.low.term = Term::apply(Max, with(Add, &strict), bounds.low.term.clone());
            }
            if !comparison.holds(1, 0) {
                bounds.high.term =
                    Term::apply(Min, with(Subtract, &strict), bounds.high.term.clone());
            }
        }
        Term::Apply(Add, terms) => {
            narrow(bounds, id, &terms[0], comparison, with(Subtract, &terms[1]));
            narrow(bounds, id, &terms[1], comparison, with(Subtract, &terms[0]));
        }
        Term::Apply(Subtract, terms) => {
            narrow(bounds, id, &terms[0], comparison, with(Add, &terms[1]));
            let difference = Term::apply(Subtract, terms[0].clone(), limit.clone());
            narrow(bounds, id, &terms[1], comparison.mirrored(), difference);
        }
        _ => {}
    }
}
