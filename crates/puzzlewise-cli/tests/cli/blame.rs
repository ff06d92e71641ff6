//! A verdict is given only where it is true, and a fault is laid where it belongs.

#![cfg(target_os = "linux")]

use crate::desk::Desk;
use crate::run;

const FILES: [(&str, &str); 5] = [
    ("n.shape", "n: 1..50"),
    ("list.shape", "n: 1..9\nnums[n]: 1..9"),
    ("echo.py", "print(int(input()))"),
    ("total.py", "class Solution:\n    def f(self, nums):\n        return sum(nums)"),
    ("twice.py", "class Solution:\n    def f(self, m, n):\n        return 2 * m + n"),
];

/// Each block of `cases` has these lines, and then files that each open with `--- NAME`:
///
/// ```text
/// ### WHAT
/// ARGUMENTS
/// STATUS, and words that must be said, with ` | ` between them. A `!` before words forbids them.
/// ```
fn check(cases: &str) {
    let mut faults = String::new();
    for block in cases.split("### ").skip(1) {
        let mut parts = block.split("\n--- ");
        let [what, arguments, wanted] = Vec::from_iter(parts.next().unwrap().lines())[..] else {
            panic!("{block}")
        };
        let files = FILES.into_iter().chain(parts.map(|file| file.split_once('\n').unwrap()));
        let desk = Desk::with(&Vec::from_iter(files));
        let mut command = desk.command("--no-explain", "");
        let tested =
            crate::Run::from(command.args(shlex::split(arguments).unwrap()).output().unwrap());
        let said =
            Vec::from_iter((tested.out.clone() + &tested.err).split_whitespace().map(String::from))
                .join(" ");
        let mut wanted = wanted.split(" | ");
        let has_status = wanted.next() == Some(&tested.status.to_string());
        if !has_status
            || !wanted.all(|words| {
                words.strip_prefix('!').map_or(said.contains(words), |words| !said.contains(words))
            })
        {
            faults += &format!("\n{what}: status {}: {said}\n", tested.status);
        }
        assert!(desk.is_tidy() && !desk.0.path().join("add.out").exists(), "{what}");
    }
    assert!(faults.is_empty(), "{faults}");
}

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
