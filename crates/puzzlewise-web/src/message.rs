//! Errors and notes, for a reader who has no command line.

use puzzlewise_text::{Diagnostic, Mention};
use serde::Serialize;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Message {
    pub text: String,
    pub help: Option<String>,
    /// The name of the option whose value is wrong.
    pub option: Option<String>,
    /// In UTF-16 units, as JavaScript counts.
    pub span: Option<[usize; 2]>,
    /// Text to show as it is, such as an input or a traceback.
    pub details: Option<String>,
}

impl Message {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// The span of `error` lies in `source`.
    pub fn at(source: &str, error: Diagnostic) -> Self {
        let units = |offset: usize| source.get(..offset).unwrap_or(source).encode_utf16().count();
        Self {
            help: error.help_in(source).map(|help| help.worded(in_labels)),
            span: error.span.map(|span| [units(span.start), units(span.end)]),
            ..Self::new(&error.message)
        }
    }
}

impl From<Diagnostic> for Message {
    fn from(error: Diagnostic) -> Self {
        Self::at("", Diagnostic { span: None, ..error })
    }
}

/// The page's wording.
pub fn in_labels(mention: &Mention) -> String {
    match mention {
        Mention::Option(name) => format!("“{}”", label(name)),
        Mention::TurnOn(name) => format!("turn on “{}”", label(name)),
        Mention::Set(name, value) => format!("set “{}” to {value}", label(name)),
        Mention::Solver(id) => format!("the page of {id}"),
        Mention::Command(name) => format!("`puzzlewise {name}` on the command line"),
        Mention::JudgeForm(_) => "the section “Input format” under “Find my mistake”".into(),
        Mention::Narrow(_) => "narrow “Inputs” under “More options”".into(),
        Mention::LongerSearch => "a longer search on the command line".into(),
        Mention::PuzzleList => "the first page".into(),
    }
}

/// Of the control for the option with this name.
pub fn label(name: &str) -> String {
    let name = if name == "tolerance" { "decimals" } else { name };
    let (first, rest) = name.split_at_checked(1).unwrap_or(("", name));
    first.to_ascii_uppercase() + &rest.replace('-', " ")
}
