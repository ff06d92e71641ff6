//! The values of one field: along a list, across a grid, or from turn to turn of a repeat.
//!
//! Each place gets a *key* by a [`Repetition`], and each key gets a value by a [`Distribution`]
//! over a [`Window`] of the field's range. Equal keys get equal values.

use crate::generate::choose::Random;
use crate::syntax::interval::nearest_zero;
use crate::syntax::{Interval, interval};

/// The sizes through which GCC's `unordered_map` grows. Multiples of its size all collide.
pub const BUCKET_COUNTS: [i128; 9] = [541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933];

/// Primes, squares of primes, numbers with many divisors, and usual moduli. Most lie just below a
/// usual limit. In order.
#[rustfmt::skip]
const SPECIAL_NUMBERS: [i128; 32] = [
    49, 60, 97, 840, 961, 997, 7560, 9409, 9973, 83_160, 97_969, 99_991, 720_720, 994_009, 999_983,
    8_648_640, 9_840_769, 9_999_991, 735_134_400, 998_244_353, 999_002_449, 999_999_937,
    1_000_000_007, 2_147_483_647, 963_761_198_400, 999_966_000_289, 999_999_999_989,
    866_421_317_361_600, 999_999_999_999_989, 897_612_484_786_617_600, 999_999_874_000_003_969,
    999_999_999_999_999_989,
];

#[derive(Clone, Copy)]
pub struct Sequence {
    main: Style,
    /// Some places may have a second style.
    other: Option<(Places, Style)>,
    grid: GridOrder,
    /// Added to every key.
    shift: usize,
    /// In a repeat, the values are the same again after so many turns.
    period: Option<usize>,
    seed: u64,
}

#[derive(Clone, Copy)]
struct Style {
    repetition: Repetition,
    distribution: Distribution,
    window: Window,
}

/// A number that may grow with the length of the sequence.
#[derive(Clone, Copy)]
pub enum Amount {
    Fixed(usize),
    SquareRoot,
    Eighths(usize),
}

#[derive(Clone, Copy)]
pub enum Places {
    First(Amount),
    Last(Amount),
    /// One after every so many others.
    Regular(Amount),
    Scattered(Amount),
    /// The one place that is so many sixteenths of the way.
    One(usize),
}

#[derive(Clone, Copy)]
pub enum Repetition {
    None,
    /// Every key once, out of order.
    Shuffled,
    Constant,
    Periodic(Amount),
    Runs(Amount),
    /// At random, among so many keys.
    Pool(Amount),
    /// At random, among so many keys. Each is half as likely as the one before, except the last.
    Skewed(Amount),
    /// One key has one place in so many `parts`, and `excess` places more: a bare majority, or just none.
    Share {
        parts: usize,
        excess: usize,
        is_spread: bool,
        has_one_rival: bool,
    },
    Palindrome,
    /// The least key, the greatest, the second least, and so on.
    Zigzag,
    /// 0 1 1 0 1 0 0 1, which defeats polynomial hashes modulo 2^64.
    ThueMorse,
    /// 0 1 0 2 0 1 0 3
    Ruler,
    /// 0 1 0 0 1 0 1 0, which has the most borders and repeats.
    Fibonacci,
}

#[derive(Clone, Copy)]
enum Distribution {
    Uniform,
    Magnitudes,
    /// Evenly across the window.
    Rising,
    Falling,
    /// Rising and then falling, or the other way round.
    Peak,
    Valley,
    /// With a [`Self::Peak`] as x, this is the y of a point on a circle.
    Circle,
    /// Each key is one more than the last.
    Consecutive,
    /// The top of the window, or else its bottom once in so many.
    Ends(usize),
    Powers(i128),
    Multiples(i128),
    Special,
    Collisions,
}

#[derive(Clone, Copy)]
enum Window {
    Whole,
    Lowest(Amount),
    Highest(Amount),
    NearZero(Amount),
    Middle(Amount),
    /// Up to this many eighths of the binary digits of the greatest value.
    Digits(u32),
}

/// How the cells of a grid are numbered. Several may have one number.
#[derive(Clone, Copy)]
enum GridOrder {
    Cells,
    Rows,
    Columns,
    Diagonals,
    Rings,
    Symmetric,
    /// One number for a corridor that winds through the grid, and one for its walls.
    Snake,
}

impl Sequence {
    pub fn random(random: &mut Random) -> Self {
        use GridOrder::{Cells, Columns, Diagonals, Rings, Rows, Snake, Symmetric};
        Self {
            main: Style::random(random),
            other: random.one_in(3).then(|| (Places::random(random), Style::random(random))),
            grid: random
                .pick(&[Cells, Cells, Cells, Rows, Columns, Diagonals, Rings, Symmetric, Snake]),
            shift: 0,
            period: random.one_in(4).then(|| 1 + random.below(3)),
            seed: random.bits(),
        }
    }

