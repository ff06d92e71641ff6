//! Templates and mutations must seldom fail, and must reach the usual hard tests.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::{Dictionary, Random, Shape, Template};

/// The numbers of each input that `count` random templates give.
fn inputs(shape: &str, values: usize, count: usize) -> impl Iterator<Item = Vec<i64>> {
    let (shape, mut random) = (Shape::parse(shape).unwrap(), Random::new(0));
    (0..count).filter_map(move |_| {
        let data = Template::random(&shape, &mut random).draw(&shape, values)?;
        Some(shape.write(&data).split_whitespace().flat_map(str::parse).collect())
    })
}

#[test]
fn a_template_keeps_the_rules_of_lists_and_graphs() {
    let graphs = [
        "",
        "connected",
        "acyclic",
        "connected ordered",
        "directed",
        "directed connected",
        "directed acyclic connected",
        "directed ordered connected",
        "multi loops",
        "directed acyclic multi loops",
    ];
    let graphs = graphs.map(|rules| format!("n: 2..99, m: 1..300\ngraph n m {rules}, w: 1..9"));
    let others = [
        "n: 1..999\ntree n",
        "n: 1..999\np[n]: 1..n distinct",
        "n: 1..999\np[i in 2..n]: 1..i-1",
        "n: 2..30, m: 1..30\nmaze[n][m]: \".#\" once \"AB\"",
        "n: 1..999\ns[2*n]: \"()[]\" balanced",
        "t: 1..99\nrepeat t {\n n: 1..999\n a[n]: -9..9 sorted\n}\nsum n <= 999",
    ];
    for shape in graphs.iter().map(String::as_str).chain(others) {
        assert_eq!(inputs(shape, 200, 600).count(), 600, "{shape}");
    }
}

#[test]
fn templates_give_the_usual_hard_tests() {
    let has = |shape: &str, is_hard: fn(&[i64]) -> bool| {
        assert!(inputs(shape, 600, 8000).any(|numbers| is_hard(&numbers)), "{shape}")
    };
    // Only long ranges.
    has("q: 1..999\nrepeat q { l: 1..10^6, r: l..10^6 }", |all| {
        all[0] > 200 && all[1..].chunks(2).all(|query| query[1] - query[0] > 990_000)
    });
    // A list that rises and then falls.
    has("n: 1..999\na[n]: 1..10^9 distinct", |all| {
        let (left, right) = all[1..].split_at(all[0] as usize / 2);
        all[0] > 200 && left.is_sorted() && right.iter().rev().is_sorted()
    });
    // One value in half of the places, and two in a quarter each.
    has("n: 1..999\na[n]: 1..10^9", |all| {
        let count = |value: &i64| all[1..].iter().filter(|&other| other == value).count() as f64;
        let values = HashSet::<_>::from_iter(&all[1..]);
        let mut quarters = Vec::from_iter(
            values.into_iter().map(|value| (4.0 * count(value) / all[0] as f64).round() as i64),
        );
        quarters.sort_unstable();
        all[0] > 200 && quarters == [1, 1, 2]
    });
    // A bare majority, among values that all differ.
    has("n: 1..999\na[n]: 1..10^9", |all| {
        let different = HashSet::<_>::from_iter(&all[1..]).len() as i64;
        let count = |value: &i64| all[1..].iter().filter(|&other| other == value).count() as i64;
        all[0] > 200
            && different > all[0] / 3
            && all[1..].iter().any(|value| count(value) == all[0] / 2 + 1)
    });
    // One row, again and again.
    has("n: 1..999\nrepeat n { a: 1..10^9, b: 1..10^9, c: 1..10^9, d: 1..10^9 }", |all| {
        all[0] > 100
            && HashSet::<_>::from_iter(&all[1..]).len() == 4
            && all[1..].chunks(4).all(|row| row == &all[1..5])
    });
    // Each line uses what an earlier one has made, except the last.
    has("n: 1..999\nrepeat n { used: 1..10^9, made: 1..10^9 }", |all| {
        let lines = Vec::from_iter(all[1..].chunks(2));
        let is_made = |at: &usize| lines[..*at].iter().any(|line| line[1] == lines[*at][0]);
        let made = HashSet::<_>::from_iter(lines.iter().map(|line| line[1]));
        made.len() > 100 && (1..lines.len()).find(|at| !is_made(at)) == Some(lines.len() - 1)
    });
    // A clique beside isolated vertices.
    has("n: 1..999, m: 0..999\ngraph n m", |all| {
        let touched = HashSet::<_>::from_iter(&all[2..]).len() as i64;
        touched > 4 && all[0] > 2 * touched && all[1] == touched * (touched - 1) / 2
    });
    // A stack that is filled, and then drained.
    let stack = "q: 1..999\nrepeat q { either { '1'\nhidden d: prev(d, 0)+1 } or { '-1'\nhidden d: prev(d, 0)-1\nrequire d >= 0 } }";
    has(stack, |all| {
        all[0] > 200 && all[1..].is_sorted_by(|a, b| a >= b) && all[1..].iter().sum::<i64>() < 3
    });
    // Many tiny tests.
    has("t: 1..999\nrepeat t { n: 1..999, a[n]: 0..9 }", |all| all[0] >= 290);
    // Many small tests that all differ.
    has("t: 1..999\nrepeat t {\n n: 2..999\n repeat n { x: 1000..10^9 }\n}", |all| {
        all[0] > 50 && HashSet::<_>::from_iter(all).len() > all.len() / 3
    });
    // Half of the vertices on a path, and the others around its end.
    has("n: 1..999\ntree n", |all| {
        let degree = |vertex| all[1..].iter().filter(|&&end| end == vertex).count() as i64;
        let degrees = Vec::from_iter((1..=all[0]).map(degree));
        let on_path = degrees.iter().filter(|&&degree| degree == 2).count() as i64;
        all[0] > 200 && on_path > all[0] / 3 && degrees.iter().any(|&most| most > all[0] / 3)
    });
}

