//! Runs a second of `puzzlewise test` with one job, beside a loop that only starts the program.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

const SECONDS: f64 = 2.0;

/// Solves max-cuts, whose inputs are all small.
const PROGRAM: &str = r#"fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    println!("{}", line.split(' ').map(|side| side.parse::<u64>().unwrap() - 1).product::<u64>());
}"#;

fn bare(program: &Path) -> io::Result<f64> {
    let (started, mut runs) = (Instant::now(), 0.0);
    while started.elapsed().as_secs_f64() < SECONDS {
        let mut child =
            Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.take().expect("it is piped").write_all(b"2 4\n")?;
        assert_eq!(child.wait_with_output()?.stdout, b"3\n");
        runs += 1.0;
    }
    Ok(runs / started.elapsed().as_secs_f64())
}

fn tested(program: &Path) -> io::Result<f64> {
    let (started, mut command) = (Instant::now(), Command::new(env!("CARGO_BIN_EXE_puzzlewise")));
    command.args([
        "test",
        "max-cuts",
        "--json",
        "--jobs",
        "1",
        "--seconds",
        &SECONDS.to_string(),
        "--",
    ]);
    let report: serde_json::Value = serde_json::from_slice(&command.arg(program).output()?.stdout)?;
    assert_eq!(report["verdict"], "passed");
    Ok(report["cases"].as_f64().unwrap_or(0.0) / started.elapsed().as_secs_f64())
}

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let (source, program) = (folder.path().join("cuts.rs"), folder.path().join("cuts"));
    std::fs::write(&source, PROGRAM)?;
    assert!(
        Command::new("rustc").arg("-O").arg(&source).arg("-o").arg(&program).status()?.success()
    );
    let (mut theirs, mut ours) = (0.0_f64, 0.0_f64);
    for _ in 0..3 {
        (theirs, ours) = (theirs.max(bare(&program)?), ours.max(tested(&program)?));
    }
    println!(
        "Runs a second: {theirs:.0} in a bare loop, {ours:.0} under test: {:.0}%",
        100.0 * ours / theirs
    );
    Ok(())
}
