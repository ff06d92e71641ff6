//! The time to draw the largest input with a condition, at several sizes, and beside the same shape
//! without the condition.

use std::time::Instant;

use puzzlewise_shape::{MAX_VALUES, Random, Recipe, Shape};

const SIZES: [usize; 4] = [100_000, 200_000, 400_000, 800_000];

/// Each with a name, its text, and a text of the same layout without the rule.
const SHAPES: [(&str, &str, &str); 13] = [
    (
        "Distinct points",
        "repeat n distinct { x: 0..2000, y: 0..2000 }",
        "repeat n { x: 0..2000, y: 0..2000 }",
    ),
    (
        "A fixed sum",
        "k: 1..10^15\na[n]: 1..10^9\nrequire sum(a) == k",
        "k: 1..10^15\na[n]: 1..10^9",
    ),
    ("No fixed point", "p[i in 1..n]: 1..n distinct\nrequire p[i] != i", "p[n]: 1..n distinct"),
    ("A rising value", "repeat n { t: prev(t, 0)+1..10^9 }", "repeat n { t: 1..10^9 }"),
    (
        "A stack",
        "repeat n { either { 'push'\nhidden d: prev(d, 0)+1 } or { 'pop'\nhidden d: prev(d, 0)-1\nrequire d >= 0 } }",
        "repeat n { either { 'push' } or { 'pop' } }",
    ),
    ("Members of a list", "a[n]: 1..10^9\nb[n]: one of a", "a[n]: 1..10^9\nb[n]: 1..10^9"),
    (
        "Members so far",
        "repeat n { x: 1..10^9, y: one of x }",
        "repeat n { x: 1..10^9, y: 1..10^9 }",
    ),
    (
        "A set with removals",
        "repeat n { either { '+', x: 1..10^9 new } or { '-', y: taken from x } }",
        "repeat n { either { '+', x: 1..10^9 } or { '-', y: 1..10^9 } }",
    ),
    ("A list rearranged", "a[n]: 1..10^9\nb[n]: taken from a", "a[n]: 1..10^9\nb[n]: 1..10^9"),
    ("A path in a graph", "graph n n directed path 1 to n", "graph n n directed"),
    ("A connected maze", "g[n/400][400]: '.#' walls '#' connected", "g[n/400][400]: '.#'"),
    ("Hidden values", "repeat n { hidden k: 1..10^4\nx: k * k }", "repeat n { x: 1..10^8 }"),
    ("No count", "repeat 1..n { x: 1..10^9 }", "repeat n { x: 1..10^9 }"),
];

/// A draw that meets its condition by luck needs no repair, so one seed would mislead.
const SEEDS: u64 = 10;

/// The mean over the seeds.
fn seconds(body: &str, size: usize) -> f64 {
    let shape = Shape::parse(&format!("n: 2..{size}\n{body}")).expect("the shape is valid");
    let largest = shape.families().into_iter().find(|family| family.name == "largest");
    let Some(Recipe::Style(style)) = largest.map(|family| family.recipe) else { unreachable!() };
    let run = |seed| {
        let started = Instant::now();
        let data = shape.draw(style, MAX_VALUES, &mut Random::new(seed)).expect("it has inputs");
        let text = shape.write(&data);
        assert!(text.starts_with(&format!("{size}\n")), "the largest size was not reached");
        started.elapsed().as_secs_f64()
    };
    (0..SEEDS).map(run).sum::<f64>() / SEEDS as f64
}

fn main() {
    println!("Microseconds for each of n items, and without the condition in brackets:");
    println!("| Condition | {} |", SIZES.map(|size| format!("n = {size}")).join(" | "));
    for (name, body, plain) in SHAPES {
        let cell = |size: usize| {
            let each = |body: &str| 1e6 * seconds(body, size) / size as f64;
            format!("{:.2} ({:.2})", each(body), each(plain))
        };
        println!("| {name} | {} |", SIZES.map(cell).join(" | "));
    }
}
