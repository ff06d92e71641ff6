//! Comparing answers whose items may come in any order.
//!
//! Both sides are sorted and merged. Numbers within a tolerance need not sort alike, so the items that
//! are left over are then compared in pairs.

use std::cmp::Ordering;
use std::collections::VecDeque;

use super::compare::Comparison;
use super::run::Output;
use super::tree::Tree;
use super::value::Piece;
use puzzlewise_shape::AnswerOrder;
use puzzlewise_text::clipped;

enum Difference<'t, 'a> {
    Missing(&'t Tree<'a>),
    Extra(&'t Tree<'a>),
}

impl Comparison {
    /// `None` if `got` is right, and otherwise what there is to say about it.
    pub(super) fn objection_in_any_order(&self, got: &Output, expected: &Output) -> Option<String> {
        let [got, right] = self.items([got, expected]);
        self.objection_to_items(got, right)
    }

    /// The results of a class's operations come in order, whatever the order within each.
    pub(super) fn objection_to_results(&self, got: &Output, expected: &Output) -> Option<String> {
        let [got, right] = [got, expected].map(|output| Tree::of_json(&output.text).into_items());
        let counts = (got.len() != right.len()).then(String::new);
        let mut results = got.into_iter().zip(right).map(|pair| match pair {
            (Tree::Leaf(Piece::Void), _) | (_, Tree::Leaf(Piece::Void)) => true,
            (Tree::List(got), Tree::List(right)) if self.order != AnswerOrder::Fixed => {
                self.objection_to_items(got, right).is_none()
            }
            (got, right) => self.is_alike(&got, &right, false),
        });
        let place = results.position(|is_right| !is_right);
        place
            .map(|place| format!("The first wrong result is that of operation {place}."))
            .or(counts)
    }

    fn objection_to_items<'a>(
        &self,
        mut got: Vec<Tree<'a>>,
        mut right: Vec<Tree<'a>>,
    ) -> Option<String> {
        let is_inside_free = self.order == AnswerOrder::AnyInside;
        [&mut got, &mut right].into_iter().for_each(|items| sort(items, is_inside_free));
        let (item, fault) = match self.difference(&got, &right, is_inside_free)? {
            Difference::Missing(item) => (item, "missing"),
            Difference::Extra(item) => (item, "extra"),
        };
        Some(format!("Any order is right, but `{}` is {fault}.", clipped(&item.json(), 60)))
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

    /// Both are sorted.
    fn difference<'t, 'a>(
        &self,
        got: &'t [Tree<'a>],
        right: &'t [Tree<'a>],
        is_inside_free: bool,
    ) -> Option<Difference<'t, 'a>> {
        let (mut got, mut extra, mut missing) =
            (got.iter().peekable(), VecDeque::new(), Vec::new());
        for item in right {
            let is_alike = |other: &&Tree<'_>| self.is_alike(other, item, is_inside_free);
            extra.extend(std::iter::from_fn(|| {
                got.next_if(|other| !is_alike(other) && order(other, item).is_lt())
            }));
            missing.extend(got.next_if(is_alike).is_none().then_some(item));
        }
        extra.extend(got);
        for item in missing {
            match extra.iter().position(|other| self.is_alike(other, item, is_inside_free)) {
                Some(place) => _ = extra.remove(place),
                None => return Some(Difference::Missing(item)),
            }
        }
        extra.pop_front().map(Difference::Extra)
    }

    fn is_alike(&self, got: &Tree<'_>, right: &Tree<'_>, is_free: bool) -> bool {
        match (got, right) {
            (Tree::Leaf(got), Tree::Leaf(right)) => self.is_same(got, right),
            (Tree::List(got), Tree::List(right)) if got.len() == right.len() => match is_free {
                true => self.difference(got, right, true).is_none(),
                false => got.iter().zip(right).all(|(got, right)| self.is_alike(got, right, false)),
            },
            // An absent linked list or tree is the same as an empty one.
            (Tree::Leaf(Piece::Null), Tree::List(items))
            | (Tree::List(items), Tree::Leaf(Piece::Null)) => items.is_empty(),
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
        Piece::Open | Piece::Close | Piece::Null | Piece::Void => "",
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
