//! A statement in place of a shape, and what is found with no reference.

#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::{Folder, Run, run_with};

const COLOURS: &str = include_str!("../../../../examples/colours/statement.txt");
const STALE: &str = include_str!("../../../../examples/colours/wrong.py");
const RUNS: &str = include_str!("../../../../examples/max-subarray/statement.txt");

const HALF: &str = "Return half of n.\n\nInput: n = 14\nOutput: 7\n\nConstraints:\n1 <= n <= 105\n";
const LUCKY: &str = "The input is generated such that n is lucky.";

fn report(statement: &str, name: &str, source: &str) -> Value {
    let desk = Desk::with(&[("statement.txt", statement), (name, source)]);
    desk.test(&format!("statement.txt {name} --json --cases 300"), "").json()
}

fn half(body: &str) -> String {
    format!("class Solution:\n    calls = []\n    def half(self, n):\n        {body}")
}

#[test]
fn shape_prints_a_shape_that_reads_as_itself() {
    let printed = run_with(&["shape", "-", "--json"], format!("{HALF}{LUCKY}").as_bytes()).json();
    let shape = printed["shape"].as_str().unwrap();
    assert!(shape.ends_with("n: 1..10^5\n"), "{shape}");
    let wanted = json!({"shape": shape, "complete": false, "unread": [LUCKY], "samples": 1});
    assert_eq!(printed, wanted);
    let folder = Folder::new();
    assert_eq!(folder.write("kept.txt", shape).run("shape kept.txt").out, shape);
}

#[test]
fn a_statement_may_be_saved_in_utf_16() {
    let marked = format!("\u{feff}{}", RUNS.replace('\n', "\r\n"));
    let folder = Folder::new();
    folder.write("RUNS.TXT", Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)));
    assert_eq!(folder.run("shape RUNS.TXT").out, "n: 1..2*10^5\na[n]: -10^9..10^9\n");
    assert_eq!(folder.run("gen RUNS.TXT --family minimum --values 2").out, "1\n-1000000000\n");
}

#[test]
fn a_file_that_is_neither_is_refused_as_what_it_looks_like() {
    let folder = Folder::new();
    folder.write("notes.txt", "Buy milk.").write("typo.txt", "n: 1..9\na[m]: 1..9");
    folder.run("shape notes.txt").assert_refused("no statement");
    folder.run("shape typo.txt").assert_refused("typo.txt:2");
    folder.write("huge.html", " ".repeat(3 << 20)).run("shape huge.html").assert_refused("2 MiB");
}

#[test]
fn a_package_has_rules_for_its_answers() {
    let text = RUNS.replace("Output\n6", "Output\nsix");
    let statement = ("problem_statement/problem.md", &*text);
    let verdict = |files: &[_], script| Desk::with(files).verdict(statement.0, script);
    let settings = ("problem.yaml", "name: Runs");
    assert_eq!(verdict(&[statement], "echo SIX"), "wrong-answer");
    assert_eq!(verdict(&[statement, settings], "echo SIX"), "unchecked");
    assert_eq!(verdict(&[statement, settings], "echo 5"), "wrong-answer");
    let validator = ("output_validators/check/check.py", "");
    assert_eq!(verdict(&[statement, settings, validator], "echo 5"), "unchecked");
}

#[test]
fn with_no_reference_only_the_samples_are_judged() {
    let desk = Desk::with(&[("runs.txt", RUNS)]);
    let tested = desk.test("runs.txt --json", "echo 6");
    let unchecked = tested.json();
    assert!(tested.status == 0 && unchecked["verdict"] == "unchecked", "{tested:?}");
    assert!(unchecked["compared"] == 1 && tested.out.contains("--reference"), "{tested:?}");
    let failed = desk.test("runs.txt", "echo 5");
    assert!(failed.status == 1 && failed.out.contains("a[n]: -10^9..10^9"), "{failed:?}");
    assert_eq!(desk.verdict("runs.txt", "read n; [ $n = 4 ] && echo 6"), "crash");
}

