//! Programs that misbehave, and programs in each language.

#![cfg(target_os = "linux")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

use crate::{BINARY, Run};

/// Solves max-cuts.
const RIGHT: &str = "read a b; echo $(((a - 1) * (b - 1)))";

/// A folder to work in, in which no process and no temporary file may be left.
struct Desk(TempDir);

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("temporary")).unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self(folder)
    }

    fn command(&self, arguments: &str, script: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(["test", "--seconds", "0.3"]).args(arguments.split(' '));
        command.args(["--", "sh", "-c", script].iter().filter(|_| !script.is_empty()));
        command.current_dir(&self.0).env("TMPDIR", self.0.path().join("temporary"));
        command
    }

    fn test(&self, arguments: &str, script: &str) -> Run {
        let run = self.command(arguments, script).output().unwrap().into();
        self.assert_tidy();
        run
    }

    fn assert_tidy(&self) {
        assert_eq!(fs::read_dir(self.0.path().join("temporary")).unwrap().count(), 0);
        let is_here = |process: &Path| {
            fs::read_link(process.join("cwd")).is_ok_and(|folder| folder == self.0.path())
        };
        assert!(!fs::read_dir("/proc").unwrap().flatten().any(|process| is_here(&process.path())));
    }
}

#[test]
fn each_misbehaviour_gets_one_verdict() {
    for (script, verdict, hint) in [
        ("while :; do :; done".into(), "time-limit", "CPU time"),
        ("exec >&- 2>&-; sleep 60".into(), "time-limit", "wall clock"),
        ("kill -SEGV $$".into(), "crash", "SIGSEGV"),
        ("exit 7".into(), "crash", "exit status 7"),
        ("yes".into(), "output-limit", "64 MiB"),
        ("true".into(), "wrong-answer", "printed nothing"),
        ("echo 77".into(), "wrong-answer", "first example"),
        (format!("printf 'Sides? '; {RIGHT}"), "wrong-answer", "prompt"),
        (format!("sleep 60 & {RIGHT}"), "passed", ""),
        (format!("setsid sleep 60 & {RIGHT}"), "passed", ""),
        (format!("head -c 3000000 /dev/zero >&2; {RIGHT}"), "passed", ""),
    ] {
        let limit = if verdict == "time-limit" { "0.2" } else { "2" };
        let report =
            Desk::with(&[]).test(&format!("max-cuts --json --time-limit {limit}"), &script).json();
        assert_eq!(report["verdict"], verdict, "{script}");
        assert!(report["hint"].as_str().unwrap_or_default().contains(hint), "{script}: {report}");
    }
}

