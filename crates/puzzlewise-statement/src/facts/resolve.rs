//! From the names in a formula to variables.

use super::{Fact, Property};
use crate::formula::{Comparison, Expr, Id, Name, Relation, expressions, relations};
use crate::model::{Kind, Model};

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub model: &'a Model,
    /// The variables of the latest line. Of several that have one name, these are meant.
    pub context: &'a [Id],
    /// What `@` stands for.
    pub subject: Option<&'a Expr>,
}

impl Scope<'_> {
    pub fn find<'n>(&self, name: &'n Name) -> Option<(Vec<Id>, &'n [String])> {
        let (ids, indices) = self.model.find(name)?;
        let is_near = |id: &Id| {
            self.context.iter().any(|&near| near == *id || self.model.length_of(near) == Some(*id))
        };
        let near = Vec::from_iter(ids.iter().copied().filter(is_near));
        Some((if near.is_empty() { ids } else { near }, indices))
    }

    /// A name may mean several variables, as `edges[i][j]` does.
    pub fn meanings(&self, expr: &Expr) -> Option<Vec<Expr>> {
        match (expr, expr.parts()) {
            (Expr::Name(name), _) if name.base == "@" => self.of_subject(name),
            (Expr::Name(name), _) if self.is_counter(name) => Some(vec![Expr::Counter]),
            (Expr::Name(name), _) => {
                let renamed = self.model.renamed(name);
                let Some((ids, indices)) = self.find(name).or_else(|| self.find(renamed.as_ref()?))
                else {
                    let is_plain = name.indices.is_empty() && !name.is_length;
                    return self.model.size_in(&name.base).filter(|_| is_plain).map(|it| vec![it]);
                };
                ids.into_iter().map(|id| self.at(id, indices)).collect()
            }
            (Expr::Call(function @ ("abs" | "len" | "sum"), _), [part]) => {
                let call = |part: Expr| match (&part, *function) {
                    (Expr::Value(id), "len") => self.model.length_of(*id).map(Expr::Value),
                    (Expr::Value(id), "abs") if self.model[*id].text_length().is_some() => {
                        self.model.length_of(*id).map(Expr::Value)
                    }
                    (Expr::Value(id), "sum")
                        if self.model[*id].size.is_some() && self.model.rows_of(*id).is_none() =>
                    {
                        Some(Expr::Call("sum", vec![part]))
                    }
                    (_, "sum") => Some(Expr::Call("total", vec![part])),
                    _ => Some(Expr::Call(function, vec![part])),
                };
                self.meanings(part)?.into_iter().map(call).collect()
            }
            _ => Some(vec![expr.try_map(|part| self.meanings(part)?.pop())?]),
        }
    }

    fn of_subject(&self, name: &Name) -> Option<Vec<Expr>> {
        Some(vec![match self.subject? {
            Expr::Value(id) if name.is_length => Expr::Value(self.length_of_whole(*id)?),
            subject => Some(subject.clone()).filter(|_| !name.is_length)?,
        }])
    }

    /// For a number in a row, that is the count of the rows.
    pub fn length_of_whole(&self, id: Id) -> Option<Id> {
        self.model.length_of(id).or_else(|| Some(self.model.rows_of(id)?.count))
    }

    fn is_counter(&self, name: &Name) -> bool {
        ["i", "j"].contains(&&*name.flat())
            && !name.is_length
            && self.model.called(&name.base).is_empty()
    }

    fn at(&self, id: Id, indices: &[String]) -> Option<Expr> {
        let place = |index: &String| {
            let expr = expressions(index)?.pop()?;
            let is_letter =
                matches!(&expr, Expr::Name(it) if it.indices.is_empty() && !it.is_length);
            match self.meanings(&expr) {
                _ if ["i", "j"].contains(&&**index) => Some(Expr::Counter),
                None if is_letter => Some(Expr::Counter),
                meanings => meanings?.pop(),
            }
        };
        // An index has no index of its own, which also ends this recursion.
        indices.iter().all(|it| !it.contains(['[', '_'])).then_some(())?;
        let places = indices.iter().map(place).collect::<Option<Vec<_>>>()?;
        Some(if places.iter().all(|it| *it == Expr::Counter) {
            Expr::Value(id)
        } else {
            Expr::At(id, places)
        })
    }

    pub fn formula(&self, text: &str) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        // `1 <= x_1 < x_2 < ... < x_n` is an order, and a bound on each.
        let ordered = regex!(
            r"\b([A-Za-z]+)_?(?:[01]|\{i,1\}) ?([<>]=?) ?(?:\w[\w{},]* ?(?:[<>]=? ?)?){0,2}\.\.\. ?(?:[<>]=? ?)?[A-Za-z]+(?:_\{[^}]*\}|\w*)(?:[-+]1)?"
        );
        let order =
            ordered.captures(text).map(|it| format!("{0}_i {1} {0}_{{i+1}}", &it[1], &it[2]));
        let rest = ordered.replace(text, "${1}_i");
        let bounds = relations(&rest)
            .or_else(|| expressions(&rest).and(order.as_ref()).map(|_| Vec::new()))?;
        for Relation { sides: [left, right], comparison } in
            bounds.into_iter().chain(order.and_then(|it| relations(&it)).unwrap_or_default())
        {
            if let Some(fact) =
                self.unequal_lists([&left, &right]).filter(|_| comparison == Comparison::Unequal)
            {
                facts.push(fact);
                continue;
            }
            let (lefts, rights) = (self.meanings(&left)?, self.meanings(&right)?);
            // `a_i != b_j` is about all pairs of places, and a shape has one counter.
            let has = |side: &Expr, counter: char| {
                side.names().iter().any(|it| {
                    it.indices.len() < 2 && it.flat().len() > 1 && it.flat().ends_with(counter)
                })
            };
            if lefts != rights
                && ((has(&left, 'i') && has(&right, 'j')) || (has(&left, 'j') && has(&right, 'i')))
            {
                return None;
            }
            // Names that each form of a query has go together.
            let is_paired = lefts.len() == rights.len();
            for (place, a) in lefts.iter().enumerate() {
                for b in if is_paired { &rights[place..=place] } else { &rights[..] } {
                    facts.extend(self.relation(Relation::new(a.clone(), comparison, b.clone()))?);
                }
            }
        }
        Some(facts)
    }

    fn unequal_lists(&self, sides: [&Expr; 2]) -> Option<Fact> {
        let [first, second] = sides.map(|side| match side {
            Expr::Name(name)
                if name.indices.is_empty() && !name.is_length && self.model.is_call =>
            {
                self.find(name)?.0.pop()
            }
            _ => None,
        });
        let (first, second) = first
            .min(second)
            .zip(first.max(second))
            .filter(|(a, b)| a != b && self.model[*a].size.is_some())?;
        Some(Fact::Property(
            second,
            Property::Condition(format!("@ != {}", self.model[first].name)),
        ))
    }

    fn relation(&self, relation: Relation) -> Option<Vec<Fact>> {
        let offset = |side: &Expr| match side {
            Expr::Value(id) => Some((*id, 0)),
            Expr::At(id, places) if places[..] == [Expr::Counter.plus(1)] => Some((*id, 1)),
            Expr::At(id, places) if places[..] == [Expr::Counter.plus(-1)] => Some((*id, -1)),
            _ => None,
        };
        let is_text = |id: &Id| self.model[*id].text_length().is_some();
        let is_value = |id: &Id| {
            !matches!(self.model[*id].kind, Kind::Size { .. }) && self.model.is_plural(*id)
        };
        let has_counter = relation.has(&|it| *it == Expr::Counter);
        Some(match (relation.sides.each_ref().map(offset), relation.comparison) {
            ([Some((a, 0)), Some((b, 0))], Comparison::Unequal) if a == b => {
                vec![Fact::Distinct(vec![a])]
            }
            ([Some((a, from)), Some((b, to))], Comparison::Less | Comparison::AtMost)
                if a == b && from != to =>
            {
                let order = Fact::Property(
                    a,
                    if from < to { Property::Sorted } else { Property::Descending },
                );
                let distinct =
                    (relation.comparison == Comparison::Less).then(|| Fact::Distinct(vec![a]));
                std::iter::once(order).chain(distinct).collect()
            }
            ([Some((a, 0)), Some((b, 0))], _) if a == b => {
                // As in `u_i == edges[i][0]`. Two places of one list are another matter.
                let is_other_name =
                    relation.comparison == Comparison::Equal && self.model.length_of(a).is_none();
                (is_other_name || !is_value(&a)).then(Vec::new)?
            }
            // It only says which places are meant.
            _ if has_counter && !relation.variables().iter().any(is_value) => Vec::new(),
            ([Some((a, 0)), Some((b, 0))], Comparison::Unequal) if is_text(&a) && is_text(&b) => {
                vec![Fact::Relation(relation)]
            }
            _ if relation.variables().iter().any(is_text) => return None,
            _ => vec![Fact::Relation(relation)],
        })
    }
}
