//! Random inputs of a wanted size.
//!
//! Sizes multiply and bound each other, so no formula turns a number of values into sizes. Instead
//! all sizes grow with one scale. An estimate takes time for the shape and not for the input, so a
//! binary search can find the scale. The input is then built once, at that scale.
//!
//! That may fail, where chance seldom keeps a rule. Each later round is smaller and strays farther
//! from its style. The sizes fall geometrically, so all rounds cost a few times the first.

use super::choose::{CLOSE_ATTEMPTS, Random, Sampler, Style};
use super::walk::{CAPPED_NOTE, DrawBudget, Estimate, Goal, build, fit_scale};
use crate::data::Data;
use crate::rules::{Cause, MAX_VALUES, Violation};
use crate::syntax::{Clause, Shape};
use puzzlewise_text::Diagnostic;

/// From the third round on, the size falls to an eighth each time.
const ROUNDS: u32 = 12;

/// Each round starts as if its blocks had failed this much more often, so it strays farther from
/// its style. Inner blocks may use up the budget before an outer one gets to stray.
const ATTEMPTS_PER_ROUND: u32 = 6;

/// Smaller sizes do not speed up a shape whose inputs are all large. So no round starts after this
/// many values have been drawn, and those of a few inputs of the wanted size.
const MAX_DRAWN: u64 = 2 * MAX_VALUES as u64;
const DRAWN_PER_VALUE: u64 = 16;

const SIMPLEST_NOTE: &str =
    "this family found no input of this shape, so this is the simplest input";

const SMALLER_NOTE: &str =
    "this family found no input of this size that keeps every rule, so this one is smaller";

/// Below so many values, half as many is no news: it may be one turn less.
const FEWEST_FOR_NOTE: usize = 200;

/// An input, and a note if it is not as asked.
type Drawn = (Data, Option<String>);

impl Shape {
    /// An input of about `values` values, or as near to that as the shape allows.
    pub fn draw(
        &self,
        style: Style,
        values: usize,
        random: &mut Random,
    ) -> Result<Data, Diagnostic> {
        self.draw_with_note(style, values, false, random).map(|(data, _)| data)
    }

    /// With `is_retry`, the caller has refused the style's own values, so any are drawn.
    pub(crate) fn draw_with_note(
        &self,
        style: Style,
        values: usize,
        is_retry: bool,
        random: &mut Random,
    ) -> Result<Drawn, Diagnostic> {
        let sampler = Sampler::new(self, style, values, random);
        let first_attempt = if is_retry { CLOSE_ATTEMPTS + 1 } else { 0 };
        draw_in_rounds(sampler, values.clamp(1, MAX_VALUES), first_attempt).or_else(|violation| {
            let simplest = (!self.is_impossible()).then(|| self.simplest()).flatten();
            let error = || match self.watch.has_stopped() {
                true => {
                    Diagnostic::new("drawing an input that meets the shape's rules took too long")
                }
                false => not_found(violation),
            };
            Ok((simplest.ok_or_else(error)?, Some(SIMPLEST_NOTE.into())))
        })
    }
}

fn draw_in_rounds(
    mut sampler: Sampler<'_>,
    mut wanted: usize,
    first_attempt: u32,
) -> Result<Drawn, Violation> {
    let shape = sampler.shape;
    let mut blamed = Violation::new(&(0..0), Cause::TooManyTries);
    let max_drawn = MAX_DRAWN + DRAWN_PER_VALUE * wanted as u64;
    // An impossible shape is drawn only to find the rule that its error should name.
    let is_impossible = shape.is_impossible();
    let mut first_estimate = None;
    for round in 0..ROUNDS {
        let attempt = first_attempt + round * ATTEMPTS_PER_ROUND;
        // Where one goal fails, the other may work.
        let goal = Goal::draw(sampler.salt ^ u64::from(round));
        let guess = Estimate { scale: wanted as i128, values: wanted, is_capped: false };
        let Estimate { scale, values: estimate, is_capped } =
            scale_for(&sampler, goal, attempt, wanted).unwrap_or(guess);
        sampler.scale = scale;
        let first_estimate = *first_estimate.get_or_insert(estimate);
        // Later rounds must be quick, even if the shape has no smaller inputs.
        let fitted = if round == 0 { estimate } else { estimate.min(wanted) / 4 };
        let budget = match is_impossible {
            true => DrawBudget { refund: 0, ..DrawBudget::for_input(attempt, estimate, 0) },
            false => DrawBudget::for_input(attempt, estimate, fitted),
        };
        match build(shape, &mut sampler, goal, budget).and_then(|data| shape.checked(data)) {
            Ok(data) => {
                let has_struggled =
                    (round > 0 || sampler.has_strayed) && first_estimate >= FEWEST_FOR_NOTE;
                let is_smaller = estimate < first_estimate / 4
                    || (has_struggled && shape.count_values(&data) < first_estimate / 2);
                let note = is_smaller.then_some(SMALLER_NOTE).or(is_capped.then_some(CAPPED_NOTE));
                return Ok((data, note.map(String::from)));
            }
            Err(violation) if blamed.cause == Cause::TooManyTries => blamed = violation,
            Err(_) => {}
        }
        if sampler.drawn > max_drawn
            || shape.watch.has_stopped()
            || (is_impossible && blamed.cause != Cause::TooManyTries)
        {
            break;
        }
        let size = wanted.min(estimate.max(1));
        wanted = match round {
            // The estimate may just have been too low.
            0 => size - size / 8,
            1 => wanted.div_ceil(2),
            _ => size.div_ceil(8),
        };
    }
    Err(blamed)
}

/// The scale for `wanted` values, and how many it gives.
fn scale_for(sampler: &Sampler<'_>, goal: Goal, attempt: u32, wanted: usize) -> Option<Estimate> {
    let shape = sampler.shape;
    let fit = |wanted| fit_scale(shape, sampler, goal, attempt, wanted);
    let fullest @ Estimate { scale, values, .. } = fit(wanted)?;
    let ties_sizes = |clause: &Clause| {
        clause.condition.fields().into_iter().filter(|&id| shape.fields[id].is_size()).count() > 1
    };
    if sampler.salt & 2 != 0 || !shape.clauses.iter().any(ties_sizes) {
        return Some(fullest);
    }
    // With `n * m <= 10^5`, the most values come with m = 1. Almost as many fit a square.
    fit(values - values / 100).filter(|fewer| fewer.scale < scale / 8).or(Some(fullest))
}

fn not_found(Violation { span, cause, .. }: Violation) -> Diagnostic {
    let error = Diagnostic::at(span, format!("no input of this shape was found: {cause}"));
    error.help(match cause {
        Cause::TooManyValues | Cause::TooManyPairs => "make the smallest sizes smaller",
        Cause::SumOverLimit => "raise the limit, or allow fewer or smaller terms",
        Cause::ConditionNotMet => "check that values in the ranges above can meet it",
        Cause::TooFewDistinctTurns => "allow more values in each item, or fewer items",
        Cause::NotNew => "allow more values, or fewer turns",
        Cause::NoMembers | Cause::TooFewToTake => {
            "give more values before they are chosen or taken"
        }
        Cause::NoPath => "allow more edges",
        Cause::CutOff(_) => "allow more open cells",
        Cause::PathOutside => {
            "vertices, rows and columns count from 1, unless `from 0` or a counter says otherwise"
        }
        Cause::NotBalanced => "balanced brackets need an even length, as in `s[2*n]`",
        _ => "bound earlier values so that later ones can follow, as in `l: 1..n-1, r: l+1..n`",
    })
}
