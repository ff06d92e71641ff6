//! `random_shape` builds shapes, `model` says by brute force what they mean, and `properties` holds
//! the code to that. The others have what small random shapes cannot show: sizes, structures and
//! messages.

mod generate;
mod memory;
mod model;
mod paths;
mod properties;
mod random_shape;
mod read;
mod shrink;
mod templates;
mod watch;

pub use watch::count_term;

use super::{Case, Data, Random, Recipe, Shape, Shrinker, Size, Style};
use puzzlewise_text::Diagnostic;

/// Lines may be parted by `;`.
fn parsed(text: &str) -> Shape {
    Shape::parse(&text.replace(';', "\n")).unwrap()
}

/// Reading `input` gives a message that has `error`, or no message if that is empty.
#[track_caller]
fn assert_reading(shape: &str, input: &str, error: &str) {
    let said = parsed(shape).read(input).err().map(|error| error.message).unwrap_or_default();
    assert!(said.contains(error) && said.is_empty() == error.is_empty(), "{input:?}: {said}");
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|token| token.parse().unwrap()).collect()
}

fn styles(shape: &Shape) -> Vec<(&'static str, Style)> {
    let style = |family: super::Family| match family.recipe {
        Recipe::Style(style) => (family.name, style),
        Recipe::Written(_) => unreachable!(),
    };
    shape.families().into_iter().map(style).collect()
}

/// An input, and the note on it.
type Drawn = Result<(Data, Option<String>), Diagnostic>;

fn drawn(shape: &Shape, family: &str, values: usize, seed: u64) -> Drawn {
    let (_, style) = styles(shape).into_iter().find(|(name, _)| *name == family).unwrap();
    shape.draw_with_note(style, values, false, &mut Random::new(seed))
}

fn generate(shape: &Shape, family: &str, values: usize, seed: u64) -> Result<String, Diagnostic> {
    drawn(shape, family, values, seed).map(|(data, _)| shape.write(&data))
}

/// The smallest input that fails, after at most `steps` candidates.
fn shrunk(
    shape: &Shape,
    mut best: Case,
    mut fails: impl FnMut(&str) -> bool,
    steps: usize,
) -> String {
    let mut shrinker = Shrinker::new(shape, best.clone());
    for _ in 0..steps {
        let Some(case) = shrinker.next_candidate() else { break };
        assert!(Size::of(&case.text) <= Size::of(&best.text));
        let still_fails = fails(&case.text);
        shrinker.report(still_fails);
        if still_fails {
            best = case;
        }
    }
    best.text
}
