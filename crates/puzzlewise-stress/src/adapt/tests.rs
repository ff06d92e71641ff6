use puzzlewise_code::build::{Build, SourceFile};
use puzzlewise_code::call::{Call, MARK};
use puzzlewise_code::languages::Python;
use puzzlewise_shape::Shape;

use super::{Chooser, Harness, InputMode, Probe, candidates};
use crate::judge::{Comparison, Input, Run};

fn python(text: &str) -> SourceFile {
    SourceFile { name: "a.py".into(), path: "a.py".into(), text: text.into(), language: &Python }
}

/// The inputs from 1 to 30 on which `program` is wrong after adapting, on the first twenty.
fn wrong_after_adapting(right: fn(u32) -> String, program: fn(&[u32]) -> String) -> Vec<u32> {
    let input = |x: u32| Input { text: format!("{x}\n"), ..Input::default() };
    let probes = Vec::from_iter((1..=20).map(|x| Probe {
        input: input(x),
        expected: right(x).into(),
        is_example: x < 3,
    }));
    let run = |text: &str| {
        Run::printing(&program(&Vec::from_iter(
            text.split_whitespace().map(|word| word.parse().unwrap()),
        )))
    };
    let mut chooser = Chooser::new(
        &candidates(None, None, None).unwrap(),
        &Harness::default(),
        None,
        &probes,
        Comparison::default(),
    );
    while let Some((_, text)) = chooser.next_run() {
        chooser.report(run(&text));
    }
    let harness = chooser.finish().unwrap().harness;
    let is_wrong = |&x: &u32| {
        let output =
            harness.read(run(&harness.standard_input(None, &input(x)).unwrap())).unwrap().output;
        Comparison::default().objection(&output, &right(x).into()).is_some()
    };
    (1..=30).filter(is_wrong).collect()
}

fn square(x: u32) -> String {
    (x * x).to_string()
}

fn is_even(x: u32) -> String {
    ["YES", "NO"][x as usize % 2].into()
}

type Program = fn(&[u32]) -> String;

#[test]
fn labels_counts_and_foreign_words_are_looked_past() {
    let numbers: [Program; 4] = [
        |x| format!("Enter 1 number: The square is {}.", square(x[0])),
        |x| format!("Case #1: {}", x.get(1).map_or("".into(), |&x| square(x))),
        |x| format!("[{}]", square(x[0])),
        |x| format!("area={} cells\nDone", square(x[0])),
    ];
    numbers
        .into_iter()
        .for_each(|program| assert_eq!(wrong_after_adapting(square, program), [0; 0]));
    let words: [Program; 3] = [
        |x| ["Even number", "Odd number"][x[0] as usize % 2].into(),
        |x| (1 - x[0] % 2).to_string(),
        |x| is_even(x[0]).to_lowercase(),
    ];
    words
        .into_iter()
        .for_each(|program| assert_eq!(wrong_after_adapting(is_even, program), [0; 0]));
}

#[test]
fn adapting_hides_no_wrong_answer() {
    assert_eq!(
        wrong_after_adapting(square, |x| format!(
            "Square: {}",
            x[0] * x[0] + u32::from(x[0] % 25 == 3)
        )),
        [3, 28]
    );
    let numbers: [Program; 5] = [
        |x| format!("0 {}", square(x[0])),
        |x| format!("-{}", square(x[0])),
        |x| format!("{}0", square(x[0])),
        |x| format!("{}.5", square(x[0])),
        |x| format!("{}\n7", square(x[0])),
    ];
    numbers
        .into_iter()
        .for_each(|program| assert_eq!(wrong_after_adapting(square, program).len(), 30));
    assert_eq!(
        wrong_after_adapting(is_even, |x| ["YES", "None"][x[0] as usize % 2].into()).len(),
        15
    );
    let letter = |x| char::from(b'a' + (x % 26) as u8).to_string();
    assert_eq!(
        wrong_after_adapting(letter, |x| format!("z{}", char::from(b'a' + (x[0] % 26) as u8)))
            .len(),
        30
    );
    let words: [Program; 5] = [
        |x| ["not possible", "is possible"][x[0] as usize % 2].into(),
        |x| is_even(x[0] + 1),
        |x| is_even(x[0] + 1).to_lowercase(),
        |x| (x[0] % 2 == 1).to_string(),
        |x| format!("Answer: {}", is_even(x[0] + 1)),
    ];
    words
        .into_iter()
        .for_each(|program| assert_eq!(wrong_after_adapting(is_even, program).len(), 30));
}

