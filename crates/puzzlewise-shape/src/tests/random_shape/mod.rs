//! Random shapes with every feature, alone and nested: as a model and as text.

mod conditions;
mod memory;
mod text;

use super::model::{Expression, Field, Model, Name, Size, Statement, Sum, Values};
use crate::Random;
use text::block_text;

const MAX_DEPTH: usize = 3;

/// Words that look like numbers or like each other make forms overlap.
const WORDS: [&[&str]; 5] = [&["1"], &["go"], &["go", "1"], &["b", "a"], &["10", "9", "-1"]];

const PATTERNS: [(&str, &[&str]); 4] = [
    ("a|b[01]", &["a", "b0", "b1"]),
    ("1{1,2}0?", &["1", "11", "10", "110"]),
    ("(go){1,2}", &["go", "gogo"]),
    ("-?[1-2]", &["1", "2", "-1", "-2"]),
];

const OR_NOTHING: (&str, &[&str]) = ("a?", &["\"\"", "a"]);

/// Upper bounds are up to `scale` times as large as in a shape that the brute force can finish.
pub fn random_shape(seed: u64, scale: i64) -> (Model, String) {
    let mut maker = Maker {
        random: Random::new(seed),
        scale,
        is_rich: seed % 2 == 1,
        has_memory: seed % 3 == 2,
        memories: Vec::new(),
        has_secret: false,
        lists: Vec::new(),
        ids: 0,
        next_name: 0,
        in_scope: Vec::new(),
        block_start: 0,
        scopes: Vec::new(),
        repeat: None,
        sums: Vec::new(),
    };
    let model = Model { body: maker.block(0), sums: maker.sums, has_secret: maker.has_secret };
    let text = block_text(&model.body, &model.sums);
    (model, text)
}

struct Maker {
    random: Random,
    scale: i64,
    /// Whether it has conditions, counters of lists, patterns and the like. These are drawn in
    /// another way, so half of all shapes have none.
    is_rich: bool,
    /// Whether it has `prev`, `hidden`, `one of` and counts that are not written.
    has_memory: bool,
    /// The name that each open repeat remembers.
    memories: Vec<String>,
    has_secret: bool,
    /// The lists of integers in scope, each with its counter.
    lists: Vec<(Name, Option<Name>)>,
    ids: usize,
    next_name: usize,
    /// The names that an expression may use.
    in_scope: Vec<Name>,
    /// The first id of the current block.
    block_start: usize,
    /// `in_scope` as it was after each name.
    scopes: Vec<Vec<Name>>,
    repeat: Option<usize>,
    sums: Vec<Sum>,
}

impl Maker {
    fn block(&mut self, depth: usize) -> Vec<Statement> {
        let mut statements = Vec::new();
        if self.at_times(6) {
            statements.push(self.hidden_line());
        }
        if self.at_times(2) {
            statements.extend(self.remembered_line());
        }
        for _ in 0..self.random.pick(if depth == 0 { &[1, 2, 2, 3] } else { &[1, 1, 1, 2] }) {
            match self.random.below(if depth < MAX_DEPTH { 12 + 2 * depth } else { 1 }) {
                1..=3 => statements.extend(self.repeat(depth)),
                4 | 5 => statements.push(self.either(depth)),
                6 => statements.push(self.graph()),
                _ => statements.push(Statement::Line(self.fields(false))),
            }
            if self.rarely(2) {
                statements.extend(self.requirement());
            }
            if self.rarely(5) {
                statements.extend(self.requirement_of_pairs());
            }
            if self.rarely(20) {
                statements.push(self.maze());
            }
            if self.at_times(4) {
                statements.extend(self.member_line(None));
            }
        }
        statements
    }

    /// One time in so many, in a rich shape.
    fn rarely(&mut self, times: usize) -> bool {
        self.is_rich && self.random.one_in(times)
    }

