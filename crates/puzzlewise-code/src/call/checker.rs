//! A checker that is a function: `check(fields..., answer)` or `check(fields..., answer, expected)`.

use super::binding::Slot;
use super::entry::several;
use super::names::are_same;
use super::{Call, Refusal};
use crate::outline::{Function, Outline, Type};
use puzzlewise_shape::{Argument, ArgumentRole, Value};
use puzzlewise_text::Diagnostic;

/// A checker that has one of these reads the files that it is given, so it is a program.
const SIGNS_OF_PROGRAM: [&str; 3] = ["argv", "argparse", "registerTestlibCmd"];

pub struct CheckerCall {
    pub call: Call,
    /// Those of the answer, and of the reference's answer if it takes that.
    pub answer_types: Vec<Type>,
}

impl CheckerCall {
    /// The function that judges, unless the file is a program.
    pub fn function_in(outline: &Outline<'_>) -> Result<Option<Function>, Diagnostic> {
        let takes_words = outline.main.as_ref().is_some_and(|main| !main.parameters.is_empty());
        let has_sign = SIGNS_OF_PROGRAM.iter().any(|sign| outline.mentions(&[sign]));
        if takes_words || has_sign || outline.reads_input() {
            return Ok(None);
        }
        let mut entries = outline.entries();
        for is_likely in [
            |it: &Function| !it.is_private,
            |it: &Function| it.name.to_lowercase().contains("check"),
        ] {
            if entries.iter().any(|function| is_likely(function)) {
                entries.retain(|function| is_likely(function));
            }
        }
        match entries[..] {
            [] => Ok(None),
            [function] => Ok(Some(function.clone())),
            _ => Err(several(&entries).help("call the one that judges `check`")),
        }
    }

    pub fn bind(
        function: &Function,
        outline: &Outline<'_>,
        sample: &[Argument],
        has_reference: bool,
    ) -> Result<Self, Diagnostic> {
        let mut function = function.clone();
        function.parameters.pop_if(|last| last.has_default && !has_reference);
        let with_answers = |count: usize| {
            let fields = function.parameters.len().checked_sub(count)?;
            let of_fields =
                Function { parameters: function.parameters[..fields].into(), ..function.clone() };
            Call::bind(&of_fields, outline.syntax(), sample)
                .ok()
                .filter(|call| call.slots.len() == fields)
        };
        // In `check(a, r, e)`, `r` only looks like the length of `a`.
        let guesses_size = |call: &Call| {
            let last = call.slots.last().zip(call.function.parameters.last());
            last.is_some_and(|(slot, parameter)| {
                slot.is_size() && !sample.iter().any(|field| are_same(&field.name, &parameter.name))
            })
        };
        let mut call = match (with_answers(1), with_answers(2)) {
            (Some(one), Some(two)) if has_reference && guesses_size(&one) => two,
            (Some(call), _) | (_, Some(call)) => call,
            (None, None) => {
                let cause = "a checker takes the input's fields, then the answer, and perhaps the reference's answer";
                return Err(function.cannot_be_called(cause));
            }
        };
        let answers = &function.parameters[call.slots.len()..];
        call.slots.extend((sample.len()..).take(answers.len()).map(Slot::Argument));
        call.names.extend(answers.iter().map(|parameter| parameter.name.clone()));
        call.function.parameters.extend_from_slice(answers);
        // It returns its verdict, even where the solution changes an argument.
        (call.answer, call.function.returns_nothing) = (None, false);
        Ok(Self {
            call,
            answer_types: answers.iter().map(|parameter| parameter.kind.clone()).collect(),
        })
    }

    pub fn takes_expected(&self) -> bool {
        self.answer_types.len() == 2
    }

    /// `answers` has a value for each of [`Self::answer_types`].
    pub fn request(
        &self,
        mut arguments: Vec<Argument>,
        answers: Vec<Value>,
    ) -> Result<String, Refusal> {
        let names = &self.call.names[self.call.names.len() - answers.len()..];
        arguments.extend(names.iter().zip(answers).map(|(name, value)| Argument {
            name: name.clone(),
            value,
            role: ArgumentRole::Data,
            sizes: Vec::new(),
            holds_answer: false,
            operations: Vec::new(),
        }));
        self.call.request(&[&arguments])
    }
}
