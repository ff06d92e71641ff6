//! The puzzles: one trait, one table, and a module for each.

mod about;
mod answer;
mod chess;
mod entry;
mod judged;
mod options;

mod bishop;
mod board_cutting;
mod closest_triplet;
mod difference_game;
mod equal_sums;
mod max_cuts;
mod min_cost_path;
mod palindromic_time;
mod pawn_duel;
mod pawn_hunt;
mod polynomial;
mod surface_area;
mod volleyball;

use anyhow::{Result, anyhow};
use serde::Serialize;

use crate::input::{GridRules, Typed};
use crate::render::{Page, Picture};
use crate::shape::{Family, Fields};
use crate::text::{Fault, clipped};
use about::About;
use answer::Answer;
pub use entry::{Entry, Form};
pub use judged::Judged;
pub use options::whole;

pub static TABLE: [Entry; 13] = [
    Entry::of::<bishop::Bishop>(),
    Entry::of::<pawn_duel::PawnDuel>(),
    Entry::of::<pawn_hunt::PawnHunt>(),
    Entry::of::<volleyball::Volleyball>(),
    Entry::of::<difference_game::DifferenceGame>(),
    Entry::of::<max_cuts::MaxCuts>(),
    Entry::of::<polynomial::Polynomial>(),
    Entry::of::<board_cutting::BoardCutting>(),
    Entry::of::<palindromic_time::PalindromicTime>(),
    Entry::of::<min_cost_path::MinCostPath>(),
    Entry::of::<surface_area::SurfaceArea>(),
    Entry::of::<equal_sums::EqualSums>(),
    Entry::of::<closest_triplet::ClosestTriplet>(),
];

/// A puzzle, implemented by the type of its input.
trait Puzzle: Sized + 'static {
    const ABOUT: &About;
    type Options: clap::Args;
    type Solution;

    /// In the shape notation.
    fn judge_form() -> String;

    /// For a puzzle whose input is a grid, which may then come from a raster file.
    fn grid_rules(_options: &Self::Options) -> Option<GridRules> {
        None
    }

    fn read(typed: &mut Typed<'_>, options: Self::Options) -> Result<Self, Fault>;

    fn read_judge(fields: &Fields<'_>, options: Self::Options) -> Result<Self, Fault>;

    fn solve(&self) -> Result<Self::Solution, puzzlewise::Error>;

    fn answer(solution: &Self::Solution) -> Answer;

    fn witness(solution: &Self::Solution) -> impl Serialize;

    /// What a user should be told beside the answer.
    fn note(_solution: &Self::Solution) -> Option<String> {
        None
    }
}

/// Why the answer is right, replayed from the input and the witness.
trait Explain: Puzzle {
    fn explain(&self, solution: &Self::Solution, page: &mut Page);

    fn picture(&self, solution: &Self::Solution) -> Option<Picture<'_>>;
}

/// What the tester knows of a puzzle beyond its judge form.
trait Traps {
    /// Inputs that mistakes fail on and chance rarely gives. Their bytes are permanent: add a
    /// family instead of editing one.
    const FAMILIES: &[Family] = &[];

    /// A likely cause of a wrong answer, from the smallest input found to fail.
    fn hint(_input: &str) -> Option<String> {
        None
    }
}

/// The puzzle with this id, in any case and with `_` for `-`.
pub fn find(id: &str) -> Result<&'static Entry> {
    let wanted = id.to_lowercase().replace('_', "-");
    TABLE.iter().find(|entry| entry.about.id == wanted).ok_or_else(|| unknown(id))
}

pub fn unknown(id: &str) -> anyhow::Error {
    let id = clipped(id.trim(), 40);
    let typed = id.to_lowercase();
    let likeness = |known: &str| {
        let is_part = typed.len() >= 3 && known.contains(&typed);
        strsim::jaro_winkler(known, &typed) + f64::from(u8::from(is_part))
    };
    let scored = TABLE.iter().map(|entry| (likeness(entry.about.id), entry.about.id));
    let help = match scored.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((0.75.., nearest)) => format!("did you mean `{nearest}`?"),
        _ => "`puzzlewise list` shows them all".into(),
    };
    anyhow!("there is no puzzle `{id}`\nhelp: {help}")
}

#[cfg(test)]
pub mod tests;
