//! A mistake in a user's text, before it is shown in its place.

use std::ops::Range;

/// Byte offsets into a text.
pub type Span = Range<usize>;

/// What is wrong, where, and how to mend it. [`super::Source::locate`] makes it fit to show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub span: Option<Span>,
    pub message: String,
    pub help: Option<String>,
}

impl Fault {
    /// A fault of the text as a whole.
    pub fn new(message: impl Into<String>) -> Self {
        Self { span: None, message: message.into(), help: None }
    }

    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self { span: Some(span), ..Self::new(message) }
    }

    /// Names the cure.
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}
