//! What a runner saw of one run of a program.

use std::borrow::Cow;
use std::time::Duration;

use puzzlewise_code::build::Symptom;
use puzzlewise_code::languages::symptoms;
use puzzlewise_code::outline::Spelling;

use super::value;

pub const MAX_OUTPUT_BYTES: usize = 64 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    Status(i32),
    /// `name` is such as `SIGSEGV`, or empty. An exception of Windows has a negative number.
    Signal {
        number: i32,
        name: &'static str,
    },
    /// A bad memory access that is known to come from a full stack.
    FullStack,
    OutOfCpuTime,
    /// It waited for most of the time.
    OutOfWallTime,
    OutOfMemory,
    TooMuchOutput,
}

#[derive(Debug, Clone, Copy, Default)]
pub enum Form {
    /// As a program printed it.
    #[default]
    Text,
    /// The JSON of what a function returned, and how its language writes values.
    Value(&'static Spelling),
}

#[derive(Debug, Clone, Default)]
pub struct Output {
    pub text: String,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub struct Run {
    pub end: End,
    pub output: Output,
    pub errors: String,
    pub cpu_time: Duration,
    /// In bytes, or 0 if it is not known.
    pub peak_memory: u64,
    /// Whether it was not made by a new process, so that nobody may be blamed on its word.
    pub is_warm: bool,
}

impl From<&str> for Output {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Output {
    fn from(text: String) -> Self {
        Self { text, form: Form::Text }
    }
}

impl Output {
    /// An answer as LeetCode writes it: a JSON value, or `2, nums = [1,2,_]`. Any other text stays text.
    pub fn of_call(text: &str) -> Self {
        let text = text.trim();
        let text = text
            .strip_prefix("Output")
            .map_or(text, |rest| rest.trim_start_matches(':').trim_start());
        let in_place =
            text.split_once(',').zip(text.split_once("= [")).map(|((count, _), (_, items))| {
                format!("[{count}, [{}]]", items.trim_end_matches([']', '_', ',', ' ']))
            });
        let json = [Some(text.into()), in_place]
            .into_iter()
            .flatten()
            .find_map(|it| serde_json::from_str::<serde::de::IgnoredAny>(&it).ok().map(|_| it));
        json.map_or(text.into(), |json| Self {
            text: json.replace(['\r', '\t'], " "),
            form: Form::Value(&Spelling::JSON),
        })
    }

    pub fn is_value(&self) -> bool {
        matches!(self.form, Form::Value(_))
    }

    /// As a program would print it, on one line.
    pub fn printed(&self) -> Cow<'_, str> {
        match self.form {
            Form::Text => self.text.as_str().into(),
            Form::Value(spelling) => value::printed(&self.text, spelling, false).into(),
        }
    }

    /// As a checker reads it. Between two functions, each inner list is a line.
    pub fn for_checker(&self, other: &Self) -> Cow<'_, str> {
        match (self.form, other.form) {
            (Form::Value(spelling), Form::Value(_)) => {
                value::printed(&self.text, spelling, true).into()
            }
            _ => self.printed(),
        }
    }

    /// This and the right answer, in one notation for a person.
    pub(crate) fn shown_beside(self, expected: Option<Self>) -> (String, Option<String>) {
        match (self.form, expected) {
            (Form::Value(spelling), None) => (value::source(&self.text, spelling), None),
            (Form::Value(spelling), Some(Self { text, form: Form::Value(_) })) => {
                (value::source(&self.text, spelling), Some(value::source(&text, spelling)))
            }
            (Form::Text, expected) => {
                (self.text, expected.map(|expected| expected.printed().into()))
            }
            (Form::Value(_), expected) => {
                (self.printed().into(), expected.map(|expected| expected.text))
            }
        }
    }
}

impl Run {
    /// A run that prints `output` and ends well.
    pub fn printing(output: &str) -> Self {
        Self {
            end: End::Status(0),
            output: output.into(),
            errors: String::new(),
            cpu_time: Duration::ZERO,
            peak_memory: 0,
            is_warm: false,
        }
    }
}

/// `errors` is the standard error of a run.
pub fn shows(errors: &str, symptom: Symptom) -> bool {
    symptoms(errors).any(|shown| shown == symptom)
}

/// Whether it ran out of stack or memory.
pub fn shows_exhaustion(errors: &str) -> bool {
    symptoms(errors).any(|shown| matches!(shown, Symptom::FullStack | Symptom::FullMemory))
}

impl End {
    /// Words that follow "the program".
    pub fn describe(self) -> String {
        match self {
            Self::Status(status) => format!("ended with exit status {status}"),
            Self::Signal { number, name: "" } => format!("was ended by signal {number}"),
            Self::Signal { number: number @ ..0, name } => {
                format!("was ended by exception {number:#X} (as by {name}{})", usual_cause(name))
            }
            Self::Signal { number, name } => {
                format!("was ended by signal {number} ({name}{})", usual_cause(name))
            }
            Self::FullStack => "filled its stack".into(),
            Self::OutOfCpuTime => "ran out of CPU time".into(),
            Self::OutOfWallTime => "ran out of time on the wall clock".into(),
            Self::OutOfMemory => "used too much memory".into(),
            Self::TooMuchOutput => format!("printed over {} MiB", MAX_OUTPUT_BYTES >> 20),
        }
    }
}

fn usual_cause(signal: &str) -> &'static str {
    match signal {
        "SIGSEGV" => ", a bad memory access or a stack overflow",
        "SIGBUS" => ", a bad memory access",
        "SIGFPE" => ", most often an integer division by zero",
        "SIGABRT" => ", a failed assertion or an uncaught exception",
        "SIGKILL" => ", perhaps because memory ran out",
        "SIGILL" => ", often a missing return",
        _ => "",
    }
}
