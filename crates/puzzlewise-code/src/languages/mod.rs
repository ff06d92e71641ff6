//! The languages, a folder each.

mod c_family;
mod csharp;
mod go;
mod java;
mod javascript;
mod kotlin;
mod python;
mod rust;
mod typescript;

use std::path::Path;

use crate::build::{Language, Symptom};
pub use c_family::{Cpp, sanitizer_finding};
pub use java::Java;
pub use javascript::JavaScript;
pub use python::{Python, without_shim};
pub use typescript::TypeScript;

pub const LANGUAGES: &[&dyn Language] = &[
    &Python,
    &Cpp,
    &c_family::C,
    &rust::Rust,
    &Java,
    &JavaScript,
    &TypeScript,
    &go::Go,
    &kotlin::Kotlin,
    &csharp::CSharp,
];

/// Of languages that run only as a command.
const OTHER_SYMPTOMS: [(&str, Symptom); 1] = [("stack level too deep", Symptom::FullStack)];

pub fn of_file(path: &Path) -> Option<&'static dyn Language> {
    let extension = path.extension()?.to_string_lossy().to_lowercase();
    LANGUAGES.iter().copied().find(|language| language.extensions().contains(&&*extension))
}

/// What the standard error of a run shows. A command may be in any language.
pub fn symptoms(errors: &str) -> impl Iterator<Item = Symptom> {
    let all = LANGUAGES.iter().flat_map(|language| language.symptoms()).chain(&OTHER_SYMPTOMS);
    // GCC's quotes depend on the locale.
    let errors = errors.replace(['‘', '’'], "'");
    all.filter(move |(message, _)| errors.contains(message)).map(|&(_, symptom)| symptom)
}