#[test]
fn detours_make_a_careless_dijkstra_quadratic() {
    // It goes through the edges of a vertex again for each old entry in its queue.
    let edges_seen = |all: Vec<i64>| {
        let (mut distances, start) = (vec![i64::MAX; all[0] as usize + 1], all[3]);
        let (mut queue, mut seen) = (BinaryHeap::from([Reverse((0, start))]), 0);
        distances[start as usize] = 0;
        while let Some(Reverse((distance, from))) = queue.pop() {
            for edge in all[4..].chunks(3).filter(|edge| edge[0] == from) {
                let (to, through) = (edge[1], distance + edge[2]);
                if through < distances[to as usize] {
                    distances[to as usize] = through;
                    queue.push(Reverse((through, to)));
                }
                seen += 1;
            }
        }
        seen
    };
    let shape = "n: 2..9999, m: 1..9999, fuel: 1..99, start: 1..n\ngraph n m directed, w: 0..10^9";
    // A careful one sees each of the 400 edges once.
    assert!(inputs(shape, 1200, 600).map(edges_seen).max() > Some(5000));
}

#[test]
fn mutations_lead_from_one_input_to_all_others() {
    for (text, count) in [
        ("n: 1..3\na[n]: -1..1", 3 + 9 + 27),
        ("s[1..3]: \"ab\"", 2 + 4 + 8),
        ("n: 1..3\ntree n", 1 + 2 + 3 * 2 * 4),
        ("n: 1..2\nrepeat n { either { x: 1..2 } or { 'none' } }", 3 + 9),
    ] {
        let (shape, mut random) = (Shape::parse(text).unwrap(), Random::new(0));
        let (mut data, mut seen) = (shape.simplest().unwrap(), HashSet::new());
        for _ in 0..5000 {
            data = shape.mutate(&data, &mut random).unwrap_or(data);
            seen.insert(shape.write(&data));
        }
        assert_eq!(seen.len(), count, "{text}");
    }
}

#[test]
fn quoted_words_and_numbers_are_written_as_they_are_and_with_one_edit() {
    let phrase = ["go north".to_owned()];
    for (text, wanted) in [
        ("s[1..30]: 'a-z '", &["go north\n", "go nrth\n", "north\n"][..]),
        ("n: 1..30;s[n]: 'A-Z'", &["5\nNORTH\n", "6\nNORRTH\n"]),
        ("w[1..9]: /[a-z]{1,9}/", &["go north\n", "go nroth\n"]),
        ("verb: /[a-z]{2}/, place: /[a-z]{1,9}/", &["go north\n", "go nort\n"]),
        ("x: 1..10^9", &["86400\n", "86401\n", "86399\n"]),
        ("x: -10^9..10^9 decimals 2", &["86400.01\n", "-86400.00\n"]),
    ] {
        let (shape, mut random) = (super::parsed(text), Random::new(0));
        let (data, dictionary) =
            (shape.simplest().unwrap(), Dictionary::new(&shape, &phrase, &[86400]));
        let made =
            (0..3000).filter_map(|turn| shape.quoting(&data, &dictionary, turn, &mut random));
        let made = HashSet::<_>::from_iter(made.map(|data| shape.write(&data)));
        wanted.iter().for_each(|input| assert!(made.contains(*input), "{input} of {text}"));
    }
}
