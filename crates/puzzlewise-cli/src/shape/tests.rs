//! Whatever is generated, enumerated or shrunk must read back as valid.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::{Enumeration, MAX_VALUES, Random, Recipe, Shape, Size};
use crate::text::Fault;

const SHAPES: [&str; 21] = [
    "n: 1..2*10^5, k: 1..n\na[n]: -10^9..10^9 sorted distinct\ngrid[n][k]: 0..9",
    "n: 0..50, a[n]: 1..n distinct, x: -5..5",
    "n: 1..10^5\na[n]: 1..7 distinct",
    "t[0..50]: \"()\"\nu[1..9]: \"z-za-c\" sorted\nline[0..9]: \"a b\"",
    "n: 1..30, m: 1..30\nmaze[n][m]: \".#\" once \"ABC\"",
    "s[1..40]: \"ab\" once \"#\"\nq: 0..40\nrepeat q { l: 1..len(s), r: l+1..len(s) }",
    "n: 1..99, q: 1..99\nrepeat q {\n either {\n \"1\", l: 1..n, r: l..n\n } or {\n op: add|\"-\"\n x: 0..9\n }\n}",
    "t: 1..10^4\nrepeat t {\n n: 2..2*10^5\n a[n]: 0..1\n}\nsum n <= 2*10^5",
    "t: 1..100\nrepeat t {\n n: 1..99, m: 1..99\n g[n][m]: -1|1\n sum n*m <= 300\n}",
    "n: 1..500\nrepeat i in 2..n { p: 1..i-1 }",
    "n: 1..30\nrepeat i in 1..n { row[i]: 0..i }",
    "k: 0..20\na[2^k]: 0..2^64-1",
    "n: 1..10^5\ntree n, w: 1..9\nroot: 1..n",
    "n: 1..10^5, m: 0..10^5\ngraph n m connected",
    "n: 1..10^9, m: 0..10^5\ngraph n m, w: -9..9",
    "n: 2..99, m: 1..999\ngraph n m directed acyclic connected",
    "n: 1..99, m: 0..999\ngraph n m directed multi loops",
    "m: 0..99, n: 1..99\ngraph n m acyclic",
    "n: 3..99\ngraph n n connected",
    "m: 20..9999, n: 1..9999\ngraph n m connected acyclic",
    "a: 1..10^9, b: a..5, c: 10/(a-1)",
];

fn generate(shape: &Shape, family: &str, values: usize, seed: u64) -> Result<String, Fault> {
    let family = shape.families().into_iter().find(|known| known.name == family).unwrap();
    let Recipe::Style(style) = family.recipe else { unreachable!() };
    shape.generate(style, values, false, &mut Random::new(seed)).map(|data| shape.write(&data))
}

#[track_caller]
fn assert_valid(shape: &Shape, text: &str) {
    let loaded = shape.load(text).unwrap_or_else(|fault| panic!("{fault:?} in\n{text}"));
    assert_eq!(shape.write(&loaded), text);
}

/// The smallest input that shrinking reaches from `text` among those that `fails`.
fn shrunk(shape: &Shape, text: &str, mut fails: impl FnMut(&str) -> bool, steps: usize) -> String {
    let (mut best, taken) = (text.to_owned(), Cell::new(0));
    let mut test = |text: &str| {
        assert!(Size::of(text) <= Size::of(&best));
        let does_fail = fails(text);
        best = if does_fail { text.into() } else { std::mem::take(&mut best) };
        does_fail
    };
    shape.shrink(shape.load(text).unwrap(), &mut test, &|| taken.replace(taken.get() + 1) > steps);
    best
}

#[test]
fn enumerated_inputs_are_valid() {
    for text in SHAPES {
        let shape = Shape::parse(text).unwrap();
        let inputs = Vec::from_iter(Enumeration::new(&shape).take(200));
        assert!(!inputs.is_empty(), "{text}");
        inputs.iter().for_each(|data| assert_valid(&shape, &shape.write(data)));
    }
}

#[test]
fn enumeration_is_complete_only_when_it_gave_everything() {
    for (text, count) in [
        ("n: 1..3\na[n]: -1..1", Some(3 + 9 + 27)),
        ("a[3]: 1..5 sorted distinct", Some(10)),
        ("l: 1..4, r: l+1..4", Some(6)),
        ("s[2..3]: \"ab\" once \"#\"", Some(4 + 12)),
        ("t: 1..2\nrepeat t { x: 1..3 }\nsum x <= 3", Some(3 + 3)),
        ("tree 3", None),
        ("a[1000]: 0", None),
    ] {
        let shape = Shape::parse(text).unwrap();
        let mut all = Enumeration::new(&shape);
        let inputs = BTreeSet::from_iter(all.by_ref().map(|data| shape.write(&data)));
        assert_eq!(all.is_complete().then_some(inputs.len()), count, "{text}");
    }
}

#[test]
fn loading_refuses_each_broken_rule() {
    for (shape, text, cause) in [
        ("x: 1..5", "6", "from 1 to 5"),
        ("n: 1..5\na[n]: 1..9", "2\n1 2 3", "end of the line"),
        ("a[2]: 1..9 sorted", "2 1", "sorted"),
        ("a[2]: 1..9 distinct", "2 2", "repeats"),
        ("s[3]: \"a\" once \"b\"", "abb", "once"),
        ("repeat 2 { x: 1..9 }\nsum x <= 9", "5\n5", "from 1 to 4"),
        ("tree 4", "1 2\n2 3\n3 1", "cycle"),
        ("graph 4 3 connected", "1 2\n2 3\n3 1", "connect"),
        ("graph 3 2", "1 2\n2 1", "repeated"),
        ("graph 3 1", "2 2", "itself"),
        ("graph 3 3 directed acyclic", "1 2\n2 3\n3 1", "cycle"),
        ("graph 2 1 directed connected", "2 1", "reach"),
    ] {
        let fault = Shape::parse(shape).unwrap().load(text).unwrap_err();
        assert!(fault.message.contains(cause), "{shape}: {}", fault.message);
    }
}

