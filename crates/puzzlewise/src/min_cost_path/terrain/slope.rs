//! How the slope of a step changes its price.
//!
//! The formulas have no branches and no library calls. So loops over them become vector
//! instructions, which round exactly as a single call does.

use std::f64::consts::{LN_2, LOG2_E};
use std::str::FromStr;

use crate::Error;

/// A function from the slope of a step, its rise over its length, to a factor on its price.
#[derive(Debug, Clone, PartialEq)]
pub struct Slope(pub(in crate::min_cost_path) Function);

#[derive(Debug, Clone, PartialEq)]
pub(in crate::min_cost_path) enum Function {
    Tobler(Tobler),
    Langmuir(Langmuir),
    Table(Table),
}

/// Runs `$body` with the [`Factor`] of a [`Slope`]. It is compiled once for each.
macro_rules! with_factor {
    ($slope:expr, $factor:ident => $body:expr) => {{
        use crate::min_cost_path::terrain::Function;
        match &$slope.0 {
            Function::Tobler($factor) => $body,
            Function::Langmuir($factor) => $body,
            Function::Table($factor) => $body,
        }
    }};
}
pub(in crate::min_cost_path) use with_factor;

impl Slope {
    /// Tobler's hiking function: exp(3.5 · |s + 0.05| − 0.175). It forbids slopes over 100, which
    /// is 10,000%, since their factors would overflow.
    pub const fn tobler() -> Self {
        Self(Function::Tobler(Tobler))
    }

    /// Langmuir's rule, as in GRASS's `r.walk`: 1 + k · s / 0.72, where k is 6 uphill, 1.9998 down
    /// to s = −0.2125, and −1.9998 below that.
    pub const fn langmuir() -> Self {
        Self(Function::Langmuir(Langmuir))
    }

    /// Straight lines between pairs of a slope and its factor, in any order. A step outside the
    /// table is forbidden.
    ///
    /// # Errors
    ///
    /// [`Error::SlopeTable`] unless there are two or more pairs, with different slopes, and each
    /// factor is from 0 up. No number may be over 10¹⁰⁰.
    pub fn table(pairs: &[(f64, f64)]) -> Result<Self, Error> {
        Table::new(pairs).map(|table| Self(Function::Table(table)))
    }

    /// The seconds that a walker takes for a metre on the flat. A table has Tobler's.
    pub fn seconds_per_metre(&self) -> f64 {
        match self.0 {
            Function::Langmuir(_) => Langmuir::FLAT,
            _ => 0.6 * 0.175_f64.exp(),
        }
    }
}

impl FromStr for Slope {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.to_ascii_lowercase() {
            "tobler" => Ok(Self::tobler()),
            "langmuir" => Ok(Self::langmuir()),
            _ => Err(Error::NotAChoice {
                text: text.into(),
                option: "slope",
                expected: "tobler, langmuir or a table",
            }),
        }
    }
}

pub(in crate::min_cost_path) trait Factor {
    /// Those of `slope`, and of the way back. They mean nothing past [`Self::steepest`].
    fn both_ways(&self, slope: f64) -> [f64; 2];

    /// The least and the greatest factor.
    fn range(&self) -> [f64; 2];

    fn steepest(&self) -> f64 {
        1e100
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::min_cost_path) struct Tobler;

impl Factor for Tobler {
    #[inline(always)]
    fn both_ways(&self, slope: f64) -> [f64; 2] {
        /// exp(−0.35). Without its absolute value, the function is the greater of two curves.
        const DOWNHILL: f64 = 0.704_688_089_718_713_4;
        let [rising, falling] = exp2_and_inverse(slope * (3.5 * LOG2_E));
        let greater = |a: f64, b: f64| if a > b { a } else { b };
        [greater(rising, DOWNHILL * falling), greater(falling, DOWNHILL * rising)]
    }

    fn range(&self) -> [f64; 2] {
        [0.839, 1e153]
    }