    /// The same values, or those of the next place, or in the same style, or with exceptions.
    pub fn similar(self, random: &mut Random) -> Self {
        match random.below(5) {
            0 => self,
            1 => Self { shift: 1 - self.shift, ..self },
            2 => Self { other: Some((Places::random(random), Style::random(random))), ..self },
            _ => Self { seed: random.bits(), ..self },
        }
    }

    /// For the forms of an `either`. Often they come in phases, as when a stack is filled and then drained.
    pub fn of_forms(random: &mut Random) -> Self {
        use Distribution::{Falling, Peak, Rising, Valley};
        let (sequence, distribution) =
            (Self::random(random), random.pick(&[Rising, Rising, Falling, Peak, Valley]));
        let main = Style { repetition: Repetition::None, distribution, window: Window::Whole };
        if random.one_in(3) { Self { main, other: None, ..sequence } } else { sequence }
    }

    /// The x and y of points that are all on their convex hull.
    pub fn circle(random: &mut Random) -> [Self; 2] {
        let (sequence, window) = (Self::random(random), Window::random(random));
        let repetition = random.pick(&[Repetition::None, Repetition::Shuffled]);
        let window = if random.one_in(3) { window } else { Window::Whole };
        [Distribution::Peak, Distribution::Circle].map(|distribution| Self {
            main: Style { repetition, distribution, window },
            other: None,
            ..sequence
        })
    }

    pub fn mutate(&mut self, random: &mut Random) {
        let new = Self::random(random);
        match random.below(6) {
            0 => self.main.repetition = new.main.repetition,
            1 => self.main.distribution = new.main.distribution,
            2 => self.main.window = new.main.window,
            3 => self.other = new.other,
            _ => *self = new,
        }
    }

    /// For one of many small tests. Three in four have only random values, from the same window
    /// in every field.
    pub fn for_test(self, test: u64) -> Self {
        let (mut shared, seed) = (Random::new(test), self.seed.wrapping_add(test << 32));
        if shared.one_in(4) {
            return Self::random(&mut Random::new(seed));
        }
        let (repetition, distribution) = (Repetition::None, Distribution::Uniform);
        let main = Style { repetition, distribution, window: Window::random(&mut shared) };
        Self { main, other: None, grid: GridOrder::Cells, seed, ..self }
    }

    /// For turn `turn` of the repeat around it.
    pub fn for_turn(self, turn: usize) -> Self {
        let turn = self.period.map_or(turn, |period| turn % period);
        Self { seed: self.seed.wrapping_add((turn as u64) << 32), ..self }
    }

    /// The value of cell `at`. A list is a grid of one row.
    pub fn cell(&self, at: usize, sides: [usize; 2], range: Interval, random: &mut Random) -> i128 {
        let [rows, columns] = sides;
        let (row, column) = (at / columns, at % columns);
        let place = match self.grid {
            _ if rows == 1 => (at, columns),
            GridOrder::Cells => (at, rows * columns),
            GridOrder::Rows => (row, rows),
            GridOrder::Columns => (column, columns),
            GridOrder::Diagonals => (row + column, rows + columns - 1),
            GridOrder::Rings => {
                let ring = row.min(column).min(rows - 1 - row).min(columns - 1 - column);
                (ring, rows.min(columns).div_ceil(2))
            }
            GridOrder::Symmetric => (row.min(column) * columns + row.max(column), rows * columns),
            GridOrder::Snake => {
                let gap = if row % 4 == 1 { columns - 1 } else { 0 };
                (usize::from(row % 2 == 1 && column != gap), 2)
            }
        };
        self.value(place, range, random)
    }

    /// The value at place `at` of `count`. It lies in `range`.
    pub fn value(&self, (at, count): (usize, usize), range: Interval, random: &mut Random) -> i128 {
        let (mut style, mut place) = (self.main, (at, count));
        if let Some((places, other)) = self.other {
            let is_other;
            (is_other, place) = places.split(at, count, random);
            style = if is_other { other } else { style };
        }
        let (key, keys) = style.repetition.key(place, random);
        let key = (key + self.shift) % keys;
        let mut of_key = Random::new(self.seed.wrapping_add(key as u64));
        let window = style.window.of(range, count);
        let value = style.distribution.value([key, keys].map(|n| n as i128), window, &mut of_key);
        value.clamp(range.0, range.1)
    }
}

impl Style {
    fn random(random: &mut Random) -> Self {
        let (repetition, distribution) = (Repetition::random(random), Distribution::random(random));
        if let Repetition::Share { .. } = repetition {
            // Other keys must not get the same value.
            return Self { repetition, distribution: Distribution::Uniform, window: Window::Whole };
        }
        let window = match distribution {
            Distribution::Special | Distribution::Collisions => Window::Whole,
            _ => Window::random(random),
        };
        Self { repetition, distribution, window }
    }
}

