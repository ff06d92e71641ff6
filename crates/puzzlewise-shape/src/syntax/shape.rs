//! The tree of a shape: its lines, blocks and rules.

use super::answer::AnswerRules;
use super::condition::Clause;
use super::expression::{Bounds, Expression, FieldId, Term};
use super::field::{Field, Origin};
use crate::watch::Watch;
use puzzlewise_text::{Diagnostic, Span};

/// The description of an input.
#[derive(Debug, Clone)]
pub struct Shape {
    pub(crate) body: Vec<Item>,
    pub(crate) fields: Vec<Field>,
    pub(crate) sums: Vec<Sum>,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) memories: Vec<Memory>,
    pub(crate) pools: Vec<Pool>,
    pub(crate) pairings: Vec<Pairing>,
    pub answer: AnswerRules,
    /// The [`Edges::later_size`] of each graph that has one.
    pub(crate) graph_sizes: Vec<FieldId>,
    /// Places in the text that may not mean what their author wanted.
    pub notes: Vec<Diagnostic>,
    /// Places that most likely do not.
    pub slips: Vec<Slip>,
    /// What its comments say that it leaves out. An input of it may then break a rule of the problem.
    pub unread: Vec<String>,
    pub watch: Watch,
}

/// It starts a comment with a rule that the shape does not state.
pub const NOT_READ: &str = "# not read:";

/// Valid text that was most likely meant as something else, such as `n: 1-100`.
#[derive(Debug, Clone)]
pub struct Slip {
    /// Counted from 1.
    pub line: usize,
    /// How it is read. Its help says how to write each meaning.
    pub note: Diagnostic,
}

#[derive(Debug, Clone)]
pub enum Item {
    Field(FieldId),
    Repeat(Repeat),
    Either(Vec<Vec<Item>>),
    Edges(Edges),
    /// It has no text in an input.
    Rule(Rule),
}

/// A statement that only says which inputs are valid.
#[derive(Debug, Clone, Copy)]
pub enum Rule {
    /// An index into [`Shape::sums`].
    Sum(usize),
    /// An index into [`Shape::clauses`].
    Require(usize),
}

/// Numbers the repeats and graphs as they are written. A list of patterns has none.
pub type LoopId = usize;

/// What `prev` looks back at: the fields of one name in the turns of one loop.
#[derive(Debug, Clone)]
pub struct Memory {
    pub owner: LoopId,
    pub fields: Vec<FieldId>,
}

/// What `one of` chooses from: the values that some fields of one name have had, less those taken.
#[derive(Debug, Clone)]
pub struct Pool {
    /// Each turn of this loop starts with none.
    pub owner: Option<LoopId>,
    pub fields: Vec<FieldId>,
}

/// What a condition with `earlier` keeps of each turn, to compare it with every later one.
#[derive(Debug, Clone)]
pub struct Pairing {
    pub owner: LoopId,
    pub terms: Vec<Term>,
}

#[derive(Debug, Clone)]
pub struct Repeat {
    pub span: Span,
    /// From 1 to k for `repeat k`.
    pub turns: Bounds,
    pub counter: Option<FieldId>,
    /// What no two turns may have alike.
    pub distinct: Option<Key>,
    /// `None` if it stands for a list of patterns, or for the rows of a grid of them.
    pub id: Option<LoopId>,
    pub body: Vec<Item>,
}

/// The text of these fields of a turn, or of the whole turn if there are none.
#[derive(Debug, Clone)]
pub struct Key(pub Vec<FieldId>);

impl Key {
    /// It follows the text of each field. Named fields may lack the counts that tell them apart.
    pub fn separator(&self) -> &'static str {
        if self.0.is_empty() { "" } else { "\0" }
    }

    /// `None` stands for the ends of an edge.
    pub fn includes(&self, id: Option<FieldId>) -> bool {
        self.0.is_empty() || id.is_some_and(|id| self.0.contains(&id))
    }
}

/// A tree or a graph, one edge to a line.
#[derive(Debug, Clone)]
pub struct Edges {
    pub id: LoopId,
    pub span: Span,
    pub vertices: Expression,
    /// `None` for a tree.
    pub count: Option<Expression>,
    pub rules: GraphRules,
    /// A vertex, and one that it must reach, as they are written.
    pub path: Option<Box<[Expression; 2]>>,
    /// How the first vertex is written: 0 or 1. It is held as 1.
    pub first: i128,
    /// The fields that follow `u v`.
    pub body: Vec<Item>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct GraphRules {
    pub connected: bool,
    pub directed: bool,
    pub acyclic: bool,
    pub multi: bool,
    pub loops: bool,
    /// Whether no edge has its larger vertex first.
    pub ordered: bool,
}

impl GraphRules {
    /// How many different edges may join two vertices in one graph.
    pub fn directions(self) -> i128 {
        1 + i128::from(self.directed && !self.acyclic && !self.ordered)
    }
}

/// A bound on a total over repeats. It starts afresh whenever a field in `limit` is drawn.
#[derive(Debug, Clone)]
pub struct Sum {
    pub span: Span,
    /// Products of fields, each in order. One is added whenever its last field is drawn.
    pub terms: Vec<Vec<FieldId>>,

