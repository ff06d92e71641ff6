//! What a parameter takes, from the words of its type in any of the languages.

use super::lexer::{Tokens, is_name};

/// Of types within types, and of aliases for aliases.
const MAX_DEPTH: usize = 12;

/// Words that say nothing of a value.
const NOISE: [&str; 10] = [
    "const", "final", "volatile", "struct", "register", "&", "?", "extends", "readonly", "mutable",
];

const SITE_CLASSES: [&str; 6] =
    ["NestedInteger", "Employee", "Interval", "ArrayReader", "BinaryMatrix", "MountainArray"];

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Type {
    /// Not declared: a value is passed in its natural form.
    Unknown,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    /// A floating-point number.
    Decimal,
    Boolean,
    Character,
    Text,
    List(Container, Box<Type>),
    Unsupported,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Container {
    /// A list, a vector or a deque.
    Sequence,
    /// As in `int[]`, with its length if the type fixes one.
    Array(Option<usize>),
    Tuple,
    Set,
    /// `ListNode`
    Linked,
    /// `TreeNode`
    Tree,
}

impl Type {
    pub const INT: Self = Self::signed(32);

    pub const fn signed(bits: u32) -> Self {
        Self::Integer { bits, is_signed: true }
    }

    pub fn list(container: Container, item: Self) -> Self {
        if item == Self::Unsupported { item } else { Self::List(container, item.into()) }
    }

    /// The type that `words` name in `code`.
    pub(crate) fn parse(words: &[&str], code: &Tokens<'_>) -> Self {
        TypeReader { code, depth: 0 }.read(words)
    }

    /// The type in a docstring or a comment.
    pub(crate) fn parse_text(text: &str, code: &Tokens<'_>) -> Self {
        let words = Tokens::new(text, code.syntax);
        Self::parse(&words.words(words.everything()), code)
    }
}

#[derive(Clone, Copy)]
struct TypeReader<'c, 'a> {
    code: &'c Tokens<'a>,
    depth: usize,
}

impl TypeReader<'_, '_> {
    fn read(self, words: &[&str]) -> Type {
        let (inner, syntax) = (Self { depth: self.depth + 1, ..self }, self.code.syntax);
        match plain_words(words)[..] {
            _ if self.depth > MAX_DEPTH => Type::Unsupported,
            [] => Type::Unknown,
            ["(", ref kind @ .., ")"] => inner.read(kind),
            [quoted] if quoted.starts_with(['"', '\'']) => {
                let words = Tokens::new(quoted.trim_matches(['"', '\'']), syntax);
                inner.read(&words.words(words.everything()))
            }
            [ref kind @ .., "|", "None" | "null" | "undefined"]
            | ["null", "|", ref kind @ ..]
            | ["Optional", "[", ref kind @ .., "]"] => inner.read(kind),
            [name, open, ref items @ .., close] if [open, close] == syntax.type_brackets() => {
                inner.generic(name, items)
            }
            [ref item @ .., "*"] | [ref item @ .., ".", ".", "."] => {
                syntax.array_of(inner.read(item))
            }
            ref all @ [.., "]"] => {
                // In `int[2][3]`, the first length is the outer one.
                let open = all.iter().position(|&word| word == "[").unwrap_or(0);
                let close = all.iter().position(|&word| word == "]").unwrap_or(0).max(open);
                syntax.array_of(inner.read(&[&all[..open], &all[close + 1..]].concat()))
            }
            ref words => inner.named(words),
        }
    }

    fn generic(self, name: &str, items: &[&str]) -> Type {
        let mut depth = 0;
        let parts = items.split(|&word| {
            depth += i32::from(matches!(word, "<" | "[")) - i32::from(matches!(word, ">" | "]"));
            word == "," && depth == 0
        });
        let parts = Vec::from_iter(parts.filter(|part| *part != [".", ".", "."]));
        let first = self.read(parts.first().copied().unwrap_or_default());
        match (container(name), &parts[..]) {
            (Some(_), [_, [length]]) if name == "array" => {
                Type::list(Container::Array(length.parse().ok()), first)
            }
            (Some(Container::Tuple), _) if parts.iter().any(|part| self.read(part) != first) => {
                Type::list(Container::Tuple, Type::Unknown)
            }
            (Some(container), _) => Type::list(container, first),
            (None, _) if matches!(name, "Union" | "Literal" | "Annotated" | "NDArray") => {
                Type::Unknown
            }
            (None, _) => Type::Unsupported,
        }
    }

    fn named(self, words: &[&str]) -> Type {
        let syntax = self.code.syntax;
        if let [name] = *words
            && let Some(meaning) = syntax.alias(self.code, name)
        {
            // `#define int long long` may be undone, but a name never stands for itself.
            return if meaning.contains(&name) { Type::Unsupported } else { self.read(&meaning) };
        }
        if let Some(kind) = syntax.own_type(words) {
            return kind;
        }
        let numbers = |container| Type::list(container, Type::Unknown);
        match *words {
            ["bigint" | "BigInt" | "BigInteger" | "__int128" | "__int128_t"] => Type::signed(128),
            ["float" | "double" | "Float" | "Double" | "BigDecimal"] | ["long", "double"] => {
                Type::Decimal
            }
            ["bool" | "boolean" | "Boolean"] => Type::Boolean,
            ["char" | "Character" | "character"] => Type::Character,
            ["str" | "string" | "String" | "string_view" | "CharSequence"] => Type::Text,
            ["ListNode"] => numbers(Container::Linked),
            ["TreeNode"] => numbers(Container::Tree),
            ["Any" | "any" | "object" | "Object" | "ndarray"] => Type::Unknown,
            [name] if container(name).is_some() => {
                container(name).map_or(Type::Unsupported, numbers)
            }
            // There, a type is only a hint. But a list is no use in place of an object.
            [name] if !syntax.is_compiled() && !self.is_class(name) => {
                integer(words).unwrap_or(Type::Unknown)
            }
            _ => integer(words).unwrap_or(Type::Unsupported),
        }
    }

    /// Whether the file defines this class, or LeetCode does.
    fn is_class(self, name: &str) -> bool {
        name.ends_with("Node")
            || SITE_CLASSES.contains(&name)
            || self.code.contain(self.code.everything(), &["class", name])
    }
}

/// Without noise, and without the `std::` or `typing.` before a name.
fn plain_words<'w>(words: &[&'w str]) -> Vec<&'w str> {
    let mut plain = Vec::new();
    for &word in words.iter().filter(|word| !NOISE.contains(word)) {
        match plain[..] {
            [.., owner, "."] if is_name(owner) && (is_name(word) || word == "<") => {
                plain.truncate(plain.len() - if word == "<" { 1 } else { 2 });
            }
            [.., _, ":", ":"] => plain.truncate(plain.len() - 3),
            _ => {}
        }
        plain.push(word);
    }
    plain
}

pub fn container(name: &str) -> Option<Container> {
    Some(match &*name.to_lowercase() {
        "list" | "vector" | "arraylist" | "linkedlist" | "deque" | "array" | "readonlyarray"
        | "sequence" | "mutablesequence" | "iterable" | "collection" => Container::Sequence,
        "tuple" | "pair" => Container::Tuple,
        "set" | "unordered_set" | "multiset" | "hashset" | "treeset" => Container::Set,
        _ => return None,
    })
}

fn integer(words: &[&str]) -> Option<Type> {
    let (mut bits, mut is_signed) = (None, true);
    for word in words {
        is_signed &= !word.starts_with("uint") && !matches!(*word, "unsigned" | "size_t");
        bits = match word.trim_start_matches('u').trim_end_matches("_t") {
            "int" | "Integer" | "signed" | "nsigned" | "int32" => bits.or(Some(32)),
            "long" | "Long" | "int64" | "size" | "ptrdiff" => Some(64),
            "short" | "Short" | "int16" => Some(16),
            "byte" | "Byte" => Some(8),
            _ => return None,
        };
    }
    Some(Type::Integer { bits: bits?, is_signed })
}
