//! Shapes as users have stored them keep their meaning, and a seed gives known bytes.
//!
//! A file in `stored` and its line in [`MEANINGS`] may be added, but never changed. The digests are
//! an ordinary snapshot: when they change, the changelog says so.

use std::fmt::Write;
use std::{fs, thread};

use puzzlewise_catalog::TABLE;
use puzzlewise_shape::{Family, MAX_VALUES, Problem, Recipe};

use crate::{repository, run};

const STORED: &str = "crates/puzzlewise-cli/tests/cli/shapes/stored";

const EXAMPLES: [&str; 5] = ["brackets", "maze", "range-queries", "shortest-path", "tree-diameter"];

/// Each stored shape, a valid input, and one that breaks a single rule. Lines are parted by `;`.
const MEANINGS: [(&str, &str, &str); 26] = [
    ("conditions", "2 3;1 2;2 1;5", "2 3;1 2;1 2;5"),
    ("counters", "2;1;1;0 2", "2;2;1;0 2"),
    ("decimals-and-trees", "2 1;0.500 -1.000;0 1;1 null 2", "2 1;0.500 -1.000;0 1;1 2"),
    ("distinct-turns", "2;0 0;0 1;1;([]);a b", "2;0 0;0 0;1;([]);a b"),
    ("earlier-turns", "2;3;5;square 4 3", "2;3;6;square 4 3"),
    ("either", "3 2;1 2 3;-;9", "3 2;1 3 2;-;9"),
    ("graph", "3 2;1 2;3 2", "3 2;1 2;2 1"),
    ("graph-acyclic", "4 2;1 2;3 4", "4 3;1 2;2 3;3 1"),
    ("graph-any", "2 2;1 1 -9;1 1 9", "2 2;1 1 -9;1 3 9"),
    ("graph-connected", "3 2;1 2 5;3 2 5", "4 3;1 2 5;2 3 5;3 1 5"),
    ("graph-dag", "3 2;1 3;3 2", "3 2;1 3;2 3"),
    ("graph-directed", "2 2;1 2;2 1", "2 2;1 2;1 2"),
    ("graph-edges-first", "1 9;9 4", "1 9;9 9"),
    ("graph-loops", "2 2;1 1;1 2", "2 2;1 1;1 1"),
    ("graph-multi", "2 2;1 2;1 2", "2 2;1 2;2 2"),
    ("lists", "2 7 3 -5;-1 4;0 0 9", "2 7 3 -5;4 4;0 0 9"),
    ("paths", "2 2;1 2;2 1;S#;.E;1 2;3 4", "2 2;1 2;2 1;S#;#E;1 2;3 4"),
    ("redrawn", "2 1;1 2;3 4 5", "2 1;1 2;3 4 6"),
    ("sets", "3;+ 7;- 7;+ 7", "3;+ 7;- 7;- 7"),
    ("strings", ")(;abz;a b;2 2;A.;#B", ")(;zab;a b;2 2;A.;#B"),
    ("sum", "2;2;1 2;2;-3 4", "2;2;1 2;1;-3"),
    ("sum-either", "2;add 1000;print", "2;add 1000;print 1"),
    ("sum-length", "3 2;ab;c", "3 2;ab;cd"),
    ("sum-negative", "2;100;-50", "2;100;-49"),
    ("sum-product", "1;1 2;-1 1", "1;1 2;-1 0"),
    ("tree", "3;1 2 9;3 1 1;3", "3;1 2 9;2 1 1;3"),
];

fn open(path: &str) -> Problem {
    let problem =
        Problem::new(&fs::read_to_string(repository().join(path)).unwrap(), None).unwrap();
    assert!(problem.check_has_input().is_ok() && problem.shape.slips.is_empty(), "{path}");
    problem
}

fn stored(name: &str) -> Problem {
    open(&format!("{STORED}/{name}.shape"))
}

#[test]
fn stored_shapes_keep_their_meaning() {
    assert_eq!(fs::read_dir(repository().join(STORED)).unwrap().count(), MEANINGS.len());
    for (name, valid, invalid) in MEANINGS {
        let [valid, invalid] = [valid, invalid].map(|text| text.replace(';', "\n") + "\n");
        let problem = stored(name);
        assert_eq!(problem.admit(&valid).expect(name).text, valid);
        assert!(problem.admit(&invalid).is_err(), "{name}");
    }
}

/// FNV-1a of the inputs for each seed and size. The standard hasher differs between compilers.
fn digest(problem: &Problem, family: Family, runs: &[(u64, usize)]) -> u64 {
    let input = |&(seed, values)| problem.generate(family, values, seed).unwrap().0.into_bytes();
    runs.iter().flat_map(input).fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}

/// A line for each family, with digests at small sizes, at a large one, and perhaps at the largest.
fn digests(name: &str, problem: &Problem) -> String {
    let mut lines = String::new();
    for family in problem.families() {
        let mut sizes = vec![&[(1, 12), (2, 700)][..], &[(3, 30_000)]];
        // The other styles have the sizes of one of these, and differ only in their values.
        if matches!(family.recipe, Recipe::Written(_))
            || ["mixed", "largest", "longest", "dense"].contains(&family.name)
        {
            sizes.push(&[(4, MAX_VALUES)]);
        }
        let digests = sizes.iter().map(|runs| format!(" {:016x}", digest(problem, family, runs)));
        writeln!(lines, "{name} {}{}", family.name, String::from_iter(digests)).unwrap();
    }
    lines
}

#[test]
fn a_seed_gives_known_bytes() {
    let puzzles = || TABLE.iter().map(|entry| digests(entry.about.id, &entry.problem())).collect();
    let example = |name: &str| digests(name, &open(&format!("examples/{name}/problem.shape")));
    let all = thread::scope(|scope| {
        let shapes = MEANINGS.chunks(8).map(|part| {
            scope.spawn(|| part.iter().map(|(name, ..)| digests(name, &stored(name))).collect())
        });
        let others = [scope.spawn(puzzles), scope.spawn(|| EXAMPLES.map(example).concat())];
        let threads = Vec::from_iter(others.into_iter().chain(shapes));
        String::from_iter(threads.into_iter().map(|thread| thread.join().unwrap()))
    });
    insta::with_settings!({snapshot_path => ".", prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!("digests", all);
    });
}

#[test]
fn gen_prints_those_bytes() {
    let (path, problem) = (repository().join(STORED).join("sum.shape"), stored("sum"));
    let options = ["--family", "mixed", "--seed", "2", "--values", "700"];
    let printed = run(&[&["gen", path.to_str().unwrap()], &options[..]].concat()).out;
    assert_eq!(printed, problem.generate(problem.named_family("mixed"), 700, 2).unwrap().0);
}