    pub limit: Expression,
    /// Of the limit and of each term.
    pub decimals: u32,
    pub limit_fields: Vec<FieldId>,
    /// Whether all factors and the limit are in scope at the end of each term. If not, their
    /// latest values count, or 0.
    pub is_in_scope: bool,
}

impl Shape {
    /// Its slips, and then its other notes.
    pub fn all_notes(&self) -> impl Iterator<Item = &Diagnostic> {
        self.slips.iter().map(|slip| &slip.note).chain(&self.notes)
    }

    /// Those inside other items included.
    pub(crate) fn items(&self) -> impl Iterator<Item = &Item> {
        self.body.iter().flat_map(Item::descendants)
    }

    /// The name of a list whose tokens may be empty. Only a function can be given such a token.
    pub fn list_with_empty_tokens(&self) -> Option<&str> {
        let mut tokens = self.fields.iter().filter(|field| !field.is_hidden());
        tokens.find(|field| field.may_be_empty_token()).map(|field| &*field.name)
    }

    /// Whether `item` has fields, and an input writes none of them.
    pub(crate) fn hides(&self, item: &Item) -> bool {
        match item {
            Item::Field(id) => self.fields[*id].is_hidden(),
            Item::Repeat(list) => list.is_list() && self.hides(&list.body[0]),
            _ => false,
        }
    }

    /// The field that counts the turns of `repeat`, if an input does not write it.
    pub(crate) fn unwritten_count(&self, repeat: &Repeat) -> Option<FieldId> {
        repeat.turns.high.as_field().filter(|&id| self.fields[id].origin == Origin::TurnCount)
    }

    /// Whether a condition compares each turn of `repeat` with all earlier ones.
    pub(crate) fn pairs_turns(&self, repeat: &Repeat) -> bool {
        self.pairings.iter().any(|pairing| Some(pairing.owner) == repeat.id)
    }

    pub(crate) fn graphs(&self) -> impl Iterator<Item = &Edges> {
        self.items()
            .filter_map(|item| if let Item::Edges(graph) = item { Some(graph) } else { None })
    }

    /// The numbers of the first row and column of a field, where a counter gives them.
    pub(crate) fn first_places(&self, id: FieldId) -> [Option<&Expression>; 2] {
        let first = |counter: FieldId| self.fields[counter].size_bounds().map(|bounds| &bounds.low);
        self.fields[id].counters.map(|counter| counter.and_then(first))
    }
}

impl Repeat {
    pub fn is_list(&self) -> bool {
        self.id.is_none()
    }
}

impl Sum {
    pub fn term_ending_at(&self, id: FieldId) -> Option<&Vec<FieldId>> {
        self.terms.iter().find(|term| term.last() == Some(&id))
    }
}

impl Edges {
    /// The size that is a field, given after the other size is known.
    pub fn later_size(&self) -> Option<FieldId> {
        let count = self.count.as_ref()?;
        [(count, &self.vertices), (&self.vertices, count)].into_iter().find_map(|(size, other)| {
            size.as_field().filter(|id| other.fields().iter().all(|known| known < id))
        })
    }
}

impl Item {
    pub fn is_rule(&self) -> bool {
        matches!(self, Self::Rule(_))
    }

    pub fn as_field(&self) -> Option<FieldId> {
        if let Self::Field(id) = self { Some(*id) } else { None }
    }

    /// The items directly inside it.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let blocks = match self {
            Self::Field(_) | Self::Rule(_) => &[],
            Self::Repeat(Repeat { body, .. }) | Self::Edges(Edges { body, .. }) => {
                std::slice::from_ref(body)
            }
            Self::Either(forms) => &forms[..],
        };
        blocks.iter().flatten()
    }

    /// This item and all that are inside it.
    pub fn descendants(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.children().flat_map(Self::descendants)).collect()
    }

    pub fn first_field(&self) -> Option<FieldId> {
        self.as_field().or_else(|| self.children().find_map(Self::first_field))
    }
}
