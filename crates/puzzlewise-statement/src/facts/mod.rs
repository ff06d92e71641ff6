//! From sentences to facts about the variables. A sentence that may be a rule, and gives none, is kept.

mod alphabet;
mod phrases;
mod resolve;
mod sizes;
mod subjects;
mod understand;

use crate::document::{Document, sentences};
use crate::formula::{Id, Relation};
use crate::layout::Described;
use crate::model::Model;
pub use sizes::define_sizes;
use understand::{Reader, Role};

#[derive(Debug, Clone, PartialEq)]
pub enum Fact {
    Relation(Relation),
    /// No two values of a list, or no two rows, are alike in these variables.
    Distinct(Vec<Id>),
    Property(Id, Property),
    /// A rule of the notation for the edges, such as `connected`; or `tree` or `simple`.
    Graph(&'static str),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Property {
    Sorted,
    Descending,
    Balanced,
    /// The list gives the parent of each vertex, which comes before it.
    Parents,
    Alphabet(String),
    /// All the values that it may have.
    Choices(Vec<String>),
    MemberOf(Id),
    Once(char),
    /// A condition in the notation of shapes, with `@` for the variable.
    Condition(String),
}

impl Fact {
    pub fn names_node(&self, model: &Model) -> bool {
        matches!(self, Self::Property(_, Property::MemberOf(list)) if model[*list].is_tree)
    }
}

/// Facts that are kept or given up together.
#[derive(Debug, Clone)]
pub struct Claim {
    pub facts: Vec<Fact>,
    pub sentence: String,
    pub strength: Strength,
}

/// What follows if the samples contradict a claim.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub enum Strength {
    /// A plain formula: the statement is in error.
    Formula,
    /// Its sentence was not understood after all.
    Phrase,
    /// It was only likely.
    Guess,
}

#[derive(Default)]
pub struct Findings {
    pub claims: Vec<Claim>,
    pub unread: Vec<String>,
}

pub fn read(model: &mut Model, document: &Document, input: &[Described]) -> Findings {
    let (story, constraints) = (sentences(&document.story), sentences(&document.constraints));
    sizes::name_counts(
        model,
        story.iter().chain(&constraints).chain(input.iter().map(|it| &it.text)),
    );
    let mut reader = Reader::new(model);
    for Described { text, declared } in input {
        reader.sentence(text, Role::Input, declared);
    }
    reader.forget_context();
    constraints.iter().for_each(|text| reader.sentence(text, Role::Constraint, &[]));
    // Some pages hold the other sections in the story once more.
    let output = sentences(&document.output);
    let known = [sentences(&document.input), output.clone()].concat();
    story
        .iter()
        .filter(|it| !known.contains(it))
        .for_each(|text| reader.sentence(text, Role::Story, &[]));
    output.iter().for_each(|text| reader.sentence(text, Role::Output, &[]));
    reader.finish()
}
