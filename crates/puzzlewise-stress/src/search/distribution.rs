//! How an input was drawn, so that one like it can be drawn at another size.

use puzzlewise_shape::Problem;
use puzzlewise_shape::{CAPPED_NOTE, Case, Family, Random, Template};

#[derive(Clone)]
pub enum Distribution {
    Family { family: Family, seed: u64 },
    Template(Box<Template>),
}

impl Distribution {
    /// An input of about `values` values, and what users should know if there is none, or it is smaller.
    pub fn draw(&self, problem: &Problem, values: usize) -> (Option<Case>, Option<String>) {
        let shape = &problem.shape;
        match self {
            Self::Template(template) => {
                (template.draw(shape, values).map(|data| shape.case(data)), None)
            }
            Self::Family { family, seed } => {
                match problem.draw(*family, values, &mut Random::new(*seed)) {
                    Ok((case, note)) => (
                        Some(case),
                        note.map(|note| if note == CAPPED_NOTE { note } else { SMALLER.into() }),
                    ),
                    Err(error) => (None, Some(error.message)),
                }
            }
        }
    }
}

const SMALLER: &str = "a large input that meets the shape's rules was not always found";
