//! The first argument of `test` and `gen`.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use puzzlewise_catalog::{Entry, OptionValues};
use puzzlewise_shape::Problem;
use puzzlewise_stress::Timer;
use puzzlewise_text::Source;

use crate::{files, output, tester};

/// A puzzle's id, or else a shape file. The source is that of the shape, which may have been read already.
///
/// `solver` is a puzzle that answers the inputs of a shape file, and `options` are that puzzle's.
/// `limit` is the most time for finding out that a shape has no input.
pub fn open(
    name: &Path,
    shape: Option<&Source>,
    solver: Option<&'static Entry>,
    options: OptionValues,
    limit: Option<Duration>,
) -> Result<(Problem, Source)> {
    match puzzlewise_catalog::find(&name.to_string_lossy()) {
        Ok(entry) => {
            let problem = entry.problem_with(None, options).map_err(output::unlocated)?;
            Ok((problem, Source::new(entry.about.id, (entry.judge_form)())))
        }
        Err(unknown) if name.extension().is_none() && !name.is_file() && shape.is_none() => {
            Err(output::unlocated(unknown))
        }
        Err(_) => {
            let source = match shape {
                Some(source) => source.clone(),
                None => files::read_source(name)?,
            };
            let problem = match solver {
                Some(entry) => entry.problem_with(Some(source.text()), options),
                None => Problem::new(source.text(), None),
            };
            let problem = problem.map_err(|error| output::located(&source, error))?;
            let (checked, _) =
                Timer::start(tester::wall_clock())
                    .within(limit, &problem.shape, || problem.check_has_input());
            let note = |note| output::note(&source.render(note));
            problem.shape.notes.iter().for_each(note);
            if let Err(error) = checked {
                problem.shape.slips.iter().for_each(|slip| note(&slip.note));
                return Err(output::located(&source, error));
            }
            Ok((problem, source))
        }
    }
}
