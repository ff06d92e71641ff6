//! The one definition of a valid input.
//!
//! A [`Checker`] is shown an input piece by piece. A [`Scope`] gives the sizes and ranges that
//! earlier values allow. Each rule across values has a module, and a broken one is a [`Violation`].

mod checker;
pub mod conditions;
mod domains;
pub mod graphs;
mod history;
mod listing;
pub mod lists;
mod members;
mod pairs;
pub mod paths;
mod scope;
mod shared_stack;
mod sums;
mod turns;
mod union_find;
mod unknown;
mod violation;

pub use checker::Checker;
pub use domains::{Domains, List, Recalled, UnknownList};
pub use listing::{Layout, Listing, Statistic};
pub use lists::Ranges;
pub use members::Members;
pub use scope::Scope;
pub use shared_stack::SharedStack;
pub use union_find::UnionFind;
pub use violation::{Cause, MAX_VALUES, Violation};
