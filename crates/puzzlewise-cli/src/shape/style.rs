//! The families that every shape has.
//!
//! Their bytes are permanent: add a family instead of editing one, or anything that one uses.

use super::graph::Backbone;
use super::random::{Random, Urn};
use super::scope::{Range, simplest};

/// Where in its range a value falls.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Palette {
    /// Among this many values nearest 0.
    Near(i128),
    Uniform,
    /// Every number of digits is equally likely.
    Magnitudes,
    /// At or beside an end, 0, or a power of 2 or 10.
    Boundary,
    Lowest,
    Highest,
    /// Among this many values nearest the top.
    High(i128),
    /// Among this many values, the same in every field that has the same range.
    Pool(u64),
    /// The plainest, but for one value in this many.
    Sparse(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    AsDrawn,
    Ascending,
    Descending,
    Mirrored,
    Periodic,
}

/// How the sizes of an input compare.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Proportions {
    Varied,
    Even,
    /// As few turns as can be of a repeat that holds sizes, so that those can be largest.
    OneCase,
    FewEdges,
    ManyEdges,
}

/// `None` is chosen anew for each field or input.
#[derive(Debug, Clone, Copy)]
pub struct Style {
    pub(super) palette: Option<Palette>,
    pub(super) order: Option<Order>,
    pub(super) proportions: Proportions,
    pub(super) backbone: Option<Backbone>,
}

const MIXED: Style =
    Style { palette: None, order: None, proportions: Proportions::Varied, backbone: None };
const RANDOM: Style = of(Palette::Uniform);

const fn of(palette: Palette) -> Style {
    Style { palette: Some(palette), order: Some(Order::AsDrawn), ..MIXED }
}

pub(super) const STYLES: [(&str, Style); 20] = [
    ("mixed", MIXED),
    ("random", Style { backbone: Some(Backbone::Random), ..RANDOM }),
    ("tiny", of(Palette::Near(3))),
    ("small", of(Palette::Near(10))),
    ("medium", of(Palette::Near(100))),
    ("magnitudes", of(Palette::Magnitudes)),
    ("boundary", of(Palette::Boundary)),
    ("minimum", Style { proportions: Proportions::Even, ..of(Palette::Lowest) }),
    ("maximum", Style { proportions: Proportions::Even, ..of(Palette::Highest) }),
    ("high", of(Palette::High(10))),
    ("equal", of(Palette::Pool(1))),
    ("few", of(Palette::Pool(3))),
    ("sorted", Style { order: Some(Order::Ascending), ..RANDOM }),
    ("reversed", Style { order: Some(Order::Descending), ..RANDOM }),
    ("largest", Style { proportions: Proportions::Even, ..RANDOM }),
    ("longest", Style { proportions: Proportions::OneCase, ..RANDOM }),
    (
        "path",
        Style { backbone: Some(Backbone::Path), proportions: Proportions::FewEdges, ..RANDOM },
    ),
    (
        "star",
        Style { backbone: Some(Backbone::Star), proportions: Proportions::FewEdges, ..RANDOM },
    ),
    ("sparse", Style { proportions: Proportions::FewEdges, ..RANDOM }),
    ("dense", Style { proportions: Proportions::ManyEdges, ..RANDOM }),
];

/// How many of the last [`STYLES`] are for shapes that have a tree or a graph.
pub(super) const GRAPH_STYLES: usize = 4;

impl Palette {
    pub fn any(random: &mut Random) -> Self {
        use Palette::{Boundary, High, Highest, Magnitudes, Near, Pool, Sparse, Uniform};
        random.pick(&[
            Near(2),
            Near(3),
            Near(5),
            Near(10),
            Near(30),
            Near(1000),
            Uniform,
            Uniform,
            Magnitudes,
            Boundary,
            Highest,
            High(4),
            Pool(1),
            Pool(2),
            Pool(4),
            Sparse(3),
            Sparse(8),
        ])
    }

    /// `salt` fixes the values of a pool.
    pub fn draw(self, range @ (low, high): Range, salt: u64, random: &mut Random) -> i128 {
        let centre = simplest(range);
        match self {
            Self::Pool(size) => Random::new(salt ^ (random.bits() % size)).between(low, high),
            Self::Sparse(period) if !random.one_in(period) => centre,
            Self::Magnitudes if centre > low && (centre == high || random.one_in(2)) => {
                centre - random.up_to_by_magnitude(centre - low)
            }
            Self::Magnitudes => centre + random.up_to_by_magnitude(high - centre),
            Self::Boundary => {
                let base: i128 = random.pick(&[2, 10]);
                let most = low.abs().max(high.abs()).max(1).ilog(base);
                let power = base.pow(random.between(0, most.into()) as u32)
                    * if low < 0 { random.pick(&[1, -1]) } else { 1 };
                let landmark = random.pick(&[low, low, high, high, centre, power]);
                (landmark + random.pick(&[0, 0, 1, -1])).clamp(low, high)
            }
            _ => {
                let (low, high) = self.window(range, 1);
                random.between(low, high)
            }
        }
    }

    pub fn draw_distinct(self, count: usize, range: Range, random: &mut Random) -> Vec<i128> {
        let palette = match self {
            Self::Magnitudes => Self::Near(1 + random.up_to_by_magnitude(range.1 - range.0)),
            other => other,
        };
        let (low, high) = palette.window(range, count.max(1) as i128);
        let mut urn = Urn::new(high - low + 1);
        let mut values: Vec<_> =
            (0..count).map(|_| low + urn.draw(|high| random.between(0, high))).collect();
        for _ in 0..if self == Self::Boundary { count.min(4) } else { 0 } {
            let landmark = self.draw(range, 0, random);
            if !values.contains(&landmark) {
                values[random.below(count)] = landmark;
            }
        }
        values
    }

    /// The part of `range` to draw from, widened to hold `count` different values.
    fn window(self, range @ (low, high): Range, count: i128) -> Range {
        let (width, centre) = match self {
            Self::Near(width) => (width, simplest(range)),
            Self::High(width) => (width, high),
            Self::Lowest => (1, low),
            Self::Highest => (1, high),
            _ => return range,
        };
        let width = (width + count - 1).min(high - low + 1);
        let start = (centre - (width - 1) / 2).clamp(low, high - width + 1);
        (start, start + width - 1)
    }
}

impl Order {
    pub fn any(random: &mut Random) -> Self {
        let ordered =
            random.pick(&[Self::Ascending, Self::Descending, Self::Mirrored, Self::Periodic]);
        if random.one_in(3) { ordered } else { Self::AsDrawn }
    }

    pub fn arrange(self, values: &mut [i128], may_repeat: bool, random: &mut Random) {
        let count = values.len();
        match self {
            Self::Ascending => values.sort_unstable(),
            Self::Descending => values.sort_unstable_by(|a, b| b.cmp(a)),
            Self::Mirrored if may_repeat => {
                (0..count / 2).for_each(|at| values[count - 1 - at] = values[at])
            }
            Self::Periodic if may_repeat => {
                let period = 2 + random.below(3);
                (period..count).for_each(|at| values[at] = values[at - period]);
            }
            _ => {}
        }
    }
}
