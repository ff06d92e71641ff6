//! A field: one named value, list, string or grid.

use std::cmp::Reverse;
use std::sync::Arc;

use super::expression::{Bounds, Expression, FieldId};
use super::grammar::Grammar;
use super::interval;
use super::interval::Interval;
use super::shape::LoopId;
use puzzlewise_text::Span;

/// The most characters that a string may choose from.
pub const MAX_ALPHABET: usize = 1024;

/// How an empty token in a list is written.
pub const EMPTY_TOKEN: &str = "\"\"";

#[derive(Debug, Clone)]
pub struct Field {
    /// Empty for a quoted word that stands alone.
    pub name: String,
    pub span: Span,
    pub origin: Origin,
    pub visibility: Visibility,
    /// The innermost loop around it.
    pub home: Option<LoopId>,
    pub extent: Extent,
    pub kind: Kind,
    pub structure: Structure,
    /// A number is held as a whole number of 10^-`decimals`.
    pub decimals: u32,
    /// The counters of its rows and of its columns. A list is one row.
    pub counters: [Option<FieldId>; 2],
    /// What each word or character is in an expression: its number if all are integers, and else a
    /// code that is the same in every field. Empty for a field of numbers.
    pub codes: Arc<[i128]>,
    pub ends_line: bool,
    pub usage: Usage,
    pub sizing: Sizing,
    /// Whether it is the number of turns of a repeat with `earlier`.
    pub counts_paired_turns: bool,
    /// The clauses of its own block that use it.
    pub clauses: Vec<usize>,
    /// The memories and the pools that keep its values.
    pub memories: Vec<usize>,
    pub pools: Vec<usize>,
    /// With `taken from`: the pools that each of its values leaves.
    pub takes_from: Vec<usize>,
    /// With `new`: the pool that does not have its value.
    pub new_to: Option<usize>,
    /// If an earlier turn bounds it: its bounds, with those that its conditions set.
    pub trend: Option<Box<Bounds>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Written,
    Hidden,
    /// It is hidden, but it is in the size of something that is written. So a text shows it.
    Implied,
}

/// Why there is a field. The parser adds some that the shape does not declare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Declared,
    /// The counter of this list's rows or columns.
    ListCounter(FieldId),
    /// Each token of a list or a grid of patterns.
    PatternToken,
    /// The length of a list of patterns, which an input does not state.
    PatternCount,
    /// The number of turns in `repeat 1..9`.
    TurnCount,
    /// It has no values, and only ends the line of a list of patterns.
    LineEnd,
}

/// How the values of a field relate to each other.
#[derive(Debug, Clone)]
pub enum Structure {
    Plain(ListRules),
    /// Numbers whose bounds use a counter, so each place has its own range.
    ByPlace(ListRules),
    /// Numbers, held in inorder.
    BinaryTree(ListRules),
    /// Each value, or the whole string, is a member of this pool.
    OneOf(usize, ListRules),
    /// Only some strings of its characters are valid.
    Grammar(Grammar),
    /// A grid of characters in which some cells must be joined.
    Maze(Box<Maze>),
}

/// A path takes steps up, down, left and right.
#[derive(Debug, Clone)]
pub struct Maze {
    /// The characters that no path enters.
    pub walls: Vec<i128>,
    /// The first character that is no wall.
    pub floor: i128,
    /// Each of the first cells must reach one of the second. Without it, all open cells are joined.
    pub path: Option<[Cells; 2]>,
}

#[derive(Debug, Clone)]
pub enum Cells {
    /// All that have one of these characters.
    With(Vec<i128>),
    /// A row and a column.
    At([Expression; 2]),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ListRules {
    pub order: Option<Order>,
    pub distinct: bool,
}

/// How much the rest of the shape needs to know of a field. Each includes those before it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Usage {
    Unused,
    /// It is added to a sum, and may then be forgotten.
    Summed,
    /// Its value, or its unwritten length.
    Value,
    /// The value at each of its places.
    Cells,
    /// How often each value occurs, for `min`, `max` and `count`.
    Frequencies,
}

