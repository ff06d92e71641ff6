//! Which field goes to which parameter: by name, else in order, with counts where they are taken.
//!
//! Every assignment that the types allow gets a penalty, and the least wins.

use std::borrow::Cow;

use super::names::{are_alike, are_same, looks_like_count};
use super::writer::{Style, WriteError, Writer};
use crate::outline::{Container, Function, Parameter, Syntax, Type};
use puzzlewise_shape::{Argument, ArgumentRole, Value};
use puzzlewise_text::Diagnostic;

/// The penalties. A name outweighs any order, and order outweighs a guess from a name's looks.
const SAME_NAME: i32 = -100;
const SAME_NAME_AS_COUNT: i32 = -40;
const NAME_OF_ANOTHER_FIELD: i32 = 25;
const BOUND_LEFT_OUT: i32 = 60;
const OUT_OF_ORDER: i32 = 30;
const LIST_NAMED_LIKE_COUNT: i32 = 12;
const CONVERTED: i32 = 10;
/// For what the driver passes. One constant may be both a length and a setting.
const PASSED_SIZE: i32 = -45;
const PASSED_SETTING: i32 = -50;
const PASSED_SETTING_NAMED_LIKE_COUNT: i32 = -35;
const PASSED_LAST_INDEX_BY_CHANCE: i32 = -30;
const COUNT_THAT_IS_NOT_PASSED: i32 = -25;

/// Bounds the work for a function with very many parameters. Assignments in order come first.
const MAX_STEPS: usize = 20_000;
const MAX_ALTERNATIVES: usize = 6;

/// What a parameter is given. Which size that is, is known only when all lists have their places.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Filling {
    Field(usize),
    /// A count of the shape.
    Count(usize),
    /// The next size, plus this. Unless the driver passes it, the shape must have such a count.
    Size {
        offset: i128,
        is_passed: bool,
    },
    Constant(i128),
}

/// Where a parameter's value comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    Argument(usize),
    Size {
        argument: usize,
        axis: usize,
        offset: i128,
    },
    /// Of a grid, which must be square.
    Side(usize),
    /// As in the driver's example.
    Constant(i128),
}

impl Slot {
    pub fn value(self, arguments: &[Argument]) -> Option<Cow<'_, Value>> {
        let size = match self {
            Self::Argument(index) => return Some(Cow::Borrowed(&arguments.get(index)?.value)),
            Self::Size { argument, axis, offset } => {
                arguments.get(argument)?.sizes.get(axis)? + offset
            }
            Self::Constant(value) => value,
            Self::Side(argument) => match arguments.get(argument)?.sizes[..] {
                [rows, columns] if rows == columns => rows,
                _ => return None,
            },
        };
        Some(Cow::Owned(Value::Integer(size)))
    }

    pub fn is_size(self) -> bool {
        matches!(self, Self::Size { .. } | Self::Side(_))
    }

    /// Each size of each of `chosen`.
    pub fn sizes(
        arguments: &[Argument],
        chosen: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Self> {
        chosen.flat_map(move |argument| {
            (0..arguments[argument].sizes.len()).map(move |axis| Self::Size {
                argument,
                axis,
                offset: 0,
            })
        })
    }
}

/// The function with the types that are used, and its likely bindings, the best first.
pub fn bindings(
    function: &Function,
    syntax: &'static dyn Syntax,
    sample: &[Argument],
) -> Result<(Function, Vec<Vec<Slot>>), Diagnostic> {
    let mut function = function.clone();
    let required = function.parameters.iter().filter(|parameter| !parameter.has_default);
    if let Some(parameter) = required.clone().find(|parameter| parameter.kind == Type::Unsupported)
    {
        return Err(function.cannot_be_called(&format!(
            "the type of `{}` is not supported",
            parameter.declaration
        )));
    }
    let has_graph =
        sample.iter().any(|argument| argument.name.is_empty() && argument.sizes.len() == 2);
    if let Some(parameter) =
        required.clone().find(|parameter| has_graph && parameter.name.starts_with("adj"))
    {
        return Err(function.cannot_be_called(&format!(
            "`{}` seems to be adjacency lists, but a graph is passed as a list of edges",
            parameter.declaration
        )));
    }
    let mut found = Binder::search(&function, syntax, sample);
    let is_node = |parameter: &Parameter| {
        matches!(parameter.kind, Type::List(Container::Linked | Container::Tree, _))
    };
    let has_tree = sample.iter().any(|argument| matches!(argument.value, Value::Tree(_)));
    let tree =
        required.clone().find(|parameter| matches!(parameter.kind, Type::List(Container::Tree, _)));
    if let Some(parameter) = tree.filter(|_| found.is_empty() && !has_tree) {
        return Err(function
            .cannot_be_called(&format!(
                "`{}` needs a binary tree, and the shape has none for it",
                parameter.declaration
            ))
            .help("describe one as `root[1..100]: -100..100 binary`"));
    }
    if found.is_empty() && !syntax.is_compiled() {
        // There, a declared type is only a hint.
        function
            .parameters
            .iter_mut()
            .filter(|parameter| !is_node(parameter))
            .for_each(|parameter| parameter.kind = Type::Unknown);
        found = Binder::search(&function, syntax, sample);
    }
    found.sort_by_key(|(penalty, _)| *penalty);
    let Some(&(least, _)) = found.first() else {
        let cause = format!(
            "its parameters do not match the input's fields, which are {}",
            Vec::from_iter(sample.iter().map(describe)).join(", ")
        );
        return Err(function.cannot_be_called(&cause).help(
            "each parameter needs a field of the input, best with the same name. A length needs one too, as `n` is in `a[n]`",
        ));
    };
    let likely = found.into_iter().take_while(|(penalty, _)| *penalty < least + OUT_OF_ORDER);
    Ok((function, likely.take(MAX_ALTERNATIVES).map(|(_, slots)| slots).collect()))
}

