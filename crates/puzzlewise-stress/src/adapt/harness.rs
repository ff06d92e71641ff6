//! How an input is given to a program, and how its answer is taken from its output.

use std::borrow::Cow;

use puzzlewise_code::call::{Call, Refusal, replies, take_call_time};
use puzzlewise_shape::{Argument, Shape};
use puzzlewise_text::Diagnostic;

use super::extractor::Extractor;
use super::words::Vocabulary;
use crate::judge::{End, Form, InPlace, Input, Output, Run, value};

/// Of what a function prints beside its result, so many characters join its standard error.
const MAX_PRINTED: usize = 8 << 10;

#[derive(Debug, Clone, Default)]
pub enum InputMode {
    #[default]
    Text,
    /// Below a line that says `1`.
    OneTest,
    /// As a person would type it: perhaps each token on a line, and perhaps with a last press of Enter.
    Typed {
        is_split: bool,
        presses_enter: bool,
    },
    Call(Box<Call>),
}

#[derive(Debug, Clone, Default)]
pub struct Harness {
    pub mode: InputMode,
    /// The arguments of calls to make first, in the same process.
    pub earlier_calls: Vec<Vec<Argument>>,
    pub extractor: Extractor,
    pub vocabulary: Vocabulary,
    /// What a function means by returning nothing or an empty list.
    pub no_answer: Option<&'static str>,
    /// Whether the reference answers by changing its argument. Then, as on LeetCode, what a method
    /// of `Solution` prints is not its answer.
    pub is_in_place: bool,
    pub is_reference: bool,
}

impl Harness {
    pub fn call(&self) -> Option<&Call> {
        if let InputMode::Call(call) = &self.mode { Some(call) } else { None }
    }

    pub fn standard_input<'a>(
        &self,
        shape: Option<&Shape>,
        input: &'a Input,
    ) -> Result<Cow<'a, str>, Refusal> {
        Ok(match (&self.mode, shape.zip(input.data.as_ref())) {
            (InputMode::Text, _) => input.text.as_str().into(),
            (InputMode::OneTest, _) => format!("1\n{}", input.text).into(),
            (&InputMode::Typed { is_split, presses_enter }, _) => {
                let tokens = is_split.then(|| {
                    String::from_iter(input.text.split_whitespace().flat_map(|token| [token, "\n"]))
                });
                (tokens.unwrap_or_else(|| input.text.clone())
                    + if presses_enter { "\n" } else { "" })
                .into()
            }
            (InputMode::Call(call), Some((shape, data))) => {
                let last = shape.arguments(data);
                call.request(&Vec::from_iter(
                    self.earlier_calls.iter().chain([&last]).map(Vec::as_slice),
                ))?
                .into()
            }
            (InputMode::Call(_), None) => {
                return Err(Refusal::Impossible(Diagnostic::new("a function needs a shape")));
            }
        })
    }

    /// `run`, with the program's answer alone as its output.
    pub fn read(&self, mut run: Run) -> Result<Run, Refusal> {
        if let Some(call) = self.call() {
            self.read_reply(call, &mut run)?;
        }
        if let Some(word) = self.no_answer.filter(|_| run.output.is_value())
            && value::printed_pieces(&run.output.text, false).next().is_none()
        {
            run.output = word.into();
        }
        run.output = self.extractor.apply(run.output);
        Ok(run)
    }

    /// Whether what the function prints is its answer.
    pub fn may_print_answer(&self, call @ Call { function, .. }: &Call) -> bool {
        function.returns_nothing
            && call.answer_parameter().is_none()
            && !(self.is_in_place && function.is_solution_method())
    }

    fn read_reply(&self, call: &Call, run: &mut Run) -> Result<(), Refusal> {
        take_call_time(&mut run.errors);
        let last = replies(&run.output.text).take(self.earlier_calls.len() + 1).last();
        let reply = call.read_reply(last.unwrap_or_default())?;
        let printed = reply.printed;
        match reply.value.filter(|_| run.end == End::Status(0)) {
            Some(value) if !self.may_print_answer(call) || printed.trim().is_empty() => {
                run.errors.insert_str(0, &String::from_iter(printed.chars().take(MAX_PRINTED)));
                let text = match call.answer_parameter().map(|_| InPlace::of(value)) {
                    // Its argument would pass for the right answer, though it is unchanged.
                    Some(InPlace { returns_other_list: true, .. }) if self.is_reference => {
                        let cause = "the reference is at fault: it returns a list, but the shape says that an argument holds the answer";
                        return Err(Refusal::Impossible(
                            Diagnostic::new(cause)
                                .help("let it change that argument, as in `nums[:] = ...`"),
                        ));
                    }
                    in_place => in_place.map_or_else(|| value.into(), |it| it.answer),
                };
                run.output = Output { text, form: Form::Value(call.syntax.spelling()) };
            }
            _ if run.end == End::TooMuchOutput && printed.is_empty() => {}
            _ => run.output = printed.into(),
        }
        Ok(())
    }
}
