//! Meeting conditions on `min`, `max`, `count` and `sum`.
//!
//! Each summary in turn gets the nearest value with which the later ones can still meet the
//! conditions. The list is then edited to have that value.

use std::collections::BTreeSet;

use super::list::{Check, ListFit};
use super::search::{MAX_STEPS, nearest};
use crate::rules::UnknownList;
use crate::rules::{Ranges, Statistic};
use crate::syntax::{Interval, Query, interval};

/// With more summaries, as in `count(a, i) == 2`, each is fitted to its own checks alone.
const MAX_JOINT: usize = 32;

/// Where one fails, the next may work.
pub(super) const TACTICS: [Tactic; 3] =
    [Tactic::KeepEarlier, Tactic::ChangeEarlier, Tactic::EqualCounts];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tactic {
    /// A summary is not changed for the sake of a later one.
    KeepEarlier,
    ChangeEarlier,
    /// The counted values share the list equally, as `count(s, "0") == count(s, "1")` needs.
    EqualCounts,
}

/// What the edits so far leave free to change.
struct Freedom {
    /// In the order in which they should change.
    cells: Vec<usize>,
    codes: Interval,
    /// Codes whose count is settled.
    counted: BTreeSet<i128>,
}

impl ListFit<'_> {
    /// Returns the ranges that keep a new `min` and `max`, if there are any.
    pub(super) fn fit_summaries(&mut self, checks: &[Check], tactic: Tactic) -> Option<Ranges> {
        let keeps_edits = tactic != Tactic::ChangeEarlier;
        if self.layout.count() == 0 || self.all_hold(checks) {
            return None;
        }
        let mut readers = Vec::new();
        for &check in checks {
            if self.watch.stops_after(1) {
                return None;
            }
            readers.extend(self.statistics(check).map(|statistic| (statistic, check)));
        }
        readers.sort_by_key(|reader| reader.0);
        let first_summary =
            readers.partition_point(|reader| matches!(reader.0, Statistic::Cell(_)));
        let (cells, summaries) = readers.split_at(first_summary);
        let groups = Vec::from_iter(summaries.chunk_by(|one, other| one.0 == other.0));
        let mut free = self.freedom(if keeps_edits { cells } else { &[] });
        let all_codes = free.codes;
        let counted =
            groups.iter().filter(|group| matches!(group[0].0, Statistic::Count(_))).count();
        for (index, group) in groups.iter().enumerate() {
            let statistic = group[0].0;
            if self.is_spent() {
                break;
            }
            let later = if groups.len() <= MAX_JOINT { &groups[index + 1..] } else { &[] };
            let suppose = |group: &&[(Statistic, Check)]| {
                (self.id, group[0].0, self.reach(group[0].0, &free))
            };
            self.domains.supposed = later.iter().map(suppose).collect();
            let (reach, actual) = (self.reach(statistic, &free), self.listing().get(statistic));
            let wanted = match (tactic, statistic) {
                (Tactic::EqualCounts, Statistic::Count(_)) => {
                    (self.layout.count() / counted) as i128
                }
                _ => actual.unwrap_or(0),
            };
            let target = nearest(reach, wanted, MAX_STEPS, |values| {
                self.may_hold_if(statistic, values, group.iter().map(|reader| &reader.1))
            });
            self.domains.supposed.clear();
            if let Some(target) = target.filter(|&target| keeps_edits || actual != Ok(target)) {
                self.edit(statistic, target, &mut free);
            }
        }
        let is_plain = self.field.codes.is_empty() && !self.field.varies_by_place();
        let has_room = free.codes.1 - free.codes.0 >= self.layout.count() as i128 - 1;
        (is_plain && has_room && free.codes != all_codes).then_some(Ranges::Same(free.codes))
    }

    fn freedom(&mut self, pinned: &[(Statistic, Check)]) -> Freedom {
        let count = self.layout.count();
        let is_free = |&at: &usize| {
            let found = pinned.binary_search_by_key(&Statistic::Cell(at), |reader| reader.0);
            (found.is_err() || pinned.len() >= count) && !self.is_once(self.get(at))
        };
        let mut cells = Vec::from_iter((0..count).rev().filter(is_free));
        if let Some(random) = &mut self.random {
            random.shuffle(&mut cells);
        }
        let ends = (0..count).flat_map(|at| <[i128; 2]>::from(self.range_at(at)));
        Freedom { cells, codes: interval::hull(ends), counted: BTreeSet::new() }
    }

    /// It holds each value that `statistic` can be given.
    fn reach(&self, statistic: Statistic, free: &Freedom) -> Interval {
        let count = self.layout.count() as i128;
        let (codes, is_distinct) = (free.codes, self.field.rules().distinct);
        let list = UnknownList { layout: None, count: (count, count), codes, is_distinct };
        let others = if is_distinct { count - 1 } else { 0 };
        match statistic {
            Statistic::Min => (codes.0, codes.1 - others),
            Statistic::Max | Statistic::Cell(_) => (codes.0 + others, codes.1),
            Statistic::Count(code) if !(codes.0..=codes.1).contains(&code) => (0, 0),
            Statistic::Count(_) => list.bounds(Query::Count),
            Statistic::Sum if self.field.varies_by_place() => {
                let ranges = (0..count as usize).map(|at| self.ranges.at(at));
                interval::clamped(ranges.fold((0, 0), interval::sum))
            }
            Statistic::Sum => list.bounds(Query::Sum),
            Statistic::Fingerprint => list.bounds(Query::Fingerprint),
        }
    }

    fn edit(&mut self, statistic: Statistic, target: i128, free: &mut Freedom) {
        match statistic {
            Statistic::Min => self.bound((target, free.codes.1), target, free),
            Statistic::Max => self.bound((free.codes.0, target), target, free),
            Statistic::Count(code) => self.set_count(code, target, free),
            Statistic::Sum => self.set_sum(target, free),
            // Any change makes one list differ from another.
            _ if self.listing().get(statistic) == Ok(target) => {}
            _ => _ = free.cells.iter().any(|&at| self.replace(at, free)),
        }
    }

    /// What the cell may be changed to.
    fn room(&self, at: usize, free: &Freedom) -> Interval {
        let (low, high) = self.range_at(at);
        (low.max(free.codes.0), high.min(free.codes.1))
    }

    /// Moves all values into `codes`, and one to its end `extreme`.
    fn bound(&mut self, codes: Interval, extreme: i128, free: &mut Freedom) {
        free.codes = codes;
        for at in 0..self.layout.count() {
            let (code, (low, high)) = (self.get(at), self.room(at, free));
            if low <= high && !(low..=high).contains(&code) {
                // Wrapping around keeps the values varied.
                let wrapped = low + (code - low).rem_euclid(high - low + 1);
                let wish = if self.random.is_some() { wrapped } else { code.clamp(low, high) };
                self.set(at, self.codes_within((wish, high)).map_or(extreme, |codes| codes.0));
            }
        }
        let can_take = |&at: &usize| (self.range_at(at).0..=self.range_at(at).1).contains(&extreme);
        let takers = free.cells.iter().copied().filter(can_take);
        if let Some(taker) = takers.min_by_key(|&at| self.get(at).abs_diff(extreme)) {
            self.set(taker, extreme);
            free.cells.retain(|&at| at != taker);
        }
    }

    fn set_count(&mut self, code: i128, target: i128, free: &mut Freedom) {
        let mut missing = target - self.listing().get(Statistic::Count(code)).unwrap_or(0);
        free.counted.insert(code);
        for &at in &free.cells {
            if missing == 0 || !self.spend() {
                break;
            }
            let (own, (low, high)) = (self.get(at), self.room(at, free));
            if missing < 0 && own == code {
                missing += i128::from(self.replace(at, free));
            } else if missing > 0 && !free.counted.contains(&own) && (low..=high).contains(&code) {
                self.set(at, code);
                missing -= 1;
            }
        }
    }

    /// Gives the cell the nearest other code whose count is not settled, if there is one.
    fn replace(&mut self, at: usize, free: &Freedom) -> bool {
        let own = self.get(at);
        let found = nearest(self.room(at, free), own, MAX_STEPS, |codes| {
            let is_taken = codes.0 == codes.1
                && (codes.0 == own || free.counted.contains(&codes.0) || self.is_once(codes.0));
            self.spend() && self.codes_within(codes).is_some() && !is_taken
        });
        found.inspect(|&code| self.set(at, code)).is_some()
    }

    /// Moves the values by equal shares, those with the least room first.
    fn set_sum(&mut self, target: i128, free: &Freedom) {
        let Ok(sum) = self.listing().get(Statistic::Sum) else { return };
        let (sign, mut left) = ((target.saturating_sub(sum)).signum(), target.abs_diff(sum));
        let end =
            |fit: &Self, at| if sign > 0 { fit.room(at, free).1 } else { fit.room(at, free).0 };
        let is_free = |at: &&usize| !free.counted.contains(&self.get(**at));
        let mut cells = Vec::from_iter(free.cells.iter().filter(is_free).copied());
        cells.sort_by_cached_key(|&at| end(self, at).abs_diff(self.get(at)));
        let mut previous = None;
        for (&at, sharers) in cells.iter().zip((1..=cells.len() as u128).rev()) {
            let own = self.get(at);
            let mut room = (sign * (end(self, at) - own)).max(0);
            if let Some(previous) = previous.filter(|_| self.field.rules().distinct) {
                room = room.min(sign * (previous - own) - 1).max(0);
            }
            let wish = own + sign * left.div_ceil(sharers).min(room as u128) as i128;
            let moved = self.codes_within((own.min(wish), own.max(wish)));
            let moved = moved.map_or(own, |(low, high)| if sign > 0 { high } else { low });
            self.set(at, moved);
            (left, previous) = (left - moved.abs_diff(own), Some::<i128>(moved));
        }
    }
}
