//! The variables of an input, the lines that hold them, and the names that a statement has for them.

use crate::formula::{Expr, Id, Name, expressions, number_word};

/// In a key, it stands for any index.
const ANY_INDEX: &str = "#";

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Kind {
    #[default]
    Integer,
    /// With its places.
    Decimal(usize),
    /// With its length.
    Text(Id),
    Boolean,
    /// A fixed word, such as the type of a query.
    Literal(String),
    /// The size of a variable, or a count. A program's input does not show it.
    Size {
        of: Option<Id>,
    },
}

#[derive(Debug, Clone, Default)]
pub struct Variable {
    /// No other has it.
    pub name: String,
    pub kind: Kind,
    /// If it is a list.
    pub size: Option<Id>,
    /// The index of its first value.
    pub first: i128,
    pub is_tree: bool,
    /// For a size that follows from other variables.
    pub definition: Option<Expr>,
    /// For a size or a word: the variables that it, or its length, equals in every sample.
    pub equals: Option<Vec<Id>>,
    /// Its values in the samples.
    pub seen: Vec<String>,
}

#[derive(Debug, Clone)]
pub enum Item {
    Line(Vec<Id>),
    Repeat(Repeat),
    /// Each form is one line.
    Either(Vec<Vec<Id>>),
}

#[derive(Debug, Clone)]
pub struct Repeat {
    pub count: Id,
    /// The index of its first turn.
    pub first: i128,
    pub body: Vec<Item>,
    /// Whether its turns are test cases.
    pub is_tests: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Model {
    pub variables: Vec<Variable>,
    pub items: Vec<Item>,
    /// Whether the input is the arguments of a function.
    pub is_call: bool,
    /// A key is a name without marks, such as `x1`, `a#` for `a_i`, or `words#.length`.
    keys: Vec<(String, Id)>,
}

impl Variable {
    pub fn text_length(&self) -> Option<Id> {
        if let Kind::Text(length) = self.kind { Some(length) } else { None }
    }
}

impl Item {
    pub fn variables(&self) -> Vec<Id> {
        match self {
            Self::Line(ids) => ids.clone(),
            Self::Repeat(repeat) => repeat.variables(),
            Self::Either(forms) => forms.concat(),
        }
    }
}

impl Repeat {
    pub fn variables(&self) -> Vec<Id> {
        self.body.iter().flat_map(Item::variables).collect()
    }
}

impl std::ops::Index<Id> for Model {
    type Output = Variable;

    fn index(&self, id: Id) -> &Variable {
        &self.variables[id]
    }
}

impl std::ops::IndexMut<Id> for Model {
    fn index_mut(&mut self, id: Id) -> &mut Variable {
        &mut self.variables[id]
    }
}

/// Whether `index` is a letter that counts places.
pub fn is_counter(index: &str) -> bool {
    ["i", "j", "k"].contains(&index)
}

impl Model {
    pub fn unused_name(&self, wanted: &str) -> String {
        let stem = wanted.replace(|c: char| !c.is_ascii_alphanumeric() && c != '_', "");
        let stem = if stem.starts_with(char::is_alphabetic) { stem } else { format!("x{stem}") };
        let mut names =
            std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}_{number}")));
        names
            .find(|name| self.variables.iter().all(|other| other.name != *name))
            .unwrap_or_default()
    }

    pub fn add(&mut self, name: &str, kind: Kind) -> Id {
        let (name, first) = (self.unused_name(name), i128::from(!self.is_call));
        self.variables.push(Variable { name, kind, first, ..Variable::default() });
        self.variables.len() - 1
    }

    pub fn add_size(&mut self, name: &str, of: Option<Id>, definition: Option<Expr>) -> Id {
        let is_second =
            of.is_some() && self.variables.iter().any(|it| it.kind == Kind::Size { of });
        let size = self.add(
            &format!("{name}_{}", if is_second { "width" } else { "length" }),
            Kind::Size { of },
        );
        self[size].definition = definition;
        size
    }

