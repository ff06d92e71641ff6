//! Times whole commands on 10^6 and 10^7 values, and checks their answers and their memory.
//!
//! Inputs are streamed to a file and their answers known by construction, since a child's peak
//! memory is never reported as less than its parent's.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// Writes an input of about this many values, and gives its answer.
type Workload = fn(&mut dyn Write, u64) -> io::Result<String>;

const WORKLOADS: [(&str, &str, Workload); 9] = [
    ("volleyball", "one long deuce", volleyball),
    ("difference-game", "shuffled", difference_game),
    ("board-cutting", "shuffled", board_cutting),
    ("equal-sums", "all zeros", zeros),
    ("equal-sums", "thousands of divisors", many_divisors),
    ("closest-triplet", "sorted", |out, count| triplet(out, count, |index, _| index)),
    ("closest-triplet", "shuffled", |out, count| triplet(out, count, shuffled)),
    ("surface-area", "a chequerboard", surface_area),
    ("min-cost-path", "every cell searched", min_cost_path),
];

const BYTES_A_VALUE: f64 = 40.0;

fn main() -> io::Result<()> {
    println!(
        "| Puzzle | Input | 10^6 values | 10^7 values | Ratio | Bytes a value beyond the file |"
    );
    println!("|---|---|---|---|---|---|");
    for (id, name, workload) in WORKLOADS {
        let (small, _) = measure(id, workload, 1_000_000)?;
        let (large, bytes) = measure(id, workload, 10_000_000)?;
        println!(
            "| {id} | {name} | {small:.3} s | {large:.3} s | {:.1} | {bytes:.1} |",
            large / small
        );
    }
    let pawns = "a1 a7 g1 g7 h8 d8 b6 b4 e7 e2 h5 f3";
    let hunt: Vec<_> = ["pawn-hunt", "queen", "d4"].into_iter().chain(pawns.split(' ')).collect();
    // Each pawn takes a move, and in this order each move takes a pawn.
    let (seconds, _) = fastest(&hunt, "12")?;
    println!("\npawn-hunt, a queen and 12 pawns on 8x8: {seconds:.3} s");
    Ok(())
}

/// Seconds, and bytes a value beyond the file's size.
fn measure(id: &str, workload: Workload, count: u64) -> io::Result<(f64, f64)> {
    let file = tempfile::NamedTempFile::new()?;
    let mut out = BufWriter::new(File::create(&file)?);
    let answer = workload(&mut out, count)?;
    out.flush()?;
    let (seconds, peak) = fastest(&[id, "-i", &file.path().to_string_lossy()], &answer)?;
    let bytes = (peak as f64 - file.as_file().metadata()?.len() as f64) / count as f64;
    assert!(bytes < BYTES_A_VALUE, "{id} took {bytes} bytes for each of {count} values");
    Ok((seconds, bytes))
}

/// The best time of three runs, and their peak memory.
fn fastest(arguments: &[&str], answer: &str) -> io::Result<(f64, u64)> {
    (0..3).try_fold((f64::INFINITY, 0), |(best, peak), _| {
        let started = Instant::now();
        let mut command = Command::new(env!("CARGO_BIN_EXE_puzzlewise"));
        let mut child = command.arg("solve").args(arguments).stdout(Stdio::piped()).spawn()?;
        let mut printed = String::new();
        child.stdout.take().expect("it is piped").read_to_string(&mut printed)?;
        let usage = child.wait4()?.rusage;
        assert_eq!(printed.trim(), answer, "{arguments:?}");
        Ok((best.min(started.elapsed().as_secs_f64()), peak.max(usage.maxrss)))
    })
}

/// A permutation of `0..count`, as the multiplier is a prime past any count.
fn shuffled(index: u64, count: u64) -> u64 {
    index * 2_654_435_761 % count
}

fn line(out: &mut dyn Write, count: u64, value: impl Fn(u64) -> u64) -> io::Result<()> {
    (0..count).try_for_each(|index| write!(out, "{} ", value(index)))?;
    writeln!(out)
}

fn volleyball(out: &mut dyn Write, count: u64) -> io::Result<String> {
    line(out, count + 1, |index| if index < count { index % 2 } else { 1 })?;
    line(out, 1, |_| 1).map(|()| "won".into())
}

/// The multiples of 3 from the second on, so one move is left.
fn difference_game(out: &mut dyn Write, count: u64) -> io::Result<String> {
    line(out, count, |index| 3 * (2 + shuffled(index, count))).map(|()| "P".into())
}

/// Both lists hold 0 to n - 1, so cost n - k is cut across k pieces and then across k + 1.
fn board_cutting(out: &mut dyn Write, count: u64) -> io::Result<String> {
    let n = count / 2;
    (0..2).try_for_each(|_| line(out, n, |index| shuffled(index, n)))?;
    Ok((1..=n).map(|k| u128::from((n - k) * (2 * k + 1))).sum::<u128>().to_string())
}

fn zeros(out: &mut dyn Write, count: u64) -> io::Result<String> {
    line(out, count, |_| 0).map(|()| "[0]".into())
}

/// Equal values split into parts of any length that divides their count.
fn many_divisors(out: &mut dyn Write, count: u64) -> io::Result<String> {
    const VALUE: u64 = 735_134_400;
    line(out, count, |_| VALUE)?;
    let lengths = (1..count).filter(|&length| count.is_multiple_of(length));
    Ok(format!("{:?}", lengths.map(|length| length * VALUE).collect::<Vec<_>>()))
}

/// The lists hold 0, 7 and 19 past each multiple of 30: 19, 30 and 37 lie closest.
fn triplet(out: &mut dyn Write, count: u64, order: fn(u64, u64) -> u64) -> io::Result<String> {
    let n = count / 3;
    [0, 7, 19].iter().try_for_each(|past| line(out, n, |index| 30 * order(index, n) + past))?;
    Ok("18".into())
}

/// No two towers touch.
fn surface_area(out: &mut dyn Write, count: u64) -> io::Result<String> {
    const HEIGHT: u64 = 1_000_000;
    let rows = count / 1000;
    (0..rows).try_for_each(|row| line(out, 1000, |column| (row + column) % 2 * HEIGHT))?;
    Ok((count / 2 * (2 + 4 * HEIGHT)).to_string())
}

/// The left and bottom edges cost 1, and the end so much that all else is reached before it.
fn min_cost_path(out: &mut dyn Write, count: u64) -> io::Result<String> {
    const END: u64 = 1_000_000_000;
    let last = count.isqrt() - 1;
    let cost = |row, column| match (row == last, column) {
        (true, column) if column == last => END,
        (true, _) | (_, 0) => 1,
        _ => 2 + shuffled(row * row + column * column * row, 997),
    };
    (0..=last).try_for_each(|row| line(out, last + 1, |column| cost(row, column)))?;
    Ok((2 * last + END).to_string())
}
