//! The manual's rules, stated again without any code of the product: a brute force that makes every
//! text of a shape.

mod conditions;
mod forms;
mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

pub use conditions::Condition;
use conditions::List;
use paths::{is_graph, is_maze};

/// The brute force gives up on a shape that needs more partial inputs than this at once.
const MAX_INPUTS: usize = 1500;

#[derive(Clone)]
pub enum Expression {
    Constant(i64),
    Field(Name),
    Apply(&'static str, Box<[Expression; 2]>),
    /// Of a list. Only `count` and `at` use the argument.
    Probe(&'static str, Name, Box<Expression>),
    Previous(String, Box<Expression>),
    Earlier(Box<Expression>),
}

/// An integer, or a list whose length is not written.
#[derive(Clone)]
pub struct Name {
    pub id: usize,
    pub text: String,
    pub is_length: bool,
    /// The outermost repeat around it.
    pub repeat: Option<usize>,
}

pub struct Field {
    pub name: Name,
    pub size: Size,
    pub values: Values,
    /// Such as `sorted`, `new` or the rule of a maze. `taken` turns `one of` into `taken from`.
    pub qualifiers: Vec<&'static str>,
}

pub enum Size {
    One,
    List(Expression),
    Unwritten([Expression; 2]),
    Grid([Expression; 2]),
    Counted(Name, [Expression; 2]),
}

pub enum Values {
    Range([Expression; 2]),
    Words(Vec<&'static str>),
    /// A list in scope.
    OneOfList(Name),
    /// A name that a repeat remembers.
    OneOfTurns(String),
    /// With one decimal place, from and to so many tenths.
    Tenths([i64; 2]),
    /// With all that it matches.
    Pattern(&'static str, &'static [&'static str]),
    Characters {
        set: &'static str,
        once: &'static str,
    },
}

pub enum Statement {
    Line(Vec<Field>),
    Hidden(Vec<Field>),
    Repeat {
        counter: Option<Name>,
        bounds: [Expression; 2],
        /// Whether `bounds` are those of its count, which is not written.
        is_open: bool,
        is_distinct: bool,
        /// The name that `prev` and `one of` use. No other repeat has it.
        memory: Option<String>,
        body: Vec<Statement>,
    },
    /// Perhaps at each place of a list, with its counter.
    Require(Condition, Option<[Name; 2]>),
    /// It has `earlier`, and no `and`.
    RequireOfPairs(Condition),
    Either(Vec<Vec<Statement>>),
    /// A tree has no number of edges.
    Graph {
        vertices: Expression,
        edges: Option<Expression>,
        rules: Vec<&'static str>,
        fields: Vec<Field>,
    },
    Sum(usize),
}

pub struct Sum {
    pub factors: Vec<Name>,
    pub limit: Expression,
}

pub struct Model {
    pub body: Vec<Statement>,
    pub sums: Vec<Sum>,
    /// Whether a hidden value has a choice. Reading then cannot check every rule.
    pub has_secret: bool,
}

/// An input, or the start of one.
#[derive(Clone, Default)]
struct Input<'a> {
    text: String,
    line: Vec<String>,
    values: BTreeMap<usize, i64>,
    lists: BTreeMap<usize, List>,
    /// For each repeat under way, where in `text` each of its turns starts.
    turn_starts: Vec<Vec<usize>>,
    in_scope: Vec<&'a Name>,
    /// The total and the limit of each sum that applies.
    totals: BTreeMap<usize, (i64, i64)>,
    /// All values of each remembered name, and how many of those came before the current turn.
    memories: BTreeMap<String, (Vec<i64>, usize)>,
    /// What has been taken from each remembered name, and from each list by its id.
    taken: BTreeMap<String, Vec<i64>>,
    /// For each repeat under way, each condition that was met, with the input as it was then.
    passes: Vec<Vec<(&'a Condition, Rc<Input<'a>>)>>,
    /// The turn with which this one is being compared.
    earlier: Option<Rc<Input<'a>>>,
}

/// `None` if they are too many.
type Inputs<'a> = Option<Vec<Input<'a>>>;

fn each<'a, T>(items: impl IntoIterator<Item = T>, extend: impl Fn(T) -> Inputs<'a>) -> Inputs<'a> {
    items.into_iter().try_fold(Vec::new(), |mut all, item| {
        all.extend(extend(item)?);
        (all.len() <= MAX_INPUTS).then_some(all)
    })
}

/// Every way to take one of each of `places`.
fn product<T: Clone>(mut places: impl Iterator<Item = Vec<T>>) -> Option<Vec<Vec<T>>> {
    places.try_fold(vec![Vec::new()], |shorter, choices| {
        let longer = shorter.iter().flat_map(|start| {
            choices.iter().map(move |last| [start, std::slice::from_ref(last)].concat())
        });
        (shorter.len() * choices.len() <= MAX_INPUTS).then(|| longer.collect())
    })
}

/// Every sequence of `length` of `choices`.
fn sequences<T: Clone>(choices: &[T], length: i64) -> Option<Vec<Vec<T>>> {
    product((0..length).map(|_| choices.to_vec()))
}

fn members(values: &[i64]) -> Vec<String> {
    BTreeSet::from_iter(values).into_iter().map(|value| value.to_string()).collect()
}

pub fn tenths(count: i64) -> String {
    format!("{:.1}", count as f64 / 10.0)
}

impl Input<'_> {
    fn value(&self, expression: &Expression) -> Option<i64> {
        let (operator, operands) = match expression {
            Expression::Constant(value) => return Some(*value),
            Expression::Field(name) => return Some(*self.values.get(&name.id).unwrap_or(&0)),
            Expression::Apply(operator, operands) => (*operator, operands),
            Expression::Previous(name, first) => {
                let (values, earlier) = &self.memories[name];
                return values[..*earlier].last().copied().or_else(|| self.value(first));
            }
            Expression::Earlier(inner) => return self.earlier.as_ref()?.value(inner),
            Expression::Probe(query, list, argument) => return self.probe(query, list, argument),
        };
        let [a, b] = self.pair(operands)?;
        Some(match operator {
            "+" => a + b,
            "-" => a - b,
            "*" => a * b,
            "/" => (b != 0).then(|| (a as f64 / b as f64).floor() as i64)?,
            "^" => a.pow(b.try_into().ok()?),
            "%" => (b != 0).then(|| a - b * (a as f64 / b as f64).floor() as i64)?,
            "gcd" => (1..=a.abs().max(b.abs())).rfind(|d| a % d == 0 && b % d == 0).unwrap_or(0),
            "abs" => (a - b).abs(),
            "min" => a.min(b),
            _ => a.max(b),
        })
    }

    fn pair(&self, [a, b]: &[Expression; 2]) -> Option<[i64; 2]> {
        Some([self.value(a)?, self.value(b)?])
    }

    /// Returns whether it is unlike every earlier turn.
    fn end_turn(&mut self) -> bool {
        let starts = self.turn_starts.last_mut().unwrap();
        starts.push(self.text.len());
        let turns = BTreeSet::from_iter(starts.windows(2).map(|turn| &self.text[turn[0]..turn[1]]));
        turns.len() == starts.len() - 1
    }

    /// The values that have not been taken.
    fn left(&self, source: &Values) -> Vec<i64> {
        let mut left = match source {
            Values::OneOfList(list) => self.lists[&list.id].values.clone(),
            Values::OneOfTurns(name) => self.memories[name].0.clone(),
            _ => Vec::new(),
        };
        for gone in self.taken.get(&source.key()).into_iter().flatten() {
            left.remove(left.iter().position(|value| value == gone).unwrap());
        }
        left
    }

    /// Returns whether the values keep the rules of `new` and `taken from`.
    fn take(&mut self, field: &Field, values: &[i64]) -> bool {
        if field.qualifiers.contains(&"new") {
            return !self.left(&Values::OneOfTurns(field.name.text.clone())).contains(&values[0]);
        }
        !field.qualifiers.contains(&"taken")
            || values.iter().all(|value| {
                let is_left = self.left(&field.values).contains(value);
                self.taken.entry(field.values.key()).or_default().push(*value);
                is_left
            })
    }

    fn choices(&self, field: &Field, place: i64) -> Vec<String> {
        let mut input = self.clone();
        if let Size::Counted(counter, _) = &field.size {
            input.values.insert(counter.id, place);
        }
        match &field.values {
            Values::Range(bounds) => {
                let [low, high] = input.pair(bounds).unwrap_or([1, 0]);
                (low..=high).map(|value| value.to_string()).collect()
            }
            Values::OneOfList(_) | Values::OneOfTurns(_) => members(&input.left(&field.values)),
            Values::Tenths([low, high]) => (*low..=*high).map(tenths).collect(),
            Values::Words(words) => words.iter().map(|word| word.to_string()).collect(),
            Values::Pattern(_, words) => words.iter().map(|word| word.to_string()).collect(),
            Values::Characters { set, once } => {
                set.chars().chain(once.chars()).map(String::from).collect()
            }
        }
    }

    /// A binary tree can be written in several ways.
    fn written(
        mut self,
        field: &Field,
        list: &[String],
        [rows, columns]: [i64; 2],
    ) -> Option<Vec<Self>> {
        if field.qualifiers.contains(&"binary") {
            let with = |tokens| Self { line: [self.line.clone(), tokens].concat(), ..self.clone() };
            return (columns < 8)
                .then(|| forms::level_orders(list).into_iter().map(with).collect());
        }
        for row in 0..rows {
            let row = &list[(row * columns) as usize..][..columns as usize];
            let between = if let Values::Characters { .. } = field.values { "" } else { " " };
            self.line.extend((columns > 0).then(|| row.join(between)));
            if let Size::Grid(_) = field.size {
                self = self.end_line();
            }
        }
        Some(vec![self])
    }

    fn end_line(mut self) -> Self {
        self.text += &(std::mem::take(&mut self.line).join(" ") + "\n");
        self
    }
}

impl Values {
    fn key(&self) -> String {
        match self {
            Self::OneOfList(list) => list.id.to_string(),
            Self::OneOfTurns(name) => name.clone(),
            _ => String::new(),
        }
    }
}

impl Expression {
    fn mentions(&self, id: usize) -> bool {
        match self {
            Self::Constant(_) | Self::Previous(..) | Self::Earlier(_) => false,
            Self::Field(name) | Self::Probe(_, name, _) => name.id == id,
            Self::Apply(_, operands) => operands.iter().any(|operand| operand.mentions(id)),
        }
    }
}

impl Model {
    /// `None` if they are too many.
    pub fn texts(&self) -> Option<BTreeSet<String>> {
        let inputs = self.block(&self.body, Input::default())?.into_iter();
        let valid =
            inputs.filter(|input| input.totals.values().all(|(total, limit)| total <= limit));
        Some(valid.map(|input| input.text).collect())
    }

