//! Making a source ready to run. A [`Language`] says how, and a [`Host`] does it.

mod command;
mod host;
pub(crate) mod native;
mod project;

use std::ffi::OsString;
use std::path::PathBuf;

pub use command::{Command, Lifetime, Server};
pub use host::{BuildError, Dependencies, Host, Result};
pub use project::{BuildOptions, Project, Sanitizers};

use crate::call::Call;
use crate::outline::{Outline, Syntax};

pub trait Language: Sync {
    fn name(&self) -> &'static str;

    /// In lower case, the usual one first.
    fn extensions(&self) -> &'static [&'static str];

    fn syntax(&self) -> &'static dyn Syntax;

    /// Given if its functions can be called.
    fn caller(&self) -> Option<&dyn Caller> {
        None
    }

    /// The pieces of a program that leaves one function to fill in. The catalog describes them.
    fn starter(&self) -> Option<&'static str> {
        None
    }

    fn can_sanitize(&self) -> bool {
        false
    }

    /// What its runtime prints on standard error, each with what that means.
    fn symptoms(&self) -> &'static [(&'static str, Symptom)];

    fn build(&self, project: &Project<'_>) -> Result<Command>;
}

pub trait Caller {
    /// A program that makes any of `calls` on request.
    fn build_caller(&self, project: &Project<'_>, calls: &[Call]) -> Result<Command>;
}

/// Why a run went wrong.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symptom {
    FullStack,
    /// Or it asked for a table that is too large.
    FullMemory,
    /// The exit status may still be 0.
    DeadThread,
    /// It read past the end of its input.
    EndOfInput,
    /// A line of its input did not have what it expected.
    MisreadLine,
    /// The address sanitizer has stopped it.
    BadAccess,
    /// A sanitizer found a signed overflow.
    Overflow,
    MissingFile,
    /// It needs a package that is not installed.
    MissingPackage,
    /// It needs a later version of its language than is installed.
    NeedsLaterVersion,
    /// A mistake that this hint explains.
    Known(&'static str),
}

/// No judge takes more, and reading it stays quick.
pub const MAX_SOURCE_BYTES: usize = 1 << 20;

/// What a user names as a program.
pub enum Code {
    Source(SourceFile),
    Command(Vec<OsString>),
}

/// A user's file in one of the languages.
pub struct SourceFile {
    /// As messages call it.
    pub name: String,
    pub path: PathBuf,
    pub text: String,
    pub language: &'static dyn Language,
}

/// What is built of a source.
#[derive(Debug, Clone)]
pub enum Build {
    AsItStands,
    /// This text in place of the file's, which is a listing from a web page.
    Cleaned(String),
    /// This text, with a caller for these functions and for its driver.
    Caller {
        text: String,
        calls: Vec<Call>,
        /// Whether the file's own example must be kept from running.
        is_listing: bool,
    },
}

impl Code {
    pub fn source(&self) -> Option<&SourceFile> {
        if let Self::Source(source) = self { Some(source) } else { None }
    }
}

impl SourceFile {
    pub fn outline(&self) -> Outline<'_> {
        Outline::new(&self.text, self.language.syntax())
    }

    pub fn build(&self, build: &Build, options: &BuildOptions, host: &dyn Host) -> Result<Command> {
        let project = Project {
            original: &self.path,
            absolute: &host.absolute(&self.path)?,
            text: build.edited_text().unwrap_or(&self.text),
            is_edited: build.edited_text().is_some(),
            is_listing: build.is_listing(),
            options,
            folder: host.new_folder()?,
            host,
        };
        match (build, self.language.caller()) {
            (Build::Caller { calls, .. }, Some(caller)) => caller.build_caller(&project, calls),
            _ => self.language.build(&project),
        }
    }
}

impl Build {
    pub fn edited_text(&self) -> Option<&str> {
        match self {
            Self::AsItStands => None,
            Self::Cleaned(text) | Self::Caller { text, .. } => Some(text),
        }
    }

    pub fn is_listing(&self) -> bool {
        matches!(self, Self::Cleaned(_) | Self::Caller { is_listing: true, .. })
    }
}