#[test]
fn an_input_has_about_the_values_asked_for() {
    for text in [SHAPES[0], SHAPES[7], SHAPES[12], SHAPES[13], SHAPES[14], SHAPES[19]] {
        let shape = Shape::parse(text).unwrap();
        for (seed, family) in (0..).zip(shape.families()) {
            let tokens = Size::of(&generate(&shape, family.name, 3000, seed).unwrap()).tokens;
            assert!((1500..=4000).contains(&tokens), "{tokens} from {} of {text}", family.name);
        }
    }
}

#[test]
fn the_largest_inputs_reach_their_bounds() {
    let shape =
        Shape::parse("t: 1..100\nrepeat t {\n n: 1..5000\n a[n]: 0..1\n}\nsum n <= 5000").unwrap();
    assert!(generate(&shape, "longest", MAX_VALUES, 0).unwrap().starts_with("1\n5000\n"));
    assert!(generate(&shape, "largest", MAX_VALUES, 0).unwrap().starts_with("100\n50\n"));
    for (text, start) in [
        ("n: 1..10^9, m: 0..99\ngraph n m", "1000000000 99\n"),
        ("n: 1..10^7\nrepeat n { a[1000]: 0 }", "1999\n"),
    ] {
        assert!(
            generate(&Shape::parse(text).unwrap(), "largest", MAX_VALUES, 0)
                .unwrap()
                .starts_with(start)
        );
    }
}

#[test]
fn a_shape_that_cannot_be_met_is_blamed_at_its_place() {
    for (text, place) in [
        ("n: 1..9\nx: n+1..n", "n+1..n"),
        ("a[5]: 1..3 distinct", "a[5]: 1..3"),
        ("graph 3 9", "graph 3 9"),
        ("a[10^9]: 0", "a[10^9]: 0"),
        ("repeat 10^18 { a[0]: 0 }", "repeat 10^18"),
        ("repeat 9 { n: 2..9 }\nsum n <= 5", "sum n <= 5"),
    ] {
        let fault = generate(&Shape::parse(text).unwrap(), "random", 10, 0).unwrap_err();
        assert_eq!(&text[fault.span.unwrap()], place);
    }
}

#[test]
fn shrinking_keeps_what_the_failure_needs() {
    let numbers = |text: &str| {
        Vec::from_iter(text.split_whitespace().map(|token| token.parse::<i64>().unwrap()))
    };
    let tree = Shape::parse("n: 1..999\ntree n").unwrap();
    let has_fork = |text: &str| {
        numbers(text)[1..]
            .iter()
            .any(|v| numbers(text)[1..].iter().filter(|&u| u == v).count() >= 3)
    };
    assert_eq!(
        Size::of(&shrunk(&tree, &generate(&tree, "random", 200, 1).unwrap(), has_fork, 5000))
            .tokens,
        7
    );

    let query = Shape::parse("n: 1..999\na[n]: 0..99\ni: 1..n").unwrap();
    let points_at_77 =
        |text: &str| numbers(text)[numbers(text)[numbers(text).len() - 1] as usize] == 77;
    assert_eq!(shrunk(&query, "6\n5 6 7 77 9 1\n4\n", points_at_77, 5000), "1\n77\n1\n");
}

fn mangled() -> impl Strategy<Value = String> {
    let pieces = "0;1;-;9;10^18;10^37;n;m;*;/;^;(;);{;};[;];\n;,;..;|;\";repeat n {;either {;sum n <= 3\n; distinct; sorted; multi; acyclic";
    let edits = prop::collection::vec(
        (any::<Index>(), 0..3_usize, select(Vec::from_iter(pieces.split(';')))),
        1..3,
    );
    (select(&SHAPES[..]), edits).prop_map(|(text, edits)| {
        edits.into_iter().fold(text.to_owned(), |mut text, (place, removed, piece)| {
            let start = place.index(text.len());
            text.replace_range(start..text.len().min(start + removed), piece);
            text
        })
    })
}

fn check_family(shape: &Shape, family: Index, values: usize, seed: u64) -> Result<(), Fault> {
    let text = generate(shape, family.get(&shape.families()).name, values, seed)?;
    if text.len() < 5000 {
        assert_valid(shape, &text);
        let mut random = Random::new(seed);
        let fails = |text: &str| {
            assert_valid(shape, text);
            random.one_in(6)
        };
        shrunk(shape, &text, fails, 150);
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(971),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn generated_and_shrunk_inputs_are_valid(text in select(&SHAPES[..]), family: Index, values in 0..120_usize, seed: u64) {
        prop_assert_eq!(check_family(&Shape::parse(text).unwrap(), family, values, seed), Ok(()));
    }

    #[test]
    fn a_mangled_shape_works_or_has_a_fault_with_a_place(text in mangled(), family: Index, seed: u64) {
        if let Err(fault) = Shape::parse(&text).and_then(|shape| check_family(&shape, family, 30, seed)) {
            prop_assert!(fault.span.is_some_and(|span| text.get(span).is_some()));
        }
    }
}
