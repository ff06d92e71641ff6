//! Cases a second under `puzzlewise test` with one job, beside a loop that only starts the programs.
//! It needs Python, g++, Java, Node and Go.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/tester/programs");
const BARE_SECONDS: f64 = 2.0;

const LANGUAGES: [(&str, &str); 7] = [
    ("Python", "py"),
    ("Java", "java"),
    ("JavaScript", "js"),
    ("TypeScript", "ts"),
    ("C++", "cpp"),
    ("Go", "go"),
    ("Rust", "rs"),
];

struct Workload {
    name: &'static str,
    program: &'static str,
    problem: &'static [&'static str],
    /// What the bare loop runs, besides the program.
    reference: Option<&'static str>,
    input: &'static str,
    answer: &'static str,
}

const WORKLOADS: [Workload; 2] = [
    Workload {
        name: "max-cuts",
        program: "cuts",
        problem: &["max-cuts"],
        reference: None,
        input: "2 4\n",
        answer: "3\n",
    },
    Workload {
        name: "a sum of up to 100,000 numbers",
        program: "total",
        problem: &["total.shape", "--reference", "total.cpp"],
        reference: Some("total.cpp"),
        input: "3\n1 2 3\n",
        answer: "6\n",
    },
];

fn output_of(command: &mut Command) -> String {
    let output = command.current_dir(PROGRAMS).output().unwrap();
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// The quickest ordinary way to start `source`.
fn built(source: &str, folder: &Path) -> Command {
    // Node 20 runs no TypeScript, so the loop starts the same program in JavaScript.
    let source = &source.replace(".ts", ".js");
    let program = folder.join(source);
    let compiled = |compiler: &str, options: &[&str]| {
        output_of(Command::new(compiler).args(options).arg("-o").arg(&program).arg(source));
        Command::new(&program)
    };
    let mut command = match source.rsplit('.').next() {
        Some("py") => {
            let script = "import sys; print(sys.executable)";
            Command::new(output_of(Command::new("python3").args(["-c", script])).trim())
        }
        Some("js") => Command::new("node"),
        Some("java") => {
            output_of(Command::new("javac").arg(source).arg("-d").arg(folder));
            let mut java = Command::new("java");
            java.args(["-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp"]).arg(folder).arg("Main");
            java
        }
        Some("go") => compiled("go", &["build"]),
        Some("rs") => compiled("rustc", &["-O"]),
        _ => compiled("g++", &["-O2"]),
    };
    command.arg(source).current_dir(PROGRAMS).env("NODE_EXTRA_CA_CERTS", "");
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    command
}

fn bare_rate(workload: &Workload, source: &str, folder: &Path) -> f64 {
    let sources = workload.reference.into_iter().chain([source]);
    let mut commands = Vec::from_iter(sources.map(|source| built(source, folder)));
    let (started, mut cases) = (Instant::now(), 0.0);
    while started.elapsed().as_secs_f64() < BARE_SECONDS {
        for command in &mut commands {
            let mut child = command.spawn().unwrap();
            child.stdin.take().unwrap().write_all(workload.input.as_bytes()).unwrap();
            assert_eq!(child.wait_with_output().unwrap().stdout, workload.answer.as_bytes());
        }
        cases += 1.0;
    }
    cases / started.elapsed().as_secs_f64()
}

/// The cases of a test that passes, and the seconds of the whole command.
fn test(arguments: &[&str], folder: &Path) -> (f64, f64) {
    let (started, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_puzzlewise")));
    command.args(["test", "--json", "--jobs", "1"]).args(arguments).env("XDG_CACHE_HOME", folder);
    let report: serde_json::Value = serde_json::from_str(&output_of(&mut command)).unwrap();
    (report["cases"].as_f64().unwrap(), started.elapsed().as_secs_f64())
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    println!("| C++ until its first case has run | Seconds |\n|---|---|");
    for (state, source) in
        [("Empty cache", "total.cpp"), ("Another source", "cuts.cpp"), ("Unchanged", "cuts.cpp")]
    {
        let problem = WORKLOADS.iter().find(|workload| source.starts_with(workload.program));
        let arguments = [problem.unwrap().problem, &[source, "--cases", "1"]].concat();
        println!("| {state} | {:.2} |", test(&arguments, folder).1);
    }
    println!("\n| Problem | Language | Bare loop | `test` | Ratio |\n|---|---|---|---|---|");
    for workload in &WORKLOADS {
        for (language, extension) in LANGUAGES {
            let source = format!("{}.{extension}", workload.program);
            let arguments = [workload.problem, &[&source]].concat();
            test(&[&arguments[..], &["--cases", "1"]].concat(), folder);
            let bare = bare_rate(workload, &source, folder);
            let (cases, seconds) = test(&arguments, folder);
            let (name, rate) = (workload.name, cases / seconds);
            println!("| {name} | {language} | {bare:.0} | {rate:.0} | {:.1}× |", rate / bare);
        }
    }
}
