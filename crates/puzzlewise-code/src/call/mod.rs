//! Calling a user's function on an input.
//!
//! [`Call::bind`] decides which field goes to which parameter. A *caller*, which is a small program
//! in the user's language, then makes the call. It reads a request and prints a reply:
//!
//! - The request is the JSON `[path, shown, numbers, arguments...]`, with a list of arguments
//!   for each call. An empty path runs the file's own driver. `numbers` replace the file's literals,
//!   or are `null`.
//! - The reply to each call is `MARK`, what the function printed, `MARK` again, and a letter. After `V`
//!   comes a value as JSON, on one line. It is the result if `shown` is `false`, and the first argument
//!   if it is `true`. If it is the index of an argument, the value is `[result, argument]`.
//!   After `U` comes why
//!   the call is not possible, and after `F` what this input does not fit.
//! - As soon as a call returns, a line with `MARK` and its milliseconds goes to
//!   standard error. The rest of a run's time is the caller's.

mod binding;
mod checker;
mod entry;
mod names;
mod writer;

use std::fmt::Write;
use std::time::Duration;

use puzzlewise_text::{Diagnostic, clipped};

use crate::outline::{Function, Literal, Syntax, Type};
pub use binding::Slot;
use binding::bindings;
pub use checker::CheckerCall;
pub use entry::{Role, find_function, several};
use puzzlewise_shape::Argument;
use writer::{Style, WriteError, Writer};

pub const MARK: &str = "\u{1e}puzzlewise:";

/// Why a function cannot be called on some input.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Refusal {
    /// Other inputs may fit. It holds words that follow "does not fit".
    DoesNotFit(String),
    Impossible(Diagnostic),
}

pub struct Reply<'a> {
    /// By the function.
    pub printed: &'a str,
    /// As JSON. There is none if the function did not return.
    pub value: Option<&'a str>,
}

#[derive(Debug, Clone)]
pub struct Call {
    pub syntax: &'static dyn Syntax,
    /// One without a name is the file's own driver.
    pub function: Function,
    pub slots: Vec<Slot>,
    /// The file's literals, each with what it is set to.
    pub literals: Vec<(Literal, Option<Slot>)>,
    /// Those of the arguments for which `slots` were chosen.
    names: Vec<String>,
    /// The one of those that holds the answer after the call, if the shape names one.
    answer: Option<usize>,
}

impl Call {
    /// `sample` holds the arguments of any input, best one without empty lists.
    pub fn bind(
        function: &Function,
        syntax: &'static dyn Syntax,
        sample: &[Argument],
    ) -> Result<Self, Diagnostic> {
        Ok(Self::alternatives(function, syntax, sample)?.swap_remove(0))
    }

    /// The likely ways to call `function`, the most likely first. There is at least one.
    pub fn alternatives(
        function: &Function,
        syntax: &'static dyn Syntax,
        sample: &[Argument],
    ) -> Result<Vec<Self>, Diagnostic> {
        let (function, all) = bindings(function, syntax, sample)?;
        Ok(all
            .into_iter()
            .map(|slots| Self {
                function: function.clone(),
                slots,
                ..Self::of_driver(syntax, sample)
            })
            .collect())
    }

    pub fn of_driver(syntax: &'static dyn Syntax, sample: &[Argument]) -> Self {
        let names = sample.iter().map(|argument| argument.name.clone()).collect();
        let function = Function::driver();
        let answer = sample.iter().position(|argument| argument.holds_answer);
        Self { syntax, function, slots: Vec::new(), literals: Vec::new(), names, answer }
    }

    /// `function`, with the same arguments in the same places as `other` gets, if its types allow.
    pub fn like(
        other: &Self,
        function: &Function,
        syntax: &'static dyn Syntax,
        sample: &[Argument],
    ) -> Option<Self> {
        let mut function = function.clone();
        let places = other.slots.len();
        let required =
            function.parameters.iter().filter(|parameter| !parameter.has_default).count();
        // Inputs with other fields are bound anew, and so by these names.
        for (own, model) in function.parameters.iter_mut().zip(&other.function.parameters) {
            own.name.clone_from(&model.name);
        }
        let can_take = (required..=function.parameters.len()).contains(&places);
        let call = Self { function, slots: other.slots.clone(), ..Self::of_driver(syntax, sample) };
        (can_take && !matches!(call.request(&[sample]), Err(Refusal::Impossible(_))))
            .then_some(call)
    }

    /// Any later parameters keep their defaults.
    pub fn argument_count(&self) -> usize {
        self.slots.len()
    }

    /// The index of the parameter that holds the answer after the call, if the shape names one.
    pub fn answer_parameter(&self) -> Option<usize> {
        self.slots.iter().position(|&slot| Some(slot) == self.answer.map(Slot::Argument))
    }

