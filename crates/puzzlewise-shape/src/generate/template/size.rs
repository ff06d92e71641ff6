//! How one size of an input grows with the scale.

use crate::generate::choose::graph::upward_pair;
use crate::generate::choose::{Growth, Random};
use crate::syntax::Interval;

#[derive(Clone, Copy)]
pub struct SizeStyle {
    growth: Growth,
    rounding: Option<Rounding>,
    /// Whether it differs from turn to turn, inside a repeat.
    pub varies: bool,
}

/// What a size is lowered to, once it has grown.
#[derive(Clone, Copy)]
pub enum Rounding {
    /// A power of 2 plus this.
    BesidePower(i128),
    /// The number of edges of a clique.
    Pairs,
    AtMost(i128),
}

impl SizeStyle {
    pub const EVEN: Self = Self { growth: Growth::Eighths(8), rounding: None, varies: false };

    /// So many eighths of an even size, also at the largest scale.
    pub fn fraction(eighths: i128) -> Self {
        Self { growth: Growth::Fraction(eighths), ..Self::EVEN }
    }

    pub fn rounded(rounding: Rounding) -> Self {
        Self { rounding: Some(rounding), ..Self::EVEN }
    }

    pub fn random(random: &mut Random) -> Self {
        let growth = match random.below(12) {
            0 | 1 => Growth::Fixed(0),
            2 => Growth::Fixed(random.pick(&[1, 1, 2, 3, 9, 30, 100])),
            3 => Growth::Side,
            4 => Growth::Square,
            5 => Growth::Fraction(random.between(1, 7)),
            6..9 => Growth::Eighths(random.between(4, 24)),
            _ => Growth::Eighths(8),
        };
        let rounding = random.one_in(10).then(|| Rounding::BesidePower(random.between(-1, 1)));
        Self { growth, rounding, varies: random.one_in(3) }
    }

    /// The size, and whether a larger scale would give a larger one.
    pub fn at(self, scale: i128, range: Interval) -> (i128, bool) {
        let (size, can_grow) = self.growth.at(scale, range);
        let rounded = match self.rounding {
            Some(Rounding::BesidePower(offset)) if size > 2 => {
                (1 << (size - offset).ilog2()) + offset
            }
            Some(Rounding::Pairs) if size > 0 => size - upward_pair(size.min(1 << 100))[0],
            Some(Rounding::AtMost(most)) => size.min(most),
            _ => size,
        };
        (rounded.max(range.0), can_grow)
    }
}
