//! A user's slow but sure solution, which is not asked about inputs that are beyond it.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};

use super::program::{End, Program};
use super::report::block;

/// The exit status with which it says that an input is not allowed.
const NOT_ALLOWED: i32 = 43;

/// Once it has answered, it is too slow if it takes this long and many times its best time.
const PATIENCE: Duration = Duration::from_millis(400);

/// What a runtime says when a large input is too much for it, which is no fault.
const OUT_OF_ROOM: [&str; 4] = ["RecursionError", "MemoryError", "StackOverflowError", "bad_alloc"];

pub enum Answer {
    Is(String),
    NotAllowed,
    TooSlow,
}

pub struct Reference {
    program: Program,
    limit: Duration,
    experience: Mutex<Experience>,
}

#[derive(Default)]
struct Experience {
    fastest: Option<Duration>,
    /// It is too slow for an input that is as heavy as one of these in both ways.
    too_heavy: Vec<Weight>,
}

/// A brute force slows down with the number of values, or with how large they are.
#[derive(Clone, Copy)]
struct Weight {
    values: usize,
    digits: usize,
}

impl Weight {
    fn of(input: &str) -> Self {
        input.split_whitespace().fold(
            Self { values: 0, digits: 0 },
            |Self { values, digits }, token| match token.parse::<i128>() {
                Ok(_) if token.len() < 20 => {
                    Self { values: values + 1, digits: digits.max(token.len()) }
                }
                _ => Self { values: values + token.len(), digits },
            },
        )
    }
}

impl Reference {
    pub fn new(program: Program, limit: Duration) -> Self {
        Self { program, limit, experience: Mutex::default() }
    }

    pub fn answer(&self, input: &str) -> Result<Answer> {
        let (weight, experience) =
            (Weight::of(input), || self.experience.lock().unwrap_or_else(PoisonError::into_inner));
        if experience()
            .too_heavy
            .iter()
            .any(|heavy| weight.values >= heavy.values && weight.digits >= heavy.digits)
        {
            return Ok(Answer::TooSlow);
        }
        let fastest = experience().fastest;
        let limit = fastest.map_or(self.limit, |fastest| PATIENCE.max(5 * fastest));
        let run = self.program.run(&[], input, limit)?;
        let is_overwhelmed = fastest.is_some()
            && (weight.values > 200 || weight.digits > 3)
            && OUT_OF_ROOM.iter().any(|error| run.errors.contains(error));
        match run.end {
            End::Status(0) => {
                experience().fastest = Some(fastest.unwrap_or(run.cpu_time).min(run.cpu_time));
                Ok(Answer::Is(run.output))
            }
            End::Status(NOT_ALLOWED) => Ok(Answer::NotAllowed),
            _ if is_overwhelmed || matches!(run.end, End::OutOfTime { .. }) => {
                // With many values, their number is taken to be the cause, whatever their size.
                let digits = if weight.values > 200 { 0 } else { weight.digits };
                experience()
                    .too_heavy
                    .push(Weight { values: weight.values - weight.values / 8, digits });
                Ok(Answer::TooSlow)
            }
            end => bail!(
                "the reference is at fault: it {}\n{}{}",
                end.describe(),
                block("on the input", input),
                block("standard error", &run.errors).trim_end()
            ),
        }
    }

    /// Whether it allows an input that is too heavy for it to answer. It would say so at once.
    pub fn allows(&self, input: &str) -> Result<bool> {
        Ok(self.program.run(&[], input, self.limit)?.end != End::Status(NOT_ALLOWED))
    }
}