    pub fn make_list(&mut self, id: Id, size: Option<Expr>) -> Id {
        let size = self.add_size(&self[id].name.clone(), Some(id), size);
        *self[id].size.insert(size)
    }

    pub fn make_text(&mut self, id: Id, length: Option<Expr>) -> Id {
        let length = self.add_size(&self[id].name.clone(), Some(id), length);
        self[id].kind = Kind::Text(length);
        length
    }

    /// Lets `key` mean `id`, beside what it means already.
    pub fn call(&mut self, key: &str, id: Id) {
        let entry = (key.replace('_', ""), id);
        if !self.keys.contains(&entry) {
            self.keys.push(entry);
        }
    }

    /// Lets `name` mean `id`. If it has a counter, as `u_i` and `ui` have, then so do `u` and `u_j`.
    pub fn name(&mut self, name: &Name, id: Id) {
        self.call(&name.flat(), id);
        self.call(&stem(name), id);
    }

    pub fn called(&self, key: &str) -> Vec<Id> {
        self.keys.iter().filter(|(other, _)| other == key).map(|&(_, id)| id).collect()
    }

    /// The variables that `name` may mean, and the indices that are not a part of their name.
    pub fn find<'a>(&self, name: &'a Name) -> Option<(Vec<Id>, &'a [String])> {
        let is_number = |index: &&String| index.parse::<u32>().is_ok();
        let blanked =
            name.indices.iter().map(|it| Some(it).filter(is_number).map_or(ANY_INDEX, |it| it));
        let keys = [
            (name.flat(), false),
            (
                name.base.clone() + &String::from_iter(blanked),
                name.indices.iter().all(|it| !is_number(&it)),
            ),
            (name.base.clone() + &ANY_INDEX.repeat(name.indices.len()), true),
            (stem(name), false),
            (if stem(name) == name.flat() { String::new() } else { stem(name) + ANY_INDEX }, false),
            (name.base.clone(), true),
        ];
        let suffix = if name.is_length { ".length" } else { "" };
        let exact =
            keys.iter().map(|(key, keeps)| (self.called(&format!("{key}{suffix}")), *keeps));
        let in_any_case =
            keys.iter().filter(|_| name.base.len() > 1 || !self.is_call).map(|(key, keeps)| {
                let same = self
                    .keys
                    .iter()
                    .filter(|(other, _)| other.eq_ignore_ascii_case(&format!("{key}{suffix}")));
                (same.map(|&(_, id)| id).collect(), *keeps)
            });
        let found = exact.chain(in_any_case).find(|(ids, _)| !ids.is_empty());
        match found {
            Some((ids, keeps)) => {
                Some((ids, if keeps && !name.is_length { &name.indices } else { &[] }))
            }
            None if name.is_length && !self.is_call => {
                let (ids, _) = self.find(&Name { is_length: false, ..name.clone() })?;
                Some((ids.into_iter().map(|id| self.length_of(id)).collect::<Option<_>>()?, &[]))
            }
            None => None,
        }
    }

    /// The list that `name` must mean though none is called so, as when a parameter was renamed.
    pub fn renamed(&self, name: &Name) -> Option<Name> {
        let lists = Vec::from_iter(
            self.keys
                .iter()
                .filter_map(|(key, _)| key.strip_suffix(".length"))
                .filter(|it| !it.contains('#') && !["nodes", "calls"].contains(it)),
        );
        let alike =
            lists.iter().find(|it| it.trim_end_matches('s') == name.base.trim_end_matches('s'));
        let is_list = self.is_call
            && (name.is_length || !name.indices.is_empty())
            && (name.base.len() > 2 || lists == ["x"]);
        let base = alike.or(lists.first().filter(|_| lists.len() == 1)).filter(|_| is_list)?;
        Some(Name { base: (*base).into(), ..name.clone() })
    }

    pub fn length_of(&self, id: Id) -> Option<Id> {
        self[id].text_length().or(self[id].size)
    }

    /// Whether one of `counts` gives the length of one of `line`.
    pub fn is_sized_by(&self, line: &[Id], counts: &[Id]) -> bool {
        let sizes = line.iter().filter_map(|&id| self[self.length_of(id)?].definition.as_ref());
        sizes.flat_map(Expr::variables).any(|id| counts.contains(&id))
    }

    /// A size as a layout gives it, such as `n-1`.
    pub fn size_in(&self, text: &str) -> Option<Expr> {
        fn resolved(model: &Model, expr: &Expr) -> Option<Expr> {
            let Expr::Name(name) = expr else { return expr.try_map(|part| resolved(model, part)) };
            let is_single = |id: &Id| model[*id].kind == Kind::Integer && model[*id].size.is_none();
            let only =
                |name: &Name| model.find(name)?.0.into_iter().rfind(is_single).map(Expr::Value);
            // `nm` is a product.
            let letters =
                || name.base.chars().map(|c| only(&Name { base: c.into(), ..Name::default() }));
            let number = number_word(&name.flat()).map(|it| (it as i128).into());
            only(name).or(number).or_else(|| match Vec::from_iter(letters()).as_slice() {
                [Some(a), Some(b)] => Some(a.clone().with('*', b.clone())),
                _ => None,
            })
        }
        match &expressions(text)?[..] {
            [size] => resolved(self, size),
            _ => None,
        }
    }

    /// `expr` with each size that has a definition replaced by that.
    pub fn expanded(&self, expr: &Expr) -> Expr {
        match expr {
            Expr::Value(id) if self[*id].definition.is_some() => {
                self[*id].definition.as_ref().map_or(Expr::Counter, |it| self.expanded(it))
            }
            _ => expr.try_map(|part| Some(self.expanded(part))).unwrap_or(Expr::Counter),
        }
    }

    /// The outer ones first.
    pub fn repeats(&self) -> Vec<&Repeat> {
        fn inside(items: &[Item]) -> Vec<&Repeat> {
            let repeats = items
                .iter()
                .filter_map(|it| if let Item::Repeat(it) = it { Some(it) } else { None });
            repeats.flat_map(|repeat| [vec![repeat], inside(&repeat.body)].concat()).collect()
        }
        inside(&self.items)
    }

    /// The nearest repeat around `id`, unless its turns are test cases.
    pub fn rows_of(&self, id: Id) -> Option<&Repeat> {
        self.repeats()
            .into_iter()
            .rfind(|it| it.variables().contains(&id))
            .filter(|it| !it.is_tests)
    }

    /// Whether one test case has many values of `id`.
    pub fn is_plural(&self, id: Id) -> bool {
        self.length_of(id).is_some() || self.rows_of(id).is_some()
    }

    /// Whether `id` is a number that has no other key than its name, as those of rows have.
    pub fn is_single(&self, id: Id) -> bool {
        self.length_of(id).is_none()
            && !self.keys.iter().any(|(key, other)| *other == id && key.ends_with(ANY_INDEX))
    }

    /// Those that an input shows.
    pub fn fields(&self) -> Vec<Id> {
        let is_field = |id: &Id| !matches!(self[*id].kind, Kind::Size { .. } | Kind::Literal(_));
        self.items.iter().flat_map(Item::variables).filter(is_field).collect()
    }
}

/// `name` without its counters: `u` for `u_i` and for `ui`, and `x1` for `x_{i,1}`.
pub fn stem(name: &Name) -> String {
    let is_own = |index: &&String| !index.chars().all(|c| is_counter(&c.to_string()));
    let indices = name.indices.iter().filter(is_own);
    let stem = name.base.clone() + &String::from_iter(indices.map(String::as_str));
    let short = ["ij", "i", "j"].into_iter().find_map(|counters| stem.strip_suffix(counters));
    short.filter(|it| name.indices.is_empty() && !it.is_empty()).unwrap_or(&stem).replace('_', "")
}
