//! What random shapes cannot show of earlier and hidden values: large inputs, strings and messages.

use std::collections::HashSet;

use super::{assert_reading, drawn, generate, numbers, parsed, shrunk};
use crate::{AnswerOrder, Random, Shape};

const STACK: &str = "n: 1..10^5;repeat n { either { 'push', x: 1..9;hidden size: prev(size, 0) + 1 } \
    or { 'pop';hidden size: prev(size, 0) - 1;require size >= 0 } }";

const SET: &str =
    "n: 1..10^5;repeat n { either { '+', x: 1..10^9 new } or { '-', y: taken from x } }";

const INTERVALS: &str =
    "n: 1..300;repeat n { l: 0..10^6, r: l..10^6;require r < earlier(l) or l > earlier(r) }";

#[test]
fn a_drifting_value_spreads_over_its_range() {
    for body in [
        "t: prev(t, 0)..10^6",
        "t: prev(t, 0)+1..10^6",
        "t: 0..prev(t, 10^6)-2",
        "t: 0..10^6;require t - prev(t, -5) >= 5",
        "l: prev(r, 0)+1..10^6, r: l..10^6",
        "either { a: 1..9, t: prev(t, 0)+1..10^6 } or { t: prev(t, 0)+1..10^6, b: 1..9 }",
    ] {
        let shape = parsed(&format!("n: 1..5000;repeat n {{ {body} }}"));
        for seed in 0..4 {
            let all = numbers(&generate(&shape, "largest", 2_000_000, seed).unwrap());
            let in_tenth =
                |tenth| all.iter().filter(|&&value| value > 9 && value / 100_000 == tenth).count();
            assert!(all[0] == 5000 && (0..10).all(|tenth| in_tenth(tenth) > 300), "{body}");
        }
    }
}

#[test]
fn the_largest_size_is_reached_where_there_is_just_room() {
    for (text, size) in [
        ("n: 1..5000;repeat n { t: prev(t, 0)+1..5000 }", 5000),
        ("n: 1..5000;repeat n { t: prev(t, 0)..3 }", 5000),
        ("n: 1..5000;a[n]: 1..10^9;repeat n { x: one of a }", 5000),
        ("n: 1..5000;repeat n { either { '+', w: /[a-z]{1,5}/ } or { '-', w: one of w } }", 5000),
        (STACK, 100_000),
        (SET, 100_000),
        ("n: 1..5000;a[n]: 1..9;b[n]: taken from a", 5000),
        ("n: 1..5000;repeat n { w: /[a-z]{1,5}/ new };repeat n { v: taken from w }", 5000),
        (INTERVALS, 300),
    ] {
        let shape = parsed(text);
        for family in ["largest", "maximum", "tiny"] {
            let (data, note) = drawn(&shape, family, 2_000_000, 1).unwrap();
            let written = shape.write(&data);
            assert!(
                note.is_none() && (family == "tiny" || written.starts_with(&format!("{size}\n"))),
                "{family} of {text}"
            );
            assert_eq!(shape.write(&shape.read(&written).unwrap()), written);
        }
    }
}

#[test]
fn long_inputs_whose_sizes_are_not_written_read_back() {
    for text in [
        "repeat 1..10^4 { k: 1..3;repeat k { x: 0..9 } };'0'",
        "hidden n: 1..10^4;a[n]: 1..9;b[n]: 1..9",
        "hidden r: 1..200, c: 1..300;g[r][c]: '.#'",
        "hidden n: 1..10^4;tree n",
        "hidden n: 1..10^5;s[2*n]: '()' balanced",
        "hidden n: 1..10^4;repeat n { x: 1..99, y: 1..99 };repeat 1..10^4 { q: 1..n }",
        "w[1..10^4]: /[a-z]{0,2}/, k: 1..9",
    ] {
        let shape = parsed(text);
        let written = generate(&shape, "random", 20_000, 0).unwrap();
        assert!(written.len() > 10_000, "{text}");
        assert_eq!(shape.write(&shape.read(&written).unwrap()), written, "{text}");
    }
}

#[test]
fn many_lines_that_each_hide_their_length_are_read() {
    let shape = parsed("repeat 1..20000 { hidden k: 1..20000;w[k]: /[a-z]{1,9}/ };sum k <= 20000");
    let text = "word\n".repeat(20_000);
    assert_eq!(shape.write(&shape.read(&text).unwrap()), text);
}