    fn steepest(&self) -> f64 {
        100.0
    }
}

/// 2 to the powers x and −x, to 13 figures, for |x| below 1000.
#[inline(always)]
fn exp2_and_inverse(x: f64) -> [f64; 2] {
    /// Adding this rounds to a whole number, and leaves it in the lowest bits.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    /// Those of the Taylor series.
    const TERMS: [f64; 12] = {
        let (mut terms, mut power) = ([1.0; 12], 1);
        while power < terms.len() {
            terms[power] = terms[power - 1] * LN_2 / power as f64;
            power += 1;
        }
        terms
    };
    // x is a whole number, and a small rest whose series is short.
    let rounded = x + ROUNDER;
    let rest = x - (rounded - ROUNDER);
    let (square, fourth) = (rest * rest, (rest * rest) * (rest * rest));
    // In pairs, so that fewer operations wait for each other.
    let pair = |first: usize| TERMS[first] + TERMS[first + 2] * square;
    let series = |first: usize| pair(first) + fourth * (pair(first + 4) + fourth * pair(first + 8));
    let (even, odd, exponent) = (series(0), series(1) * rest, rounded.to_bits() << 52);
    [(even + odd).to_bits().wrapping_add(exponent), (even - odd).to_bits().wrapping_sub(exponent)]
        .map(f64::from_bits)
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::min_cost_path) struct Langmuir;

impl Langmuir {
    /// Seconds for a metre: along the flat, of ascent, and of descent.
    const FLAT: f64 = 0.72;
    const ASCENT: f64 = 6.0;
    const DESCENT: f64 = 1.9998;
    /// A gentler descent saves time, and a steeper one costs time.
    const STEEP: f64 = 0.2125;
}

impl Factor for Langmuir {
    #[inline(always)]
    fn both_ways(&self, slope: f64) -> [f64; 2] {
        let steepness = slope.abs();
        let descent = steepness * (Self::DESCENT / Self::FLAT);
        let up = 1.0 + steepness * (Self::ASCENT / Self::FLAT);
        let down = 1.0 + if steepness > Self::STEEP { descent } else { -descent };
        if slope > 0.0 { [up, down] } else { [down, up] }
    }

    fn range(&self) -> [f64; 2] {
        [0.409, 1e101]
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(in crate::min_cost_path) struct Table {
    /// By rising slope.
    pairs: Vec<(f64, f64)>,
    /// For each pair but the last, what the factor gains with the slope up to the next.
    gradients: Vec<f64>,
    /// The slopes are cut into equal bins. For each, the last pair that lies in an earlier bin.
    first_pairs: Vec<u32>,
    bins_per_slope: f64,
}

impl Table {
    const BINS: usize = 4096;

    fn new(pairs: &[(f64, f64)]) -> Result<Self, Error> {
        let refuse = |flaw: String| Err(Error::SlopeTable { flaw });
        let is_wrong = |&&(slope, factor): &&(f64, f64)| {
            !((-1e100..=1e100).contains(&slope) && (0.0..=1e100).contains(&factor))
        };
        if let Some((slope, factor)) = pairs.iter().find(is_wrong) {
            return refuse(format!(
                "needs finite factors from 0 to 1e100, but has {factor:?} at {slope:?}"
            ));
        }
        let mut pairs = pairs.to_vec();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        if let Some(pair) = pairs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            return refuse(format!("has the slope {} twice", pair[0].0));
        }
        let [(first, _), .., (last, _)] = pairs[..] else {
            return refuse(format!("needs at least two rows, not {}", pairs.len()));
        };
        let gradients = pairs
            .windows(2)
            .map(|pair| (pair[1].1 - pair[0].1) / (pair[1].0 - pair[0].0))
            .collect();
        let bins_per_slope = Self::BINS as f64 / (last - first);
        let mut table = Self { pairs, gradients, first_pairs: Vec::new(), bins_per_slope };
        let earlier = |bin| table.pairs.partition_point(|pair| table.bin(pair.0) < bin);
        let first_pair = |bin| earlier(bin).clamp(1, table.pairs.len() - 1) as u32 - 1;
        table.first_pairs = (0..Self::BINS).map(first_pair).collect();
        Ok(table)
    }

    #[inline(always)]
    fn bin(&self, slope: f64) -> usize {
        (((slope - self.pairs[0].0) * self.bins_per_slope) as u32 as usize).min(Self::BINS - 1)
    }

    #[inline(always)]
    fn factor(&self, slope: f64) -> f64 {
        if !(self.pairs[0].0..=self.pairs[self.pairs.len() - 1].0).contains(&slope) {
            return f64::INFINITY;
        }
        let mut index = self.first_pairs[self.bin(slope)] as usize;
        while self.pairs[index + 1].0 < slope {
            index += 1;
        }
        let (left, at_left) = self.pairs[index];
        // Rounding could take it below 0.
        (at_left + (slope - left) * self.gradients[index]).abs()
    }
}

impl Factor for Table {
    #[inline(always)]
    fn both_ways(&self, slope: f64) -> [f64; 2] {
        [self.factor(slope), self.factor(-slope)]
    }

    fn range(&self) -> [f64; 2] {
        let factors = self.pairs.iter().map(|pair| pair.1);
        [factors.clone().fold(f64::INFINITY, f64::min), factors.fold(0.0, f64::max)]
    }
}
