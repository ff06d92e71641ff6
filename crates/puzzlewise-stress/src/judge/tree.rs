//! An answer as nested lists. It takes much memory, so it is made only where the rules need it.

use super::run::{Form, Output};
use super::value::{self, Piece};
use puzzlewise_code::call::RAISED;
use puzzlewise_code::outline::{Container, Spelling, Type};
use puzzlewise_shape::Value;

/// Deeper brackets are leaves, so that no walk can fill the stack.
const MAX_DEPTH: usize = 32;

pub enum Tree<'a> {
    Leaf(Piece<'a>),
    List(Vec<Tree<'a>>),
}

impl<'a> Tree<'a> {
    pub fn of_json(json: &'a str) -> Self {
        let (mut open, mut too_deep) = (vec![Vec::new()], 0);
        for piece in value::pieces(json) {
            let tree = match piece {
                Piece::Open if open.len() <= MAX_DEPTH => {
                    open.push(Vec::new());
                    continue;
                }
                Piece::Close if too_deep == 0 && open.len() > 1 => {
                    Self::List(open.pop().unwrap_or_default())
                }
                piece => {
                    too_deep += i32::from(piece == Piece::Open) - i32::from(piece == Piece::Close);
                    Self::Leaf(piece)
                }
            };
            open.last_mut().expect("the outermost list is never closed").push(tree);
        }
        open.swap_remove(0).pop().unwrap_or(Self::List(Vec::new()))
    }

    /// The tokens of each line that is not blank. A function's lines are the items of its list.
    pub fn lines(output: &'a Output) -> Vec<Vec<Self>> {
        let lines: Vec<Vec<Self>> = match output.form {
            Form::Text => {
                let lines = output.text.trim_start_matches('\u{feff}').lines();
                lines
                    .map(|line| line.split_whitespace().map(Piece::Word).map(Self::Leaf).collect())
                    .collect()
            }
            Form::Value(_) => {
                let tokens = |item: Self| {
                    item.into_leaves()
                        .into_iter()
                        .flat_map(|it| it.printed(false))
                        .map(Self::Leaf)
                        .collect()
                };
                Self::of_json(&output.text).into_items().into_iter().map(tokens).collect()
            }
        };
        lines.into_iter().filter(|line| !line.is_empty()).collect()
    }

    /// A leaf is its own only item.
    pub fn into_items(self) -> Vec<Self> {
        if let Self::List(items) = self { items } else { vec![self] }
    }

    fn into_leaves(self) -> Vec<Piece<'a>> {
        match self {
            Self::Leaf(piece) => vec![piece],
            Self::List(items) => items.into_iter().flat_map(Self::into_leaves).collect(),
        }
    }

    pub fn json(&self) -> String {
        match self {
            Self::Leaf(piece) => piece.source(&Spelling::JSON).into(),
            Self::List(items) => {
                format!("[{}]", Vec::from_iter(items.iter().map(Self::json)).join(", "))
            }
        }
    }

    fn value(&self, kind: &Type) -> Value {
        match (self, kind) {
            (Self::List(slots), Type::List(Container::Tree, item)) => {
                let is_node =
                    |slot: &&Self| !matches!(slot, Self::Leaf(Piece::Null | Piece::Word("null")));
                Value::Tree(
                    slots
                        .iter()
                        .map(|slot| Some(slot).filter(is_node).map(|it| it.value(item)))
                        .collect(),
                )
            }
            (Self::List(items), Type::List(_, item)) => {
                Value::List(items.iter().map(|it| it.value(item)).collect())
            }
            (Self::List(items), _) => {
                Value::List(items.iter().map(|it| it.value(&Type::Unknown)).collect())
            }
            (Self::Leaf(Piece::Null), Type::List(..)) => Self::List(Vec::new()).value(kind),
            (Self::Leaf(Piece::Boolean(value)), _) => Value::Boolean(*value),
            (Self::Leaf(Piece::Text(text)), _) => Value::Text(text.to_string()),
            (Self::Leaf(Piece::Word(word)), Type::Text | Type::Character) => {
                Value::Text((*word).into())
            }
            (Self::Leaf(Piece::Number(text) | Piece::Word(text)), _) => {
                let whole = if let Type::Integer { .. } = kind {
                    text.trim_end_matches(".0")
                } else {
                    text
                };
                match (Value::Word(whole.into()).integer(), text.parse::<f64>()) {
                    (Some(integer), _) => Value::Integer(integer),
                    // A token such as `007` or `+1` is no number in JSON.
                    (_, Ok(_)) if serde_json::from_str::<serde_json::Number>(text).is_ok() => {
                        Value::Decimal((*text).into())
                    }
                    _ => Value::Word((*text).into()),
                }
            }
            (Self::Leaf(_), _) => Value::Null,
        }
    }
}

