//! No text makes the reader panic or stall, and every shape that it gives is valid.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use puzzlewise_shape::Problem;

use crate::{example, examples, read};

const PIECES: &str = "( ) [ ] { } $ ^ _ | \" ' \\ \n <= != ... , - * 0 é 𝑛 … n i a_i 10^ 99999999999999999999999999999999999999999 \
    1e999 -1 lines each sum tree distinct <pre> </p> ``` Input Output .length [i] null";

/// Replaces a few characters at one place with a piece, or with some text from another place.
fn mutated(text: &str, &(at, length, piece, from): &(Index, usize, Option<&str>, Index)) -> String {
    let mut letters = Vec::from_iter(text.chars());
    let [at, from] = [at, from].map(|it| it.index(letters.len() + 1));
    let moved = || letters.iter().skip(from).take(8 * length).copied().collect();
    let new: Vec<char> = piece.map_or_else(moved, |it| it.chars().collect());
    letters.splice(at..letters.len().min(at + length), new);
    String::from_iter(letters)
}

fn check(text: &str) {
    let Ok(statement) = read(text) else { return };
    let problem = Problem::new(&statement.shape, None).expect(&statement.shape);
    assert_eq!(problem.shape.unread.len(), statement.unread.len(), "{}", statement.shape);
    for sample in &statement.samples {
        problem.admit_any_form(&sample.input, statement.is_call).expect(&statement.shape);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_statement_is_read_or_refused(
        text in select(Vec::from_iter(examples().map(|it| it[1]))),
        changes in prop::collection::vec(
            (any::<Index>(), 0..6_usize, prop::option::of(select(Vec::from_iter(PIECES.split(' ')))), any::<Index>()),
            1..6,
        ),
    ) {
        check(&changes.iter().fold(text.to_owned(), |text, change| mutated(&text, change)));
    }
}

/// Time that grows too fast, or a recursion that goes too deep, would end this test.
#[test]
fn long_runs_of_one_piece_are_read_or_refused() {
    let places = [("test cases", "1 \\le n"), ("a list and a number", "1 <= k"), ("rows", "U_1")];
    let phrases = [
        "n, ",
        "(n) ",
        "n <= ",
        "n + ",
        "n and ",
        "a_{",
        "min(",
        "Then n lines follow. ",
        "A_1 … A_N\n",
    ];
    for (title, place) in places {
        for piece in PIECES.split(' ').chain(phrases) {
            let run = piece.repeat(20_000 / piece.len().max(1));
            check(&example(title).replacen(place, &(run + place), 1));
        }
    }
}
