//! What a caller may choose.

use super::choice::choice;
use crate::{Cell, Error};

choice! {
    /// The steps that a route may take.
    pub enum Moves {
        /// Up, down, left and right.
        Four = "4",
        /// Also diagonally. [`Corners`] says how close to walls.
        Eight = "8",
        /// Also as a knight does. Such a step pays its length times the mean of the four cells that
        /// its line touches, and none of them may be a wall. It needs [`Pricing::Distance`].
        Sixteen = "16",
        /// Right and down only.
        RightDown = "right-down",
    }
    name: "moves",
    help: "The steps allowed. With 8, a step may also be diagonal, and with 16 a knight's step",
}

impl Moves {
    /// How many pairs of opposite steps there are.
    pub(super) const fn edge_count(self) -> usize {
        match self {
            Self::Four | Self::RightDown => 2,
            Self::Eight => 4,
            Self::Sixteen => 8,
        }
    }

    /// The most rows or columns that a step crosses.
    pub(super) const fn reach(self) -> usize {
        if matches!(self, Self::Sixteen) { 2 } else { 1 }
    }

    pub(super) const fn has_diagonals(self) -> bool {
        matches!(self, Self::Eight | Self::Sixteen)
    }
}

choice! {
    /// What a route pays for.
    pub enum Pricing {
        /// Every cell that it visits, both ends included.
        Cells = "cells",
        /// Every cell that it enters, so the start is free.
        Entered = "entered",
        /// Each step's length times the mean of the step's two cells. The length is 1 or √2, unless
        /// a [spacing](Options::spacing) is set.
        Distance = "distance",
    }
    name: "pricing",
    help: "Pay for every cell, for every cell but the start, or for each step's length times the \
        mean of its two cells",
}

choice! {
    /// Which walls block a diagonal step, of the two cells beside it.
    pub enum Corners {
        /// Both together: a step may pass the corner of one wall. A thin diagonal wall then holds.
        Cut = "cut",
        /// None: a step may pass between two walls.
        Squeeze = "squeeze",
        /// Either one, as in most games.
        Avoid = "avoid",
    }
    name: "corners",
    help: "Whether a diagonal step may pass beside one wall, between two, or beside none",
}

impl Corners {
    /// Whether a diagonal step is blocked, given which of the cells beside it are walls.
    #[inline(always)]
    pub(super) const fn blocks(self, is_first_wall: bool, is_second_wall: bool) -> bool {
        (matches!(self, Self::Cut) & is_first_wall & is_second_wall)
            | (matches!(self, Self::Avoid) & (is_first_wall | is_second_wall))
    }
}

/// Settings for [`solve`](super::solve) and for a [`Router`](super::Router).
///
/// ```
/// use puzzlewise::Cell;
/// use puzzlewise::min_cost_path::{Moves, Options, Pricing};
///
/// let options = Options::new().start(Cell::new(3, 4)).moves(Moves::Eight).pricing(Pricing::Distance);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Options {
    pub(super) start: Option<Cell>,
    pub(super) end: Option<Cell>,
    pub(super) moves: Moves,
    pub(super) pricing: Pricing,
    pub(super) corners: Corners,
    pub(super) spacing: (f64, f64),
}

impl Default for Options {
    fn default() -> Self {
        Self {
            start: None,
            end: None,
            moves: Moves::default(),
            pricing: Pricing::default(),
            corners: Corners::default(),
            spacing: (1.0, 1.0),
        }
    }
}

impl Options {
    /// The defaults: from the top left to the bottom right in four directions, paying for every
    /// cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the route's first cell.
    pub fn start(self, start: Cell) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Sets the route's last cell.
    pub fn end(self, end: Cell) -> Self {
        Self { end: Some(end), ..self }
    }

    /// Sets the steps that the route may take.
    pub fn moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets what the route pays for.
    pub fn pricing(self, pricing: Pricing) -> Self {
        Self { pricing, ..self }
    }

    /// Sets which walls block a diagonal step.
    pub fn corners(self, corners: Corners) -> Self {
        Self { corners, ..self }
    }

    /// Sets the distances between the centres of cells, which give the steps their lengths. Any
    /// but 1 and 1 need [`Pricing::Distance`].
    pub fn spacing(self, between_rows: f64, between_columns: f64) -> Self {
        Self { spacing: (between_rows, between_columns), ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let (between_rows, between_columns) = self.spacing;
        if ![between_rows, between_columns].iter().all(|it| (1e-100..=1e100).contains(it)) {
            return Err(Error::SpacingOutOfRange { between_rows, between_columns });
        }
        match self.pricing {
            Pricing::Distance => Ok(()),
            _ if self.spacing != (1.0, 1.0) => Err(Error::SpacingWithoutDistance),
            _ if self.moves == Moves::Sixteen => {
                Err(Error::NeedsDistance { what: "a knight's step" })
            }
            _ => Ok(()),
        }
    }
}
