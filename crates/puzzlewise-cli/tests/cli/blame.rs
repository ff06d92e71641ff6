//! A verdict is given only where it is true, and a fault is laid where it belongs.

#![cfg(target_os = "linux")]

use crate::cases::{FILES, check};
use crate::desk::Desk;
use crate::run;

#[test]
#[ignore = "needs Python, g++, Java and Node"]
fn a_pass_shows_something() {
    check(include_str!("blame/evidence.txt"));
}

#[test]
#[ignore = "needs Python, g++, Java and Node"]
fn arguments_are_not_guessed_and_adapting_hides_nothing() {
    check(include_str!("blame/listings.txt"));
}

#[test]
#[ignore = "needs Python, g++, Java and Node"]
fn the_right_party_is_blamed() {
    check(include_str!("blame/parties.txt"));
}

#[test]
#[ignore = "needs Python, g++, Java and Node"]
fn answers_are_judged_by_the_rules_of_their_shape() {
    check(include_str!("blame/answers.txt"));
}

#[test]
fn a_puzzle_answers_a_narrower_shape() {
    let shape = run(&["show", "max-cuts", "--shape"]).out.replace("10^9", "99");
    let (desk, script) =
        (Desk::with(&[("p.shape", &shape)]), "read a b; echo $(((a - 1) * (b - 1) % 10007))");
    assert!(desk.test("max-cuts", script).out.contains("--reference"));
    assert_eq!(desk.verdict("p.shape --reference max-cuts", script), "passed");
    assert_eq!(desk.verdict("p.shape --reference max-cuts", "echo 0"), "wrong-answer");
    desk.test("max-cuts --wrap", script).assert_refused("palindromic-time");
}

#[test]
fn what_cannot_be_right_is_refused_at_once() {
    let long = "x = 1\n".repeat(200_000);
    let desk = Desk::with(&[FILES[0], ("long.py", &long), ("in.svg", "d4")]);
    desk.test("n.shape --reference cat --tolerance 1e6", "cat").assert_refused("below 1");
    desk.test("bishop long.py", "").assert_refused("1 MiB");
    let path = desk.0.path().join("in.svg").display().to_string();
    run(&["solve", "bishop", "-i", &path, "--draw", &path]).assert_refused("is an input");
    let mut command = desk.command("bishop", "cat");
    crate::Run::from(command.env("TMPDIR", "/no/such").output().unwrap())
        .assert_refused("/no/such");
}