/// What a field does to the size of an input. Of several, the last counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sizing {
    None,
    /// It is in the upper bound of a size, or of another cap.
    Cap,
    /// It counts the vertices of a graph that need not be connected. Those take no room.
    Vertices,
    /// It counts values, turns or edges.
    Values,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Ascending,
    Descending,
}

/// How many values a field has.
#[derive(Debug, Clone)]
pub enum Extent {
    One,
    List(Expression),
    /// A list whose length is not written in the input.
    Unwritten(Bounds),
    Grid {
        rows: Expression,
        columns: Expression,
    },
}

#[derive(Debug, Clone)]
pub enum Kind {
    Integer(Bounds),
    Word(Vec<String>),
    /// Characters with nothing between them. The two sets share none.
    Text {
        alphabet: Vec<char>,
        once: Vec<char>,
    },
}

impl Field {
    pub(super) fn new(name: &str, span: Span, extent: Extent, kind: Kind) -> Self {
        Self {
            name: name.into(),
            span,
            origin: Origin::Declared,
            visibility: Visibility::Written,
            home: None,
            extent,
            kind,
            structure: Structure::Plain(ListRules::default()),
            decimals: 0,
            counters: [None; 2],
            codes: Arc::new([]),
            ends_line: false,
            usage: Usage::Unused,
            sizing: Sizing::None,
            counts_paired_turns: false,
            clauses: Vec::new(),
            memories: Vec::new(),
            pools: Vec::new(),
            takes_from: Vec::new(),
            new_to: None,
            trend: None,
        }
    }

    pub(super) fn add_usage(&mut self, usage: Usage) {
        self.usage = self.usage.max(usage);
    }

    pub(super) fn add_sizing(&mut self, sizing: Sizing) {
        self.sizing = self.sizing.max(sizing);
    }

    pub fn rules(&self) -> ListRules {
        match self.structure {
            Structure::Plain(rules)
            | Structure::ByPlace(rules)
            | Structure::BinaryTree(rules)
            | Structure::OneOf(_, rules) => rules,
            Structure::Grammar(_) | Structure::Maze(_) => ListRules::default(),
        }
    }

    pub fn grammar(&self) -> Option<&Grammar> {
        if let Structure::Grammar(grammar) = &self.structure { Some(grammar) } else { None }
    }

    pub fn maze(&self) -> Option<&Maze> {
        if let Structure::Maze(maze) = &self.structure { Some(maze) } else { None }
    }

    /// The pool that it chooses from.
    pub fn pool(&self) -> Option<usize> {
        if let Structure::OneOf(pool, _) = self.structure { Some(pool) } else { None }
    }

    /// Whether it is one value or one string of a pool, and not a list of them.
    pub fn is_one_member(&self) -> bool {
        self.pool().is_some() && (self.is_single() || self.is_text())
    }

    /// Whether its values leave the pool that they come from.
    pub fn takes(&self) -> bool {
        !self.takes_from.is_empty()
    }

    pub fn is_single(&self) -> bool {
        matches!(self.extent, Extent::One)
    }

    pub fn is_text(&self) -> bool {
        matches!(self.kind, Kind::Text { .. })
    }

    pub fn is_hidden(&self) -> bool {
        self.visibility != Visibility::Written
    }

    /// Whether it is hidden, and one expression gives its value. No edit can change it.
    pub fn is_running_state(&self) -> bool {
        let is_lone = |bounds: &Bounds| bounds.low.span == bounds.high.span;
        self.is_hidden()
            && self.pool().is_none()
            && matches!(&self.kind, Kind::Integer(bounds) if is_lone(bounds))
    }

    /// Whether it holds numbers that are no sizes, and that an edit may change.
    pub fn is_free_number(&self) -> bool {
        matches!(self.kind, Kind::Integer(_)) && !self.is_count() && !self.is_running_state()
    }

    pub fn may_be_empty_token(&self) -> bool {
        self.origin == Origin::PatternToken
            && self.grammar().is_some_and(|grammar| grammar.allows_length((0, 0)))
    }

    pub fn is_binary_tree(&self) -> bool {
        matches!(self.structure, Structure::BinaryTree(_))
    }

    pub fn varies_by_place(&self) -> bool {
        matches!(self.structure, Structure::ByPlace(_))
    }

