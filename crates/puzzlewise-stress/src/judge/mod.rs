//! Judging one input, from the runs of the reference and of the solution.

mod answer_kind;
mod any_order;
mod compare;
mod input;
mod precision;
mod run;
mod tree;
mod trial;
pub mod value;

pub use compare::Comparison;
pub use input::Input;
pub use precision::Precision;
pub use run::{End, Form, MAX_OUTPUT_BYTES, Output, Run, shows, shows_exhaustion};
pub use tree::InPlace;
pub use trial::{
    Expected, Failure, Fault, NOT_ALLOWED, Outcome, ReferenceCost, Trial, Usage, Verdict,
};
