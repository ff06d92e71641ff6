//! What the `answer` lines of a shape say. They change no input.

#[derive(Debug, Clone, Default)]
pub struct AnswerRules {
    pub order: AnswerOrder,
    /// An absolute or relative error.
    pub tolerance: Option<f64>,
    pub ignores_case: bool,
    /// The argument that holds the answer after a call.
    pub argument: Option<String>,
    /// Whether an answer may be right though it is unlike the reference's.
    pub is_not_unique: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerOrder {
    #[default]
    Fixed,
    /// Of the outer list.
    Any,
    /// Of the inner lists too.
    AnyInside,
}
