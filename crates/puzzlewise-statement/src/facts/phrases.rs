//! The table of phrases, and the facts that a phrase stands for. `phrases.txt` describes its form.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::resolve::Scope;
use super::{Fact, Property, alphabet};
use crate::formula::{Comparison, Expr, Id, Relation};
use crate::model::Kind;

const GRAPH_RULES: [&str; 6] = ["tree", "connected", "simple", "loopless", "acyclic", "directed"];

pub struct Phrase {
    pub pattern: Regex,
    meaning: &'static str,
}

#[derive(Default)]
pub struct Table {
    pub clauses: Vec<Phrase>,
    pub parts: Vec<Phrase>,
}

pub static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let (mut table, mut names, mut is_part) =
        (Table::default(), Vec::<(String, String)>::new(), false);
    for line in
        include_str!("phrases.txt").lines().filter(|it| !it.is_empty() && !it.starts_with('#'))
    {
        let expand = |text: &str| {
            names.iter().fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
        };
        if let Some((name, value)) = line.split_once(" := ") {
            names.push((name.into(), format!("(?:{})", expand(value))));
        } else if let Some((pattern, meaning)) = line.rsplit_once(" =>") {
            let (list, ends) = if is_part {
                (&mut table.parts, ["", ""])
            } else {
                (&mut table.clauses, ["^", "$"])
            };
            let pattern = Regex::new(&format!("(?i){}(?:{}){}", ends[0], expand(pattern), ends[1]));
            list.push(Phrase { pattern: pattern.expect("a test reads the table"), meaning });
        } else {
            is_part = line == "[parts]";
        }
    }
    table
});

impl Phrase {
    pub fn needs_no_subject(&self) -> bool {
        !regex!(r"\bit\b").is_match(self.meaning)
    }

    pub fn is_about_graph(&self) -> bool {
        self.meaning.trim_start().starts_with("graph")
    }

    pub fn facts(&self, found: &Captures<'_>, scope: Scope<'_>) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for step in self.meaning.split(';').map(str::trim).filter(|it| !it.is_empty()) {
            let (verb, rest) = step.split_once(' ')?;
            let (subject, object) = rest.split_once(": ").unwrap_or((rest, ""));
            let [subject, object] = [subject, object].map(|template| {
                let mut text = String::new();
                found.expand(template, &mut text);
                text
            });
            facts.extend(scope.apply(verb, &subject, &object)?);
        }
        Some(facts)
    }
}

