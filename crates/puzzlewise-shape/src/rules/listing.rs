//! The values of a list, a string or a grid, kept so that any probe is answered quickly.

use std::collections::BTreeMap;

use crate::syntax::{Field, Interval, Query, Undefined, Usage, cell_fingerprint};

/// The places of a list or a grid. A list is one row.
#[derive(Debug, Clone, Copy)]
pub struct Layout {
    pub rows: usize,
    pub columns: usize,
    /// The numbers of the first row and of the first column.
    pub first: [i128; 2],
}

impl Layout {
    pub fn count(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }

    /// The numbers of the row and the column of cell `at`.
    pub fn place(self, at: usize) -> [i128; 2] {
        [self.first[0] + (at / self.columns) as i128, self.first[1] + (at % self.columns) as i128]
    }

    pub fn cell(self, place: [i128; 2]) -> Option<usize> {
        let [row, column] = [0, 1].map(|axis| usize::try_from(place[axis] - self.first[axis]).ok());
        let (row, column) = (row?, column?);
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }
}

/// A probe whose arguments are known.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Statistic {
    Cell(usize),
    Min,
    Max,
    Count(i128),
    Sum,
    Fingerprint,
}

/// Words and characters are held as their codes.
#[derive(Debug, Clone)]
pub struct Listing {
    pub layout: Layout,
    /// If this is set, the values were never drawn. They lie in this range, and one stands for all.
    pub estimated: Option<Interval>,
    values: Vec<i128>,
    /// Of the values' high and low 64 bits. Neither can overflow.
    half_sums: [i128; 2],
    /// How often each value occurs, if a probe needs that.
    counts: Option<BTreeMap<i128, usize>>,
    fingerprint: u64,
}

impl Listing {
    pub fn new(field: &Field, layout: Layout, values: &[i128]) -> Self {
        let mut listing = Self::empty(field, layout);
        listing.values = values.iter().map(|&value| field.code(value)).collect();
        (0..values.len()).for_each(|at| listing.tally(at, 1));
        listing
    }

    /// A stand-in for a list whose values are all about `value`.
    pub fn estimate(field: &Field, layout: Layout, value: i128, range: Interval) -> Self {
        let mut listing = Self::empty(field, layout);
        (listing.values, listing.estimated) = (vec![field.code(value)], Some(range));
        listing.tally(0, layout.count() as isize);
        listing
    }

    fn empty(field: &Field, layout: Layout) -> Self {
        Self {
            layout,
            estimated: None,
            values: Vec::new(),
            half_sums: [0; 2],
            counts: (field.usage == Usage::Frequencies).then(BTreeMap::new),
            fingerprint: 0,
        }
    }

    pub fn values(&self) -> &[i128] {
        &self.values
    }

    pub fn set(&mut self, at: usize, value: i128) {
        if self.values[at] != value {
            self.tally(at, -1);
            self.values[at] = value;
            self.tally(at, 1);
        }
    }

    /// Adds the value of cell `at` to the statistics, this many times.
    fn tally(&mut self, at: usize, times: isize) {
        let value = self.values[at];
        self.half_sums[0] += (value >> 64) * times as i128;
        self.half_sums[1] += i128::from(value as u64) * times as i128;
        let hash = cell_fingerprint(at, value).wrapping_mul(times as u64);
        self.fingerprint = self.fingerprint.wrapping_add(hash);
        if let Some(counts) = &mut self.counts {
            let count = counts.entry(value).or_default();
            *count = count.wrapping_add_signed(times);
            if *count == 0 {
                counts.remove(&value);
            }
        }
    }

    pub fn statistic(&self, query: Query, arguments: [i128; 2]) -> Result<Statistic, Undefined> {
        Ok(match query {
            Query::Sum => Statistic::Sum,
            Query::Min => Statistic::Min,
            Query::Max => Statistic::Max,
            Query::Count => Statistic::Count(arguments[0]),
            Query::At => {
                Statistic::Cell(self.layout.cell(arguments).ok_or(Undefined::NoSuchPlace)?)
            }
            Query::Fingerprint => Statistic::Fingerprint,
        })
    }

    pub fn get(&self, statistic: Statistic) -> Result<i128, Undefined> {
        let counts = || self.counts.as_ref().expect("the parser has seen this probe");
        match statistic {
            Statistic::Cell(at) => Ok(self.values[if self.estimated.is_some() { 0 } else { at }]),
            Statistic::Min => counts().keys().next().copied().ok_or(Undefined::NoValues),
            Statistic::Max => counts().keys().next_back().copied().ok_or(Undefined::NoValues),
            Statistic::Count(value) => Ok(counts().get(&value).map_or(0, |&count| count as i128)),
            Statistic::Sum => {
                let [high, low] = self.half_sums;
                let high = (high + (low >> 64)).checked_mul(1 << 64).ok_or(Undefined::Overflow)?;
                Ok(high + i128::from(low as u64))
            }
            Statistic::Fingerprint => Ok(self.fingerprint.into()),
        }
    }

    /// `false` only if it has no value from `low` to `high`.
    pub fn may_have(&self, (low, high): Interval) -> bool {
        low <= high
            && self.counts.as_ref().is_none_or(|counts| counts.range(low..=high).next().is_some())
    }
}
