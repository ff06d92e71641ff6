mod explain;
mod traps;

use clap::Args;
use puzzlewise::palindromic_time::{self, Solution};
use puzzlewise::{Error, Time};
use serde::Serialize;

use super::answer::object;
use super::{About, Answer, Puzzle};
use crate::input::Typed;
use crate::shape::Fields;
use crate::text::{Fault, Token};

const TIME: &str = "one time from 00:00 to 23:59";

pub struct PalindromicTime {
    now: Time,
    wraps: bool,
}

#[derive(Args)]
pub struct Options {
    /// Carry on into the next day
    #[arg(long)]
    wrap: bool,
}

impl Puzzle for PalindromicTime {
    const ABOUT: &About = &About {
        id: "palindromic-time",
        summary: "Find the next time that reads the same backwards",
        statement: "What is the first time strictly after HH:MM, on the same day, that reads the \
            same backwards? The answer is -1 if there is none.",
        typed: "A time on the 24-hour clock: 22:22 or 5:50.",
        judge: "Print the time as HH:MM, or -1.",
        witness: "minutes: how many there are to wait.",
        limits: "Any time from 00:00 to 23:59.",
        examples: &[(&["22:22"], "23:32"), (&["23:32"], "-1"), (&["23:32", "--wrap"], "00:00")],
        judge_examples: &[("22:22\n", "23:32"), ("23:32\n", "-1"), ("05:50\n", "10:01")],
    };
    type Options = Options;
    type Solution = Option<Solution>;

    fn judge_form() -> String {
        let times =
            (0..24 * 60).map(|minute| format!(r#""{:02}:{:02}""#, minute / 60, minute % 60));
        format!("time: {}", times.collect::<Vec<_>>().join("|"))
    }

    fn read(typed: &mut Typed<'_>, options: Options) -> Result<Self, Fault> {
        Self::new(typed.word(TIME)?, &options)
    }

    fn read_judge(fields: &Fields<'_>, options: Options) -> Result<Self, Fault> {
        Self::new(fields.token("time"), &options)
    }

    fn solve(&self) -> Result<Option<Solution>, Error> {
        let same_day = palindromic_time::solve(self.now);
        Ok(if self.wraps { Some(palindromic_time::solve_wrapping(self.now)) } else { same_day })
    }

    fn answer(solution: &Option<Solution>) -> Answer {
        solution.map_or(Answer::None, |next| Answer::word(next.time()))
    }

    fn witness(solution: &Option<Solution>) -> impl Serialize {
        solution.map(|next| object! { minutes: next.minutes() })
    }
}

impl PalindromicTime {
    fn new(token: Token<'_>, options: &Options) -> Result<Self, Fault> {
        Ok(Self { now: token.text.parse().map_err(|_| token.expected(TIME))?, wraps: options.wrap })
    }
}
