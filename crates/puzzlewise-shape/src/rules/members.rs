//! The values that `one of` and `taken from` may choose from, and that `new` must avoid.

use std::cmp::Reverse;
use std::rc::Rc;

use rpds::{RedBlackTreeMap, Vector};

use crate::data::fingerprint;
use crate::syntax::{Interval, interval};

/// One value, or the characters of a string.
pub type Member = Rc<[i128]>;

/// A multiset. It is persistent, as each try of a block and each reading of a text has its own.
#[derive(Clone, Default)]
pub struct Members {
    /// Each member once. Early ones mostly come first.
    listed: Vector<Member>,
    entries: RedBlackTreeMap<Member, Entry>,
    /// Of all copies together, in any order.
    pub fingerprint: u64,
    /// It holds the values of further members, which a text does not show.
    pub unknown: Option<Interval>,
}

#[derive(Clone, Copy)]
struct Entry {
    /// In `listed`.
    place: usize,
    copies: usize,
}

impl Members {
    /// Of different members.
    pub fn count(&self) -> usize {
        self.listed.len()
    }

    /// `index` must be less than their count.
    pub fn nth(&self, index: usize) -> &Member {
        &self.listed[index]
    }

    pub fn may_contain(&self, values: &[i128]) -> bool {
        let may_be_unknown = |(low, high)| values.iter().all(|value| (low..=high).contains(value));
        self.contains(values) || self.unknown.is_some_and(may_be_unknown)
    }

    pub fn contains(&self, values: &[i128]) -> bool {
        self.entries.contains_key(values)
    }

    /// The closest number, or the string that starts most like `wanted`.
    pub fn nearest(&self, wanted: &[i128]) -> Option<&Member> {
        let key = Member::from(wanted);
        let below = self.entries.range(..key.clone()).next_back();
        let neighbours = below.into_iter().chain(self.entries.range(key..).next());
        neighbours.map(|(member, _)| member).min_by_key(|&member| {
            let shared = member.iter().zip(wanted).take_while(|(a, b)| a == b).count();
            let gap = member.get(shared).zip(wanted.get(shared)).map(|(a, b)| a.abs_diff(*b));
            (Reverse(shared), gap, member.len().abs_diff(wanted.len()), member)
        })
    }

    pub fn add(&mut self, values: &[i128]) {
        self.fingerprint = self.fingerprint.wrapping_add(fingerprint(values));
        if let Some(entry) = self.entries.get_mut(values) {
            entry.copies += 1;
            return;
        }
        let member = Member::from(values);
        self.entries.insert_mut(member.clone(), Entry { place: self.count(), copies: 1 });
        self.listed.push_back_mut(member);
    }

    /// Removes one copy, if there is one.
    pub fn remove(&mut self, values: &[i128]) {
        let Some(entry) = self.entries.get_mut(values) else { return };
        self.fingerprint = self.fingerprint.wrapping_sub(fingerprint(values));
        entry.copies -= 1;
        let Entry { place, copies: 0 } = *entry else { return };
        let last = self.nth(self.count() - 1).clone();
        self.entries.get_mut(&last).expect("each listed member has an entry").place = place;
        self.listed.set_mut(place, last);
        self.listed.drop_last_mut();
        self.entries.remove_mut(values);
    }

    pub fn add_unknown(&mut self, (low, high): Interval) {
        let known = self.unknown.into_iter().flat_map(|(low, high)| [low, high]);
        self.unknown = Some(interval::hull(known.chain([low, high])));
    }
}
