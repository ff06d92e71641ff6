//! One statement gives one shape, however it was copied or saved.

use puzzlewise_statement::text_of_html;

use crate::{example, examples, read, shape_of};

const SHAPE: &str = "n: 1..2*10^5\na[n]: -10^9..10^9\n";

fn without_comments(shape: &str) -> String {
    shape.split_inclusive('\n').filter(|line| !line.starts_with("# Copied")).collect()
}

fn statement([n, n_range, list, range]: [&str; 4]) -> String {
    format!(
        "Input\nThe first line contains an integer {n} ({n_range}).\n\n\
         The second line contains {n} integers {list} ({range}).\n\n\
         Output\nPrint the sum.\n\nExamples\nInput\nCopy\n2\n3 -4\nOutput\nCopy\n-1\n"
    )
}

#[test]
fn lost_powers_are_restored_and_named() {
    let shape = shape_of(&statement(["n", "1≤n≤2⋅105", "a1,a2,…,an", "−109≤ai≤109"]));
    assert_eq!(without_comments(&shape), SHAPE);
    assert!(shape.contains("105 as 10^5") && shape.contains("109 as 10^9"), "{shape}");
    let word = "Input: x = 5\nOutput: 5\nConstraints:\n-231 <= x <= 231 - 1";
    assert_eq!(without_comments(&shape_of(word)), "x: -2^31..2^31-1\n");
}

#[test]
fn a_number_stays_as_it_is_beside_a_power() {
    let text = "Input: x = 5, y = 1\nOutput: 5\nConstraints:\n1 <= x <= 105\n1 <= y <= 10^9";
    assert_eq!(shape_of(text), "x: 1..105\ny: 1..10^9\n");
}

#[test]
fn a_power_in_doubt_makes_the_shape_incomplete() {
    let bounded =
        |bounds: &str| read(&format!("Input: x = 100\nOutput: 5\nConstraints:\n{bounds}")).unwrap();
    assert_eq!(bounded("100 <= x <= 105").shape, "x: 100..105\n");
    assert_eq!(bounded("1 <= x <= 220").unread, ["whether it is right to read 220 as 2^20"]);
}

#[test]
fn the_rest_of_a_copied_page_is_no_part_of_the_last_answer() {
    let text = statement(["n", "1≤n≤9", "a1,a2,…,an", "−9≤ai≤9"]);
    let answer = |rest: &str| read(&format!("{text}{rest}")).unwrap().samples.remove(0).answer;
    assert_eq!(answer("Judge (c) Copyright 2020 A. Founder\nServer time").as_deref(), Some("-1\n"));
    assert_eq!(answer("Easy Problems\nTwo Knights").as_deref(), Some("-1\n"));
    assert_eq!(answer("Dynamic Programming\nTwo Knights"), None);
}

#[test]
fn formulas_may_be_copied_twice_or_in_unicode() {
    let styled = [
        "𝑛n",
        r"1≤𝑛≤2⋅1051 \le n \le 2 \cdot 10^5",
        r"𝑎1,𝑎2,…,𝑎𝑛a_1, a_2, \ldots, a_n",
        r"−109≤𝑎𝑖≤109-10^9 \le a_i \le 10^9",
    ];
    let twice = ["nn", "1≤n≤2⋅1051≤n≤2⋅105", "a1,a2,…,ana1,a2,…,an", "−109≤ai≤109−109≤ai≤109"];
    let unicode = ["n", "1 ≤ n ≤ 2×10⁵", "a₁, a₂, …, aₙ", "−10⁹ ≤ aᵢ ≤ 10⁹"];
    let broken = ["n\n", "1≤n≤2⋅105\n", "a1,a2,…,an\n", "−109≤ai≤109\n"];
    for formulas in [styled, twice, unicode, broken] {
        assert_eq!(without_comments(&shape_of(&statement(formulas))), SHAPE, "{formulas:?}");
    }
}

#[test]
fn html_reads_as_its_text_does() {
    let html = r#"<!doctype html><title>Input</title><script>let n = "<p>Output</p>";</script>
        <h3>Input</h3><p>The first line contains an integer <i>n</i> (1 &le; <i>n</i> &le; 2&middot;10<sup>5</sup>).
        <p>The second line contains <span class="MathJax">n</span><script type="math/tex">n</script> integers
        a<sub>1</sub>, ..., a<sub>n</sub> (-10<sup>9</sup> &lt;= a<sub>i</sub> &lt;= 10<sup>9</sup>).</p>
        <h3>Output</h3><p>Print the sum.</p>
        <h3>Sample Input</h3><button>Copy</button><pre>2<br>3 -4</pre><h3>Sample Output</h3><pre>-1</pre>"#;
    assert_eq!(shape_of(html), SHAPE);
    assert_eq!(shape_of(&text_of_html(html).unwrap()), SHAPE);
}

#[test]
fn line_ends_and_unseen_spaces_change_nothing() {
    for [title, text, _] in examples() {
        let saved = text.replace('\n', " \r\n").replace(" <= ", "\u{a0}<=\u{200b} ");
        assert_eq!(shape_of(&saved), shape_of(example(title)), "{title}");
    }
}
