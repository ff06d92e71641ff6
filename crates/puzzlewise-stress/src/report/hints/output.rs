//! Causes that show in a wrong output. It may be huge, so nothing here collects its tokens.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use puzzlewise_text::{Advice, Mention};

/// The moduli that problems ask for.
const MODULI: [(u64, &str); 5] = [
    (1_000_000_007, "10^9 + 7"),
    (998_244_353, "998244353"),
    (1_000_000_009, "10^9 + 9"),
    (1_000_000_000, "10^9"),
    (1_000_003, "10^6 + 3"),
];

/// Answers that a program may print twice, having gone on after the first.
const ANSWER_WORDS: [&str; 6] = ["yes", "no", "true", "false", "possible", "impossible"];

/// Quota are round too, so a remainder this near a round modulus, or 0, is most often chance.
const NEAR_ROUND: u64 = 10;

/// The error that most judges allow.
const NEAR: f64 = 1e-6;

pub const OTHER_ORDER: &str = "It has the same items, in another order. If any order is right, add `answer any order` \
    to the shape, or `answer any order inside` for the inner lists too.";

pub fn hint(got: &str, expected: &str) -> Option<Advice> {
    let [got_count, count] = [got, expected].map(|text| text.split_whitespace().count());
    if got_count == 0 {
        return Some(
            "The program printed nothing. Every input needs an answer, on standard output.".into(),
        );
    }
    if count == 0 {
        return Some(
            "The reference printed nothing on this input. Check that it prints its answer.".into(),
        );
    }
    if got.split_whitespace().eq(expected.split_whitespace()) {
        return None;
    }
    if got_count == count
        && got
            .split_whitespace()
            .zip(expected.split_whitespace())
            .all(|(got, right)| got.eq_ignore_ascii_case(right))
    {
        return Some(Advice::new(
            "Only the letter case differs. If the judge allows that, {}.",
            [Mention::TurnOn("ignore-case")],
        ));
    }
    if has_same_items(got, expected) {
        return Some(OTHER_ORDER.into());
    }
    let mut pairs = got.split_whitespace().zip(expected.split_whitespace());
    let difference = pairs.find(|(got, right)| got != right).filter(|_| got_count == count);
    let of_number = |(got, right)| {
        modulus(got, right).or_else(|| overflow(got, right)).or_else(|| rounding(got, right))
    };
    let of_decimals = |(got, right): (&str, &str)| {
        let (printed, exact): (f64, f64) = (got.parse().ok()?, right.parse().ok()?);
        let is_near = right.contains('.') && (printed - exact).abs() <= NEAR * exact.abs().max(1.0);
        let how = if printed == exact {
            "the same, but is written in another way"
        } else {
            "nearly the same"
        };
        is_near.then(|| {
            Advice::from(format!("The value is {how}. If the judge allows a small error, "))
                .then(Advice::new("{}.", [Mention::Set("tolerance", "0.000001".into())]))
        })
    };
    difference.and_then(of_decimals).or(difference.and_then(of_number).map(Advice::from)).or_else(|| {
        has_text_around(got, expected, count).then(|| {
            if has_only_answers(got, expected) {
                "The right answer is there, but so is more. Look for a missing `return` or `break` after an answer is printed, or for an extra print.".into()
            } else {
                "The right answer is there, with a prompt or debug text around it. Print the answer alone; the rest can go to standard error.".into()
            }
        })
    })
}

/// Whether the two have the same words and numbers, but not in the same order.
fn has_same_items(got: &str, expected: &str) -> bool {
    fn items(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| c.is_whitespace() || "[],".contains(c)).filter(|item| !item.is_empty())
    }
    // Sums of hashes need no memory, and are equal by chance too seldom to matter.
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let sum = |text| items(text).map(|item| hasher.hash_one(item)).fold(0, u64::wrapping_add);
    sum(got) == sum(expected) && items(got).ne(items(expected))
}

/// Whether each token could be an answer itself.
fn has_only_answers(got: &str, expected: &str) -> bool {
    let ends = [expected.split_whitespace().next(), expected.split_whitespace().next_back()];
    got.split_whitespace().all(|token| {
        token.parse::<f64>().is_ok()
            || ends.contains(&Some(token))
            || ANSWER_WORDS.iter().any(|word| word.eq_ignore_ascii_case(token))
    })
}

/// Whether the answer stands at either end, and the rest is not just more numbers.
fn has_text_around(got: &str, expected: &str, expected_tokens: usize) -> bool {
    fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric() && c != '-').filter(|word| !word.is_empty())
    }
    fn starts_with<'a>(
        mut all: impl Iterator<Item = &'a str>,
        mut start: impl Iterator<Item = &'a str>,
    ) -> bool {
        start.all(|word| all.next().is_some_and(|other| other.eq_ignore_ascii_case(word)))
    }
    let has_text = got.split_whitespace().any(|token| token.parse::<f64>().is_err())
        || (expected_tokens == 1 && got.trim().contains('\n'));
    has_text
        && words(expected).next().is_some()
        && words(got).count() > words(expected).count()
        && (starts_with(words(got), words(expected))
            || starts_with(words(got).rev(), words(expected).rev()))
}

