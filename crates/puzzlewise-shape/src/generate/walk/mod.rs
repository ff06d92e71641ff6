//! Going through a shape with a chooser, to build an input or to estimate its size.
//!
//! This is backtracking with a budget. The `planner` narrows each range so that the rest can
//! still be valid. A block that breaks a rule anyway is drawn again, and if none of its own values
//! can help, the block around it is.

mod budget;
mod build;
mod estimate;
mod members;
mod pairs;
mod planner;
mod steps;

pub use budget::DrawBudget;
pub use build::build;
pub use estimate::{Estimate, fit_scale};
pub use pairs::CAPPED_NOTE;
pub use planner::Goal;
