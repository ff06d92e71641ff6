//! From the slots that a chooser or an edit asks for, to members that are still there.

use std::collections::HashMap;

use super::random::{LazyShuffle, Random};
use crate::rules::Members;
use crate::syntax::Field;

/// Picks the values of one field.
pub struct Picker<'a> {
    members: &'a Members,
    field: &'a Field,
    /// How often each slot was picked, if that is limited.
    uses: HashMap<usize, usize>,
    /// It stands in for every slot that cannot be picked, until it is used up itself.
    spare: Option<usize>,
    later_spares: LazyShuffle,
}

impl<'a> Picker<'a> {
    pub fn new(members: &'a Members, field: &'a Field) -> Self {
        let later_spares = LazyShuffle::new(members.slots() as i128);
        Self { members, field, uses: HashMap::new(), spare: None, later_spares }
    }

    /// The member in `slot`, or else any other. `None` if none is left.
    pub fn pick(&mut self, slot: usize) -> Option<&'a [i128]> {
        if let Some(member) = self.take(slot) {
            return Some(member);
        }
        // In a random order, since empty slots come in long stretches.
        let mut random = Random::new((slot ^ self.members.slots() ^ self.uses.len()) as u64);
        loop {
            if let Some(member) = self.spare.and_then(|spare| self.take(spare)) {
                return Some(member);
            }
            if self.later_spares.is_empty() {
                return None;
            }
            self.spare = Some(self.later_spares.draw(|high| random.between(0, high)) as usize);
        }
    }

    pub fn pick_nearest(&mut self, wanted: &[i128]) -> Option<&'a [i128]> {
        self.pick(self.members.nearest(wanted).unwrap_or(0))
    }

    fn take(&mut self, slot: usize) -> Option<&'a [i128]> {
        let (member, copies) = self.members.at(slot)?;
        let most = match self.field.rules().distinct {
            true => 1,
            false if self.field.takes() => copies,
            false => return Some(member),
        };
        let uses = self.uses.entry(slot).or_default();
        *uses += 1;
        (*uses <= most).then_some(member)
    }
}
