//! The reasons why data is not valid, or could not be made.

use crate::syntax::{Expression, FieldId, Undefined};
use puzzlewise_text::Span;

/// The most that an input may hold. Each character of a string is a value, and so is a list, a row
/// or a turn that is empty.
pub const MAX_VALUES: usize = 2_000_000;

/// A rule that is broken, at its place in the shape.
#[derive(Debug, Clone)]
pub struct Violation {
    pub span: Span,
    pub cause: Cause,
    /// The latest field of which another value might help, if there is one.
    pub depends_on: Option<FieldId>,
}

impl Violation {
    /// One that may depend on any field.
    pub fn new(span: &Span, cause: Cause) -> Self {
        Self { span: span.clone(), cause, depends_on: Some(FieldId::MAX) }
    }

    /// One that may depend on any field before `id`.
    pub fn before(id: FieldId, span: &Span, cause: Cause) -> Self {
        Self { depends_on: id.checked_sub(1), ..Self::new(span, cause) }
    }

    pub(super) fn of(expressions: &[&Expression], cause: Cause) -> Self {
        let span = expressions[0].span.start..expressions[expressions.len() - 1].span.end;
        let depends_on = expressions.iter().flat_map(|expression| expression.fields()).max();
        Self { span, cause, depends_on }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Cause {
    #[error(transparent)]
    Undefined(Undefined),
    #[error("a size is negative")]
    NegativeSize,
    #[error("a range is empty")]
    EmptyRange,
    #[error("a value is out of range")]
    OutOfRange,
    #[error("the number of values is wrong")]
    WrongLength,
    #[error("the values are not sorted")]
    NotSorted,
    #[error("a value is repeated")]
    NotDistinct,
    #[error("each `once` character must appear exactly once")]
    NotOnce,
    #[error("the brackets are not balanced")]
    NotBalanced,
    #[error("the text does not match its pattern")]
    NoMatch,
    #[error("a value is not one of those that came before")]
    NotMember,
    #[error("there is no earlier value to choose from")]
    NoMembers,
    #[error("too few values are left to take")]
    TooFewToTake,
    #[error("a value is there already, but must be new")]
    NotNew,
    #[error("no path leads from the start to the goal")]
    NoPath,
    /// This row and column, counted from 1.
    #[error("the cell in row {}, column {} is cut off", .0[0], .0[1])]
    CutOff([u32; 2]),
    #[error("a path starts or ends outside the grid or the graph")]
    PathOutside,
    #[error("the range has too few values for all to be distinct")]
    TooFewForDistinct,
    #[error("the length is too short for the `once` characters")]
    TooShortForOnce,
    #[error("no such graph has these numbers of vertices and edges")]
    ImpossibleGraph,
    #[error("an edge has a vertex that is out of range")]
    VertexOutOfRange,
    #[error("an edge joins a vertex to itself")]
    Loop,
    #[error("an edge has its larger vertex first")]
    NotOrdered,
    #[error("an edge is repeated")]
    RepeatedEdge,
    #[error("the edges form a cycle")]
    Cycle,
    #[error("the edges do not connect every vertex")]
    NotConnected,
    #[error("vertex 1 does not reach every vertex")]
    NotReachable,
    #[error("the total is over the limit of its `sum`")]
    SumOverLimit,
    #[error("this condition is not met")]
    ConditionNotMet,
    /// These two turns, counted from 0.
    #[error("items {} and {} are alike, but must be distinct", .0[0] + 1, .0[1] + 1)]
    TurnsAlike([u32; 2]),
    #[error("there are too few different items for all to be distinct")]
    TooFewDistinctTurns,
    #[error("the input has more than 2*10^6 values")]
    TooManyValues,
    /// No rule is broken, but such an input takes too long to draw.
    #[error("a repeat with `earlier` has too many turns")]
    TooManyPairs,
    /// Whatever this value is, a later rule will be broken.
    #[error("no value here allows the rest of the input")]
    DeadEnd,
    /// No rule is broken, but the search for valid data has given up.
    #[error("too many random tries broke a rule")]
    TooManyTries,
}
