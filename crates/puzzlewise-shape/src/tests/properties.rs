//! What must hold for every shape.

use std::collections::BTreeSet;

use super::random_shape::random_shape;
use super::{shrunk, styles};
use crate::{Data, Dictionary, Enumeration, Random, Shape, Template};

/// Small shapes, each with its text, all its inputs, and whether reading can check every rule.
fn brute_forced(
    seeds: std::ops::Range<u64>,
) -> impl Iterator<Item = (Shape, String, BTreeSet<String>, bool)> {
    seeds.filter_map(|seed| {
        let (model, text) = random_shape(seed, 1);
        Some((parsed(&text)?, text, model.texts()?, !model.has_secret))
    })
}

/// A form may reuse a name that makes a sum's limit come too late, and a shape may hide too much.
/// Nothing else is refused.
fn parsed(text: &str) -> Option<Shape> {
    let causes = ["known before", "at most 16", "hidden list", "describes no input"];
    let is_expected = |message: &str| causes.iter().any(|cause| message.contains(cause));
    Shape::parse(text)
        .inspect_err(|error| assert!(is_expected(&error.message), "{error:?} in\n{text}"))
        .ok()
}

#[track_caller]
fn assert_reads_back(shape: &Shape, source: &str, text: &str) {
    let read =
        shape.read(text).unwrap_or_else(|error| panic!("{error:?} in {text:?} of\n{source}"));
    assert_eq!(shape.write(&read), text, "of\n{source}");
}

/// Some enumerated, drawn, mutated and shrunk inputs. The flag says whether one was drawn.
fn made_inputs(shape: &Shape, values: usize, random: &mut Random) -> (Vec<String>, bool) {
    let (_, style) = random.pick(&styles(shape));
    let drawn = shape.draw(style, values, random).ok();
    let was_drawn = drawn.is_some();
    let mut inputs = Vec::new();
    if let Some(drawn) = drawn {
        let retried =
            shape.draw_with_note(style, values, random.one_in(4), random).map(|(data, _)| data);
        let made: Vec<Data> = Enumeration::new(shape).take(10).chain(retried).collect();
        inputs.extend(made.iter().chain([&drawn]).map(|data| shape.write(data)));
        let template = Template::random(shape, random);
        for template in [template.mutated(shape, random), template] {
            inputs.extend(template.draw(shape, values).map(|data| shape.write(&data)));
        }
        let dictionary = Dictionary::new(shape, &["ab", "a a", "()", "10"].map(String::from), &[2]);
        let mut latest = drawn.clone();
        for _ in 0..4 {
            let quoting = shape.quoting(&latest, &dictionary, random.below(50), random);
            inputs.extend(quoting.map(|data| shape.write(&data)));
            latest = shape.mutate(&latest, random).unwrap_or(latest);
            inputs.push(shape.write(&latest));
        }
        let case = shape.case(drawn);
        // Shrinking a long input would take most of the test's time.
        let steps = if case.text.len() < 2000 { 30 } else { 0 };
        let fails = |text: &str| {
            inputs.push(text.into());
            random.one_in(4)
        };
        shrunk(shape, case, fails, steps);
    }
    (inputs, was_drawn)
}

#[test]
fn a_complete_enumeration_is_the_set_that_brute_force_finds() {
    let (mut complete, mut incomplete) = (Vec::new(), 0);
    for (shape, source, expected, _) in brute_forced(0..4000) {
        let mut enumeration = Enumeration::new(&shape);
        let (mut texts, mut given) = (BTreeSet::new(), BTreeSet::new());
        while let Some(data) = enumeration.next() {
            let text = shape.write(&data);
            assert!(expected.contains(&text), "{text:?} of\n{source}");
            assert!(
                given.insert((text.clone(), format!("{:?}", shape.arguments(&data)))),
                "twice: {text:?} of\n{source}"
            );
            texts.insert(text);
            assert!(!enumeration.is_complete() || texts == expected, "{source}");
        }
        if !enumeration.is_complete() {
            incomplete += 1;
            continue;
        }
        assert_eq!(texts, expected, "{source}");
        complete.extend((texts.len() > 1).then_some(source));
    }
    assert!(incomplete < 20, "{incomplete} shapes this small were not finished");
    for feature in [
        "either",
        " in ",
        "sum",
        "len(",
        "][",
        "sorted",
        "distinct",
        "once",
        "tree",
        "directed",
        "acyclic",
        "connected",
        "multi",
        "loops",
        " / ",
        " ^ ",
        "require",
        "not ",
        " or v",
        "prime(",
        "sum(",
        "count(",
        " % ",
        "gcd(",
        "abs(",
        "] != ",
        "distinct {",
        "descending",
        "decimals",
        ": /",
        "balanced",
        "binary",
        "from 0",
        "ordered",
        "prev(",
        "hidden",
        "one of m",
        "one of v",
        "repeat 0..",
        "/a?/",
        "taken from m",
        "taken from v",
        " new",
        "earlier(",
        "path 1 to 2",
        "'#' connected",
        "path 'S'",
        "path [1]",
    ] {
        let count = complete.iter().filter(|source| source.contains(feature)).count();
        assert!(count >= 5, "only {count} shapes have `{feature}`");
    }
}

