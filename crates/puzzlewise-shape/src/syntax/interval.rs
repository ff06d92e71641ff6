//! Interval arithmetic: bounds on an expression whose fields are not all known yet.

use super::expression::{MAX_MAGNITUDE, Operator, Undefined};

/// Both ends are included.
pub type Interval = (i128, i128);

pub const ANY: Interval = (-MAX_MAGNITUDE, MAX_MAGNITUDE);

pub fn nearest_zero((low, high): Interval) -> i128 {
    0.clamp(low, high)
}

/// The `count` values of `range` that are nearest to `centre`, or all if it has fewer.
pub fn window((low, high): Interval, centre: i128, count: i128) -> Interval {
    let width = (count - 1).min(high - low);
    let start = (centre - width / 2).clamp(low, high - width);
    (start, start + width)
}

pub fn nonempty((low, high): Interval) -> Option<Interval> {
    (low <= high).then_some((low, high))
}

pub fn only_value((low, high): Interval) -> Result<i128, Undefined> {
    if low == high { Ok(low) } else { Err(Undefined::NotKnown) }
}

pub fn clamped((low, high): Interval) -> Interval {
    (low.clamp(ANY.0, ANY.1), high.clamp(ANY.0, ANY.1))
}

/// The least interval that holds all of `values`. It is empty if they are none.
pub fn hull(values: impl IntoIterator<Item = i128>) -> Interval {
    values.into_iter().fold((ANY.1, ANY.0), |(low, high), value| (low.min(value), high.max(value)))
}

/// `range` without the longest part at each end that is impossible.
pub fn trimmed(range: Interval, is_possible: impl Fn(Interval) -> bool) -> Option<Interval> {
    if !is_possible(range) {
        return None;
    }
    // Binary search from `end` towards `other`. All between them, taken together, is possible.
    let trim = |end: i128, other: i128| {
        let is_possible_up_to = |value: i128| is_possible((end.min(value), end.max(value)));
        if end == other || is_possible_up_to(end) {
            return end;
        }
        let (mut impossible, mut possible) = (end, other);
        while impossible.abs_diff(possible) > 1 {
            let middle = impossible.midpoint(possible);
            *(if is_possible_up_to(middle) { &mut possible } else { &mut impossible }) = middle;
        }
        possible
    };
    let low = trim(range.0, range.1);
    Some((low, trim(range.1, low)))
}

/// It holds every result of `operator` on values of `a` and `b`.
pub fn apply(operator: Operator, a: Interval, b: Interval) -> Interval {
    clamped(match operator {
        Operator::Add => (a.0 + b.0, a.1 + b.1),
        Operator::Subtract => (a.0 - b.1, a.1 - b.0),
        Operator::Multiply => product(a, b),
        Operator::Min => (a.0.min(b.0), a.1.min(b.1)),
        Operator::Max => (a.0.max(b.0), a.1.max(b.1)),
        Operator::Distance => magnitude((a.0 - b.1, a.1 - b.0)),
        Operator::Remainder => remainder(a, b),
        Operator::Gcd => gcd(magnitude(a), magnitude(b)),
        Operator::Divide if b.0.signum() * b.1.signum() <= 0 => ANY,
        // A huge exponent counts as an overflow even if the base is 0 or 1, so it is no corner.
        Operator::Power if b.0 < 0 || b.1 > u32::MAX.into() => ANY,
        Operator::Power if a.0 < 0 && b.0 == b.1 => {
            let (low, high) = if b.0 % 2 == 0 { magnitude(a) } else { a };
            (low.saturating_pow(b.0 as u32), high.saturating_pow(b.0 as u32))
        }
        Operator::Power if a.0 < 0 => ANY,
        Operator::Divide | Operator::Power => {
            corners(a, b, |a, b| operator.apply(a, b).unwrap_or(i128::MAX))
        }
    })
}

fn magnitude((low, high): Interval) -> Interval {
    (low.max(-high).max(0), low.abs().max(high.abs()))
}

fn remainder(a: Interval, b: Interval) -> Interval {
    if b.0 <= 0 || b.1 <= 0 {
        return (b.0.min(0), b.1.max(0));
    }
    match apply(Operator::Divide, a, b) {
        (quotient, most) if quotient == most => {
            let (least, most) = product((quotient, quotient), b);
            (a.0.saturating_sub(most).max(0), a.1.saturating_sub(least))
        }
        _ => (0, b.1 - 1),
    }
}

/// Neither operand is negative.
fn gcd(a: Interval, b: Interval) -> Interval {
    let at_most = |own: Interval| if own.0 > 0 { own.1 } else { a.1.max(b.1) };
    ((a.0 > 0 || b.0 > 0).into(), at_most(a).min(at_most(b)))
}

/// It saturates.
pub fn product(a: Interval, b: Interval) -> Interval {
    corners(a, b, i128::saturating_mul)
}

/// It saturates, and an end that has saturated outwards stays there.
pub fn sum(a: Interval, b: Interval) -> Interval {
    let add = |a: i128, b: i128, end| if a == end || b == end { end } else { a.saturating_add(b) };
    (add(a.0, b.0, i128::MIN), add(a.1, b.1, i128::MAX))
}

/// For an operation that is monotonic in each operand while the other is fixed.
fn corners(a: Interval, b: Interval, apply: impl Fn(i128, i128) -> i128) -> Interval {
    let [p, q, r, s] = [apply(a.0, b.0), apply(a.0, b.1), apply(a.1, b.0), apply(a.1, b.1)];
    (p.min(q).min(r).min(s), p.max(q).max(r).max(s))
}
