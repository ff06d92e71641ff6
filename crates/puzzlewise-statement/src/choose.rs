//! Choosing the claims that the samples bear out.

use puzzlewise_shape::Problem;
use puzzlewise_text::{Diagnostic, clipped};

use crate::Sample;
use crate::facts::{Claim, Strength};
use crate::model::Model;
use crate::write::{Written, write};

enum Misfit {
    /// The notation cannot say it so.
    Shape(Diagnostic),
    Sample(usize, Diagnostic),
}

pub struct Choice {
    pub written: Written,
    /// The sentences that the shape does not state, or not wholly.
    pub unread: Vec<String>,
}

fn attempt(model: &Model, claims: &[&Claim], samples: &[Sample]) -> Result<Written, Misfit> {
    let written = write(model.clone(), claims.iter().flat_map(|it| it.facts.clone()).collect());
    let problem = Problem::new(&written.lines.join("\n"), None).map_err(Misfit::Shape)?;
    if let Some(slip) = problem.shape.slips.first() {
        return Err(Misfit::Shape(slip.note.clone()));
    }
    for (number, sample) in samples.iter().enumerate() {
        problem
            .admit_any_form(&sample.input, model.is_call)
            .map_err(|error| Misfit::Sample(number, error))?;
    }
    Ok(written)
}

impl Misfit {
    fn describe(self, samples: &[Sample], sentence: Option<&str>) -> Diagnostic {
        let rule = sentence.map_or("the statement".into(), |it| format!("`{}`", clipped(it, 120)));
        let message = match self {
            Self::Shape(error) => {
                format!("this input cannot be written as a shape: {}", error.message)
            }
            Self::Sample(number, error) => {
                let input = &samples[number].input;
                let line = error
                    .span
                    .and_then(|span| input.get(..span.start))
                    .map_or(0, |it| it.matches('\n').count());
                let text = clipped(input.lines().nth(line).unwrap_or_default(), 60);
                format!(
                    "line {} of sample {}, `{text}`, does not fit {rule}: {}",
                    line + 1,
                    number + 1,
                    error.message
                )
            }
        };
        Diagnostic::new(message).help("correct the statement, or write a shape for this problem")
    }
}

pub fn choose(model: &Model, claims: &[Claim], samples: &[Sample]) -> Result<Choice, Diagnostic> {
    let mut kept = Vec::from_iter(claims);
    kept.sort_by_key(|it| it.strength as u8);
    let mut dropped = Vec::new();
    let written = match attempt(model, &kept, samples) {
        Ok(written) => written,
        Err(_) => {
            let mut written = attempt(model, &[], samples);
            for claim in std::mem::take(&mut kept) {
                kept.push(claim);
                match attempt(model, &kept, samples) {
                    Err(misfit @ Misfit::Sample(..))
                        if claim.strength == Strength::Formula && written.is_ok() =>
                    {
                        return Err(misfit.describe(samples, Some(&claim.sentence)));
                    }
                    Err(_) => dropped.extend(kept.pop()),
                    better => written = better,
                }
            }
            written.map_err(|misfit| misfit.describe(samples, None))?
        }
    };
    let owners =
        Vec::from_iter(kept.iter().flat_map(|claim| claim.facts.iter().map(move |_| *claim)));
    dropped.extend(written.unused.iter().filter_map(|&at| owners.get(at)));
    let unread =
        dropped.iter().filter(|it| it.strength != Strength::Guess).map(|it| it.sentence.clone());
    Ok(Choice { unread: unread.collect(), written })
}