    /// For one call after another, in one process. Literals are set for the last.
    pub fn request(&self, calls: &[&[Argument]]) -> Result<String, Refusal> {
        let arguments = calls.last().copied().unwrap_or_default();
        let mut writer = Writer::new(self.syntax, Style::Request);
        let shown = self.answer_parameter().map(|index| index.to_string());
        let shown = shown.unwrap_or(self.function.returns_nothing.to_string());
        let _ = write!(writer.text, "[\"{}\", {shown}, [", self.function.path());
        for (index, (literal, slot)) in self.literals.iter().enumerate() {
            writer.text += if index > 0 { ", " } else { "" };
            let Some(slot) = slot else {
                writer.text += "null";
                continue;
            };
            let value = slot.value(arguments).ok_or_else(|| {
                Refusal::DoesNotFit(format!("a square of side `{}`", literal.name))
            })?;
            let is_too_long = slot.is_size()
                && self
                    .syntax
                    .max_array_length()
                    .is_some_and(|max| value.integer() > Some(max as i128));
            if is_too_long || writer.write(&value, &literal.kind).is_err() {
                return Err(Refusal::DoesNotFit(format!("`{}`", literal.name)));
            }
        }
        for arguments in calls {
            writer.text += "], [";
            self.write_arguments(arguments, &mut writer)?;
        }
        Ok(writer.text + "]]\n")
    }

    /// The call as the user would write it, or `None` for the file's own driver.
    pub fn text(&self, arguments: &[Argument]) -> Option<String> {
        let mut writer = Writer::new(self.syntax, Style::Source);
        self.write_arguments(arguments, &mut writer)
            .ok()
            .filter(|()| !self.function.name.is_empty())?;
        Some(format!("{}({})", self.function.name, writer.text))
    }

    fn write_arguments(&self, arguments: &[Argument], writer: &mut Writer) -> Result<(), Refusal> {
        // An `either` at the top of a shape gives each input its own fields.
        if !arguments.iter().map(|argument| &argument.name).eq(&self.names) {
            let call =
                Self::bind(&self.function, self.syntax, arguments).map_err(Refusal::Impossible)?;
            return call.write_arguments(arguments, writer);
        }
        for (index, slot) in self.slots.iter().enumerate() {
            writer.text += if index > 0 { ", " } else { "" };
            let parameter = self.function.parameters.get(index);
            let name = || {
                parameter.map_or("an argument".into(), |parameter| {
                    format!("`{}`", parameter.declaration)
                })
            };
            let value = slot.value(arguments).ok_or_else(|| Refusal::DoesNotFit(name()))?;
            writer
                .write_parameter(
                    &value,
                    parameter.map_or(&Type::Unknown, |parameter| &parameter.kind),
                    parameter,
                )
                .map_err(|error| match error {
                    WriteError::TooLarge => Refusal::DoesNotFit(name()),
                    WriteError::WrongType => Refusal::Impossible(self.function.cannot_be_called(
                        &format!("some values of the input do not have the type of {}", name()),
                    )),
                })?;
        }
        Ok(())
    }

    /// `output` starts with the reply to one call, or with what was printed before that.
    pub fn read_reply<'a>(&self, output: &'a str) -> Result<Reply<'a>, Refusal> {
        // A caller that refuses cannot know whether it has printed the first mark, so there may be three.
        let mut parts = output.split(MARK).skip(1);
        let printed = parts.next().unwrap_or_default();
        let reply = parts.find(|part| !part.is_empty()).unwrap_or_default();
        let (letter, rest) = reply.split_at_checked(1).unwrap_or_default();
        let cause = || clipped(rest.trim(), 200);
        match letter {
            "U" => Err(Refusal::Impossible(self.function.cannot_be_called(&cause()))),
            "F" => Err(Refusal::DoesNotFit(cause())),
            // The value is on one line. What follows was printed as the program ended.
            _ => Ok(Reply { printed, value: rest.lines().next().filter(|_| letter == "V") }),
        }
    }
}

/// All that a caller printed from each of its calls on.
pub fn replies(output: &str) -> impl Iterator<Item = &str> {
    output.match_indices(MARK).step_by(2).map(|(start, _)| &output[start..])
}

/// Removes from a caller's standard error how long its calls took, and returns the sum.
pub fn take_call_time(errors: &mut String) -> Option<Duration> {
    let mut total = None;
    while let Some(start) = errors.find(MARK) {
        let end = errors[start..].find('\n').map_or(errors.len(), |length| start + length + 1);
        let milliseconds = errors[start + MARK.len()..end].trim().parse().unwrap_or(0);
        *total.get_or_insert_default() += Duration::from_millis(milliseconds);
        errors.replace_range(start..end, "");
    }
    total
}