#[test]
fn drawn_mutated_and_shrunk_inputs_are_among_those_that_brute_force_finds() {
    let (mut random, mut missed) = (Random::new(1), Vec::new());
    for (shape, source, expected, _) in
        brute_forced(10_000..14_000).filter(|(.., all, _)| !all.is_empty())
    {
        let (inputs, was_drawn) = made_inputs(&shape, random.below(20), &mut random);
        missed.extend((!was_drawn).then(|| source.clone()));
        inputs.iter().for_each(|text| assert!(expected.contains(text), "{text:?} of\n{source}"));
    }
    assert!(missed.is_empty(), "nothing was drawn of:\n{}", missed.join("\n"));
}

fn near_miss(text: &str, random: &mut Random) -> String {
    let mut pieces = Vec::from_iter(text.split_inclusive([' ', '\n']).map(String::from));
    let (at, other) = (random.below(pieces.len()), random.below(pieces.len()));
    let (word, end) = pieces[at].split_at(pieces[at].len() - 1);
    match random.below(7) {
        0 => pieces[at] = format!("{word}{}", if end == " " { "\n" } else { " " }),
        1 => pieces[at] = format!("{word} {word}{end}"),
        2 => pieces[at] = String::new(),
        3 => pieces.swap(at, other),
        _ => match word.parse::<i64>() {
            Ok(number) => pieces[at] = format!("{}{end}", number + random.pick(&[-1, 1])),
            Err(_) => {
                pieces[at] =
                    format!("{}{}{end}", random.pick(&["a", "X", "1"]), word.get(1..).unwrap_or(""))
            }
        },
    }
    pieces.concat()
}

/// What is left of a text without the blank lines, spaces, last `null`s and zeros after a point that
/// reading forgives.
fn words_by_line(text: &str) -> Vec<Vec<&str>> {
    text.lines()
        .map(|line| {
            Vec::from_iter(
                line.trim_end_matches([' ', 'n', 'u', 'l'])
                    .split_whitespace()
                    .map(|word| word.trim_end_matches(".0")),
            )
        })
        .filter(|line| !line.is_empty())
        .collect()
}

#[test]
fn reading_accepts_exactly_what_brute_force_finds() {
    let (mut random, mut refused) = (Random::new(2), 0);
    for (shape, source, expected, is_checked) in brute_forced(20_000..24_000) {
        for text in expected.iter().step_by(1 + expected.len() / 30) {
            assert_reads_back(&shape, &source, text);
            for _ in 0..if text.is_empty() { 0 } else { 4 } {
                let near = near_miss(text, &mut random);
                let Ok(data) = shape.read(&near) else {
                    assert!(!expected.contains(&near), "{near:?} of\n{source}");
                    refused += 1;
                    continue;
                };
                let written = shape.write(&data);
                assert!(expected.contains(&written) || !is_checked, "{near:?} of\n{source}");
                assert_eq!(words_by_line(&written), words_by_line(&near), "{source}");
            }
        }
    }
    assert!(refused > 10_000, "{refused}");
}

#[test]
fn larger_inputs_read_back() {
    let (mut random, mut checked) = (Random::new(3), 0);
    for seed in 30_000..30_800 {
        let (_, source) = random_shape(seed, random.pick(&[4, 20]));
        // Drawing is slow to give up on a shape that has no input.
        let Some(shape) = parsed(&source).filter(|shape| shape.simplest().is_some()) else {
            continue;
        };
        for text in made_inputs(&shape, random.below(100), &mut random).0 {
            assert_reads_back(&shape, &source, &text);
            checked += 1;
        }
    }
    assert!(checked > 3000, "{checked}");
}

#[test]
fn a_mangled_shape_works_or_has_an_error_with_a_place() {
    let pieces = "0;1;-;9;10^18;10^37;-10^37;v0;v1;*;/;^;(;);{;};[;];\n;,;..;|;';repeat v0 {;either {;sum v1 <= 3\n; distinct; sorted; multi; acyclic;%;==; or ;not ;sum(v0);v0[;\nrequire ; binary;prev(v1, 0);one of v0;taken from v0; new;earlier(v0); path 1 to 3;\nhidden ; balanced; decimals 30;.5;/a{9,}/;{999};|(;\\";
    let (pieces, mut random) = (Vec::from_iter(pieces.split(';')), Random::new(4));
    let mut worked = 0;
    for seed in 40_000..44_000 {
        let (_, mut source) = random_shape(seed, 1);
        // Most other edits are only syntax errors.
        let digits = Vec::from_iter(source.match_indices(['1', '2', '3']).map(|(at, _)| at));
        let start = if digits.is_empty() || random.one_in(2) {
            random.below(source.len())
        } else {
            random.pick(&digits)
        };
        source
            .replace_range(start..source.len().min(start + random.below(3)), random.pick(&pieces));
        match Shape::parse(&source) {
            Err(error) => {
                assert!(error.span.is_some_and(|span| source.get(span).is_some()), "{source}")
            }
            Ok(shape) => {
                let (inputs, was_drawn) = made_inputs(&shape, 30, &mut random);
                inputs.iter().for_each(|text| assert_reads_back(&shape, &source, text));
                worked += usize::from(was_drawn);
            }
        }
    }
    assert!(worked > 100, "{worked}");
}
