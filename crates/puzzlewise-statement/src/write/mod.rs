//! From a model and its facts to the text of a shape.

mod bounds;
mod fields;
mod graphs;
mod notation;

use crate::facts::{Fact, Property, define_sizes};
use crate::formula::{Comparison, Expr, Id, Relation};
use crate::layout::arrange;
use crate::model::{Item, Kind, Model, Repeat};

pub struct Written {
    pub lines: Vec<String>,
    /// The places of the facts that the shape does not state.
    pub unused: Vec<usize>,
    /// What no fact gave, and so was taken from the samples.
    pub guesses: Vec<String>,
}

struct Writer {
    model: Model,
    facts: Vec<Fact>,
    is_used: Vec<bool>,
    /// The variables that have been written, and whose block has not ended.
    visible: Vec<Id>,
    depth: usize,
    lines: Vec<String>,
    guesses: Vec<String>,
}

pub fn write(mut model: Model, mut facts: Vec<Fact>) -> Written {
    let defines = |fact: &Fact| matches!(fact, Fact::Relation(it) if define_sizes(&mut model, it));
    let mut is_used = Vec::from_iter(facts.iter().map(defines));
    lengths_from_samples(&mut model, &facts);
    let (mut relations, mut members, fields) = (Vec::new(), Vec::new(), model.fields());
    for (fact, is_used) in facts.iter_mut().zip(&mut is_used) {
        match fact {
            Fact::Relation(relation) => {
                relation.sides = relation.sides.clone().map(|side| model.expanded(&side));
                // The type of a query has become the first word of each form.
                let is_gone = |id: &Id| model[*id].kind == Kind::Integer && !fields.contains(id);
                *is_used |= relation.variables().iter().all(is_gone)
                    || relation.sides[0] == relation.sides[1];
                relations.extend((!*is_used).then(|| relation.clone()));
            }
            Fact::Property(id, Property::MemberOf(_)) => members.push(*id),
            _ => {}
        }
    }
    let (visible, depth, lines, guesses) = Default::default();
    let mut writer = Writer { model, facts, is_used, visible, depth, lines, guesses };
    if writer.model.is_call {
        let lists = writer.model.fields().into_iter().filter(|&id| writer.has_counter(id));
        let counted = Vec::from_iter(lists.filter_map(|id| writer.model.length_of(id)));
        arrange(&mut writer.model, &relations, &members, &counted);
    }
    name_tests(&mut writer.model);
    writer.block(&writer.model.items.clone());
    // A fact that is stated twice is written once.
    let is_stated = |at: usize| {
        writer.facts.iter().zip(&writer.is_used).any(|(it, used)| *used && *it == writer.facts[at])
    };
    let unused = (0..writer.facts.len()).filter(|&at| !is_stated(at)).collect();
    Written { lines: writer.lines, unused, guesses: writer.guesses }
}

/// A string with no bound on its length is as long as it is in every sample.
fn lengths_from_samples(model: &mut Model, facts: &[Fact]) {
    for id in model.fields() {
        let Some(length) = model[id].text_length().filter(|&it| model[it].definition.is_none())
        else {
            continue;
        };
        let is_mentioned =
            |fact: &Fact| matches!(fact, Fact::Relation(it) if it.variables().contains(&length));
        let is_in_definition = model
            .variables
            .iter()
            .flat_map(|it| &it.definition)
            .any(|it| it.variables().contains(&length));
        let height = model.rows_of(id).and_then(|rows| model[rows.count].definition.clone());
        let counts = model[length].equals.iter().flatten().map(|&it| Expr::Value(it));
        let is_letter =
            !model[length].seen.is_empty() && model[length].seen.iter().all(|it| it == "1");
        let definition = counts
            .min_by_key(|it| Some(it) == height.as_ref())
            .filter(|_| !is_letter)
            .or(is_letter.then(|| 1.into()));
        model[length].definition =
            definition.filter(|_| !facts.iter().any(is_mentioned) && !is_in_definition);
    }
}

