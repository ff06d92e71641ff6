//! The ground under a grid: the lengths of steps, its heights, and whether it wraps around.

mod lengths;
mod patches;
mod slope;

pub use lengths::StepLengths;
pub(super) use lengths::TileLengths;
pub(super) use patches::Bilinear;
pub use slope::Slope;
pub(super) use slope::{Factor, Function, with_factor};

use super::{Options, Pricing};
use crate::{Error, Grid};

/// The ground under a grid, for [`Router::over`](super::Router::over). Lengths, heights and a pace
/// need [`Pricing::Distance`](super::Pricing::Distance).
///
/// ```
/// use puzzlewise::min_cost_path::{Options, Pricing, Router, Slope, Terrain};
/// use puzzlewise::{Cell, Grid};
///
/// let (costs, heights) = (Grid::new(&[1, 1], 1, 2)?, Grid::new(&[0, 12], 1, 2)?);
/// let terrain = Terrain::new().elevation(heights).slope(Slope::langmuir());
/// let options = Options::new().pricing(Pricing::Distance).spacing(100.0, 100.0);
/// let router = Router::over(costs, &terrain, &options)?;
/// let uphill = router.route(Cell::new(0, 0), Cell::new(0, 1))?.unwrap();
/// assert_eq!(uphill.total().to_f64().round(), 200.0);
/// # Ok::<(), puzzlewise::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Terrain<'a> {
    pub(super) lengths: Option<&'a StepLengths>,
    pub(super) wraps: bool,
    pub(super) heights: Option<Grid<'a>>,
    pub(super) slope: Slope,
    pub(super) max_slope: f64,
    pub(super) pace: f64,
}

impl Default for Terrain<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Terrain<'a> {
    /// Flat ground with edges, on which the [spacing](super::Options::spacing) gives the lengths.
    pub const fn new() -> Self {
        Self {
            lengths: None,
            wraps: false,
            heights: None,
            slope: Slope::tobler(),
            max_slope: f64::INFINITY,
            pace: 1.0,
        }
    }

    /// Gives each step its own length, in place of the spacing.
    pub fn lengths(self, lengths: &'a StepLengths) -> Self {
        Self { lengths: Some(lengths), ..self }
    }

    /// Joins the last column to the first, as on a map of the world. It has no effect on moves
    /// right and down, or on a grid so narrow that two steps would lead to the same cell.
    pub fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Gives each cell a height, in the unit of the lengths. A cell that has none is a wall.
    pub fn elevation(self, heights: Grid<'a>) -> Self {
        Self { heights: Some(heights), ..self }
    }

    /// Sets how a step's slope changes its price. The default is [`Slope::tobler`].
    pub fn slope(self, slope: Slope) -> Self {
        Self { slope, ..self }
    }

    /// Forbids steps that are steeper than this, up or down. A slope of 1 is 100%, or 45°.
    pub fn max_slope(self, max_slope: f64) -> Self {
        Self { max_slope, ..self }
    }

    /// Multiplies every price, as by the minutes that a metre takes on the flat.
    pub fn pace(self, pace: f64) -> Self {
        Self { pace, ..self }
    }

    pub(super) fn check(&self, grid: Grid<'_>, options: &Options) -> Result<(), Error> {
        let expected = (grid.rows(), grid.columns());
        let shapes = [
            self.heights.map(|heights| ("heights", (heights.rows(), heights.columns()))),
            self.lengths.map(|lengths| ("lengths", (lengths.rows, lengths.columns))),
        ];
        if let Some((what, found)) = shapes.into_iter().flatten().find(|it| it.1 != expected) {
            return Err(Error::OtherShape { what, found, expected });
        }
        if !self.is_plain() && options.pricing != Pricing::Distance {
            let what = if self.heights.is_some() { "an elevation" } else { "a length or a pace" };
            return Err(Error::NeedsDistance { what });
        }
        let flaw = if self.lengths.is_some_and(|it| it.ranges.len() < options.moves.edge_count()) {
            "the lengths were measured for fewer moves"
        } else if self.max_slope.is_nan() || self.max_slope < 0.0 {
            "the steepest slope must be 0 or more"
        } else if !(1e-100..=1e100).contains(&self.pace) {
            "a pace must be from 10^-100 to 10^100"
        } else {
            return Ok(());
        };
        Err(Error::Terrain { flaw })
    }

    /// Whether a step's price follows from its cells and the spacing alone.
    #[inline(always)]
    pub(super) fn is_plain(&self) -> bool {
        self.lengths.is_none() && self.heights.is_none() && self.pace == 1.0
    }
}