/// The requests with which a listing would be tried.
fn requests(source: &str, shape: &str, input: &str) -> Vec<String> {
    let shape = Shape::parse(shape).unwrap();
    let sample = shape.arguments(&shape.read(input).unwrap());
    let found = candidates(Some(&python(source)), None, Some(&sample)).unwrap();
    let modes = found
        .iter()
        .filter(|candidate| matches!(candidate.build, Build::Caller { .. }))
        .flat_map(|candidate| &candidate.modes);
    modes
        .map(|(mode, _)| {
            if let InputMode::Call(call) = mode {
                call.request(&[&sample]).unwrap().trim().into()
            } else {
                panic!()
            }
        })
        .collect()
}

#[test]
fn only_the_work_of_a_listing_is_called() {
    let list = |source| requests(source, "n: 1..9\na[n]: 0..9", "2\n7 8\n");
    assert_eq!(
        list("def h(a): return 1\ndef f(a, n): return h(a) + 1\nprint(f([1], 1))"),
        [r#"["f", false, [], [[7, 8], 2]]"#, r#"["f", false, [], [[7, 8], 1]]"#]
    );
    assert_eq!(
        list("def f(a, n): return 1\nprint(f(b, len(b) - 1))")[0],
        r#"["f", false, [], [[7, 8], 1]]"#
    );
    assert_eq!(list("def f(a): return 1\nprint(f(input()) + 1)"), [""; 0]);
    let called =
        |source| Vec::from_iter(list(source).iter().map(|request| request[2..3].to_owned()));
    assert_eq!(called("def g(a): return 1\ndef f(a): return 2\nprint(f([1]))"), ["f"]);
    assert_eq!(
        called("def h(a): return 1\ndef f(a): return h(a) + 1\nprint(h([1]), f([1]))"),
        ["f"]
    );
    assert_eq!(list("def f(a):\n print(1)\n return 0\nf([1])")[1], r#"["f", true, [], [[7, 8]]]"#);
    assert_eq!(requests("x = 5\nprint(x * x)", "x: 1..9", "7\n"), [r#"["", true, [7], []]"#]);
    let grid = requests(
        "COLS = 3\nROWS = 3\ndef f(g): return ROWS * COLS",
        "r: 1..9, c: 1..9\ng[r][c]: 0..9",
        "1 2\n7 8\n",
    );
    assert_eq!(grid[1..], [r#"["f", false, [2, 1], [[[7, 8]]]]"#]);
}

#[test]
fn a_few_samples_do_not_match_words() {
    let probe = |(text, answer): (&str, &str)| Probe {
        input: Input { text: text.into(), ..Input::default() },
        expected: answer.into(),
        is_example: false,
    };
    let probes = [("abc", "cba"), ("hello", "olleh")].map(probe);
    let mut chooser = Chooser::new(
        &candidates(None, None, None).unwrap(),
        &Harness::default(),
        None,
        &probes,
        Comparison::default(),
    );
    while let Some((_, text)) = chooser.next_run() {
        chooser.report(Run::printing(&text));
    }
    assert_eq!(chooser.finish().unwrap().success, 0.0);
}

#[test]
fn a_function_is_not_called_in_place_of_a_driver_that_does_more() {
    let shape = Shape::parse("a[1]: 0..9").unwrap();
    let sample = shape.arguments(&shape.read("7").unwrap());
    let source = "def f(a): return 1\nprint(f([4]) + 1)";
    assert!(
        candidates(Some(&python(source)), None, Some(&sample))
            .unwrap_err()
            .help
            .unwrap()
            .to_string()
            .contains("`function` to f")
    );
}

#[test]
fn a_function_without_a_result_is_judged_by_what_it_printed_or_changed() {
    for (body, printed, answer, is_value) in
        [("return 1", "debug", "[9]", true), ("pass", "5", "5", false), ("pass", "\n", "[9]", true)]
    {
        let source = python(&format!("def f(): {body}"));
        let call = Call::bind(&source.outline().functions[0], &Python, &[]).unwrap();
        let harness = Harness { mode: InputMode::Call(call.into()), ..Harness::default() };
        let run = Run::printing(&format!("loading{MARK}{printed}{MARK}V[9]\nbye"));
        let output = harness.read(run).unwrap().output;
        assert_eq!((&*output.text, output.is_value()), (answer, is_value));
    }
}