    fn scoped<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.in_scope.clone(), self.lists.clone(), self.block_start, self.repeat);
        self.block_start = self.ids;
        let made = inner(self);
        (self.in_scope, self.lists, self.block_start, self.repeat) = outer;
        made
    }

    fn repeat(&mut self, depth: usize) -> Vec<Statement> {
        let has_counter = self.random.one_in(3);
        let is_open = !has_counter && self.at_times(2);
        let low = if has_counter || is_open {
            self.expression(0, 1 + i64::from(has_counter))
        } else {
            Expression::Constant(1)
        };
        let bounds = [low, self.upper(1, 3)];
        // The limit of a sum cannot use the values of a list, or `prev`.
        let (lists, memories) =
            (std::mem::take(&mut self.lists), std::mem::take(&mut self.memories));
        let limit = self.upper(-2, 5);
        (self.lists, self.memories) = (lists, memories);
        let memory = self.has_memory.then(|| format!("m{}", self.ids));
        self.ids += usize::from(self.has_memory);
        self.memories.extend(memory.clone());
        let (first_id, first_scope) = (self.ids, self.scopes.len());
        let (counter, mut body) = self.scoped(|maker| {
            maker.repeat.get_or_insert(first_id);
            let counter = has_counter.then(|| maker.name(true, false));
            let mut body = maker.block(depth + 1);
            if !maker.in_scope.iter().any(|name| Some(&name.text) == memory.as_ref()) {
                body.extend(maker.remembered_line());
            }
            (counter, body)
        });
        self.memories.pop();
        let mut after = None;
        if self.scopes.len() > first_scope && !self.random.one_in(3) {
            let scope =
                &self.scopes[first_scope + self.random.below(self.scopes.len() - first_scope)];
            let names = Vec::from_iter(
                scope.iter().filter(|name| name.id >= first_id && !name.text.starts_with('m')),
            );
            let factors =
                (0..self.random.pick(&[1, 1, 2])).map(|_| self.random.pick(&names).clone());
            self.sums.push(Sum { factors: factors.collect(), limit });
            let sum = Statement::Sum(self.sums.len() - 1);
            // Inside, a counter might hide a name of the limit.
            let is_inside = !has_counter && self.random.one_in(2);
            if is_inside { body.insert(0, sum) } else { after = Some(sum) }
        }
        let is_distinct = self.rarely(2);
        let member = if self.at_times(3) { self.member_line(memory.clone()) } else { None };
        let repeat = Statement::Repeat { counter, bounds, is_open, is_distinct, memory, body };
        [repeat].into_iter().chain(after).chain(member).collect()
    }

    /// Its forms use the same names.
    fn either(&mut self, depth: usize) -> Statement {
        let (first_name, mut end_name) = (self.next_name, self.next_name);
        let forms = Vec::from_iter((0..self.random.pick(&[2, 2, 3])).map(|_| {
            self.next_name = first_name;
            let form = if self.random.one_in(12) {
                Vec::new()
            } else {
                self.scoped(|maker| maker.block(depth + 1))
            };
            end_name = end_name.max(self.next_name);
            form
        }));
        self.next_name = end_name;
        Statement::Either(forms)
    }

    fn graph(&mut self) -> Statement {
        let vertices = self.upper(1, 3);
        let edges = (!self.random.one_in(3)).then(|| self.upper(0, 2));
        let mut rules = vec!["connected", "acyclic"];
        if edges.is_some() {
            rules.extend(["directed", "multi", "loops"]);
            rules.retain(|_| self.random.one_in(3));
        }
        rules.extend(["ordered", "from 0"].into_iter().filter(|_| self.rarely(2)));
        if edges.is_some() && self.rarely(2) {
            rules.push(self.random.pick(&["path 1 to 2", "path 2 to 1", "path 1 to 1"]));
        }
        let fields = if self.random.one_in(3) {
            self.scoped(|maker| maker.fields(true))
        } else {
            Vec::new()
        };
        Statement::Graph { vertices, edges, rules, fields }
    }

    fn maze(&mut self) -> Statement {
        let (set, once, rule) = self.random.pick(&[
            ("#.", "", "walls '#' connected"),
            ("#.", "", "walls '#' path [1][1] to [2][2]"),
            (".#", "SE", "walls '#' path 'S' to 'E'"),
            ("S#E", "", "walls '#' path 'S' to 'E'"),
        ]);
        let size = Size::Grid([self.upper(1, 2), self.upper(2, 3)]);
        Statement::Line(vec![self.named(size, Values::Characters { set, once }, vec![rule])])
    }

    fn fields(&mut self, follows_edge: bool) -> Vec<Field> {
        let count = self.random.pick(&[1, 1, 1, 2, 2, 3]);
        let field = |_| match self.rarely(2) {
            true => self.rich_field(follows_edge),
            false => self.field(count == 1 && !follows_edge),
        };
        (0..count).map(field).collect()
    }

    fn rich_field(&mut self, follows_edge: bool) -> Field {
        let list = match self.random.one_in(2) {
            true => Size::Unwritten(self.range(0)),
            false => Size::List(self.upper(1, 4)),
        };
        let mut qualifiers = vec!["sorted", "descending", "distinct"];
        qualifiers.retain(|_| self.random.one_in(5));
        let (size, values) = match self.random.below(9) {
            0 => {
                qualifiers.clear();
                let low = self.random.pick(&[-1, 9]);
                (Size::One, Values::Tenths([low, low + 2]))
            }
            1 => (list, Values::Tenths([-1, 1])),
            2 => {
                let is_list = !follows_edge && self.random.one_in(2);
                let may_be_empty = is_list && self.random.one_in(4);
                let (pattern, matches) =
                    if may_be_empty { OR_NOTHING } else { self.random.pick(&PATTERNS) };
                qualifiers.retain(|&word| is_list && word == "distinct");
                (if is_list { list } else { Size::One }, Values::Pattern(pattern, matches))
            }
            3 => {
                let (set, qualifier) = self.random.pick(&[
                    ("()", "balanced"),
                    ("()[]", "balanced"),
                    ("()x", "balanced with 'x'"),
                ]);
                qualifiers = vec![qualifier];
                (list, Values::Characters { set, once: "" })
            }
            4 => {
                qualifiers.push("binary");
                (list, Values::Range(self.range(-1)))
            }
            5 => (list, Values::Range(self.range(-2))),
            _ => {
                let bounds = [self.expression(0, 2), self.upper(2, 4)];
                let counter = self.name(false, false);
                self.in_scope.push(counter.clone());
                let range = match self.random.one_in(3) {
                    true => [Expression::Constant(1), Expression::Field(counter.clone())],
                    false => self.range(0),
                };
                self.in_scope.pop();
                (Size::Counted(counter, bounds), Values::Range(range))
            }
        };
        self.named(size, values, qualifiers)
    }

    fn field(&mut self, is_alone: bool) -> Field {
        let size = match self.random.below(10) {
            0 | 1 => Size::List(self.upper(0, 3)),
            2 | 3 => Size::Unwritten(self.range(0)),
            4 if is_alone => Size::Grid([self.upper(0, 2), self.upper(0, 2)]),
            _ => Size::One,
        };
        let values = match self.random.below(6) {
            0 => Values::Words(self.random.pick(&WORDS).to_vec()),
            1 if !matches!(size, Size::One) => Values::Characters {
                set: self.random.pick(&["ba", "1", "12", if is_alone { "1 " } else { "#" }]),
                once: self.random.pick(&["", "", "", "X", "XY"]),
            },
            _ => Values::Range(self.range(-2)),
        };
        let may_be_ordered = matches!(size, Size::List(_) | Size::Unwritten(_))
            && !matches!(values, Values::Characters { once: "X" | "XY", .. });
        let mut qualifiers = vec!["sorted", "distinct"];
        qualifiers.retain(|_| may_be_ordered && self.random.one_in(4));
        let is_table = matches!((&size, &values), (Size::Grid(_), Values::Range(_)));
        qualifiers.extend((is_table && self.random.one_in(2)).then_some("distinct"));
        self.named(size, values, qualifiers)
    }

    fn named(&mut self, size: Size, values: Values, qualifiers: Vec<&'static str>) -> Field {
        let is_length =
            matches!(size, Size::Unwritten(_)) && !matches!(values, Values::Pattern(..));
        let is_integer = matches!((&size, &values), (Size::One, Values::Range(_)));
        let mut name = self.name(is_integer || is_length, is_length);
        // Or a sum would count it, if another form has the same name.
        if matches!((&values, is_length), (Values::Pattern(..) | Values::Tenths(_), false)) {
            name.text.insert(0, 'w');
        }
        if self.is_rich && matches!(values, Values::Range(_)) && !qualifiers.contains(&"binary") {
            match &size {
                Size::List(_) | Size::Unwritten(_) => self.lists.push((name.clone(), None)),
                Size::Counted(counter, _) => self.lists.push((name.clone(), Some(counter.clone()))),
                Size::One | Size::Grid(_) => {}
            }
        }
        Field { name, size, values, qualifiers }
    }

    /// Now and then, one that an expression may use hides an outer one.
    fn name(&mut self, is_usable: bool, is_length: bool) -> Name {
        let hidden = self
            .in_scope
            .iter()
            .rposition(|name| name.id < self.block_start && !name.text.starts_with('m'));
        let text = match hidden.filter(|_| is_usable && self.random.one_in(12)) {
            Some(hidden) => {
                let hidden = self.in_scope.remove(hidden);
                self.lists.retain(|(list, _)| list.id != hidden.id);
                hidden.text
            }
            None => format!("v{}", self.next_name),
        };
        let name = Name { id: self.ids, text, is_length, repeat: self.repeat };
        (self.ids, self.next_name) = (self.ids + 1, self.next_name + 1);
        if is_usable {
            self.in_scope.push(name.clone());
            self.scopes.push(self.in_scope.clone());
        }
        name
    }

    fn range(&mut self, least: i64) -> [Expression; 2] {
        let low = self.random.between(least.into(), 1) as i64;
        [self.expression(low, low), self.upper(low, low + 2)]
    }

    fn upper(&mut self, low: i64, high: i64) -> Expression {
        let extra = self.random.up_to_by_magnitude((self.scale - 1).into()) as i64;
        self.expression(low, high + extra * high.abs())
    }

    /// If it is a constant, it is from `low` to `high`.
    fn expression(&mut self, low: i64, high: i64) -> Expression {
        if self.at_times(10)
            && let Some(previous) = self.previous()
        {
            return previous;
        }
        if self.rarely(12)
            && let Some(probe) = self.probe()
        {
            return probe;
        }
        if self.in_scope.is_empty() || self.random.below(5) < 3 {
            return Expression::Constant(self.random.between(low.into(), high.into()) as i64);
        }
        self.use_of_name()
    }

    /// Some name must be in scope.
    fn use_of_name(&mut self) -> Expression {
        let name = Expression::Field(self.in_scope[self.random.below(self.in_scope.len())].clone());
        if !self.random.one_in(3) {
            return name;
        }
        let operator = match self.rarely(2) {
            true => self.random.pick(&["%", "gcd", "abs"]),
            false => self.random.pick(&["+", "+", "-", "-", "*", "/", "^", "min", "max"]),
        };
        let other = if operator == "^" { Expression::Constant(2) } else { self.expression(1, 2) };
        let operands = if self.random.one_in(3) { [other, name] } else { [name, other] };
        Expression::Apply(operator, Box::new(operands))
    }
}