/// The tester takes the turns of a first count that is called `t` for test cases.
fn name_tests(model: &mut Model) {
    let [Item::Line(first), Item::Repeat(repeat)] = &model.items[..] else { return };
    let (&[count], is_tests) = (&first[..], repeat.is_tests) else { return };
    if is_tests != puzzlewise_shape::names_test_cases(&model[count].name) && !model.is_call {
        model[count].name = model.unused_name(if is_tests { "tests" } else { "lines" });
    }
}

impl Writer {
    fn put(&mut self, line: &str) {
        self.lines.push(format!("{}{line}", "  ".repeat(self.depth)));
    }

    /// Marks each fact of which `wanted` makes something, and returns those things.
    fn take<T>(&mut self, wanted: impl Fn(&Self, &Fact) -> Option<T>) -> Vec<T> {
        let found = (0..self.facts.len())
            .filter(|&at| !self.is_used[at])
            .filter_map(|at| Some((at, wanted(self, &self.facts[at])?)));
        let (places, things): (Vec<_>, _) = found.unzip();
        places.into_iter().for_each(|at| self.is_used[at] = true);
        things
    }

    fn has(&mut self, fact: &Fact) -> bool {
        !self.take(|_, other| (other == fact).then_some(())).is_empty()
    }

    fn relations(&self) -> impl Iterator<Item = &Relation> {
        self.facts
            .iter()
            .filter_map(|fact| if let Fact::Relation(it) = fact { Some(it) } else { None })
    }

    fn is_known(&self, expr: &Expr) -> bool {
        expr.variables().iter().all(|id| self.visible.contains(id))
            && !expr.has(&|it| matches!(it, Expr::Call("total", _)))
    }

    fn block(&mut self, items: &[Item]) {
        for item in items {
            match item {
                Item::Line(ids) => self.line(ids),
                Item::Repeat(repeat) => self.repeat(repeat),
                Item::Either(forms) => {
                    for (place, form) in forms.iter().enumerate().filter(|_| forms.len() > 1) {
                        self.put(if place == 0 { "either {" } else { "} or {" });
                        self.inside(&[Item::Line(form.clone())]);
                    }
                    if let [only] = &forms[..] { self.line(only) } else { self.put("}") }
                }
            }
        }
    }

    fn inside(&mut self, items: &[Item]) {
        let outside = self.visible.len();
        self.depth += 1;
        self.block(items);
        self.depth -= 1;
        self.visible.truncate(outside);
    }

    fn line(&mut self, ids: &[Id]) {
        let fields = Vec::from_iter(ids.iter().map(|&id| self.field(id, None)));
        self.put(&fields.join(", "));
        self.conditions();
    }

    /// States each rule whose variables are now all there.
    fn conditions(&mut self) {
        // The ranges see to `1 <= m * n`.
        self.take(|writer, fact| match fact {
            Fact::Relation(Relation { sides: [least, product @ Expr::Operation('*', factors)], comparison: Comparison::AtMost }) => {
                let are_sizes = factors.iter().all(|it| matches!(it, Expr::Value(id) if matches!(writer.model[*id].kind, Kind::Size { .. })));
                (least.integer() == Some(1) && are_sizes && writer.is_known(product)).then_some(())
            }
            _ => None,
        });
        let mut conditions = self.take(|writer, fact| match fact {
            Fact::Relation(it) if it.sides.iter().all(|side| writer.is_known(side)) => {
                writer.condition(it)
            }
            Fact::Property(id, Property::Condition(text)) if writer.visible.contains(id) => {
                let length = writer
                    .model
                    .length_of(*id)
                    .and_then(|it| writer.text(&writer.model.expanded(&Expr::Value(it))));
                Some(
                    text.replace("len(@)", &length.unwrap_or_default())
                        .replace('@', &writer.model[*id].name),
                )
            }
            _ => None,
        });
        conditions.dedup();
        conditions.iter().for_each(|condition| self.put(&format!("require {condition}")));
    }

