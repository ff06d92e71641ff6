//! Rows that are the edges of a tree or a graph.

use super::Writer;
use crate::facts::Fact;
use crate::formula::{Comparison, Expr, Id, Relation};
use crate::model::{Item, Kind, Repeat};

impl Writer {
    /// Writes `repeat` as a graph, if its rows start with two vertices and some rule is about them.
    pub(super) fn graph(&mut self, repeat: &Repeat, count: &Expr) -> bool {
        let [Item::Line(ids)] = &repeat.body[..] else { return false };
        let [from, to, others @ ..] = &ids[..] else { return false };
        let is_number =
            |id: &Id| self.model[*id].kind == Kind::Integer && self.model[*id].size.is_none();
        let ends = [*from, *to];
        let Some((vertices, first)) =
            self.vertices(ends).filter(|_| ends.iter().all(is_number) && !repeat.is_tests)
        else {
            return false;
        };
        let is_open = |rule| {
            self.facts.iter().zip(&self.is_used).any(|(it, used)| *it == Fact::Graph(rule) && !used)
        };
        let is_tree =
            *count == vertices.clone().plus(-1) && (is_open("tree") || is_open("connected"));
        if !is_tree && !["connected", "simple", "loopless", "acyclic"].into_iter().any(is_open) {
            return false;
        }
        let pair = |comparison, [a, b]: [Id; 2]| {
            Fact::Relation(Relation::new(Expr::Value(a), comparison, Expr::Value(b)))
        };
        let is_ordered = self.has(&pair(Comparison::Less, ends));
        let has_no_loops = self.has(&Fact::Graph("loopless"))
            | self.has(&pair(Comparison::Unequal, ends))
            | self.has(&pair(Comparison::Unequal, [*to, *from]));
        let is_simple = self.has(&Fact::Graph("simple")) | self.has(&Fact::Distinct(ends.into()));
        let [is_connected, is_acyclic, is_directed] =
            ["connected", "acyclic", "directed"].map(|it| self.has(&Fact::Graph(it)));
        self.take(|writer, fact| {
            let Fact::Relation(relation) = fact else { return None };
            let is_range = |(own, other): (usize, usize)| {
                matches!(relation.sides[own], Expr::Value(id) if ends.contains(&id))
                    && writer.is_known(&relation.sides[other])
            };
            ([(0, 1), (1, 0)].into_iter().any(is_range)
                && relation.comparison != Comparison::Unequal)
                .then_some(())
        });
        let rules = [
            ("connected", is_connected && !is_tree),
            ("directed", is_directed && !is_tree),
            ("acyclic", is_acyclic && !is_tree),
            ("multi", !is_simple && !is_tree && !is_acyclic),
            ("loops", !has_no_loops && !is_tree && !is_acyclic && !is_ordered),
            ("ordered", is_ordered),
            ("from 0", first == 0),
        ];
        let [vertices, count] = [&vertices, count].map(|it| self.text(it).unwrap_or_default());
        let mut line =
            if is_tree { format!("tree {vertices}") } else { format!("graph {vertices} {count}") };
        line.extend(rules.iter().filter(|it| it.1).map(|it| format!(" {}", it.0)));
        let outside = self.visible.len();
        line.extend(others.iter().map(|&id| format!(", {}", self.field(id, None))));
        self.visible.truncate(outside);
        if is_tree {
            self.has(&Fact::Graph("tree"));
            // Each later tree is one too.
            self.facts.push(Fact::Graph("tree"));
            self.is_used.push(false);
        }
        self.put(&line);
        true
    }

    /// The count of the vertices, and the number of the first.
    fn vertices(&self, [from, to]: [Id; 2]) -> Option<(Expr, i128)> {
        let first =
            self.extreme(&Expr::Value(from), 0, 2)?.integer().filter(|it| (0..=1).contains(it))?;
        let vertices = self.extreme(&Expr::Value(to), 1, 2)?.plus(1 - first);
        vertices.constant().is_none().then_some((vertices, first))
    }
}
