//! Why a program that was not adapted fails, for the hint that leads to adapting it.

use super::candidates::ignores_input;
use super::{Harness, InputMode};
use puzzlewise_code::build::SourceFile;
use puzzlewise_code::outline::{Outline, without_web_markup};

/// What its source shows, if it ran as a whole program.
pub fn cause_in_source(source: &SourceFile, has_shape: bool) -> Option<&'static str> {
    let cleaned = without_web_markup(&source.text);
    let outline = Outline::new(&cleaned, source.language.syntax());
    if has_shape && source.language.caller().is_some() && ignores_input(&outline) {
        return Some(
            "The program never reads its input: it runs only the example that is written into it.",
        );
    }
    outline
        .needs_browser()
        .then_some("The program prints with `document.write`, which only a browser has.")
}

/// What its source shows, if it did not compile.
pub fn cause_of_compile_error(source: &str) -> Option<&'static str> {
    (without_web_markup(source) != source)
        .then_some("The file has no-break spaces or tags, as code from a web page often does.")
}

/// What is shown by the harness in which it passes.
pub fn cause_of(harness: &Harness) -> String {
    let input = match harness.mode {
        InputMode::OneTest => {
            Some("The program reads a count of tests first, but this input has none.")
        }
        InputMode::Typed { is_split: true, .. } => {
            Some("The program reads one value from each line, but a line may have several.")
        }
        InputMode::Typed { .. } => Some("The program waits for Enter after its input has ended."),
        InputMode::Text | InputMode::Call(_) => None,
    };
    Vec::from_iter(input.into_iter().chain(harness.extractor.causes())).join(" ")
}
