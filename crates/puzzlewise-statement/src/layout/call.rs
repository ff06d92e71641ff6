//! LeetCode's style: the examples show the arguments of a function.

use puzzlewise_shape::arguments_in;
use puzzlewise_text::{Diagnostic, clipped};
use serde_json::Value as Json;

use crate::Signature;
use crate::document::Document;
use crate::formula::{Comparison, Expr, Id, Name, Relation, Token, tokens};
use crate::model::{Item, Kind, Model, Repeat};

/// A longer row is a list, and not a few values that each mean something else.
const MAX_COLUMNS: usize = 8;

const MAX_PARAMETERS: usize = 32;

pub struct Builder<'a> {
    pub model: Model,
    /// The story and the constraints.
    text: String,
    signature: &'a Signature,
}

pub fn read(document: &Document, signature: &Signature) -> Result<Model, Diagnostic> {
    let mut parameters = Vec::<(String, Vec<Json>)>::new();
    for (number, sample) in (1..).zip(&document.samples) {
        let unfit = |cause: &str| {
            let start = clipped(sample.input.lines().next().unwrap_or_default(), 60);
            Diagnostic::new(format!("sample {number}, `{start}`, was not understood: {cause}"))
        };
        let Some(arguments) = arguments_in(&sample.input) else {
            return Err(unfit("it is no call such as `nums = [1,2], k = 3`")
                .help("a statement for a program needs a section with the heading `Input`"));
        };
        let arguments = arguments.map_err(|error| unfit(&error.message))?;
        if (number > 1 && arguments.len() != parameters.len()) || arguments.len() > MAX_PARAMETERS {
            return Err(unfit("it has too many or too few arguments"));
        }
        for (place, (name, value)) in arguments.into_iter().enumerate() {
            if number == 1 {
                let name = name.clone().or(signature.parameters.get(place).cloned());
                parameters.push((name.unwrap_or("x".into()), Vec::new()));
            }
            let named = parameters.iter().position(|(other, _)| Some(other) == name.as_ref());
            parameters[named.unwrap_or(place)].1.push(value);
        }
    }
    let mut builder = Builder::new(document, signature);
    // Their names are taken first.
    let ids =
        Vec::from_iter(parameters.iter().map(|(name, _)| builder.model.add(name, Kind::Integer)));
    for (id, (name, values)) in ids.into_iter().zip(&parameters) {
        let item = builder.parameter(id, name, &Vec::from_iter(values))?;
        builder.model.items.push(item);
    }
    Ok(builder.model)
}

fn items<'v>(lists: &[&'v Json]) -> Vec<&'v Json> {
    lists.iter().filter_map(|list| list.as_array()).flatten().collect()
}

fn length(value: &Json) -> usize {
    let filled = |list: &Vec<Json>| list.iter().filter(|it| !it.is_null()).count();
    value.as_array().map(filled).or(value.as_str().map(|it| it.chars().count())).unwrap_or_default()
}

fn is_letter(value: &&Json) -> bool {
    value.is_string() && length(value) == 1
}

impl<'a> Builder<'a> {
    pub fn new(document: &Document, signature: &'a Signature) -> Self {
        let lines = document.story.iter().chain(&document.constraints);
        let mut model = Model::default();
        model.is_call = true;
        Self { model, text: Vec::from_iter(lines.map(|line| &*line.text)).join("\n"), signature }
    }

    fn mentions(&self, name: &str, is_wanted: impl Fn(&Name) -> bool) -> bool {
        let lines = self.text.lines().filter(|line| line.contains(name));
        lines
            .flat_map(tokens)
            .any(|it| matches!(&it, Token::Name(it) if it.base == name && is_wanted(it)))
    }

    /// The names in `edges[i] = [u_i, v_i]`, or with no `depth` in `start = [row, column]`.
    fn part_names(&self, name: &str, depth: usize) -> Option<Vec<Name>> {
        let named = regex!(
            r"(\w+)((?:\[\w\])?) (?:==?|is(?: of the form| represented as| a pair)?) [\[(]([^\[\]()]+)[\])]"
        );
        let mut all =
            named.captures_iter(&self.text).filter(|it| it[1] == *name && it[2].len() == 3 * depth);
        all.find_map(|found| {
            let name = |part| match &tokens(part)[..] {
                [Token::Name(name)] => Some(name.clone()),
                _ => None,
            };
            found[3].split(',').map(name).collect()
        })
    }

