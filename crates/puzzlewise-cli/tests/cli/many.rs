//! Many submissions in one command.

#![cfg(target_os = "linux")]

use std::fs;

use crate::desk::Desk;

const RIGHT: &str = "a, b = map(int, input().split())\nprint((a - 1) * (b - 1))";

#[test]
#[ignore = "needs Python"]
fn each_submission_gets_its_own_verdict() {
    let desk = Desk::with(&[
        ("class/=right.py", RIGHT),
        ("class/broken.py", "print("),
        ("class/floods.py", "while True: print('1' * 99999)"),
        ("class/formula.py", "input(); print('=1+1')"),
        ("class/needs.py", "import no_such_package\ninput()"),
        ("class/notes.txt", "Monday"),
        ("class/team/right.py", RIGHT),
    ]);
    let tested = desk.test("max-cuts class --json --csv marks.csv", "");
    let json = tested.json();
    let results = json["results"].as_array().unwrap().iter();
    let verdicts = results.map(|it| [&it["source"], &it["verdict"]].map(|it| it.as_str().unwrap()));
    assert_eq!(
        Vec::from_iter(verdicts),
        [
            ["class/=right.py", "passed"],
            ["class/broken.py", "compile-error"],
            ["class/floods.py", "output-limit"],
            ["class/formula.py", "wrong-answer"],
            ["class/needs.py", "untested"],
            ["class/team/right.py", "passed"],
        ]
    );
    assert!(tested.status == 1 && tested.err.contains("notes.txt"), "{tested:?}");
    let marks = fs::read_to_string(desk.0.path().join("marks.csv")).unwrap();
    assert!(marks.contains(",'=1+1,") && !marks.contains(",=1+1"), "{marks}");
    assert_eq!(desk.test("max-cuts class/=right.py class/team", "").status, 0);
}

#[test]
#[ignore = "needs Python"]
fn an_input_that_breaks_one_is_tried_on_the_others() {
    // Only the first quotes the number, so only its search can find it.
    let desk = Desk::with(&[
        ("n.shape", "n: 1..10^9"),
        ("echo.py", "print(int(input()))"),
        ("a.py", "n = int(input())\nprint(n + (n == 7340033))"),
        ("b.py", "n = int(input())\nprint(n + (n == 7 * 2**20 + 1))"),
    ]);
    let tested = desk.test("n.shape b.py a.py --reference echo.py --cases 400", "");
    assert!(tested.out.contains("0 of 2 passed"), "{tested:?}");
    assert_eq!(tested.out.matches("Input").count(), 1, "{tested:?}");
}

#[test]
fn a_file_that_is_tested_is_not_overwritten() {
    let desk = Desk::with(&[("a.py", RIGHT), ("b.py", RIGHT)]);
    desk.test("max-cuts a.py b.py --csv a.py", "").assert_refused("is an input");
}

#[test]
fn a_missing_compiler_is_named() {
    for (source, text, advice) in [
        ("a.go", "package main\nfunc main() {}", "go.dev"),
        ("a.rs", "fn main() {}", "rustup.rs"),
        ("a.ts", "console.log(1)", "nodejs.org"),
        ("a.kt", "fun main() {}", "kotlinlang.org"),
        ("a.cs", "class A { static void Main() {} }", ".NET SDK"),
    ] {
        let desk = Desk::with(&[(source, text)]);
        let mut command = desk.command(&format!("max-cuts {source}"), "");
        crate::Run::from(command.env("PATH", desk.0.path()).output().unwrap())
            .assert_refused(advice);
    }
}
