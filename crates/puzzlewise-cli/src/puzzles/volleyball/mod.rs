mod explain;
mod traps;

use clap::Args;
use puzzlewise::Error;
use puzzlewise::volleyball::{self, DEFAULT_TARGET, Solution};
use serde::Serialize;

use super::answer::object;
use super::{About, Answer, Puzzle, options};
use crate::input::Typed;
use crate::shape::Fields;
use crate::text::{Fault, Token, counted};

pub struct Volleyball {
    points: Vec<bool>,
    target: u64,
}

#[derive(Args)]
pub struct Options {
    /// The score that wins, with a lead of two
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TARGET, value_parser = options::whole)]
    target: u64,
}

impl Puzzle for Volleyball {
    const ABOUT: &About = &About {
        id: "volleyball",
        summary: "Tell from a string of points whether we won the game",
        statement: "In a string of points, 1 means that we scored and 0 that they did. The first \
            side to reach 15 with a lead of two wins, and points after the deciding one are \
            ignored. Have we won or lost, or is the game unfinished?",
        typed: "The points, such as 1001101. Spaces or commas may separate them.",
        judge: "Print won, lost or unfinished.",
        witness: "score: [ours, theirs]. ignored: the number of points after the end.",
        limits: "Any number of points, and a target below 2^64.",
        examples: &[
            (&["1001100110111001110011011"], "won"),
            (&["10100", "--target", "3"], "unfinished"),
        ],
        judge_examples: &[
            ("1001100110111001110011011\n", "won"),
            ("010101010101010101010101010100\n", "lost"),
        ],
    };
    type Options = Options;
    type Solution = Solution;

    fn judge_form() -> String {
        r#"points[1..200]: "01""#.into()
    }

    fn read(typed: &mut Typed<'_>, options: Options) -> Result<Self, Fault> {
        let mut game = Self { points: Vec::new(), target: options.target };
        let mut first_label = None;
        typed.each_word(|word| {
            if *first_label.get_or_insert(word.label) != word.label {
                return Err(word
                    .token
                    .fault("expected only the points, but here is a second value")
                    .help("--target sets the score that wins"));
            }
            game.record(word.token)
        })?;
        Ok(game)
    }

    fn read_judge(fields: &Fields<'_>, options: Options) -> Result<Self, Fault> {
        let mut game = Self { points: Vec::new(), target: options.target };
        game.record(fields.token("points"))?;
        Ok(game)
    }

    fn solve(&self) -> Result<Solution, Error> {
        volleyball::solve(&self.points, self.target)
    }

    fn answer(solution: &Solution) -> Answer {
        Answer::word(solution.outcome())
    }

    fn witness(solution: &Solution) -> impl Serialize {
        object! { score: solution.score(), ignored: solution.ignored() }
    }

    fn note(solution: &Solution) -> Option<String> {
        let ignored = solution.ignored();
        (ignored > 0)
            .then(|| format!("ignored {} after the end of the game", counted(ignored, "point")))
    }
}

impl Volleyball {
    fn record(&mut self, word: Token<'_>) -> Result<(), Fault> {
        // `1.0` is one point, but `01` is two.
        if word.text.contains(['.', ',', '+'])
            && let Ok(point @ (0 | 1)) = word.integer::<u64>()
        {
            self.points.push(point == 1);
            return Ok(());
        }
        for point in word.characters() {
            match point.text {
                "0" | "０" => self.points.push(false),
                "1" | "１" => self.points.push(true),
                _ => return Err(point.expected("a point: 1 for ours or 0 for theirs")),
            }
        }
        Ok(())
    }
}
