//! Samples, generators, and the options of `test`.

#![cfg(target_os = "linux")]

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::desk::{Desk, RIGHT};
use crate::{BINARY, CACHE, Run};

const N: (&str, &str) = ("n.shape", "n: 1..99");

/// With files that start with `#!` made executable.
fn desk(files: &[(&str, &str)]) -> Desk {
    let desk = Desk::with(files);
    for (name, _) in files.iter().filter(|(_, text)| text.starts_with("#!")) {
        std::fs::set_permissions(desk.0.path().join(name), std::fs::Permissions::from_mode(0o755))
            .unwrap();
    }
    desk
}

#[test]
fn samples_are_judged_by_their_own_answers() {
    let desk = desk(&[
        ("s/1.in", "1\n"),
        ("s/1.out", "1\n"),
        ("s/deep/2.in", "22\r\n"),
        ("s/deep/2.ans", "22"),
        ("bare/1.in", "1"),
        ("odd.in", "2 4"),
        ("odd.out", "9"),
    ]);
    assert!(desk.test("s", "cat").out.starts_with("passed 2 samples"));
    let failed = desk.test("s --json", "echo 1").json();
    assert!(
        failed["expected"] == "22" && failed["notes"].to_string().contains("2.ans"),
        "{failed}"
    );
    desk.test("bare", "cat").assert_refused("no answer");
    desk.test("s --save s/1.in", "cat").assert_refused("overwrite");
    assert_eq!(desk.verdict("bare --reference cat", "cat"), "passed");
    assert_eq!(desk.test("max-cuts --json -i odd.in", RIGHT).json()["expected"], "9");
}

#[test]
fn a_program_named_before_its_inputs_is_not_taken_for_a_generator() {
    let desk = desk(&[("mine.py", ""), N, ("samples/1.in", "1")]);
    for inputs in ["bishop", "n.shape", "samples"] {
        let mut command = Command::new(BINARY);
        command.args(["test", "mine.py", inputs]).current_dir(desk.0.path());
        Run::from(command.output().unwrap()).assert_refused(&format!("test {inputs} mine.py"));
    }
}

#[test]
fn a_generator_gives_inputs_and_the_smallest_failure_is_kept() {
    let desk =
        desk(&[("make", "#!/bin/sh\nseq $((20 - $1 % 20))"), ("broken", "#!/bin/sh\nexit 3")]);
    let mut command = desk.command("make --json --cases 60", "");
    command.args(["--reference", "wc -l", "--", "sh", "-c", "head -n 3 | wc -l"]);
    assert_eq!(Run::from(command.output().unwrap()).json()["input"], "1\n2\n3\n4\n");
    desk.test("broken --reference cat", "cat").assert_refused("generator is at fault");
    assert_eq!(desk.verdict("make", "cat"), "unchecked");
}

#[test]
fn outputs_can_be_judged_in_other_ways() {
    let validator = "#!/bin/sh\nread got; [ $got -ge $(cat $1) ] && exit 42; echo too small > ${3}judgemessage.txt; exit 43";
    let desk = desk(&[N, ("yes", "#!/bin/sh\necho YES"), ("validator", validator)]);
    assert_eq!(desk.verdict("n.shape --reference yes --ignore-case", "echo Yes"), "passed");
    assert!(desk.test("n.shape --reference yes", "echo Yes").out.contains("--ignore-case"));
    let validated = "n.shape --reference cat --output-validator validator";
    assert_eq!(desk.verdict(validated, "echo 99"), "passed");
    assert!(desk.test(validated, "echo 0").out.contains("too small"));
    desk.test("n.shape --reference cat --output-validator yes", "cat")
        .assert_refused("validator is at fault");
    assert_eq!(desk.verdict("n.shape --reference cat", "echo debug; cat > $OUTPUT_PATH"), "passed");
}

#[test]
fn slow_runs_can_be_set_aside_and_the_explanation_left_out() {
    let script = "read n; [ $n = 1 ] && while :; do :; done; [ $n = 2 ] || echo $n";
    let test = "n.shape --reference cat --time-limit 0.1 --cases 99";
    assert_eq!(desk(&[N]).verdict(&format!("{test} --ignore-time"), script), "wrong-answer");
    assert_eq!(desk(&[N]).verdict(test, script), "time-limit");
    assert!(desk(&[]).test("max-cuts", "echo 7").out.contains("Why"));
    assert!(!desk(&[]).test("max-cuts --no-explain", "echo 7").out.contains("Why"));
}

