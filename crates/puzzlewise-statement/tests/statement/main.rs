//! Statements in each style, and the shapes that they give. Each was written for this test.

mod copies;
mod mutations;
mod refusals;

use std::time::Duration;

use puzzlewise_statement::{Limits, Signature, Statement, read_companion};
use puzzlewise_text::Diagnostic;

/// Blocks of a title, a statement and its shape.
const STYLES: [&str; 3] =
    [include_str!("calls.txt"), include_str!("prose.txt"), include_str!("blocks.txt")];

fn examples() -> impl Iterator<Item = [&'static str; 3]> {
    STYLES.into_iter().flat_map(|file| file.split("==== ").skip(1)).map(|block| {
        let (title, rest) = block.split_once('\n').unwrap();
        let (statement, shape) = rest.split_once("----\n").unwrap();
        [title, statement, shape]
    })
}

fn example(title: &str) -> &'static str {
    examples().find(|it| it[0] == title).unwrap()[1]
}

fn read(text: &str) -> Result<Statement, Diagnostic> {
    Statement::read(text, &Signature::default(), &[])
}

fn shape_of(text: &str) -> String {
    read(text).map_or_else(|error| error.message, |it| it.shape)
}

#[test]
fn each_statement_gives_its_shape() {
    let differences = examples().filter_map(|[title, statement, shape]| {
        let got = shape_of(statement);
        (got.trim() != shape.trim()).then(|| format!("==== {title}\n{got}"))
    });
    let differences = String::from_iter(differences);
    assert!(differences.is_empty(), "{differences}");
}

#[test]
fn samples_and_limits_are_read() {
    let Statement { samples, limits, .. } = read(example("test cases")).unwrap();
    assert_eq!(samples.len(), 1);
    assert_eq!(samples[0].input, "2\n3\n1 2 1\n1\n1\n");
    assert_eq!(samples[0].answer.as_deref(), Some("2\n1\n"));
    let time = Some(Duration::from_millis(1500));
    assert_eq!(limits, Limits { time, memory: Some(256), ..Limits::default() });
}

#[test]
fn a_signature_tells_a_tree_from_a_list() {
    let text = "Add them up.\nInput: top = [1,2,3]\nOutput: 6\nConstraints:\n1 <= top.length <= 9\n0 <= top[i] <= 5";
    let signature = Signature {
        parameters: vec!["top".into()],
        trees: vec!["top".into()],
        returns_nothing: false,
    };
    assert_eq!(shape_of(text), "top[1..9]: 0..5\n");
    assert_eq!(Statement::read(text, &signature, &[]).unwrap().shape, "top[1..9]: 0..5 binary\n");
}

#[test]
fn a_function_that_returns_nothing_answers_in_its_list() {
    let text = "Reverse a in place.\nInput: a = [1,2]\nOutput: [2,1]\nConstraints:\n1 <= a.length <= 9\n0 <= a[i] <= 5";
    let signature = Signature { returns_nothing: true, ..Signature::default() };
    assert_eq!(shape_of(text), "a[1..9]: 0..5\n");
    assert_eq!(
        Statement::read(text, &signature, &[]).unwrap().shape,
        "a[1..9]: 0..5\nanswer in a\n"
    );
}

#[test]
fn a_rule_counts_wherever_it_stands() {
    let text = example("a mean");
    for changed in [
        format!("{text}Note: It is guaranteed that all values of marks are distinct."),
        format!("Easy\nHint\nAll marks are distinct. {text}"),
        format!("{text}Hint: add them up.\nAll values of marks are unique."),
    ] {
        assert_eq!(
            shape_of(&changed),
            "marks[1..100]: 0..100 distinct\nanswer within 1e-5\n",
            "{changed}"
        );
    }
    let twice = example("test cases")
        .replace("It is guaranteed", "Each value appears twice. It is guaranteed");
    assert_eq!(read(&twice).unwrap().unread, ["Each value appears twice."]);
}

#[test]
fn the_answer_of_a_sample_is_left_out_where_it_names_a_node() {
    assert_eq!(read(example("nodes of a tree")).unwrap().samples[0].answer, None);
}

#[test]
fn competitive_companion_gives_samples_limits_and_files() {
    let json = r#"{"timeLimit": 500, "memoryLimit": 64, "input": {"type": "file", "fileName": "cows.in"},
        "output": {"type": "file", "fileName": "../cows.out"},
        "tests": [{"input": "1\r\n2", "output": "3\n"}, {"input": "", "output": ""}, {"input": "4\n"}]}"#;
    let (samples, limits) = read_companion(json).unwrap().unwrap();
    let texts = Vec::from_iter(samples.iter().map(|it| (&*it.input, it.answer.as_deref())));
    assert_eq!(texts, [("1\n2\n", Some("3\n")), ("4\n", None)]);
    let (time, input_file) = (Some(Duration::from_millis(500)), Some("cows.in".into()));
    assert_eq!(limits, Limits { time, memory: Some(64), input_file, output_file: None });
    assert!(read_companion("3 4\n").is_none());
}