#[test]
fn competitive_companion_gives_samples_alone_or_beside_a_shape() {
    let tests =
        r#"{"tests": [{"input": "2\n", "output": "4\n"}, {"input": "3\n", "output": "9\n"}]}"#;
    let desk = Desk::with(&[("a.prob", tests), ("n.shape", "n: 1..9")]);
    assert_eq!(desk.verdict("a.prob", "read n; echo $((n * n))"), "passed");
    for inputs in ["a.prob", "n.shape -i a.prob"] {
        let failed = desk.test(&format!("{inputs} --json"), "read n; echo $((2 * n))").json();
        assert!(failed["input"] == "3\n" && failed["expected"] == "9", "{failed}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_case_that_depends_on_the_one_before_is_shown_with_both_inputs() {
    let stale = report(COLOURS, "stale.py", STALE);
    assert_eq!(stale["verdict"], "wrong-answer");
    let (input, alone) = (stale["input"].as_str().unwrap(), stale["alone"].as_str().unwrap());
    assert!(input.starts_with("2\n") && input.ends_with(&alone[2..]), "{stale}");
    let numbered = "for t in range(int(input())):\n input()\n print(f'Case #{t + 1}:', len(set(input().split())))";
    let labelled = COLOURS.replace("Output\n2", "Output\nCase #1: 2");
    assert_eq!(report(&labelled, "right.py", numbered)["verdict"], "unchecked");
}

#[test]
#[ignore = "needs Python"]
fn a_function_that_depends_on_earlier_calls_is_wrong() {
    let leaks = half("self.calls.append(n); return max(self.calls) // 2");
    assert_eq!(report(HALF, "leaks.py", &leaks)["verdict"], "wrong-answer");
    assert_eq!(report(HALF, "right.py", &half("return n // 2"))["verdict"], "unchecked");
}

#[test]
#[ignore = "needs Python"]
fn a_rule_that_was_not_read_accuses_nobody_but_a_sample_does() {
    let (statement, needs_even) = (format!("{HALF}{LUCKY}"), half("return [n // 2][n % 2]"));
    assert_eq!(report(HALF, "even.py", &needs_even)["verdict"], "crash");
    let doubted = report(&statement, "even.py", &needs_even);
    assert!(doubted["verdict"] == "inconclusive" && doubted["input"] == "1\n", "{doubted}");
    assert!(doubted["notes"][0].as_str().unwrap().contains(LUCKY), "{doubted}");
    let failed = report(&statement, "zero.py", &half("return 0"));
    assert!(failed["verdict"] == "wrong-answer" && failed["input"] == "14\n", "{failed}");
}

#[test]
#[ignore = "needs g++"]
fn the_sanitizers_find_an_overflow_and_a_bad_index() {
    let program = |declaration: &str| {
        format!(
            "#include <algorithm>\n#include <cstdio>\n{declaration} sum[2], best = -2e9;\n\
             int main() {{ int n, x; scanf(\"%d\", &n); for (int i = 0; i < n; i++) {{ scanf(\"%d\", &x);\n\
             sum[0] = (sum[0] > 0 ? sum[0] : 0) + x; best = std::max(best, sum[0]); EXTRA }} printf(\"%lld\", (long long) best); }}"
        )
    };
    for (declaration, extra, verdict, word) in [
        ("long long", "", "unchecked", ""),
        ("int", "", "crash", "overflow"),
        ("long long", "sum[i / 4 + 1] = 0;", "crash", "index"),
    ] {
        let found = report(RUNS, "runs.cpp", &program(declaration).replace("EXTRA", extra));
        assert!(found["verdict"] == verdict && found.to_string().contains(word), "{found}");
    }
}

#[test]
#[ignore = "needs g++"]
fn an_old_compiler_gets_an_older_standard_and_a_note_on_its_sanitizers() {
    let old = format!(
        r#"#!/bin/sh
        for word; do case $word in -std=gnu++2*|-fsanitize*) echo "unrecognized option '$word'" >&2; exit 1; esac; done
        exec {} "$@""#,
        which::which("g++").unwrap().display()
    );
    let six = "#include <cstdio>\nint main() { puts(\"6\"); }";
    let desk = Desk::with(&[("runs.txt", RUNS), ("six.cpp", six), ("old/g++", &old)]);
    let folder = desk.0.path().join("old");
    std::fs::set_permissions(folder.join("g++"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let tested =
        Run::from(desk.command("runs.txt six.cpp", "").env("PATH", path).output().unwrap());
    assert!(
        tested.status == 0 && tested.out.contains("not be built with sanitizers"),
        "{tested:?}"
    );
}