    fn repeat(&mut self, repeat: &Repeat) {
        let count = self.model.expanded(&Expr::Value(repeat.count));
        let rows = repeat.variables();
        if let Some(cells) = self.grid(repeat) {
            let field = self.field(cells, Some(&count));
            self.put(&field);
            self.conditions();
        } else if !self.graph(repeat, &count) {
            let is_own = |id: &Id| {
                rows.contains(id)
                    && self.model[*id].size.is_none()
                    && self.model.rows_of(*id).is_some_and(|it| it.count == repeat.count)
            };
            let has_counter = self
                .relations()
                .any(|it| it.has(&|it| *it == Expr::Counter) && it.variables().iter().any(is_own));
            let turns = self.size(repeat.count, has_counter.then_some(repeat.first));
            let keys = self.take(|writer, fact| match fact {
                Fact::Distinct(ids)
                    if ids.iter().all(|id| {
                        writer.model.rows_of(*id).is_some_and(|it| it.count == repeat.count)
                            && writer.model[*id].size.is_none()
                    }) =>
                {
                    let is_first = writer
                        .facts
                        .iter()
                        .find(|it| matches!(it, Fact::Distinct(ids) if rows.contains(&ids[0])))
                        == Some(fact);
                    is_first.then(|| {
                        Vec::from_iter(ids.iter().map(|&id| &*writer.model[id].name)).join(", ")
                    })
                }
                _ => None,
            });
            let distinct =
                keys.first().map(|names| format!(" distinct {names}")).unwrap_or_default();
            self.put(&format!("repeat {turns}{distinct} {{"));
            self.inside(&repeat.body);
            self.put("}");
        }
        self.totals(&rows);
    }

    /// The one list or string of each turn, if all are equally long.
    fn grid(&self, repeat: &Repeat) -> Option<Id> {
        let [Item::Line(ids)] = &repeat.body[..] else { return None };
        let [id] = ids[..] else { return None };
        let width = self.model.expanded(&Expr::Value(self.model.length_of(id)?));
        let is_by_rows = self.facts.iter().any(|fact| match fact {
            Fact::Property(other, Property::Choices(_))
            | Fact::Property(other, Property::Condition(_)) => {
                *other == id && self.model[id].kind != Kind::Integer
            }
            Fact::Property(other, Property::Sorted | Property::Descending | Property::Balanced) => {
                *other == id
            }
            Fact::Distinct(ids) => {
                ids[..] == [id] && (self.model[id].size.is_none() || !self.model.is_call)
            }
            _ => false,
        });
        let is_words = self.model[id].size.is_some() && self.model[id].text_length().is_some();
        (self.is_known(&width) && !repeat.is_tests && !is_by_rows && !is_words).then_some(id)
    }

    /// States the bounds on totals over the variables `inner`, whose block has just ended.
    fn totals(&mut self, inner: &[Id]) {
        let sums = self.take(|writer, fact| {
            let Fact::Relation(Relation {
                sides,
                comparison: comparison @ (Comparison::Less | Comparison::AtMost),
            }) = fact
            else {
                return None;
            };
            let owner = |id: Id| {
                if let Kind::Size { of: Some(owner) } = writer.model[id].kind { owner } else { id }
            };
            let is_inner =
                |expr: &Expr| expr.variables().into_iter().all(|id| inner.contains(&owner(id)));
            match sides {
                [Expr::Call("total", parts), limit]
                    if is_inner(&parts[0])
                        && writer.is_known(limit)
                        && (writer.depth == 0 || limit.constant().is_none()) =>
                {
                    writer.sums(
                        &parts[0],
                        &limit.clone().plus(-i128::from(*comparison == Comparison::Less)),
                    )
                }
                [least, Expr::Call("total", parts)]
                    if is_inner(&parts[0]) && least.constant()? <= 1.0 =>
                {
                    Some(Vec::new())
                }
                _ => None,
            }
        });
        let mut sums = sums.concat();
        sums.dedup();
        sums.iter().for_each(|sum| self.put(sum));
    }
}
