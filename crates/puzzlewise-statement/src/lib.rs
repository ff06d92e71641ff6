//! Reading a problem's statement into a shape, samples and limits. No language model is used.
//!
//! This crate is internal to puzzlewise: its API may change in any release.
//!
//! | Step | Job |
//! |---|---|
//! | `document` | HTML, Markdown, TeX or copied text to sections of sentences, and samples |
//! | `layout` | Those to a `model`: the variables, and the lines that hold them |
//! | `facts` | Each sentence to claims about the variables, by a table of phrases |
//! | `write` | A model and facts to a shape |
//! | `choose` | Keeping the claims with which every sample fits |
//!
//! A sentence that may be a rule, and is not in the shape, becomes a comment there. Where a reading
//! is in doubt the narrower one is taken, since a narrow shape accuses nobody.

/// A regular expression, compiled when it is first used.
macro_rules! regex {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> = std::sync::LazyLock::new(|| {
            regex_lite::Regex::new($pattern).expect("tests use every pattern")
        });
        &*PATTERN
    }};
}

mod answers;
mod choose;
mod companion;
mod document;
mod facts;
mod formula;
mod judge;
mod layout;
mod model;
mod write;

use puzzlewise_shape::NOT_READ;
use puzzlewise_text::{Diagnostic, clipped};

pub use companion::read_companion;
use document::{Document, Markup};
pub use judge::Limits;

/// A saved page holds far more than its statement.
pub const MAX_BYTES: usize = 2 << 20;

const MAX_SAMPLES: usize = 50;
const MAX_SAMPLE_BYTES: usize = 128 << 10;

/// Of the comments for what was not read. A shape has a limit too.
const MAX_COMMENTS: usize = 40;
const MAX_COMMENT: usize = 300;

#[derive(Debug, Clone)]
pub struct Statement {
    pub shape: String,
    /// What may restrict the input, and is not in the shape.
    pub unread: Vec<String>,
    pub samples: Vec<Sample>,
    pub limits: Limits,
    /// Whether the input is the arguments of a function.
    pub is_call: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Sample {
    pub input: String,
    pub answer: Option<String>,
}

/// What a solution tells of its function.
#[derive(Debug, Clone, Default)]
pub struct Signature {
    pub parameters: Vec<String>,
    /// Those of them that are binary trees.
    pub trees: Vec<String>,
    pub returns_nothing: bool,
}

impl Statement {
    /// `inputs` are samples from elsewhere. They choose between readings if the statement has none.
    pub fn read(text: &str, signature: &Signature, inputs: &[Sample]) -> Result<Self, Diagnostic> {
        check_size(text)?;
        let mut document = Document::new(text)?;
        let mut samples = document.samples.clone();
        if samples.is_empty() {
            let is_small = |it: &&Sample| it.input.len() <= MAX_SAMPLE_BYTES / MAX_SAMPLES;
            document.samples = inputs.iter().filter(is_small).take(MAX_SAMPLES).cloned().collect();
        }
        check_parts(&document)?;
        let mut layout = layout::read(&document, signature)?;
        let findings = facts::read(&mut layout.model, &document, &layout.sentences);
        let choice = choose::choose(&layout.model, &findings.claims, &document.samples)?;
        // Where a node is given by its value, so may the answer be. A function returns its whole subtree.
        let names_nodes =
            findings.claims.iter().flat_map(|it| &it.facts).any(|it| it.names_node(&layout.model));
        for sample in samples.iter_mut().filter(|_| names_nodes) {
            sample.answer.take_if(|it| it.trim().parse::<i64>().is_ok());
        }
        let unconfirmed =
            document.samples.is_empty().then(|| "any sample, so the layout may be wrong".into());
        // These are common bounds as they stand.
        let doubtful =
            document.powers.iter().filter(|it| it.starts_with("21") || it.starts_with("22"));
        let doubts = unconfirmed
            .into_iter()
            .chain(doubtful.map(|it| format!("whether it is right to read {it}")));
        let mut unread = Vec::new();
        for text in
            [findings.unread, choice.unread, choice.written.guesses, doubts.collect()].concat()
        {
            let text = clipped(&text, MAX_COMMENT);
            unread.extend((unread.len() < MAX_COMMENTS && !unread.contains(&text)).then_some(text));
        }
        let powers = (!document.powers.is_empty()).then(|| {
            format!(
                "# Copied text loses its powers, so this reads {}.",
                clipped(&document.powers.join(", "), MAX_COMMENT)
            )
        });
        let comments =
            powers.into_iter().chain(unread.iter().map(|text| format!("{NOT_READ} {text}")));
        let lines = comments.chain(choice.written.lines).chain(answers::rules(
            &document,
            &layout.model,
            signature,
        ));
        let shape = lines.map(|line| line + "\n").collect();
        Ok(Self {
            shape,
            unread,
            samples,
            limits: judge::limits(&document),
            is_call: layout.model.is_call,
        })
    }
}

/// The text of some HTML, with its powers and indices kept. It reads as the HTML does.
pub fn text_of_html(html: &str) -> Result<String, Diagnostic> {
    check_size(html)?;
    let mut lines = Vec::from_iter(Markup::Html.lines(html).into_iter().map(|line| line.text));
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    Ok(regex!(r"([_^])\{(\w)\}").replace_all(lines.join("\n").trim(), "$1$2").into())
}

fn is_among(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|other| other == word)
}

fn check_size(text: &str) -> Result<(), Diagnostic> {
    if text.len() > MAX_BYTES {
        Err(Diagnostic::new("a statement may be at most 2 MiB long"))
    } else {
        Ok(())
    }
}

fn interactive() -> Diagnostic {
    Diagnostic::new("this problem is interactive, and a dialogue with the judge cannot be tested")
}

fn check_parts(document: &Document) -> Result<(), Diagnostic> {
    let sample_bytes: usize = document.samples.iter().map(|it| it.input.len()).sum();
    let says_so = |line: &document::Line| {
        regex!(r"(?i)(is an interactive (problem|task)|problem is interactive)")
            .is_match(&line.text)
    };
    if document.is_interactive || document.story.iter().any(says_so) {
        Err(interactive())
    } else if document.samples.len() > MAX_SAMPLES || sample_bytes > MAX_SAMPLE_BYTES {
        Err(Diagnostic::new(
            "a statement may have at most 50 samples, with 128 KiB of input in all",
        ))
    } else if document.input.is_empty() && document.samples.is_empty() {
        Err(Diagnostic::new("this text is no statement: it has no section with the heading `Input`, and no example such as `Input: nums = [1,2]`")
            .help("give the whole statement, with its constraints and its examples"))
    } else {
        Ok(())
    }
}
