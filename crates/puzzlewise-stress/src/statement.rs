//! What a test takes from a statement, beside its shape.

use std::time::Duration;

use puzzlewise_code::build::Code;
use puzzlewise_code::call::{Role, find_function};
use puzzlewise_code::outline::Container;
use puzzlewise_shape::Problem;
use puzzlewise_statement::{Sample, Signature, Statement};
use puzzlewise_text::Diagnostic;

use crate::judge::{Input, Output};

/// LeetCode states no limit, and gives scripts far longer than compiled code.
const SCRIPT_CALL_TIME: Duration = Duration::from_secs(10);

/// Of the function in `code`. It is empty for a program.
pub fn signature(code: &Code, function: Option<&str>) -> Signature {
    let source = code.source().filter(|source| source.language.caller().is_some());
    let found = source
        .and_then(|source| find_function(&source.outline(), function, Role::Solution, &[]).ok()?);
    let returns_nothing = found.as_ref().is_some_and(|function| function.returns_nothing);
    let parameters = found.map(|function| function.parameters).unwrap_or_default();
    let trees = parameters.iter().filter(|it| it.is_list_of(Container::Tree));
    Signature {
        returns_nothing,
        trees: trees.map(|it| it.name.clone()).collect(),
        parameters: parameters.iter().map(|it| it.name.clone()).collect(),
    }
}

/// For one run of `solution`, if the statement or its judge has a limit.
pub fn time_limit(statement: &Statement, solution: &Code) -> Option<Duration> {
    let is_script = solution.source().is_some_and(|source| !source.language.syntax().is_compiled());
    statement.limits.time.or((statement.is_call && is_script).then_some(SCRIPT_CALL_TIME))
}

impl Input {
    /// With a `problem`, the sample must keep to its shape. An error has its span in the sample's input.
    pub fn of_sample(
        sample: &Sample,
        problem: Option<&Problem>,
        is_for_function: bool,
    ) -> Result<Self, Diagnostic> {
        let (input, is_call) = match problem {
            Some(problem) => {
                let (case, is_call) = problem.admit_any_form(&sample.input, is_for_function)?;
                (case.into(), is_call)
            }
            None => (Self { text: sample.input.clone(), ..Self::default() }, false),
        };
        // A function's answer may be JSON whatever the form of its input.
        let is_json =
            |text: &str| is_call || (is_for_function && text.trim_start().starts_with(['[', '"']));
        let answer = sample
            .answer
            .as_deref()
            .map(|it| if is_json(it) { Output::of_call(it) } else { it.into() });
        Ok(Self { answer, ..input })
    }

    /// The samples of `statement`, which must keep to the shape of `problem`.
    pub fn of_statement(statement: &Statement, problem: &Problem) -> Result<Vec<Self>, Diagnostic> {
        let read = |(number, sample)| {
            let origin = format!("sample {number} of the statement");
            let input =
                Self::of_sample(sample, Some(problem), statement.is_call).map_err(|error| {
                    Diagnostic::new(format!("{origin} does not fit the shape: {}", error.message))
                })?;
            // Some examples describe their result in words.
            let answer = input.answer.filter(|it| it.is_value() || !statement.is_call);
            Ok(Self { answer, origin: Some(origin), ..input })
        };
        (1..).zip(&statement.samples).map(read).collect()
    }
}
