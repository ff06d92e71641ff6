//! Making valid inputs.
//!
//! There is one generator. `walk` goes through a shape, and asks a chooser for each value.
//! `draw` gives it a random chooser from `choose`, `template` one with a structure, and
//! `enumerate` one that tries everything in order. `fit` moves values to meet their conditions.
//!
//! `mutate` and `dictionary` instead edit an input, and `repair` makes the edit valid again.
//!
//! Only `rules` decides what is valid: all that leaves this folder has passed it.

mod choose;
mod dictionary;
mod draw;
mod enumerate;
mod family;
mod fit;
mod mutate;
mod repair;
mod template;
mod walk;

pub use choose::{Random, Style};
pub use dictionary::Dictionary;
pub use enumerate::Enumeration;
pub use family::{Family, Recipe};
pub use template::{BUCKET_COUNTS, Template};
pub use walk::CAPPED_NOTE;