#[test]
fn a_program_that_never_reads_a_large_input_is_no_deadlock() {
    let input = format!("100000\n{}\n", "1000000 ".repeat(100_000));
    let desk = Desk::with(&[("large.txt", &input)]);
    assert_eq!(
        desk.test("equal-sums --json -i large.txt", "echo 5").json()["verdict"],
        "wrong-answer"
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_called_flaky() {
    let script = format!("mkdir once 2>/dev/null && exit 1; {RIGHT}");
    let report = Desk::with(&[]).test("max-cuts --json", &script).json();
    assert_eq!((&report["verdict"], &report["flaky"]), (&"crash".into(), &true.into()));
}

#[test]
fn a_saved_input_fails_again() {
    let desk = Desk::with(&[]);
    let script = "read a b; echo $((a * b - a - b + (a > 1)))";
    let first = desk.test("max-cuts --save failing.txt", script);
    assert!(
        first.status == 1 && first.out.contains("max-cuts -i failing.txt -- sh -c"),
        "{first:?}"
    );
    let again = desk.test("max-cuts --json -i failing.txt", script).json();
    assert_eq!((&again["input"], &again["cases"]), (&"1 1\n".into(), &1.into()));
}

#[test]
fn ctrl_c_ends_everything() {
    let desk = Desk::with(&[]);
    let mut command =
        desk.command("max-cuts --time-limit 60", "sleep 60 & touch started; sleep 60");
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !desk.0.path().join("started").exists() {
        std::thread::sleep(Duration::from_millis(5));
    }
    rustix::process::kill_process(
        rustix::process::Pid::from_child(&child),
        rustix::process::Signal::INT,
    )
    .unwrap();
    let ended = Run::from(child.wait_with_output().unwrap());
    assert!(ended.status == 130 && ended.err.contains("interrupted"), "{ended:?}");
    desk.assert_tidy();
}

#[test]
fn a_child_that_was_only_inherited_is_left_alone() {
    let desk = Desk::with(&[]);
    let script =
        r#"mkfifo pipe; cat pipe & exec "$0" test max-cuts --json --seconds 0.1 -- true > pipe"#;
    let output =
        Command::new("sh").args(["-c", script, BINARY]).current_dir(&desk.0).output().unwrap();
    assert_eq!(Run::from(output).json()["verdict"], "wrong-answer");
}

#[test]
fn a_source_that_does_not_compile_or_cannot_be_built() {
    let desk = Desk::with(&[("bad.rs", "fn main() { 1 + }"), ("odd.rb", "")]);
    let tested = desk.test("max-cuts bad.rs --json", "");
    assert!(tested.status == 1 && tested.json()["verdict"] == "compile-error", "{tested:?}");
    desk.test("max-cuts odd.rb", "").assert_refused("after `--`");
    desk.test("max-cuts absent.py", "").assert_refused("absent.py");
    desk.test("max-cuts bad.rs --save bad.rs", "").assert_refused("overwrite");
    Run::from(desk.command("max-cuts bad.rs", "").env("PATH", "").output().unwrap())
        .assert_refused("`rustc`");
}

#[test]
#[ignore = "needs Python, gcc, g++, Java and Node"]
fn every_language_runs_and_reports_a_compile_error() {
    for (name, source) in [
        ("a b.py", "a, b = map(int, input().split())\nprint((a - 1) * (b - 1))"),
        (
            "a.c",
            "#include <stdio.h>\nint main() { long long a, b; scanf(\"%lld %lld\", &a, &b); printf(\"%lld\", (a - 1) * (b - 1)); }",
        ),
        (
            "a.cc",
            "#include <iostream>\nint main() { long long a, b; std::cin >> a >> b; std::cout << (a - 1) * (b - 1); }",
        ),
        (
            "1-a.rs",
            "fn main() { let line = std::io::stdin().lines().next().unwrap().unwrap(); print!(\"{}\", line.split(' ').map(|side| side.parse::<u64>().unwrap() - 1).product::<u64>()); }",
        ),
        (
            "any.java",
            "class Other {}\npublic class Cuts { public static void main(String[] x) { var in = new java.util.Scanner(System.in); System.out.println((in.nextLong() - 1) * (in.nextLong() - 1)); } }",
        ),
        (
            "a.js",
            "const [a, b] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split(' ').map(BigInt); console.log(String((a - 1n) * (b - 1n)));",
        ),
    ] {
        for (text, verdict) in
            [(source.to_owned(), "passed"), (format!("{source} )"), "compile-error")]
        {
            let desk = Desk::with(&[(name, &text)]);
            let tested = Run::from(desk.command("max-cuts --json", "").arg(name).output().unwrap());
            assert_eq!(tested.json()["verdict"], verdict, "{name}: {tested:?}");
            desk.assert_tidy();
        }
    }
}

#[test]
#[ignore = "needs Python"]
fn a_function_gets_the_fields_without_their_counts() {
    let source = "class Solution:\n    def cost(self, x: List[int], y):\n        print('debug')\n        \
        return sum(x) + sum(y) + sum(min(a, b) for a in x[:300] for b in y) if len(x) < 3 else 0\n";
    let desk = Desk::with(&[("mine.py", source)]);
    let report = desk.test("board-cutting mine.py --function cost --json --seconds 5", "").json();
    assert_eq!(
        report["input"].as_str().unwrap().split_whitespace().take(2).collect::<Vec<_>>(),
        ["4", "2"]
    );
    desk.test("board-cutting mine.py --function other", "").assert_refused("no function `other`");
}

#[test]
#[ignore = "needs Python"]
fn a_reference_may_refuse_be_slow_or_be_at_fault() {
    let desk = Desk::with(&[
        ("x.shape", "x: 1..10^12"),
        ("even.py", "x = int(input())\nprint(x // 2)\nraise SystemExit(43 * (x % 2))"),
        ("slow.py", "print(sum(1 for _ in range(int(input()))))"),
        ("near.py", "print(int(input()) * (1 + 1e-8))"),
        ("deep.py", "def count(x): return x and 1 + count(x - 1)\nprint(count(int(input())))"),
        ("never.py", "raise SystemExit(43)"),
        ("broken.py", "1 / 0"),
    ]);
    let verdict = |arguments: &str, script| {
        desk.test(&format!("x.shape --json --reference {arguments}"), script).json()["verdict"]
            .clone()
    };
    assert_eq!(verdict("even.py", "read x; echo $((x / 2)); exit $((x % 2))"), "passed");
    assert_eq!(verdict("slow.py", "cat"), "passed");
    assert_eq!(verdict("slow.py", "read x; echo $x; [ $x -lt 999999999999 ]"), "crash");
    assert_eq!(verdict("deep.py", "cat"), "passed");
    desk.test("x.shape --reference slow.py --checker broken.py", "cat")
        .assert_refused("own answer");
    assert_eq!(verdict("near.py --tolerance 1e-6", "cat"), "passed");
    assert_eq!(verdict("near.py --tolerance 1e-9", "cat"), "wrong-answer");
    desk.test("x.shape --reference never.py", "cat").assert_refused("nothing was compared");
    desk.test("x.shape --reference broken.py", "cat").assert_refused("reference is at fault");
}