    /// The list whose places it counts.
    pub fn counted_list(&self) -> Option<FieldId> {
        if let Origin::ListCounter(list) = self.origin { Some(list) } else { None }
    }

    /// Whether an expression or a condition looks at its values or its places.
    pub fn is_probed(&self) -> bool {
        self.usage >= Usage::Cells
    }

    /// Whether a length, a repeat or a graph takes its size from this field.
    pub fn is_count(&self) -> bool {
        self.sizing >= Sizing::Vertices
    }

    /// The bounds of a size that this field stands for: its value, or its unwritten length.
    pub fn size_bounds(&self) -> Option<&Bounds> {
        match (&self.extent, &self.kind) {
            (Extent::Unwritten(bounds), _) | (Extent::One, Kind::Integer(bounds)) => Some(bounds),
            _ => None,
        }
    }

    /// Whether it decides how much there is of the input.
    pub fn is_size(&self) -> bool {
        self.is_count() || (matches!(self.extent, Extent::Unwritten(_)) && !self.is_one_member())
    }

    /// Whether it is a written list without a count that does not end its line.
    pub fn has_open_end(&self) -> bool {
        matches!(self.extent, Extent::Unwritten(_)) && !self.ends_line && !self.is_hidden()
    }

    pub fn may_hold_spaces(&self) -> bool {
        matches!(&self.kind, Kind::Text { alphabet, once }
            if alphabet.iter().chain(once).any(|c| c.is_whitespace()))
    }

    /// The value that stands for a character of this field.
    pub fn number_of(&self, character: char) -> Option<i128> {
        let Kind::Text { alphabet, once } = &self.kind else { return None };
        alphabet.iter().chain(once).position(|&other| other == character).map(|at| at as i128)
    }

    /// `text` as a string of this field, if it has all those characters.
    pub fn spelled(&self, text: &str) -> Option<Vec<i128>> {
        let Kind::Text { alphabet, .. } = &self.kind else { return None };
        let place = |letter| alphabet.iter().position(|&other| other == letter);
        text.chars().map(|letter| Some(place(letter)? as i128)).collect()
    }

    /// The words or characters of `other` as those of this field, if it has them all.
    pub fn translated(&self, other: &Self, values: &[i128]) -> Option<Vec<i128>> {
        if self.codes == other.codes {
            return Some(values.into());
        }
        let place = |&value: &i128| self.codes.iter().position(|&code| code == other.code(value));
        values.iter().map(|value| Some(place(value)? as i128)).collect()
    }

    /// Numbers are sorted by value, and words and characters as text.
    pub fn sort_key(&self, value: i128) -> (Option<i128>, &str) {
        match &self.kind {
            Kind::Integer(_) => (Some(value), ""),
            Kind::Word(words) => (words[value as usize].parse().ok(), &words[value as usize]),
            Kind::Text { alphabet, .. } => (Some(u32::from(alphabet[value as usize]).into()), ""),
        }
    }

    /// Puts `values` in the field's order, if it has one.
    pub fn sort(&self, values: &mut [i128]) {
        match (self.rules().order, &self.kind) {
            (None, _) => return,
            (_, Kind::Integer(_)) => values.sort_unstable(),
            _ => values.sort_unstable_by_key(|&value| self.sort_key(value)),
        }
        if self.rules().order == Some(Order::Descending) {
            values.reverse();
        }
    }

    pub fn is_in_order(&self, values: &[i128]) -> bool {
        self.rules().order.is_none_or(|order| match order {
            Order::Ascending => values.is_sorted_by_key(|&value| self.sort_key(value)),
            Order::Descending => values.is_sorted_by_key(|&value| Reverse(self.sort_key(value))),
        })
    }

    /// What `value` is in an expression.
    pub fn code(&self, value: i128) -> i128 {
        if self.codes.is_empty() { value } else { self.codes[value as usize] }
    }

    /// It holds the code of each value, if those that are numbers lie in `range`.
    pub fn code_range(&self, range: Interval) -> Interval {
        if self.codes.is_empty() { range } else { interval::hull(self.codes.iter().copied()) }
    }

    /// How many characters it places exactly once.
    pub fn once_count(&self) -> usize {
        if let Kind::Text { once, .. } = &self.kind { once.len() } else { 0 }
    }
}