/// Of an integer of any length.
fn remainder(integer: &str, modulus: u64) -> Option<u64> {
    let digits = integer.strip_prefix('-').unwrap_or(integer);
    let size = (digits.chars())
        .try_fold(0, |rest, digit| Some((10 * rest + u64::from(digit.to_digit(10)?)) % modulus))?;
    Some(if digits.len() < integer.len() { (modulus - size) % modulus } else { size })
}

fn modulus(got: &str, right: &str) -> Option<String> {
    if got.parse::<i128>().is_ok_and(|got| right.parse() == Ok(got)) {
        return Some(
            "The value is right, but it has a sign or a zero in front that the answer lacks."
                .into(),
        );
    }
    MODULI.into_iter().find_map(|(modulus, name)| {
        let rest = remainder(got, modulus).filter(|&rest| remainder(right, modulus) == Some(rest))?;
        let is_chance = modulus % 10 == 0 && rest.min(modulus - rest) < NEAR_ROUND;
        let is_reduced = |text: &str| text == rest.to_string() && !is_chance;
        match (is_reduced(got), is_reduced(right)) {
            (true, false) => Some(format!("This is the right answer modulo {name}. Here the exact answer is wanted.")),
            (false, true) => Some(format!(
                "This is right only modulo {name}. Take the remainder last of all, and make sure that it is not negative."
            )),
            _ => None,
        }
    })
}

fn overflow(got: &str, right: &str) -> Option<String> {
    let (printed, exact): (i128, i128) = (got.parse().ok()?, right.parse().ok()?);
    let is_wrapped = |bits: &u32| {
        printed != exact
            && printed.wrapping_sub(exact) % (1 << bits) == 0
            && printed.unsigned_abs() < 1 << bits
    };
    let bits = [64, 32].into_iter().find(is_wrapped)?;
    Some(format!(
        "This is the right answer wrapped to {bits} bits: an integer overflow. Use a wider type."
    ))
}

fn rounding(got: &str, right: &str) -> Option<String> {
    let (printed, exact): (f64, i128) = (got.parse().ok()?, right.parse().ok()?);
    let error = (printed - exact as f64).abs() / (exact as f64).abs().max(1.0);
    // A double holds 53 bits, and C++ prints it to six figures.
    if (exact.unsigned_abs() > 1 << 53 && error < 1e-15)
        || (got.contains(['e', 'E']) && error < 1e-5)
    {
        return Some("This is the right answer rounded to a double, a floating-point number. Keep to integers.".into());
    }
    (got.contains('.') && error == 0.0).then(|| {
        "The value is right, but it is printed as a floating-point number. Print an integer.".into()
    })
}

#[test]
fn the_output_shows_some_causes() {
    for (got, expected, cause) in [
        ("-2147479015", "2147488281", Some("32 bits")),
        ("-9223372036854775808", "9223372036854775808", Some("64 bits")),
        ("9007199254740992", "9007199254740993", Some("double")),
        ("1e+06", "1000001", Some("double")),
        ("50.0", "50", Some("floating")),
        ("Enter the square: 50", "50", Some("prompt")),
        ("answer=50\n", "50", Some("prompt")),
        ("", "50", Some("nothing")),
        ("5", "1000000012", Some("modulo 10^9 + 7")),
        ("0", "998244353", Some("modulo 998244353")),
        ("-1", "1000000006", Some("negative")),
        ("0", "3000000000", None),
        ("-1", "999999999", None),
        ("1000000001", "1", None),
        ("234567", "5000234567", Some("modulo 10^9.")),
        ("NO\nYES", "NO", Some("`return`")),
        ("-1\n5", "-1", Some("`return`")),
        ("Yes", "YES", Some("`ignore-case`")),
        ("-0", "0", Some("sign")),
        ("007", "7", Some("zero")),
        ("1 2", "1  2", None),
        ("[2, 1]", "[1, 2]", Some("another order")),
        ("[[1], [2]]", "[[1, 2]]", None),
        ("0.0", "0.000000000", Some("`tolerance`")),
        ("0.3333333", "0.333333333", Some("nearly")),
        ("51", "50", None),
        ("6 8 12", "6 8", None),
        ("150", "50", None),
    ] {
        let hint = hint(got, expected).map(|hint| hint.to_string());
        assert_eq!(hint.is_some(), cause.is_some(), "{got}");
        assert!(hint.unwrap_or_default().contains(cause.unwrap_or_default()), "{got}");
    }
}