fn describe(argument: &Argument) -> String {
    let kind = match &argument.value {
        _ if argument.role == ArgumentRole::Count => "a count",
        Value::List(items) if matches!(items.first(), Some(Value::List(_))) => "a list of lists",
        Value::List(_) => "a list",
        Value::Tree(_) => "a binary tree",
        Value::Decimal(_) => "a number with decimals",
        value if value.integer().is_some() => "an integer",
        _ => "a string",
    };
    if argument.name.is_empty() { kind.into() } else { format!("`{}` ({kind})", argument.name) }
}

struct Binder<'a> {
    function: &'a Function,
    sample: &'a [Argument],
    /// For each parameter and argument, if the types allow the pair.
    penalties: Vec<Vec<Option<i32>>>,
    /// For each parameter so far.
    chosen: Vec<Filling>,
    steps: usize,
    found: Vec<(i32, Vec<Slot>)>,
}

impl<'a> Binder<'a> {
    fn search(
        function: &'a Function,
        syntax: &'static dyn Syntax,
        sample: &'a [Argument],
    ) -> Vec<(i32, Vec<Slot>)> {
        let row = |parameter| {
            Vec::from_iter(
                sample
                    .iter()
                    .map(|argument| pair_penalty(parameter, argument, syntax, sample, function)),
            )
        };
        let penalties = function.parameters.iter().map(row).collect();
        let mut binder =
            Self { function, sample, penalties, chosen: Vec::new(), steps: 0, found: Vec::new() };
        binder.extend(0);
        binder.found
    }

    fn unused(&self) -> impl Iterator<Item = usize> {
        (0..self.sample.len()).filter(|&index| {
            self.sample[index].role != ArgumentRole::Count
                && !self.chosen.contains(&Filling::Field(index))
        })
    }

    fn extend(&mut self, penalty: i32) {
        self.steps += 1;
        let position = self.chosen.len();
        let parameter = self.function.parameters.get(position);
        if parameter.is_none_or(|parameter| parameter.has_default) {
            self.finish(penalty, parameter.is_none() && self.function.takes_more);
        }
        let Some(parameter) = parameter.filter(|_| self.steps < MAX_STEPS) else { return };
        let pairs = self.unused().filter_map(|index| {
            let later = self.fields().filter(|&other| other > index).count() as i32;
            Some((Filling::Field(index), self.penalties[position][index]? + later * OUT_OF_ORDER))
        });
        let options = Vec::from_iter(pairs.chain(self.other_fillings(parameter)));
        for (option, more) in options {
            self.chosen.push(option);
            self.extend(penalty + more);
            self.chosen.pop();
        }
    }

    fn fields(&self) -> impl Iterator<Item = usize> {
        self.chosen.iter().filter_map(|chosen| {
            if let Filling::Field(index) = *chosen { Some(index) } else { None }
        })
    }

