//! A statement that is pasted into the page.

use puzzlewise_code::build;
use puzzlewise_statement::{Signature, Statement};
use puzzlewise_stress::statement::signature;
use puzzlewise_text::{Diagnostic, counted};
use serde::{Deserialize, Serialize};

use crate::message::Message;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pasted {
    text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reading {
    shape: String,
    summary: String,
}

pub fn read_statement(Pasted { text }: Pasted) -> Result<Option<Reading>, Message> {
    let describe = |Statement { shape, unread, samples, .. }| {
        let rules = match unread.len() {
            0 => "Every rule that was found is in the shape".into(),
            count => {
                format!("The shape is incomplete: see {} at its top", counted(count, "comment"))
            }
        };
        Reading { shape, summary: format!("It has {}. {rules}.", counted(samples.len(), "sample")) }
    };
    Ok(read(&text, &Signature::default())?.map(describe))
}

pub fn text_of_html(Pasted { text }: Pasted) -> Result<String, Message> {
    Ok(puzzlewise_statement::text_of_html(&text)?)
}

fn read(text: &str, signature: &Signature) -> Result<Option<Statement>, Diagnostic> {
    (!text.trim().is_empty()).then(|| Statement::read(text, signature, &[])).transpose()
}

/// The shape to test with, which is the user's `own` if there is one, and the statement with its samples.
pub fn with_shape(
    text: &str,
    own: Option<String>,
    solution: &build::Code,
    function: Option<&str>,
) -> Result<(String, Option<Statement>), Diagnostic> {
    let statement = read(text, &signature(solution, function));
    Ok(match own {
        // The page shows that error beside the statement, and asks for a shape.
        Some(shape) => (shape, statement.ok().flatten()),
        None => {
            statement.map(|it| (it.as_ref().map(|it| it.shape.clone()).unwrap_or_default(), it))?
        }
    })
}
