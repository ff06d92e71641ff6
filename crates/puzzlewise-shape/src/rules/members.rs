//! The values that `one of` and `taken from` may choose from, and that `new` must avoid.

use std::cmp::Reverse;
use std::ops::Deref;
use std::rc::Rc;

use crate::data::fingerprint;
use crate::syntax::{Interval, interval};

/// One value, or the characters of a string. A search need not follow a pointer to one value.
#[derive(Clone)]
enum Member {
    Short([i128; 1]),
    Long(Rc<[i128]>),
}

impl Deref for Member {
    type Target = [i128];

    fn deref(&self) -> &[i128] {
        match self {
            Self::Short(value) => value,
            Self::Long(values) => values,
        }
    }
}

#[derive(Clone)]
struct Entry {
    member: Member,
    copies: usize,
}

/// A multiset that is cheap to clone, as each try of a block and each reading of a text has its own.
///
/// It is a log-structured merge tree: sorted runs, each over twice as long as the next. A change is
/// a new run, and the latest entry of a member counts. Unlike a persistent search tree, it takes a
/// whole list in one sort.
#[derive(Clone, Default)]
pub struct Members {
    runs: Vec<Rc<[Entry]>>,
    /// Of different members.
    pub count: usize,
    /// Of all copies together, in any order.
    pub fingerprint: u64,
    /// It holds the values of further members, which a text does not show.
    pub unknown: Option<Interval>,
    /// Whether a member was taken that a text does not show.
    pub has_unknown_loss: bool,
}

impl Members {
    /// Each member has one slot, and early ones mostly come first. At most half of the slots are empty.
    pub fn slots(&self) -> usize {
        self.runs.iter().map(|run| run.len()).sum()
    }

    /// The member in a slot, if it has one, and its copies.
    pub fn at(&self, mut slot: usize) -> Option<(&[i128], usize)> {
        for (age, run) in self.runs.iter().enumerate() {
            let Some(Entry { member, copies }) = run.get(slot) else {
                slot -= run.len();
                continue;
            };
            let is_latest =
                self.slots() == self.count || latest(&self.runs[age + 1..], member).is_none();
            return (is_latest && *copies > 0).then_some((member, *copies));
        }
        None
    }

    pub fn copies(&self, member: &[i128]) -> usize {
        latest(&self.runs, member).map_or(0, |entry| entry.copies)
    }

    /// Whether `members` may all be here. With `each_copy`, one that comes twice must be here twice.
    pub fn may_contain<'v>(
        &self,
        members: impl Iterator<Item = &'v [i128]>,
        each_copy: bool,
    ) -> bool {
        counted(members).into_iter().all(|(member, times)| {
            let may_be_unknown =
                |(low, high)| member.iter().all(|value| (low..=high).contains(value));
            self.copies(member) >= if each_copy { times } else { 1 }
                || self.unknown.is_some_and(may_be_unknown)
        })
    }

    /// The slot of the closest number, or of the string that starts most like `wanted`. Where its
    /// neighbours were taken, it may be a farther one, or `None`.
    pub fn nearest(&self, wanted: &[i128]) -> Option<usize> {
        let mut end = 0;
        let neighbours = self.runs.iter().flat_map(|run| {
            let (start, place) = (end, run.partition_point(|entry| *entry.member < *wanted));
            end += run.len();
            start + place.saturating_sub(1)..start + run.len().min(place + 1)
        });
        neighbours
            .filter_map(|slot| Some((slot, self.at(slot)?.0)))
            .min_by_key(|&(_, member)| {
                let shared = member.iter().zip(wanted).take_while(|(a, b)| a == b).count();
                let gap = member.get(shared).zip(wanted.get(shared)).map(|(a, b)| a.abs_diff(*b));
                (Reverse(shared), gap, member.len().abs_diff(wanted.len()), member)
            })
            .map(|(slot, _)| slot)
    }

    pub fn add<'v>(&mut self, members: impl Iterator<Item = &'v [i128]>) {
        self.change(members, usize::saturating_add);
    }

    /// Removes one copy for each of `members`, where there is one.
    pub fn remove<'v>(&mut self, members: impl Iterator<Item = &'v [i128]>) {
        self.change(members, usize::saturating_sub);
    }

    fn change<'v>(
        &mut self,
        members: impl Iterator<Item = &'v [i128]>,
        apply: fn(usize, usize) -> usize,
    ) {
        let mut run = Vec::new();
        for (values, times) in counted(members) {
            let before = self.copies(values);
            let copies = apply(before, times);
            self.count = self.count + usize::from(copies > 0) - usize::from(before > 0);
            let gained = (copies as u64).wrapping_sub(before as u64);
            self.fingerprint =
                self.fingerprint.wrapping_add(fingerprint(values).wrapping_mul(gained));
            let member =
                values.try_into().map_or_else(|_| Member::Long(values.into()), Member::Short);
            run.push(Entry { member, copies });
        }
        let has_many_empty_slots = self.slots() + run.len() > 2 * self.count;
        while let Some(earlier) =
            self.runs.pop_if(|earlier| has_many_empty_slots || earlier.len() <= 2 * run.len())
        {
            run.extend_from_slice(&earlier);
            // A stable sort merges two sorted parts in linear time, and puts the later entry first.
            run.sort_by(|a, b| a.member.cmp(&b.member));
            run.dedup_by(|a, b| *a.member == *b.member);
        }
        run.retain(|entry| entry.copies > 0 || !self.runs.is_empty());
        self.runs.extend((!run.is_empty()).then(|| run.into()));
    }

    pub fn add_unknown(&mut self, (low, high): Interval) {
        let known = self.unknown.into_iter().flat_map(|(low, high)| [low, high]);
        self.unknown = Some(interval::hull(known.chain([low, high])));
    }
}

fn latest<'a>(runs: &'a [Rc<[Entry]>], member: &[i128]) -> Option<&'a Entry> {
    runs.iter()
        .rev()
        .find_map(|run| Some(&run[run.binary_search_by(|entry| entry.member.cmp(member)).ok()?]))
}

/// Each different one in order, with how often it comes.
fn counted<'v>(members: impl Iterator<Item = &'v [i128]>) -> Vec<(&'v [i128], usize)> {
    let mut members = Vec::from_iter(members);
    members.sort_unstable();
    members.chunk_by(PartialEq::eq).map(|alike| (alike[0], alike.len())).collect()
}

#[test]
fn it_is_the_multiset_that_a_map_keeps() {
    let (mut members, mut expected) = (Members::default(), std::collections::BTreeMap::new());
    let mut random = crate::Random::new(0);
    for step in 0..3000 {
        let length = random.pick(&[1, 1, 1, 40]);
        let values = Vec::from_iter((0..length).map(|_| random.between(0, 300)));
        // It grows and then empties, again and again.
        let gain = if random.one_in(8) == (step % 600 < 200) { -1 } else { 1 };
        if gain > 0 {
            members.add(values.chunks(1))
        } else {
            members.remove(values.chunks(1))
        }
        for value in values {
            let copies = expected.remove(&value).unwrap_or(0_usize).saturating_add_signed(gain);
            expected.extend((copies > 0).then_some((value, copies)));
        }
        let found = (0..members.slots()).filter_map(|slot| members.at(slot));
        let mut found = Vec::from_iter(found.map(|(member, copies)| (member[0], copies)));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(expected.clone()));
        assert!(members.count == found.len() && members.slots() <= 2 * found.len());
    }
}
