use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use puzzlewise_stress::statement::signature;
use puzzlewise_text::counted;

use super::statement::{self, Text};
use super::test::programs;
use crate::output;

#[derive(Args)]
#[command(after_help = "Example:\n  puzzlewise shape statement.txt > problem.shape")]
pub struct Shape {
    /// The problem's statement, as text, Markdown, HTML or TeX; or - for standard input
    statement: PathBuf,

    /// A solution. The signature of its function helps to read the examples
    source: Option<PathBuf>,

    /// Print the shape, whether it is complete, what was not read, and the count of samples, as JSON
    #[arg(long)]
    json: bool,
}

impl Shape {
    pub fn run(self) -> Result<()> {
        let code = self.source.as_deref().map(programs::open).transpose()?;
        let signature = code.map(|code| signature(&code, None)).unwrap_or_default();
        let text = statement::open(&self.statement, &signature, &[])?;
        let samples =
            if let Text::Statement(statement) = &text { statement.samples.len() } else { 0 };
        let source = text.shape();
        let shape = source.text();
        let unread = puzzlewise_shape::Shape::parse(shape)
            .map_err(|error| output::located(&source, error))?
            .unread;
        if self.json {
            let json = serde_json::json!({"shape": shape, "complete": unread.is_empty(), "unread": unread, "samples": samples});
            return output::print(&format!("{json}\n"));
        }
        if !unread.is_empty() {
            output::note(&format!(
                "the shape is incomplete: see {} at its top",
                counted(unread.len(), "comment")
            ));
        }
        output::print(shape)
    }
}
