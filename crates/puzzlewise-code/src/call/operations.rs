//! A class with several operations, as in LeetCode's design problems.
//!
//! The last field of the input is a list of turns, each a word and some values. The word names a
//! method. The fields before that list go to the constructor.

use std::collections::BTreeSet;

use super::Call;
use super::names::are_same;
use crate::outline::{Function, Outline, Parameter};
use puzzlewise_shape::{Argument, Value};
use puzzlewise_text::{Diagnostic, counted};

/// What a reply has for a call whose result does not count, and for one that raised an error.
pub const VOID: &str = "void";
pub const RAISED: &str = "raised";

#[derive(Debug, Clone)]
pub struct Operation {
    /// As the shape has it.
    pub word: String,
    pub method: Function,
    pub is_void: bool,
}

impl Operation {
    /// What a caller is to show of its result.
    pub(super) fn shown(&self) -> &'static str {
        match (self.is_void, self.method.returns_truth) {
            (true, _) => VOID,
            (_, true) => "truth",
            _ => "value",
        }
    }
}

impl Call {
    /// `None` unless the input has operations, and the file is a class that has some of them. The
    /// message of an error follows the name of the file.
    pub fn of_class(
        outline: &Outline<'_>,
        sample: &[Argument],
    ) -> Result<Option<Self>, Diagnostic> {
        let Some((turns, fields)) = sample.split_last().filter(|_| !outline.reads_input()) else {
            return Ok(None);
        };
        let methods = |class: &str, word: &str| {
            let is_it =
                |it: &&Function| it.class.as_deref() == Some(class) && are_same(&it.name, word);
            let mut all = Vec::from_iter(outline.functions.iter().filter(is_it));
            all.sort_by_key(|method| (method.is_private, method.name != word));
            all
        };
        let known = |class: &&str| {
            turns.operations.iter().filter(|word| !methods(class, word).is_empty()).count()
        };
        let classes =
            BTreeSet::from_iter(outline.functions.iter().filter_map(|it| it.class.as_deref()));
        let is_helper = |class: &str| {
            let is_user = |it: &Function| {
                it.class.as_deref() != Some(class)
                    && outline.code.contain(it.tokens.clone(), &[class])
            };
            outline
                .entries()
                .into_iter()
                .any(|it| is_user(it) && Self::bind(it, outline.syntax(), sample).is_ok())
        };
        let position = |class: &&str| {
            outline.functions.iter().rposition(|it| it.class.as_deref() == Some(class))
        };
        let best = classes
            .into_iter()
            .filter(|class| known(class) > 0)
            .max_by_key(|class| (known(class), position(class)));
        let Some(class) = best.filter(|class| !is_helper(class)) else { return Ok(None) };
        let mut operations = Vec::new();
        for word in &turns.operations {
            let overloads = methods(class, word);
            if overloads.is_empty() {
                return Err(Diagnostic::new(format!(
                    "has no method `{word}` in its class `{class}`"
                )));
            }
            let is_public = !overloads[0].is_private;
            operations.extend(overloads.into_iter().filter(|it| it.is_private != is_public).map(
                |method| Operation {
                    word: word.clone(),
                    method: method.clone(),
                    is_void: method.returns_nothing,
                },
            ));
        }
        let plain = Function {
            name: class.into(),
            class: Some(class.into()),
            is_constructor: true,
            ..Function::default()
        };
        let mut constructors =
            Vec::from_iter(outline.constructors.iter().filter(|it| it.class == plain.class));
        constructors.extend(constructors.is_empty().then_some(&plain));
        let calls = constructors.into_iter().map(|it| Self::bind(it, outline.syntax(), fields));
        let mut call =
            calls.reduce(Result::or).expect("there is a constructor").map_err(|error| {
                Diagnostic {
                    message: format!("has the class `{class}`, but {}", error.message),
                    ..error
                }
            })?;
        call.names.push(turns.name.clone());
        call.function.returns_nothing = false;
        Ok(Some(Self { operations, ..call }))
    }

    pub fn has_operations(&self) -> bool {
        !self.operations.is_empty()
    }

    /// Where a `return` may have been forgotten, only `reference` tells which methods have no result.
    pub fn expect_results_of(&mut self, reference: Option<&Self>) {
        for operation in &mut self.operations {
            let mut models = reference.iter().flat_map(|call| &call.operations);
            let is_void = models.any(|model| model.word == operation.word && model.is_void);
            operation.is_void = is_void || (operation.is_void && self.syntax.is_compiled());
        }
    }

    /// The operation of each turn of an input, with its arguments.
    pub(super) fn turns<'v>(
        &self,
        arguments: &'v [Argument],
    ) -> impl Iterator<Item = Result<(&Operation, &'v [Value]), Diagnostic>> {
        let turns = match arguments.last().filter(|_| self.has_operations()) {
            Some(Argument { value: Value::List(turns), .. }) => &turns[..],
            _ => &[],
        };
        turns.iter().map(|turn| {
            let (word, values) = match turn {
                Value::List(items) => (&items[0], &items[1..]),
                word => (word, &[][..]),
            };
            let mut named = self
                .operations
                .iter()
                .filter(|it| matches!(word, Value::Word(word) if *word == it.word));
            let first = named.clone().next().expect("every word has a method");
            let takes = |Operation { method, .. }: &&Operation| {
                let may_leave_out = |rest: &[_]| {
                    rest.iter().all(|it: &Parameter| it.has_default && !self.syntax.is_compiled())
                };
                method.parameters.get(values.len()..).map_or(method.takes_more, may_leave_out)
            };
            let cause = || format!("the shape gives it {}", counted(values.len(), "value"));
            Ok((named.find(takes).ok_or_else(|| first.method.cannot_be_called(&cause()))?, values))
        })
    }
}
