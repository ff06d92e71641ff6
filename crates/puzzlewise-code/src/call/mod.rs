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
//! - For a class, `shown` is `"calls"`. Its list holds the constructor's arguments, and then
//!   `[method, what, arguments...]` for each operation, where `what` is `"value"`, `"truth"` or `"void"`. The value is
//!   a list of results, with `void` for the constructor too. With `"tries"`, an operation that raises an error
//!   gives `raised`, and the others go on.
//! - A number in place of a tree is the node with that value in the tree before it. A linked list that
//!   ends in `"@k"` has its tail linked to node k, and no more nodes than it has are then shown of a result.
//! - As soon as a call returns, a line with `MARK` and its milliseconds goes to
//!   standard error. The rest of a run's time is the caller's.

mod binding;
mod checker;
mod entry;
mod names;
mod operations;
mod request;
mod writer;

use std::borrow::Cow;
use std::time::Duration;

use puzzlewise_text::{Diagnostic, clipped};

use crate::outline::{Container, Function, Literal, Syntax, Type};
pub use binding::Slot;
use binding::bindings;
pub use checker::CheckerCall;
pub use entry::{Role, find_function, several};
pub use operations::{Operation, RAISED, VOID};
use puzzlewise_shape::{Argument, ArgumentRole};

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
    /// The one that says to which node the tail of a linked list leads.
    pub cycle: Option<usize>,
    /// Those of a class, whose constructor `function` then is.
    pub operations: Vec<Operation>,
    /// Whether an operation may raise an error, and the others go on.
    pub catches: bool,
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
        // On LeetCode, no parameter takes the `pos` of a list with a cycle.
        let has_list =
            function.parameters.iter().any(|parameter| parameter.is_list_of(Container::Linked));
        let pos = sample
            .iter()
            .position(|it| has_list && it.name == "pos" && it.value.integer().is_some());
        let mut fields = Cow::Borrowed(sample);
        if let Some(pos) = pos {
            fields.to_mut()[pos].role = ArgumentRole::Bound;
        }
        let (function, all) = bindings(function, syntax, &fields)?;
        let call = |slots: Vec<Slot>| Self {
            function: function.clone(),
            cycle: pos.filter(|&pos| !slots.contains(&Slot::Argument(pos))),
            slots,
            ..Self::of_driver(syntax, sample)
        };
        Ok(all.into_iter().map(call).collect())
    }

    pub fn of_driver(syntax: &'static dyn Syntax, sample: &[Argument]) -> Self {
        let names = sample.iter().map(|argument| argument.name.clone()).collect();
        let function = Function::driver();
        let answer = sample.iter().position(|argument| argument.holds_answer);
        Self {
            syntax,
            function,
            slots: Vec::new(),
            literals: Vec::new(),
            names,
            answer,
            cycle: None,
            operations: Vec::new(),
            catches: false,
        }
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
            if own.kind == Type::Unknown
                && [Container::Linked, Container::Tree].into_iter().any(|it| model.is_list_of(it))
            {
                own.kind = model.kind.clone();
            }
        }
        let can_take = (required..=function.parameters.len()).contains(&places);
        let call = Self {
            function,
            slots: other.slots.clone(),
            cycle: other.cycle,
            ..Self::of_driver(syntax, sample)
        };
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