impl Scope<'_> {
    fn apply(&self, verb: &str, subject: &str, object: &str) -> Option<Vec<Fact>> {
        let all = |facts: Option<Vec<Vec<Fact>>>| facts.map(|it| it.concat());
        match verb {
            "formula" => self.formula(subject),
            "graph" => Some(vec![Fact::Graph(GRAPH_RULES.into_iter().find(|it| *it == subject)?)]),
            "known" => self.variables(subject).map(|_| Vec::new()),
            "list" => self
                .variables(subject)?
                .iter()
                .any(|&id| self.model.is_call || self.model.length_of(id).is_some())
                .then(Vec::new),
            "length" => {
                let bounds = regex!(
                    r"^(?:between|from) (.+) (?:and|to) (.+)|^at least (.+)|^at most (.+)|(.+)"
                )
                .captures(object)?;
                let [low, high] = [[1, 3, 5], [2, 4, 5]].map(|groups| {
                    groups.into_iter().find_map(|it| bounds.get(it)).map(|it| it.as_str())
                });
                let formula = match high {
                    Some(high) if low == Some(high) => format!("@.length == {high}"),
                    Some(high) => format!("{} <= @.length <= {high}", low.unwrap_or("1")),
                    None => format!("{} <= @.length", low?),
                };
                self.apply("each", subject, &formula)
            }
            "apart" => self.apart(subject, object),
            "each" => all(self
                .quantities(subject)?
                .iter()
                .map(|it| Scope { subject: Some(it), ..*self }.formula(object))
                .collect()),
            "distinct" => self.distinct(&self.lists_among(subject)?),
            "sorted" | "descending" | "parents" => all(self
                .lists_among(subject)?
                .into_iter()
                .map(|id| self.property(verb, id, object))
                .collect()),
            _ => all(self
                .variables(subject)?
                .into_iter()
                .map(|id| self.property(verb, id, object))
                .collect()),
        }
    }

    /// In a line such as `k a_1 ... a_k`, a phrase about order speaks of the list alone.
    fn lists_among(&self, subject: &str) -> Option<Vec<Id>> {
        let (lists, others): (Vec<_>, _) =
            self.variables(subject)?.into_iter().partition(|&id| self.model[id].size.is_some());
        Some(if lists.is_empty() || subject != "it" { [lists, others].concat() } else { lists })
    }

    /// Most trees can be numbered in other ways too, but no shape can say so.
    fn parents(&self, id: Id) -> Option<Vec<Fact>> {
        let count = self.model.expanded(&Expr::Value(self.model[id].size?));
        let lacks_root = matches!(count, Expr::Operation('-', _)) && self.model[id].first == 1;
        let comparison = if lacks_root { Comparison::AtMost } else { Comparison::Less };
        let is_earlier = Relation::new(Expr::Value(id), comparison, Expr::Counter);
        Some(vec![Fact::Relation(is_earlier), Fact::Property(id, Property::Parents)])
    }

    /// Two points, each a pair of single numbers.
    fn apart(&self, first: &str, second: &str) -> Option<Vec<Fact>> {
        let (mut ids, mut tests) = (Vec::new(), Vec::new());
        for (a, b) in first.split(',').zip(second.split(',')) {
            let [a, b] = [a, b].map(|text| match self.quantities(text)?.pop()? {
                Expr::Value(id) if self.model.length_of(id).is_none() => {
                    ids.push(id);
                    Some(self.model[id].name.clone())
                }
                other => Some(other.integer()?.to_string()),
            });
            tests.push(format!("{} != {}", a?, b?));
        }
        // In two columns of one repeat, the indices may mean other rows.
        let is_across_rows = second.contains('j');
        let last = ids.into_iter().max().filter(|_| !is_across_rows)?;
        Some(vec![Fact::Property(last, Property::Condition(tests.join(" or ")))])
    }

    fn distinct(&self, ids: &[Id]) -> Option<Vec<Fact>> {
        let model = self.model;
        let is_list = |id: &Id| {
            model[*id].size.is_some()
                || (model[*id].text_length().is_some() && model.rows_of(*id).is_none())
        };
        if ids.iter().all(is_list) {
            return Some(ids.iter().map(|&id| Fact::Distinct(vec![id])).collect());
        }
        if let Some(rows) = model.rows_of(ids[0]) {
            return ids
                .iter()
                .all(|id| rows.variables().contains(id))
                .then(|| vec![Fact::Distinct(ids.into())]);
        }
        let unequal = |a: Id, b: Id| {
            Fact::Relation(Relation::new(Expr::Value(a), Comparison::Unequal, Expr::Value(b)))
        };
        let pairs = ids
            .iter()
            .enumerate()
            .flat_map(|(at, &a)| ids[..at].iter().map(move |&b| unequal(b, a)));
        Some(Vec::from_iter(pairs)).filter(|it| !it.is_empty() && !ids.iter().any(is_list))
    }

    fn property(&self, verb: &str, id: Id, object: &str) -> Option<Vec<Fact>> {
        let is_text = self.model[id].text_length().is_some();
        let property = match verb {
            "sorted" if self.model.is_plural(id) => Property::Sorted,
            "descending" if self.model.is_plural(id) => Property::Descending,
            "parents" => return self.parents(id),
            "balanced" if is_text => Property::Balanced,
            "values" if is_text => match alphabet::choices(object).filter(|all| {
                all.iter().all(|it| it.chars().count() > 1)
                    || all.len() > 1 && all.iter().any(|it| it.chars().count() > 1)
            }) {
                Some(words) if words.iter().any(|word| self.model[id].seen.contains(word)) => {
                    Property::Choices(words)
                }
                _ => Property::Alphabet(alphabet::characters(object)?),
            },
            "values" if self.model[id].kind == Kind::Integer => Property::Choices(
                alphabet::choices(object)
                    .filter(|all| all.iter().all(|it| it.parse::<i64>().is_ok()))?,
            ),
            "values" if self.model[id].kind == Kind::Boolean => return Some(Vec::new()),
            "member" => Property::MemberOf(
                *self.variables(object)?.first().filter(|&&it| self.model.is_plural(it))?,
            ),
            "once" if is_text => {
                Property::Once(alphabet::characters(object).filter(|it| it.len() == 1)?.pop()?)
            }
            "text" if is_text => Property::Condition(object.into()),
            "require" if !is_text => Property::Condition(object.into()),
            _ => return None,
        };
        Some(vec![Fact::Property(id, property)])
    }
}