#[test]
fn a_given_input_is_held_to_what_needs_no_hidden_choice() {
    let names = "n: 1..9;repeat n { name: /[a-z]{1,5}/ };asked[1..3]: one of name";
    for (text, input, error) in [
        (STACK, "3\npush 4\npop\npush 1\n", ""),
        (STACK, "3\npush 4\npop\npop\n", "this breaks `require size >= 0`"),
        (SET, "3\n+ 4\n- 4\n+ 4\n", ""),
        (SET, "2\n+ 4\n+ 4\n", "in `x`, a value is there already"),
        (SET, "4\n+ 4\n+ 5\n- 4\n- 4\n", "values of `x` that are left"),
        ("a[3]: 1..9;b[3]: taken from a", "1 2 1\n2 1 2\n", "values of `a` that are left"),
        ("repeat 2 { x: 1..9 new;hidden y: taken from x }", "4\n4\n", ""),
        (INTERVALS, "3\n5 6\n1 2\n3 4\n", ""),
        (INTERVALS, "3\n5 6\n1 2\n3 5\n", "this breaks `require r < earlier(l)"),
        ("repeat 2 { s: /ab?/;require s != earlier(s) }", "ab\nab\n", "this breaks"),
        (
            "a[2]: 1..9;hidden h: taken from a;b: taken from a",
            "1 2\n7\n",
            "values of `a` that are left",
        ),
        ("hidden k: 1..1000;x: k * k", "49", ""),
        (
            "repeat 1 { either { 'add', id: 1..9 } or { 'get', y: one of id } }",
            "get 1",
            "values of `id`",
        ),
        ("hidden k: 1..1000;x: k * k", "1000001", "from 1 to 1000000"),
        ("hidden a[5]: 1..99;x: one of a", "100", "one of the values of `a`"),
        ("hidden n: 1..9;a[n]: 1..9;b[n]: 1..9", "1 2\n3\n", "2 values of `b`"),
        ("repeat 1..2 { x: 1..9 }", "1\n2\n3\n", "the end of the input"),
        ("repeat 2 { x: prev(x, 0)..9 decimals 1 }", "1.5\n1.4\n", "from 1.5 to 9.0"),
        ("repeat 2 { op: up|down;require op != prev(op, 'down') }", "up\nup\n", "this breaks"),
        ("repeat 2 { x: 1..9;repeat 1 { y: prev(x, 7) } }", "3\n7\n5\n3\n", ""),
        ("repeat 2 { a[1]: 1..9;x: one of a }", "1\n1\n2\n1\n", "one of the values of `a`"),
        (names, "2\nann\nbob\nbob ann bob\n", ""),
        (names, "2\nann\nbob\nbo\n", "one of the values of `name`"),
        ("root[1..9]: 1..9 binary, k: 1..9", "1 null 2 7\n", ""),
    ] {
        assert_reading(text, input, error);
    }
}

#[test]
fn shrinking_works_through_hidden_values_and_members() {
    type Fails = fn(&str) -> bool;
    let cases: [(&str, Fails, &str); 6] = [
        (SET, |text| text.matches('-').count() > 1, "4\n+ 1\n+ 2\n- 1\n- 2\n"),
        (INTERVALS, |text| numbers(text)[0] > 1, "2\n0 0\n1 1\n"),
        ("hidden k: 1..10^6;x: k * k", |text| numbers(text)[0] > 1000, "1024\n"),
        (STACK, |text| text.contains("pop\npop"), "4\npush 1\npush 1\npop\npop\n"),
        ("repeat 1..99 { t: prev(t, 0)+1..999 }", |text| numbers(text).len() > 2, "1\n2\n3\n"),
        (
            "w[1..50]: /[a-z]{1,9}/;x: one of w",
            |text| text.lines().next_back().unwrap().len() > 2,
            "aaa\naaa\n",
        ),
    ];
    for (text, fails, smallest) in cases {
        let shape = parsed(text);
        let inputs = (0..).map(|seed| shape.case(drawn(&shape, "random", 100, seed).unwrap().0));
        let case = inputs.take(50).find(|case| fails(&case.text)).unwrap();
        assert_eq!(shrunk(&shape, case, fails, 3000), smallest);
    }
}