    fn block<'a>(&'a self, statements: &'a [Statement], start: Input<'a>) -> Inputs<'a> {
        statements.iter().try_fold(vec![start], |inputs, statement| {
            each(inputs, |input| self.statement(statement, input))
        })
    }

    fn statement<'a>(&'a self, statement: &'a Statement, mut input: Input<'a>) -> Inputs<'a> {
        let names = input.in_scope.len();
        let end_block = |mut inputs: Vec<Input<'a>>| {
            inputs.iter_mut().for_each(|input| input.in_scope.truncate(names));
            inputs
        };
        match statement {
            Statement::Line(fields) => self.line(fields, input),
            Statement::Hidden(fields) => {
                let text = input.text.clone();
                let inputs = self.line(fields, input)?.into_iter();
                Some(inputs.map(|input| Input { text: text.clone(), ..input }).collect())
            }
            Statement::Sum(index) => Some(Vec::from_iter(self.add(input, *index, 0))),
            Statement::Either(forms) => {
                each(forms, |form| self.block(form, input.clone()).map(end_block))
            }
            Statement::Require(condition, over) => {
                Some(Vec::from_iter(input.meets(condition, over.as_ref()).then_some(input)))
            }
            Statement::RequireOfPairs(condition) => {
                let passes =
                    input.passes.last()?.iter().filter(|pass| std::ptr::eq(pass.0, condition));
                let mut pairs =
                    passes.map(|pass| Input { earlier: Some(pass.1.clone()), ..input.clone() });
                let is_met = pairs.all(|pair| pair.meets(condition, None));
                let now = Rc::new(input.clone());
                input.passes.last_mut()?.push((condition, now));
                Some(Vec::from_iter(is_met.then_some(input)))
            }
            Statement::Repeat { counter, bounds, is_open, is_distinct, memory, body } => {
                let Some([low, high]) = input.pair(bounds) else { return Some(Vec::new()) };
                input.turn_starts.push(vec![input.text.len()]);
                input.passes.push(Vec::new());
                input.taken.retain(|name, _| Some(name) != memory.as_ref());
                input.memories.extend(memory.iter().map(|name| (name.clone(), (Vec::new(), 0))));
                let turn = |inputs: Vec<Input<'a>>, turn| {
                    let started = inputs.into_iter().filter_map(|mut input| {
                        if let Some((values, earlier)) =
                            memory.as_ref().and_then(|it| input.memories.get_mut(it))
                        {
                            *earlier = values.len();
                        }
                        match counter {
                            Some(counter) => self.set(input, counter, turn),
                            None => Some(input),
                        }
                    });
                    let mut inputs = each(started, |input| self.block(body, input).map(end_block))?;
                    inputs.retain_mut(|input| input.end_turn() || !is_distinct);
                    Some(inputs)
                };
                let all_turns = match is_open {
                    true => Vec::from_iter((low.max(0)..=high).map(|count| 1..=count)),
                    false => vec![low..=high],
                };
                let mut inputs =
                    each(all_turns, |mut turns| turns.try_fold(vec![input.clone()], turn))?;
                inputs
                    .iter_mut()
                    .for_each(|input| _ = (input.turn_starts.pop(), input.passes.pop()));
                Some(inputs)
            }
            Statement::Graph { vertices, edges, rules, fields } => {
                let vertices = input.value(vertices).unwrap_or(-1);
                let count =
                    edges.as_ref().map_or(Some((vertices - 1).max(0)), |edges| input.value(edges));
                let Some(count @ 0..) = count.filter(|_| vertices >= 0) else {
                    return Some(Vec::new());
                };
                let graphs = sequences(&sequences(&Vec::from_iter(1..=vertices), 2)?, count)?;
                each(graphs.iter().filter(|edges| is_graph(vertices, edges, rules)), |edges| {
                    edges.iter().try_fold(vec![input.clone()], |inputs, edge| {
                        each(inputs, |mut input| {
                            input.line.extend(edge.iter().map(|end| {
                                (end - i64::from(rules.contains(&"from 0"))).to_string()
                            }));
                            self.line(fields, input).map(end_block)
                        })
                    })
                })
            }
        }
    }

    fn line<'a>(&'a self, fields: &'a [Field], input: Input<'a>) -> Inputs<'a> {
        let inputs = fields.iter().try_fold(vec![input], |inputs, field| {
            each(inputs, |input| self.field(field, input))
        })?;
        let is_grid = matches!(fields, [Field { size: Size::Grid(_), .. }]);
        Some(if is_grid { inputs } else { inputs.into_iter().map(Input::end_line).collect() })
    }

    fn field<'a>(&'a self, field: &'a Field, input: Input<'a>) -> Inputs<'a> {
        let sizes = match &field.size {
            Size::One => vec![[1, 1]],
            Size::List(length) => Vec::from_iter(input.value(length).map(|length| [1, length])),
            Size::Counted(_, bounds) => {
                Vec::from_iter(input.pair(bounds).map(|[low, high]| [1, (high - low + 1).max(0)]))
            }
            Size::Grid(sides) => Vec::from_iter(input.pair(sides)),
            Size::Unwritten(bounds) => input
                .pair(bounds)
                .into_iter()
                .flat_map(|[low, high]| low..=high)
                .map(|length| [1, length])
                .collect(),
        };
        let first_place = match &field.size {
            Size::Counted(_, [low, _]) => input.value(low).unwrap_or(1),
            _ => 1,
        };
        let possible = sizes.into_iter().filter(|size| size.iter().all(|&side| side >= 0));
        each(possible, |[rows, columns]| {
            let places = (first_place..).take((rows * columns) as usize);
            let lists = product(places.map(|place| input.choices(field, place)))?;
            each(lists.iter().filter(|list| keeps_rules(field, list, columns)), |list| {
                let mut input = input.clone();
                let values = Vec::from_iter(list.iter().filter_map(|value| value.parse().ok()));
                let single = match (&field.size, &field.values) {
                    (Size::Unwritten(_), _) => Some(columns),
                    (
                        Size::One,
                        Values::Range(_) | Values::OneOfList(_) | Values::OneOfTurns(_),
                    ) => Some(values[0]),
                    _ => None,
                };
                if !input.take(field, &values) {
                    return Some(Vec::new());
                }
                input.taken.remove(&field.name.id.to_string());
                input.lists.insert(field.name.id, List { first_place, values });
                let written = input.written(field, list, [rows, columns])?.into_iter();
                let inputs = written.filter_map(|input| match single {
                    Some(single) => self.set(input, &field.name, single),
                    None => Some(input),
                });
                Some(inputs.collect())
            })
        })
    }

    fn set<'a>(&self, mut input: Input<'a>, name: &'a Name, value: i64) -> Option<Input<'a>> {
        input.values.insert(name.id, value);
        input.in_scope.push(name);
        input.memories.entry(name.text.clone()).and_modify(|(values, _)| values.push(value));
        for (index, sum) in self.sums.iter().enumerate() {
            if sum.limit.mentions(name.id)
                && input.totals.remove(&index).is_some_and(|(total, limit)| total > limit)
            {
                return None;
            }
            let is = |name: &Name, factor: &Name| {
                name.text == factor.text && name.repeat == factor.repeat
            };
            let value = |factor| {
                input
                    .in_scope
                    .iter()
                    .rfind(|name| is(name, factor))
                    .map(|name| input.values[&name.id])
            };
            if sum.factors.iter().any(|factor| is(name, factor))
                && let Some(term) = sum.factors.iter().map(value).product()
            {
                input = self.add(input, index, term)?;
            }
        }
        Some(input)
    }

    fn add<'a>(&self, mut input: Input<'a>, index: usize, term: i64) -> Option<Input<'a>> {
        let limit = input.value(&self.sums[index].limit)?;
        input.totals.entry(index).or_insert((0, limit)).0 += term;
        Some(input)
    }
}

fn keeps_rules(field: &Field, list: &[String], columns: i64) -> bool {
    let once = if let Values::Characters { once, .. } = field.values { once } else { "" };
    let has = |word| field.qualifiers.iter().any(|qualifier| qualifier.starts_with(word));
    let key = |word: &String| (word.parse::<f64>().ok(), word.clone());
    let is_in_order = match has("descending") {
        true => list.iter().rev().is_sorted_by_key(key),
        false => !has("sorted") || list.is_sorted_by_key(key),
    };
    is_in_order
        && (!has("distinct") || BTreeSet::from_iter(list).len() == list.len())
        && (!has("balanced") || forms::is_balanced(&list.concat()))
        && (!has("walls") || is_maze(list, columns, field.qualifiers[0]))
        && once.chars().all(|once| list.concat().matches(once).count() == 1)
}
