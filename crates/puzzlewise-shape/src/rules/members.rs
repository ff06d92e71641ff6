//! The values that `one of` may choose from.

use std::cmp::Reverse;
use std::rc::Rc;

use crate::data::fingerprint;
use crate::syntax::{Interval, interval};

/// One value, or the characters of a string.
pub type Member = Rc<[i128]>;

/// A set that is cheap to clone, as each try of a block and each reading of a text has its own.
///
/// It is kept in sorted runs, each over twice as long as the next. So there are few, and a member is
/// merged into a longer run only a logarithmic number of times.
#[derive(Clone, Default)]
pub struct Members {
    runs: Vec<Rc<[Member]>>,
    /// Of all members together, in any order.
    pub fingerprint: u64,
    /// It holds the values of further members, which a text does not show.
    pub unknown: Option<Interval>,
}

impl Members {
    pub fn count(&self) -> usize {
        self.runs.iter().map(|run| run.len()).sum()
    }

    /// `index` must be less than their count. Early members mostly come first.
    pub fn nth(&self, mut index: usize) -> &Member {
        for run in &self.runs {
            match run.get(index) {
                Some(member) => return member,
                None => index -= run.len(),
            }
        }
        unreachable!("the index is less than the count")
    }

    pub fn may_contain(&self, values: &[i128]) -> bool {
        let may_be_unknown = |(low, high)| values.iter().all(|value| (low..=high).contains(value));
        self.contains(values) || self.unknown.is_some_and(may_be_unknown)
    }

    fn contains(&self, values: &[i128]) -> bool {
        self.runs.iter().any(|run| run.binary_search_by(|member| (**member).cmp(values)).is_ok())
    }

    /// The closest number, or the string that starts most like `wanted`.
    pub fn nearest(&self, wanted: &[i128]) -> Option<&Member> {
        let neighbours = self.runs.iter().flat_map(|run| {
            let place = run.partition_point(|member| **member < *wanted);
            &run[place.saturating_sub(1)..run.len().min(place + 1)]
        });
        neighbours.min_by_key(|&member| {
            let shared = member.iter().zip(wanted).take_while(|(a, b)| a == b).count();
            let gap = member.get(shared).zip(wanted.get(shared)).map(|(a, b)| a.abs_diff(*b));
            (Reverse(shared), gap, member.len().abs_diff(wanted.len()), member)
        })
    }

    pub fn extend<'v>(&mut self, values: impl Iterator<Item = &'v [i128]>) {
        let mut new = Vec::from_iter(values.filter(|values| !self.contains(values)));
        new.sort_unstable();
        new.dedup();
        if new.is_empty() {
            return;
        }
        self.fingerprint = new.iter().map(fingerprint).fold(self.fingerprint, u64::wrapping_add);
        let mut run = Vec::from_iter(new.into_iter().map(Member::from));
        while let Some(earlier) = self.runs.pop_if(|earlier| earlier.len() <= 2 * run.len()) {
            run.extend_from_slice(&earlier);
            // A stable sort merges two sorted parts in linear time.
            run.sort();
        }
        self.runs.push(run.into());
    }

    pub fn add_unknown(&mut self, (low, high): Interval) {
        let known = self.unknown.into_iter().flat_map(|(low, high)| [low, high]);
        self.unknown = Some(interval::hull(known.chain([low, high])));
    }
}
