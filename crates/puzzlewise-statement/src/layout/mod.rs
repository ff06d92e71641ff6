//! Which variables an input has, and on which lines. There is a reader for each style of statement.

mod block;
mod call;
mod class;
mod declarations;
mod forms;
mod prose;
mod trace;

use puzzlewise_text::Diagnostic;

use crate::Signature;
use crate::document::{Document, Line, sentences};
use crate::formula::Id;
use crate::model::Model;
pub use call::arrange;

pub struct Layout {
    pub model: Model,
    /// Those that describe the input.
    pub sentences: Vec<Described>,
}

pub struct Described {
    pub text: String,
    /// The variables that it brings in.
    pub declared: Vec<Id>,
}

/// The first reading of the layout that fits the samples. The error is that of the likeliest reading.
pub fn read(document: &Document, signature: &Signature) -> Result<Layout, Diagnostic> {
    let plain = |lines: &[Line]| {
        Vec::from_iter(
            sentences(lines).into_iter().map(|text| Described { text, declared: vec![] }),
        )
    };
    if document.input.is_empty() {
        let model = class::read(document).unwrap_or_else(|| call::read(document, signature))?;
        return Ok(Layout { model, sentences: Vec::new() });
    }
    let from_block =
        block::read(&document.input).map(|(model, rest)| Layout { model, sentences: plain(&rest) });
    let mut first_error = None;
    for mut layout in from_block.into_iter().chain(prose::read(document)) {
        match trace::fit(&mut layout.model, document) {
            Ok(()) => return Ok(layout),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.unwrap_or_else(|| {
        Diagnostic::new("the section on the input was not understood: it names no line and no value")
            .help("say there what each line holds, as in `The first line contains an integer n`, or write a shape")
    }))
}
