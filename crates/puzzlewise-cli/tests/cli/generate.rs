use std::fs;

use crate::{repository, run};

/// FNV-1a, which unlike the standard hasher is the same in every release.
fn digest(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

fn families(problem: &str) -> Vec<String> {
    let refusal = run(&["gen", problem, "--family", "?"]).err;
    refusal.trim().split("choose from ").nth(1).unwrap().split(", ").map(String::from).collect()
}

/// A user's saved seeds depend on these. A line may be added, but never changed.
#[test]
fn a_named_family_prints_the_same_bytes_for_ever() {
    let path = repository().join("crates/puzzlewise-cli/tests/cli/digests.txt");
    let committed = fs::read_to_string(path).unwrap();
    let ids = run(&["list"])
        .out
        .lines()
        .map(|line| line.split(' ').next().unwrap().to_owned())
        .collect::<Vec<_>>();
    let shapes = ["brackets", "maze", "range-queries", "shortest-path", "tree-diameter"]
        .map(|name| format!("examples/{name}/problem.shape"));
    let mut lines = String::new();
    for name in ids.iter().chain(&shapes) {
        let problem = if ids.contains(name) {
            name.clone()
        } else {
            repository().join(name).display().to_string()
        };
        for family in families(&problem) {
            let inputs = [("1", "12"), ("2", "700")].map(|(seed, values)| {
                run(&["gen", &problem, "--family", &family, "--seed", seed, "--values", values]).out
            });
            assert!(inputs.iter().all(|input| !input.is_empty()), "{name} {family}");
            lines += &format!("{name} {family} {:016x}\n", digest(&inputs.concat()));
        }
    }
    assert!(lines.lines().eq(committed.lines()), "the digests are now:\n{lines}");
}

#[test]
fn every_example_shape_gives_inputs() {
    let shapes = Vec::from_iter(fs::read_dir(repository().join("examples/shapes")).unwrap());
    assert_eq!(shapes.len(), 20);
    for (seed, shape) in shapes.into_iter().enumerate() {
        let generated =
            run(&["gen", shape.unwrap().path().to_str().unwrap(), "--seed", &seed.to_string()]);
        assert!(generated.status == 0 && !generated.out.is_empty(), "{generated:?}");
    }
}

#[test]
fn a_bad_shape_is_refused_at_its_line_and_column() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.shape");
    for (text, place) in
        [("n: 1..9\na[m]: 0..1", "bad.shape:2:3"), ("n: 1..9\r\nx: n+1..n", "bad.shape:2:4")]
    {
        fs::write(&path, text).unwrap();
        run(&["gen", path.to_str().unwrap()]).assert_refused(place);
    }
    run(&["gen", "bishop", "--values", "1e7"]).assert_refused("2*10^6");
}
