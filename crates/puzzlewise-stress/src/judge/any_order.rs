//! Comparing answers whose items may come in any order.
//!
//! Both sides are sorted, and each right item then takes the first that equals it. Sorting only
//! makes that quick: numbers within a tolerance need not sort alike.

use std::cmp::Ordering;

use super::compare::Comparison;
use super::run::Output;
use super::tree::Tree;
use super::value::Piece;
use puzzlewise_shape::AnswerOrder;
use puzzlewise_text::clipped;

impl Comparison {
    /// `None` if `got` is right, and otherwise what there is to say about it.
    pub(super) fn objection_in_any_order(&self, got: &Output, expected: &Output) -> Option<String> {
        let [mut got, mut right] = self.items([got, expected]);
        let is_inside_free = self.order == AnswerOrder::AnyInside;
        [&mut got, &mut right].into_iter().for_each(|items| sort(items, is_inside_free));
        let (item, verb) = match self.unmatched(&Vec::from_iter(&got), &right, is_inside_free)? {
            Ok(missing) => (missing, "is missing"),
            Err(extra) => (extra, "is too much"),
        };
        Some(format!("Any order is right, but `{}` {verb}.", clipped(&item.json(), 60)))
    }

    /// Those of two functions' lists. With a program, they are lines, or else the tokens of one line.
    fn items<'a>(&self, outputs: [&'a Output; 2]) -> [Vec<Tree<'a>>; 2] {
        if outputs.iter().all(|output| output.is_value()) {
            return outputs.map(|output| {
                let mut items = Tree::of_json(&output.text).into_items();
                // After a count, the order is that of the argument.
                if let (true, [Tree::Leaf(Piece::Number(_)), Tree::List(argument)]) =
                    (self.is_in_place, &mut items[..])
                {
                    let argument = std::mem::take(argument);
                    items.splice(1.., argument);
                }
                items
            });
        }
        let lines = outputs.map(Tree::lines);
        let is_flat =
            |lines: &[Vec<Tree<'_>>]| lines.len() < 2 || lines.iter().all(|line| line.len() == 1);
        let are_tokens = is_flat(&lines[1]) || (self.is_in_place && is_flat(&lines[1][1..]));
        lines.map(|lines| match are_tokens {
            true => lines.into_iter().flatten().collect(),
            false => lines.into_iter().map(Tree::List).collect(),
        })
    }

    /// An item of `right` that `got` lacks, or else as the error one that `got` has beyond those.
    fn unmatched<'t, 'a>(
        &self,
        got: &[&'t Tree<'a>],
        right: &'t [Tree<'a>],
        is_inside_free: bool,
    ) -> Option<Result<&'t Tree<'a>, &'t Tree<'a>>> {
        let mut got = got.to_vec();
        for (index, item) in right.iter().enumerate() {
            let rest = &mut got[index..];
            let Some(place) =
                rest.iter().position(|other| self.is_alike(other, item, is_inside_free))
            else {
                return Some(Ok(item));
            };
            rest[..=place].rotate_right(1);
        }
        got.get(right.len()).copied().map(Err)
    }

    fn is_alike(&self, got: &Tree<'_>, right: &Tree<'_>, is_free: bool) -> bool {
        match (got, right) {
            (Tree::Leaf(got), Tree::Leaf(right)) => self.is_same(got, right),
            (Tree::List(got), Tree::List(right)) if got.len() == right.len() => match is_free {
                true => self.unmatched(&Vec::from_iter(got), right, true).is_none(),
                false => got.iter().zip(right).all(|(got, right)| self.is_alike(got, right, false)),
            },
            _ => false,
        }
    }
}

fn sort(items: &mut [Tree<'_>], is_inside_free: bool) {
    for item in items.iter_mut().filter(|_| is_inside_free) {
        if let Tree::List(inner) = item {
            sort(inner, true);
        }
    }
    items.sort_by(order);
}

fn order(a: &Tree<'_>, b: &Tree<'_>) -> Ordering {
    match (a, b) {
        (Tree::Leaf(a), Tree::Leaf(b)) => {
            let ((a_number, a_text), (b_number, b_text)) = (sort_key(a), sort_key(b));
            let letters = |text| str::bytes(text).map(|byte| byte.to_ascii_lowercase());
            a_number
                .total_cmp(&b_number)
                .then_with(|| letters(a_text).cmp(letters(b_text)))
                .then(a_text.cmp(b_text))
        }
        (Tree::List(a), Tree::List(b)) => {
            let differences = a.iter().zip(b).map(|(a, b)| order(a, b));
            differences
                .chain([a.len().cmp(&b.len())])
                .find(|it| it.is_ne())
                .unwrap_or(Ordering::Equal)
        }
        (Tree::Leaf(_), Tree::List(_)) => Ordering::Less,
        (Tree::List(_), Tree::Leaf(_)) => Ordering::Greater,
    }
}

fn sort_key<'p>(piece: &'p Piece<'_>) -> (f64, &'p str) {
    let text = match piece {
        Piece::Number(text) | Piece::Word(text) => text,
        Piece::Text(text) => &**text,
        Piece::Boolean(value) => ["false", "true"][usize::from(*value)],
        Piece::Open | Piece::Close | Piece::Null => "",
    };
    (text.parse().unwrap_or(f64::MAX), text)
}

#[test]
fn items_may_come_in_any_order() {
    use AnswerOrder::{Any, AnyInside};
    let output = |text: &str| match text.starts_with('[') {
        true => Output {
            text: text.into(),
            form: super::Form::Value(&puzzlewise_code::outline::Spelling::JSON),
        },
        false => text.into(),
    };
    for (order, got, expected, is_right) in [
        (Any, "[2, 1, 1]", "[1, 2, 1]", true),
        (Any, "[2, 1]", "[1, 2, 1]", false),
        (Any, "[2, 2, 1]", "[1, 2, 1]", false),
        (Any, "[1, 2, 3]", "[2, 1]", false),
        (Any, "[[3], [1, 2]]", "[[1, 2], [3]]", true),
        (Any, "[[3], [2, 1]]", "[[1, 2], [3]]", false),
        (AnyInside, "[[3], [2, 1]]", "[[1, 2], [3]]", true),
        (AnyInside, "[[1], [2, 3]]", "[[1, 2], [3]]", false),
        (Any, "[[], [1]]", "[[1]]", false),
        (Any, "[[1.0000001, 1], [1.0, 2]]", "[[1.0, 1], [1.0000001, 2]]", true),
        (Any, "3 1 2", "1 2 3\n", true),
        (Any, "3 1 2", "1\n2\n3\n", true),
        (Any, "3 4\n1 2", "1 2\n3 4", true),
        (Any, "1 3\n2 4", "1 2\n3 4", false),
        (Any, "1 3 2 4", "1 2\n3 4", false),
        (Any, "2 1\n3 4", "1 2\n3 4", false),
        (AnyInside, "4 3\n2 1", "1 2\n3 4", true),
        (Any, "[[3, 4], [1, 2]]", "1 2\n3 4", true),
        (Any, "b a", "[\"a\", \"b\"]", true),
        (Any, "B a", "a b", false),
    ] {
        let objection = Comparison { order, ..Comparison::default() }
            .objection(&output(got), &output(expected));
        assert_eq!(objection.is_none(), is_right, "{got}");
    }
}