#[test]
#[ignore = "needs Python, g++ and Java"]
fn memory_is_limited_and_checked() {
    let java = |keep| {
        format!(
            "class A {{ static java.util.List<Object> all = new java.util.ArrayList<>(); public static void main(String[] x) {{\n\
        for (int i = 0; i < 300; i++) {{ all.add(new byte[1 << 20]); if (!{keep}) all.clear(); }} System.out.println(new java.util.Scanner(System.in).next()); }} }}"
        )
    };
    let desk = desk(&[
        N,
        ("big.py", "held = b'x' * 200_000_000\nprint(input())"),
        ("keeps.java", &java(true)),
        ("drops.java", &java(false)),
        (
            "a.cpp",
            "#include <iostream>\n#include <vector>\nint main() { int n; std::cin >> n; std::vector<int> a(SIZE);\na[n] = n; std::cout << a[n]; }",
        ),
    ]);
    let test = "n.shape --reference cat --cases 2";
    for (source, verdict) in
        [("big.py", "memory-limit"), ("keeps.java", "memory-limit"), ("drops.java", "passed")]
    {
        assert_eq!(
            desk.verdict(&format!("{test} --memory-limit 128 {source}"), ""),
            verdict,
            "{source}"
        );
    }
    assert!(
        desk.test(&format!("{test} --json big.py"), "").json()["worst_megabytes"].as_u64().unwrap()
            > 190
    );
    let report = desk
        .test("n.shape --reference cat --cases 99 --json a.cpp --sanitize --flags -DSIZE=99", "")
        .json();
    assert!(
        report["input"] == "99\n" && report["hint"].as_str().unwrap().contains("line 4 of a.cpp"),
        "{report}"
    );
}

/// Prints the first token of its input, and reaches its peak just before it exits.
fn short_peak(megabytes: u32) -> String {
    format!(
        "#include <bits/stdc++.h>
        volatile char held[{megabytes} << 20];
        int main() {{
            int first; std::cin >> first; std::cout << first;
            for (size_t i = 0; i < sizeof held; i += 4096) held[i] = 1;
        }}"
    )
}

#[test]
#[ignore = "needs g++"]
fn a_short_peak_is_measured_after_a_build() {
    let desk = desk(&[N, ("a.cpp", &short_peak(40)), ("b.cpp", &short_peak(41))]);
    // The first build stores the precompiled header, and the second restores it.
    for source in ["a.cpp", "b.cpp"] {
        let mut command =
            desk.command(&format!("n.shape --reference cat --cases 1 --json {source}"), "");
        command.env(CACHE.0, desk.0.path().join("cache"));
        let report = Run::from(command.output().unwrap()).json();
        assert!((40..50).contains(&report["worst_megabytes"].as_u64().unwrap()), "{report}");
    }
}

#[test]
#[ignore = "needs g++"]
fn a_memory_limit_below_the_peak_of_the_tester_holds() {
    let desk = desk(&[
        ("large/1.in", &"7 ".repeat(20 << 20)),
        ("large/1.ans", "7"),
        ("under.cpp", &short_peak(16)),
        ("over.cpp", &short_peak(24)),
    ]);
    for (source, verdict, megabytes) in
        [("under.cpp", "passed", 16..24), ("over.cpp", "memory-limit", 24..32)]
    {
        let report = desk.test(&format!("large {source} --memory-limit 24 --json"), "").json();
        assert!(report["verdict"] == verdict && report["flaky"].is_null(), "{report}");
        assert!(megabytes.contains(&report["worst_megabytes"].as_u64().unwrap()), "{report}");
    }
}

#[test]
fn a_memory_limit_changes_no_other_verdict() {
    let desk = desk(&[]);
    for (script, verdict) in [
        (RIGHT, "passed"),
        (&format!("exec > \"$OUTPUT_PATH\"; sleep 99 & {RIGHT}"), "passed"),
        ("exit 2", "crash"),
        ("kill -s SEGV $$", "crash"),
        ("yes", "output-limit"),
    ] {
        assert_eq!(desk.verdict("max-cuts --memory-limit 256", script), verdict, "{script}");
    }
    let missing = desk.test("max-cuts --memory-limit 256 -- no-such-program", "");
    assert!(missing.status == 2 && missing.err.contains("cannot find `no-such-program`"));
}

#[test]
#[ignore = "needs Python and gcc"]
fn a_crash_with_a_known_cure_gets_a_hint() {
    let desk = desk(&[
        N,
        ("old.py", "for _ in xrange(1): print(input())"),
        (
            "a.c",
            "#include <stdio.h>\nint *volatile p;\n\
             int main() { int n; scanf(\"%d\", &n); printf(\"%d\", n > 1 ? *p : n); }",
        ),
    ]);
    for (source, cure) in [("old.py", "Python 2"), ("a.c", "--sanitize")] {
        let test = format!("n.shape --reference cat --cases 9 --json {source}");
        let report = desk.test(&test, "").json();
        assert!(report["hint"].as_str().unwrap().contains(cure), "{report}");
    }
}