    /// What a parameter may be given in place of a field, each with its penalty.
    fn other_fillings(&self, parameter: &Parameter) -> Vec<(Filling, i32)> {
        let named =
            self.sample.iter().position(|argument| are_same(&argument.name, &parameter.name));
        let count = named.filter(|&index| self.sample[index].role == ArgumentRole::Count);
        if named != count || !matches!(parameter.kind, Type::Unknown | Type::Integer { .. }) {
            return Vec::new();
        }
        let (size, is_count) = (
            |offset, is_passed| Filling::Size { offset, is_passed },
            looks_like_count(&parameter.name),
        );
        let fillings = match (parameter.example, count) {
            (None, _) if parameter.has_default => vec![],
            (None, Some(count)) => vec![Some((Filling::Count(count), SAME_NAME_AS_COUNT))],
            (None, None) => vec![is_count.then_some((size(0, false), 0))],
            (Some(example), _) => {
                // Two constants are seldom a grid's last row and column by chance.
                let last_indices = self
                    .function
                    .parameters
                    .iter()
                    .filter(|it| it.example.is_some_and(|it| it.is_last_index));
                let is_sure = example.constant.is_none() || last_indices.count() > 1;
                let setting = if is_count || count.is_some() || is_sure {
                    PASSED_SETTING_NAMED_LIKE_COUNT
                } else {
                    PASSED_SETTING
                };
                vec![
                    example.is_length.then_some((size(0, true), PASSED_SIZE)),
                    example.is_last_index.then_some((
                        size(-1, true),
                        if is_sure { PASSED_SIZE } else { PASSED_LAST_INDEX_BY_CHANCE },
                    )),
                    example.constant.map(|value| (Filling::Constant(value), setting)),
                    count.map(|count| (Filling::Count(count), COUNT_THAT_IS_NOT_PASSED)),
                ]
            }
        };
        fillings.into_iter().flatten().collect()
    }

    fn finish(&mut self, penalty: i32, takes_more: bool) {
        let left = Vec::from_iter(self.unused());
        if !takes_more && left.iter().any(|&index| self.sample[index].role == ArgumentRole::Data) {
            return;
        }
        let mut sizes = Slot::sizes(self.sample, self.fields());
        let is_counted = |size: Slot| {
            let mut counts = self.sample.iter().filter(|other| other.role == ArgumentRole::Count);
            counts.any(|count| size.value(self.sample).as_deref() == Some(&count.value))
        };
        let slots = self.chosen.iter().map(|&chosen| match chosen {
            Filling::Field(index) => Some(Slot::Argument(index)),
            Filling::Constant(value) => Some(Slot::Constant(value)),
            Filling::Count(index) => {
                // It still uses up its size.
                sizes.next();
                Some(Slot::Argument(index))
            }
            Filling::Size { offset, is_passed } => match sizes.next()? {
                size @ Slot::Size { argument, axis, .. } if is_passed || is_counted(size) => {
                    Some(Slot::Size { argument, axis, offset })
                }
                _ => None,
            },
        });
        let more = left.iter().filter(|_| takes_more).map(|&index| Some(Slot::Argument(index)));
        let slots: Option<Vec<_>> = slots.chain(more).collect();
        drop(sizes);
        let left_out = if takes_more { 0 } else { left.len() as i32 };
        self.found.extend(slots.map(|slots| (penalty + left_out * BOUND_LEFT_OUT, slots)));
    }
}

fn pair_penalty(
    parameter: &Parameter,
    argument: &Argument,
    syntax: &'static dyn Syntax,
    sample: &[Argument],
    function: &Function,
) -> Option<i32> {
    let mut writer = Writer::new(syntax, Style::Request);
    let is_list_for_integer = parameter.example.is_some() && !argument.sizes.is_empty();
    let is_node = parameter.is_list_of(Container::Tree)
        && argument.role != ArgumentRole::Count
        && matches!(argument.value, Value::Integer(_))
        && sample.iter().any(|other| matches!(other.value, Value::Tree(_)));
    if is_list_for_integer
        || (!is_node
            && writer.write(&argument.value, &parameter.kind) == Err(WriteError::WrongType))
    {
        return None;
    }
    // Initials count only between names that have no equal.
    let has_name = |argument: &Argument, parameter: &Parameter| {
        are_same(&argument.name, &parameter.name)
            || (are_alike(&argument.name, &parameter.name)
                && !sample.iter().any(|other| are_same(&other.name, &parameter.name))
                && !function.parameters.iter().any(|other| are_same(&argument.name, &other.name)))
    };
    // In `power(x, a)` for the fields `a` and `b`, the one shared letter may be chance.
    let mut fields = sample.iter().filter(|other| other.role != ArgumentRole::Count);
    let lists = fields.clone().filter(|other| !other.sizes.is_empty()).count();
    let are_all_named =
        fields.all(|other| function.parameters.iter().any(|parameter| has_name(other, parameter)));
    let is_telling = |other: &Argument| {
        are_all_named
            || other.name.len() > 1
            || other.role == ArgumentRole::Count
            || (lists == 1 && !other.sizes.is_empty())
    };
    let of_name = match sample.iter().find(|other| has_name(other, parameter) && is_telling(other))
    {
        Some(_) if has_name(argument, parameter) => {
            SAME_NAME - i32::from(argument.name == parameter.name)
        }
        Some(_) => NAME_OF_ANOTHER_FIELD,
        None => 0,
    };
    // It decides only where a count could be, since it must not reorder two fields.
    let is_odd = !argument.sizes.is_empty() && looks_like_count(&parameter.name);
    Some(
        of_name
            + i32::from(is_odd) * LIST_NAMED_LIKE_COUNT
            + i32::from(writer.has_converted || is_node) * CONVERTED,
    )
}