#[test]
fn a_member_string_is_chosen_whole() {
    let (shape, mut random) =
        (parsed("n: 2..9;words[n][3]: 'a-z';asked[20]: one of words"), Random::new(0));
    let text = generate(&shape, "random", 80, random.bits()).unwrap();
    let (rows, asked) = text.trim_end().rsplit_once('\n').unwrap();
    let asked = HashSet::<_>::from_iter(asked.split(' '));
    assert!(asked.len() > 1 && asked.is_subset(&rows.lines().collect()), "{text}");
}

#[test]
fn an_input_has_a_limited_number_of_pairs_and_a_note_says_so() {
    let turns = "n: 1..10^5;repeat n { x: 1..10^9;require x != earlier(x) }";
    for (text, start) in [
        (turns.to_string(), "5000\n"),
        (format!("k: 1..10^5;a[k]: 1..9;{turns}"), "100000\n"),
        (format!("t: 1..100;repeat t {{ {turns} }}"), "100\n500\n"),
    ] {
        let shape = parsed(&text);
        let (data, note) = drawn(&shape, "largest", 2_000_000, 0).unwrap();
        assert!(
            shape.write(&data).starts_with(start) && note.unwrap().contains("`earlier`"),
            "{text}"
        );
        assert_eq!(drawn(&shape, "largest", 1000, 0).unwrap().1, None);
    }
}

#[test]
fn too_many_turns_with_earlier_are_refused() {
    let error =
        drawn(&parsed("repeat 30000 { x: 1..10^9;require x != earlier(x) }"), "random", 9, 0);
    assert!(error.unwrap_err().message.contains("too many turns"));
}

#[test]
fn sizes_that_fell_far_short_have_a_note() {
    let shape = parsed("n: 1..1000;repeat n { x: 1..10^9;require x > earlier(x) }");
    for seed in 0..4 {
        let (data, note) = drawn(&shape, "largest", 2_000_000, seed).unwrap();
        assert_eq!(note.is_some(), shape.count_values(&data) < 500);
    }
}

#[test]
fn rules_for_the_answer_are_read() {
    let rules = parsed(
        "answer in a;a[1..9]: 1..9;answer any order inside;answer within 10^-6;answer any case",
    )
    .answer;
    assert_eq!(
        (rules.order, rules.tolerance, rules.ignores_case),
        (AnswerOrder::AnyInside, Some(1e-6), true)
    );
    assert_eq!((rules.argument.as_deref(), rules.is_not_unique), (Some("a"), false));
}

#[test]
fn a_misuse_is_refused_with_its_cause() {
    for (text, cause) in [
        ("x: prev(x, 0)..9", "only inside a repeat"),
        ("repeat 2 { x: prev(x)..9 }", "expected `,`"),
        ("repeat 2 { x: prev(y, 0)..9 }", "a field of this repeat"),
        ("repeat 2 { a[2]: prev(a, 0)..9 }", "not a single value"),
        ("x: 1..9;y: one of x", "an earlier list"),
        ("s[3]: 'ab';c: one of s", "an earlier list"),
        ("repeat 2 { either { y: one of w } or { w: /a|b/ } }", "the same kind"),
        ("x: 1..9 new", "inside a repeat"),
        ("repeat 2 { a[2]: 1..9 new }", "only one named value"),
        ("x: 1..9;require x > earlier(x)", "inside a repeat"),
        ("repeat 2 { x: 1..9, y: earlier(x) }", "only in a `require`"),
        ("repeat 2 { x: 1..9;require x > earlier(earlier(x)) }", "another `earlier`"),
        ("repeat 2 { a[i in 1..2]: 1..9;require a[i] > earlier(a[1]) }", "a list's counter"),
        ("hidden x: 1..9", "describes no input"),
        ("hidden h[2]: 1..9;a[h[1]]: 1..9", "a hidden list"),
        ("x: 1..9, hidden y: 1..9", "expected `:`"),
        ("x: 1..9;answer in x", "a list that the function changes"),
        ("x: 1..9;answer within 2", "below 1"),
        ("x: 1..9;answer sorted", "`any order`"),
        ("repeat 2 { x: 1..9;answer any case }", "outside every block"),
    ] {
        let error = Shape::parse(&text.replace(';', "\n")).unwrap_err();
        assert!(error.message.contains(cause), "{text}: {error:?}");
    }
}