impl Output {
    /// For a checker's parameter of the type `kind`. Where that says nothing, printed text is a
    /// value, a list or a list of lines, whichever is enough.
    pub fn as_argument(&self, kind: &Type) -> Value {
        if self.is_value() {
            let is_null = self.text.trim() == "null";
            return if is_null { Tree::Leaf(Piece::Null) } else { Tree::of_json(&self.text) }
                .value(kind);
        }
        let mut lines = Tree::lines(self);
        let has_rows = match kind {
            Type::Text => return Value::Text(self.text.trim().into()),
            Type::List(_, item) => matches!(**item, Type::List(..)),
            _ => lines.len() > 1,
        };
        let tree = match &mut lines[..] {
            _ if has_rows => Tree::List(lines.into_iter().map(Tree::List).collect()),
            [line] if line.len() == 1 && !matches!(kind, Type::List(..)) => line.remove(0),
            _ => Tree::List(lines.into_iter().flatten().collect()),
        };
        tree.value(kind)
    }
}

/// A caller's `[result, argument]`.
pub struct InPlace {
    /// The argument, or a count and so many of its items.
    pub answer: String,
    /// Whether the result is a list, and not that argument.
    pub returns_other_list: bool,
}

impl InPlace {
    pub fn of(json: &str) -> Self {
        let mut parts = Tree::of_json(json).into_items();
        let argument = parts.pop().filter(|it| !matches!(it, Tree::Leaf(Piece::Null)));
        match (parts.pop(), argument.unwrap_or(Tree::List(Vec::new()))) {
            (Some(Tree::Leaf(Piece::Number(count))), Tree::List(mut items))
                if let Ok(length) = count.parse::<i64>() =>
            {
                items.truncate(length.max(0).try_into().unwrap_or(usize::MAX));
                Self {
                    answer: format!("[{count}, {}]", Tree::List(items).json()),
                    returns_other_list: false,
                }
            }
            (result, argument) => {
                let answer = argument.json();
                Self {
                    returns_other_list: result
                        .is_some_and(|it| matches!(it, Tree::List(_)) && it.json() != answer),
                    answer,
                }
            }
        }
    }
}

impl Output {
    /// For each call of a class after its constructor, whether it returned. `None` if all did.
    pub fn calls_that_returned(&self) -> Option<Vec<bool>> {
        let results = self.text.contains(RAISED).then(|| Tree::of_json(&self.text).into_items())?;
        let returned = Vec::from_iter(
            results.iter().skip(1).map(|it| !matches!(it, Tree::Leaf(Piece::Number(RAISED)))),
        );
        returned.contains(&false).then_some(returned)
    }

    /// The list after the count, if that is what a function answered in place.
    pub(super) fn without_count(&self) -> Option<Self> {
        let [Tree::Leaf(Piece::Number(_)), list @ Tree::List(_)] =
            &Tree::of_json(&self.text).into_items()[..]
        else {
            return None;
        };
        self.is_value().then(|| Self { text: list.json(), form: self.form })
    }
}