impl Amount {
    fn random(random: &mut Random) -> Self {
        match random.below(8) {
            0 => Self::SquareRoot,
            1 => Self::Eighths(random.pick(&[1, 4, 4, 8])),
            _ => Self::Fixed(random.pick(&[1, 1, 1, 2, 2, 2, 3, 3, 4, 5, 7, 10, 30, 100])),
        }
    }

    /// At least 1.
    fn of(self, count: usize) -> usize {
        match self {
            Self::Fixed(amount) => amount,
            Self::SquareRoot => count.isqrt().max(1),
            Self::Eighths(eighths) => (count * eighths / 8).max(1),
        }
    }
}

impl Places {
    fn random(random: &mut Random) -> Self {
        let amount = Amount::random(random);
        let half = Self::First(Amount::Eighths(4));
        let (first, last) = (Self::First(amount), Self::Last(amount));
        random.pick(&[half, half, first, last, Self::Regular(amount), Self::Scattered(amount)])
    }

    /// Most often only one.
    pub fn few(random: &mut Random) -> Self {
        let (one, any) = (Self::One(1 + random.below(15)), Self::random(random));
        random.pick(&[Self::Last(Amount::Fixed(1)), one, one, any])
    }

    /// Whether `at` is one of these, and its place within its part.
    pub fn split(self, at: usize, count: usize, random: &mut Random) -> (bool, (usize, usize)) {
        let cut = |end: usize| if at < end { (at, end) } else { (at - end, count - end) };
        match self {
            Self::First(amount) => {
                let end = amount.of(count).min(count);
                (at < end, cut(end))
            }
            Self::Last(amount) => {
                let end = count.saturating_sub(amount.of(count));
                (at >= end, cut(end))
            }
            Self::Regular(gap) => ((at + 1).is_multiple_of(gap.of(count) + 1), (at, count)),
            Self::One(sixteenths) => (at == count * sixteenths / 16, (at, count)),
            Self::Scattered(gap) => (random.one_in(gap.of(count) + 1), (at, count)),
        }
    }
}

impl Repetition {
    fn random(random: &mut Random) -> Self {
        let amount = Amount::random(random);
        match random.below(16) {
            0 => Self::Constant,
            1 | 2 => Self::Periodic(amount),
            3 => Self::Runs(amount),
            4 | 5 => Self::Pool(amount),
            6 => Self::Palindrome,
            7 => random.pick(&[Self::Zigzag, Self::ThueMorse, Self::Ruler, Self::Fibonacci]),
            8 => Self::Shuffled,
            9 => Self::Skewed(Amount::Fixed(random.pick(&[2, 2, 3, 20]))),
            10 => Self::share(random),
            _ => Self::None,
        }
    }

    /// For the turns of a repeat. Most have few keys.
    pub fn of_turns(random: &mut Random) -> Self {
        match random.below(5) {
            0 | 1 => Self::Constant,
            2 => Self::share(random),
            _ => Self::random(random),
        }
    }

    fn share(random: &mut Random) -> Self {
        let (parts, excess) = (random.pick(&[2, 2, 2, 3]), random.pick(&[1, 1, 0]));
        Self::Share { parts, excess, is_spread: !random.one_in(3), has_one_rival: random.one_in(2) }
    }

    /// The key of place `at`, and how many keys there are.
    pub fn key(self, (at, count): (usize, usize), random: &mut Random) -> (usize, usize) {
        match self {
            Self::None => (at, count),
            // The factor is a prime, and larger than any count.
            Self::Shuffled => ((at as u64 * 2_654_435_761 % count as u64) as usize, count),
            Self::Constant => (0, 1),
            Self::Periodic(amount) => (at % (amount.of(count) + 1), amount.of(count) + 1),
            Self::Runs(amount) => {
                let length = amount.of(count) + 1;
                (at / length, count.div_ceil(length))
            }
            Self::Pool(amount) => (random.below(amount.of(count) + 1), amount.of(count) + 1),
            Self::Skewed(amount) => {
                let last = amount.of(count);
                ((random.bits().trailing_zeros() as usize).min(last), last + 1)
            }
            Self::Share { parts, excess, is_spread, has_one_rival } => {
                let place = if is_spread { Self::Shuffled.key((at, count), random).0 } else { at };
                let other = (place + 1).saturating_sub(count / parts + excess);
                if has_one_rival { (other.min(1), 2) } else { (other, count + 1) }
            }
            Self::Palindrome => (at.min(count - 1 - at), count.div_ceil(2)),
            Self::Zigzag => (if at % 2 == 0 { at / 2 } else { count - 1 - at / 2 }, count),
            Self::ThueMorse => (at.count_ones() as usize % 2, 2),
            Self::Ruler => ((at + 1).trailing_zeros() as usize, count.ilog2() as usize + 1),
            Self::Fibonacci => {
                // The fractional part of a multiple of the golden ratio, out of 2^64.
                const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
                (usize::from((at as u64 + 2).wrapping_mul(GOLDEN) >= GOLDEN), 2)
            }
        }
    }
}