    pub fn parameter(&mut self, id: Id, name: &str, values: &[&Json]) -> Result<Item, Diagnostic> {
        let (rows, key) = (items(values), name.replace('_', ""));
        let has_words = rows.iter().any(|it| it.is_string())
            && (!rows.iter().all(is_letter)
                || self.mentions(name, |it| it.is_length && !it.indices.is_empty()));
        if !has_words && !rows.iter().any(|it| it.is_array()) {
            self.field(id, &key, values)?;
            self.describe_list(id, name, values);
            return Ok(Item::Line(vec![id]));
        }
        let count = self.model.add_size(name, Some(id), None);
        self.model[count].seen = values.iter().map(|it| length(it).to_string()).collect();
        self.model.call(&format!("{key}.length"), count);
        let body = match self.columns(name, &rows) {
            Some(names) => self.row_of_columns(&key, &names, &rows)?,
            None => {
                self.field(id, &format!("{key}#"), &rows)?;
                let is_even = |rows: &&Json| {
                    items(&[rows]).windows(2).all(|it| length(it[0]) == length(it[1]))
                };
                let is_grid = values.iter().all(is_even) && values.iter().any(|it| length(it) > 1);
                let width = self.model.length_of(id).filter(|_| is_grid);
                self.model.items.extend(width.map(|width| Item::Line(vec![width])));
                vec![Item::Line(vec![id])]
            }
        };
        for id in body.iter().flat_map(Item::variables) {
            ["", "#", "##"]
                .into_iter()
                .for_each(|indices| self.model.call(&format!("{key}{indices}"), id));
        }
        Ok(Item::Repeat(Repeat { count, first: 0, body, is_tests: false }))
    }

    /// Whether a list is a tree or a linked list, and what its values are called.
    fn describe_list(&mut self, id: Id, name: &str, values: &[&Json]) {
        let Some(size) = self.model.length_of(id).filter(|_| values.iter().all(|it| it.is_array()))
        else {
            return;
        };
        let is_only_list = self.mentions(name, |it| it.is_length || !it.indices.is_empty());
        let has_nodes = !is_only_list && regex!(r"(?i)\bnodes?\b").is_match(&self.text);
        self.model[id].is_tree = items(values).iter().any(|it| it.is_null())
            || self.signature.trees.iter().any(|it| it == name)
            || (has_nodes
                && regex!(r"(?i)binary (search )?tree|\bBST").is_match(&self.text)
                && (name.to_lowercase().contains("root") || name.len() == 1));
        if has_nodes || self.model[id].is_tree {
            ["Node.val", "node.val", "Node.value", "nodes"]
                .into_iter()
                .for_each(|key| self.model.call(key, id));
            self.model.call(&format!("{name}.val"), id);
            self.model.call("nodes.length", size);
        }
        for (place, part) in self.part_names(name, 0).unwrap_or_default().iter().enumerate() {
            let alias =
                self.model.add_size(name, None, Some(Expr::At(id, vec![(place as i128).into()])));
            self.model.call(&part.flat(), alias);
        }
    }

    /// The names of the values of a row, if each means something else.
    fn columns(&self, name: &str, rows: &[&Json]) -> Option<Vec<Name>> {
        let width = rows.first()?.as_array()?.len();
        let is_table =
            (2..=MAX_COLUMNS).contains(&width) && rows.iter().all(|it| length(it) == width);
        let fixed = regex!(r"(\w+)\[\w\]\.length ==? (\d)\b");
        let is_fixed = fixed.captures_iter(&self.text).any(|it| it[1] == *name)
            || self.mentions(name, |it| {
                matches!(&it.indices[..], [row, _] if row == "i")
                    && it.indices[1].parse::<u8>().is_ok()
            });
        let is_grid = regex!(r"(?i)grid|board|mat|image").is_match(name);
        let unnamed = || vec![Name { base: name.into(), ..Name::default() }; width];
        let named = self.part_names(name, 1).filter(|names| names.len() == width);
        named.or_else(|| (is_fixed && !is_grid).then(unnamed)).filter(|_| is_table)
    }

    fn row_of_columns(
        &mut self,
        key: &str,
        names: &[Name],
        rows: &[&Json],
    ) -> Result<Vec<Item>, Diagnostic> {
        let width = self.model.add_size(key, None, Some((names.len() as i128).into()));
        self.model.call(&format!("{key}#.length"), width);
        let mut ids = Vec::new();
        for (place, name) in names.iter().enumerate() {
            let id = self.model.add(&crate::model::stem(name), Kind::Integer);
            self.field(
                id,
                &format!("{key}#{place}"),
                &Vec::from_iter(rows.iter().map(|row| &row[place])),
            )?;
            if name.base != key {
                // A parameter keeps its name for itself.
                let is_taken =
                    self.model[id].name != crate::model::stem(name) && !name.indices.is_empty();
                if is_taken {
                    self.model.call(&name.flat(), id)
                } else {
                    self.model.name(name, id)
                }
                self.model.call(&format!("{}#", name.base), id);
                if let Some(length) = self.model.length_of(id) {
                    self.model.call(&format!("{}#.length", name.base), length);
                }
            }
            let equal = regex!(r"(\w+) == (\w+)\[i\]\[(\d)\]").captures_iter(&self.text);
            equal
                .filter(|it| it[2] == *key && it[3] == place.to_string())
                .for_each(|it| self.model.call(&it[1], id));
            ids.push(id);
        }
        Ok(match ids.iter().any(|&id| self.model.length_of(id).is_some()) {
            true => ids.into_iter().map(|id| Item::Line(vec![id])).collect(),
            false => vec![Item::Line(ids)],
        })
    }

