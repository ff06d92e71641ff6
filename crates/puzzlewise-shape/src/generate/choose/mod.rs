//! Ways to make the choices of an input: at random in a [`Style`], or in order.
//!
//! A seed gives the same bytes on every machine. So no choice may depend on floating point, on the
//! width of `usize`, on the value of a standard hash or on the order of a hash table.

mod chooser;
pub mod graph;
mod picker;
mod random;
mod ranks;
mod sampler;
mod style;

pub use chooser::{Chooser, Context, Scalable};
pub use picker::Picker;
pub use random::Random;
pub use ranks::{Graphs, Ranks, Replay};
pub use sampler::{CLOSE_ATTEMPTS, Sampler, case_counts, finish_list};
pub use style::{GRAPH_STYLES, Growth, STYLES, Style};