impl Distribution {
    fn random(random: &mut Random) -> Self {
        match random.below(24) {
            0 | 1 => Self::Magnitudes,
            2..5 => Self::Rising,
            5..8 => Self::Falling,
            8 | 9 => Self::Consecutive,
            10 | 11 => Self::Ends(random.pick(&[2, 2, 10])),
            12 => Self::Powers(random.pick(&[2, 2, 3, 10])),
            13 => Self::Multiples(random.pick(&[2, 3, 6, 10, 1 << 10, 1 << 16, 1 << 32])),
            14 => random.pick(&[Self::Special, Self::Collisions]),
            15 => Self::Peak,
            16 => random.pick(&[Self::Valley, Self::Valley, Self::Circle]),
            _ => Self::Uniform,
        }
    }

    /// `random` is the same whenever `key` is. The value may lie outside a window that is unsuitable.
    fn value(self, [key, keys]: [i128; 2], (low, high): Interval, random: &mut Random) -> i128 {
        let (width, zero) = (high - low, nearest_zero((low, high)));
        let part = |step: i128, steps: i128| {
            let steps = steps.max(1);
            width / steps * step + (width % steps * step + steps / 2) / steps
        };
        let (rise, peak) = (|| part(key, keys - 1), || part(2 * key.min(keys - key), keys));
        match self {
            Self::Uniform => random.between(low, high),
            Self::Magnitudes if zero > low && random.one_in(2) => {
                zero - random.up_to_by_magnitude(zero - low)
            }
            Self::Magnitudes => zero + random.up_to_by_magnitude(high - zero),
            Self::Rising => low + rise(),
            Self::Falling => high - rise(),
            Self::Peak => low + peak(),
            Self::Valley => high - peak(),
            Self::Circle => {
                let height = peak().saturating_mul(width - peak()).isqrt();
                low.midpoint(high) + if 2 * key < keys { height } else { -height }
            }
            Self::Consecutive => low + key % (width + 1),
            Self::Ends(rarity) if random.one_in(rarity) => low,
            Self::Ends(_) => high,
            Self::Powers(base) => {
                let exponents = high.max(1).ilog(base) + 1;
                let exponent = if keys > 1 { key as u32 } else { random.bits() as u32 } % exponents;
                base.pow(exponent) + random.pick(&[0, 0, 0, 0, -1, 1])
            }
            Self::Multiples(factor) if factor <= width => {
                random.between(low, high) / factor * factor
            }
            Self::Multiples(_) => random.between(low, high),
            Self::Special => {
                let allowed = SPECIAL_NUMBERS.partition_point(|&number| number <= high);
                let place = allowed.checked_sub(1 + random.below(4));
                place.map_or(high, |place| SPECIAL_NUMBERS[place])
            }
            Self::Collisions => {
                // A table has this size while it holds from half as many keys to as many.
                let is_reached = |size: &&i128| keys.min(high / **size) > **size / 2;
                let size = BUCKET_COUNTS.iter().rfind(is_reached).unwrap_or(&1);
                size * (1 + key % (high / size).clamp(1, *size))
            }
        }
    }
}

impl Window {
    fn random(random: &mut Random) -> Self {
        let amount = Amount::random(random);
        match random.below(12) {
            0 | 1 => Self::Lowest(amount),
            2 | 3 => Self::Highest(amount),
            4 | 5 => Self::NearZero(amount),
            6 => random.pick(&[Self::Middle(amount), Self::NearZero(Amount::Eighths(8))]),
            7 => Self::Digits(1 + random.below(7) as u32),
            _ => Self::Whole,
        }
    }

    /// The part of `range` for a sequence of `count` values.
    fn of(self, range @ (low, high): Interval, count: usize) -> Interval {
        let (centre, amount) = match self {
            Self::Whole => return range,
            Self::Digits(eighths) => {
                let most = 1 << (low.abs().max(high.abs()).max(1).ilog2() * eighths / 8 + 1);
                return ((-most).clamp(low, high), most.clamp(low, high));
            }
            Self::Lowest(amount) => (low, amount),
            Self::Highest(amount) => (high, amount),
            Self::NearZero(amount) => (nearest_zero(range), amount),
            Self::Middle(amount) => (low.midpoint(high), amount),
        };
        interval::window(range, centre, amount.of(count) as i128)
    }
}