    /// Makes `id` a number, a string or a list of numbers, as `values` are.
    pub fn field(&mut self, id: Id, key: &str, values: &[&Json]) -> Result<(), Diagnostic> {
        let is_list = values.iter().any(|it| it.is_array());
        let singles = if is_list { items(values) } else { values.to_vec() };
        let singles = Vec::from_iter(singles.into_iter().filter(|it| !it.is_null()));
        let is_text = singles.iter().any(|it| it.is_string());
        let is_plain = |it: &&Json| {
            if is_text { !is_list || is_letter(it) } else { it.is_number() || it.is_boolean() }
        };
        if !singles.iter().all(is_plain) {
            let name = &self.model[id].name;
            return Err(Diagnostic::new(format!(
                "the values of `{name}` in the examples are nested in a way that is not read"
            ))
            .help("write a shape for this problem"));
        }
        let seen = singles.iter().map(|it| it.as_str().map_or(it.to_string(), String::from));
        self.model[id].seen = seen.collect();
        self.model.call(key, id);
        let size = match () {
            _ if is_text => Some(self.model.make_text(id, None)),
            _ => is_list.then(|| self.model.make_list(id, None)),
        };
        if let Some(size) = size {
            self.model[size].seen = values.iter().map(|it| length(it).to_string()).collect();
            self.model.call(&format!("{key}#"), id);
            self.model.call(&format!("{key}.length"), size);
        }
        if singles.iter().any(|it| it.is_boolean()) {
            self.model[id].kind = Kind::Boolean;
        } else if singles.iter().any(|it| it.is_f64()) {
            self.model[id].kind = Kind::Decimal(
                self.model[id]
                    .seen
                    .iter()
                    .filter_map(|it| Some(it.split_once('.')?.1.len()))
                    .fold(5, usize::max),
            );
        }
        Ok(())
    }
}

/// Orders the arguments so that each follows what bounds it, and writes each count that has a use.
/// `members` are drawn from a list, and the sizes in `counted` need a counter.
/// Numbers keep their order among themselves, and so do lists, since a function may rename them.
pub fn arrange(model: &mut Model, relations: &[Relation], members: &[Id], counted: &[Id]) {
    let only = |item: &Item| if let Item::Line(ids) = item { ids.first().copied() } else { None };
    let is_size = |id: Id| matches!(model[id].kind, Kind::Size { .. });
    let is_number = |id: Id| !is_size(id) && !model.is_plural(id);
    let definitions = Vec::from_iter(
        model.variables.iter().flat_map(|it| &it.definition).flat_map(Expr::variables),
    );
    let is_shared = |id: &Id| {
        definitions.contains(id)
            || counted.contains(id)
            || model.repeats().iter().any(|repeat| repeat.count == *id)
            || model.items.iter().any(|item| only(item) == Some(*id))
            || relations.iter().any(|it| {
                it.variables().contains(id) && it.variables().iter().any(|other| other != id)
            })
    };
    let is_outer = |id: Id| match model[id].kind {
        Kind::Size { of: Some(owner) } if model.length_of(owner) == Some(id) => {
            model.rows_of(owner).is_none() || model.items.iter().any(|item| only(item) == Some(id))
        }
        Kind::Size { of: None } => definitions.contains(&id),
        _ => is_size(id),
    };
    let counts =
        (0..model.variables.len()).filter(|&id| is_outer(id) && model[id].definition.is_none());
    let follows_number = |id: &Id| {
        let mut bounds = relations.iter().filter(|it| it.comparison != Comparison::Unequal);
        bounds.any(|it| {
            it.sides[0] == Expr::Value(*id) && it.sides[1].variables().into_iter().any(is_number)
        })
    };
    let (late, early): (Vec<_>, Vec<_>) = counts.filter(is_shared).partition(follows_number);
    let follows_list = |id: Id| {
        let is_summary = |it: &Expr| matches!(it, Expr::Call(_, parts) if matches!(parts[..], [Expr::Value(list)] if model.is_plural(list)));
        members.contains(&id)
            || relations.iter().any(|it| {
                it.variables().contains(&id)
                    && it.has(&is_summary)
                    && it.sides.contains(&Expr::Value(id))
            })
    };
    let arguments = model.items.iter().filter(|item| !only(item).is_some_and(is_size));
    let counts = |ids: Vec<Id>, rank| ids.into_iter().map(move |id| (rank, Item::Line(vec![id])));
    let rank = |item: &Item| match only(item).filter(|&id| is_number(id)) {
        Some(id) => {
            if follows_list(id) {
                4
            } else {
                1
            }
        }
        None => 3,
    };
    let mut ranked = Vec::from_iter(
        arguments
            .map(|item| (rank(item), item.clone()))
            .chain(counts(early, 0))
            .chain(counts(late, 2)),
    );
    ranked.sort_by_key(|(rank, _)| *rank);
    model.items = ranked.into_iter().map(|(_, item)| item).collect();
}
