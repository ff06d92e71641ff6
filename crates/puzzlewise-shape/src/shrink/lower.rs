//! Passes that move values towards 0 and leave counts alone. Repair stops each value at the end of
//! its range.

use std::collections::BTreeSet;

use super::{Idle, State};
use crate::data::{Data, Node, each_field};
use crate::syntax::{FieldId, Kind, Shape};

/// Several numbers are tried for each value only in an input that has this few.
const FEW_VALUES: usize = 300;

/// Largest first, so that a long number loses its digits in few runs.
const DIVISORS: [i128; 3] = [1000, 10, 2];

/// Bisection stops within one part in this many. The last digits of a long number are not worth
/// the runs, unless the input has at most [`BISECTED_EXACTLY`] values.
const ROUGH_PRECISION: i128 = 16;
const FINE_PRECISION: i128 = 1 << 40;
const BISECTED_EXACTLY: usize = 2;

/// Failures that come and go, as with parity, hide from bisection. So an input of at most
/// [`SCANNED_VALUES`] values gets every number below this.
const SCAN_END: i128 = 40;
const SCANNED_VALUES: usize = 4;

/// Changes to each value of a group, which keep some relation between them.
const CHANGES: [fn(&Group, i128) -> i128; 9] = [
    // Keeps ties only.
    |_, _| 0,
    // Keep order and ties. The second also keeps positive values above 0.
    |group, value| group.rank(value, 0),
    |group, value| group.rank(value, (value > 0).into()),
    // Keep ratios.
    |group, value| value / group.divisor,
    |group, value| value / group.divisor * 2,
    // Keep differences.
    |group, value| value - group.sorted[0],
    |group, value| value - group.sorted[0] + 1,
    // Keeps parity.
    |_, value| value % 10,
    // Keeps signs and one-digit values.
    |_, value| value.clamp(-9, 9),
];

/// The different values of a group.
struct Group {
    sorted: Vec<i128>,
    /// Their greatest common divisor.
    divisor: i128,
}

impl Group {
    fn new(values: impl Iterator<Item = i128>) -> Self {
        let sorted = Vec::from_iter(BTreeSet::from_iter(values));
        let divisor =
            sorted.iter().fold(0, |divisor, value| num_integer::gcd(divisor, *value)).max(1);
        Self { sorted, divisor }
    }

    /// The place of `value` among them, if the least from `origin` up has the place `origin`.
    fn rank(&self, value: i128, origin: i128) -> i128 {
        let below = |limit| self.sorted.partition_point(|&other| other < limit) as i128;
        below(value) - below(origin) + origin
    }
}

impl State<'_> {
    /// Changes all values at once, and then those of each field. Equal values stay equal.
    pub(super) async fn lower_together(&mut self) -> Result<(), Idle> {
        let fields = BTreeSet::from_iter(self.values().into_iter().map(|(id, _)| Some(id)));
        for only in [None].into_iter().chain(fields) {
            let is_in = |id: FieldId| only.is_none_or(|only| only == id);
            let members = self.values().into_iter().filter(|(id, _)| is_in(*id));
            let group = Group::new(members.map(|(_, value)| value));
            for change in CHANGES {
                let changed = |_, id, value| is_in(id).then(|| change(&group, value));
                if self.attempt_change(changed).await? {
                    break;
                }
            }
            for divisor in DIVISORS {
                while self.attempt_change(|_, id, value| is_in(id).then(|| value / divisor)).await?
                {
                }
            }
        }
        Ok(())
    }

    /// Sets runs of values to 0. The runs halve in length, and values outside them stay.
    pub(super) async fn zero_runs(&mut self) -> Result<(), Idle> {
        let can_fall = self.can_fall();
        let mut length = can_fall.len() / 2;
        while length > 1 {
            for (number, run) in can_fall.chunks(length).enumerate() {
                if run.contains(&true) {
                    self.attempt_change(|at, _, _| (at / length == number).then_some(0)).await?;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    /// Tries a few short numbers for each value. Values that differ from it stay.
    pub(super) async fn shorten_values(&mut self) -> Result<(), Idle> {
        let can_fall = self.can_fall();
        for index in (0..can_fall.len()).filter(|&index| can_fall[index]) {
            let Some(&(_, old)) = self.values().get(index) else { break };
            let sign = old.signum();
            let round = old.abs().checked_ilog10().map_or(0, |digits| sign * 10_i128.pow(digits));
            let short = [0, 1, 2, sign, 9 * sign, old / 1000, old / 10, round, old.abs()];
            for &new in if can_fall.len() <= FEW_VALUES { &short } else { &short[..1] } {
                if self.attempt_value(index, old, new).await? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Finds for each value a point at which the input starts to fail. Its sign stays.
    pub(super) async fn bisect_values(&mut self) -> Result<(), Idle> {
        let count = self.values().len();
        if count > FEW_VALUES {
            return Ok(());
        }
        let precision = if count <= BISECTED_EXACTLY { FINE_PRECISION } else { ROUGH_PRECISION };
        for index in 0..count {
            let Some(&(_, mut failing)) = self.values().get(index) else { break };
            let mut passing = 0_i128;
            while (failing - passing).abs() > 1 + failing.abs() / precision {
                let middle = passing.midpoint(failing);
                if self.attempt_value(index, failing, middle).await? {
                    failing = middle;
                } else {
                    passing = middle;
                }
            }
            // 0, 1 and 2 are among the short numbers.
            for new in 3..if count <= SCANNED_VALUES { failing.min(SCAN_END) } else { 0 } {
                if self.attempt_value(index, failing, new).await? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Each value that is no count, with its field.
    fn values(&mut self) -> Vec<(FieldId, i128)> {
        let mut values = Vec::new();
        each_value(self.shape, &mut self.best, |id, value| values.push((id, *value)));
        values
    }

    /// For each value, whether lowering it is worth an edit. An edit of a long input is slow, so
    /// there it is not if the value stays as it is when all are lowered.
    fn can_fall(&mut self) -> Vec<bool> {
        let values = self.values();
        let mut lowest = Vec::new();
        if values.len() > FEW_VALUES {
            let mut zeroed = self.best.clone();
            each_value(self.shape, &mut zeroed, |_, value| *value = 0);
            if let Some(mut zeroed) = self.shape.repair(zeroed) {
                each_value(self.shape, &mut zeroed, |id, value| lowest.push((id, *value)));
            }
        }
        (0..values.len()).map(|index| lowest.get(index) != Some(&values[index])).collect()
    }

    /// `change` is given each value's index, field and value. `None` leaves it as it is.
    async fn attempt_change(
        &mut self,
        change: impl Fn(usize, FieldId, i128) -> Option<i128>,
    ) -> Result<bool, Idle> {
        let (shape, mut index) = (self.shape, 0);
        self.attempt(move |data| {
            each_value(shape, data, |id, value| {
                *value = change(index, id, *value).unwrap_or(*value);
                index += 1;
            });
        })
        .await
    }

    /// Changes all values that equal `old`, in case the failure needs their tie, or else just one.
    async fn attempt_value(&mut self, index: usize, old: i128, new: i128) -> Result<bool, Idle> {
        Ok(self.attempt_change(|_, _, value| (value == old).then_some(new)).await?
            || self.attempt_change(|at, _, _| (at == index).then_some(new)).await?)
    }
}

/// Visits each value that is not a count, running state or a character placed once.
pub(super) fn each_value(
    shape: &Shape,
    data: &mut Data,
    mut visit: impl FnMut(FieldId, &mut i128),
) {
    each_field(&shape.body, &mut data.0, &mut |id, node| {
        let field = &shape.fields[id];
        if (field.is_count() && matches!(node, Node::One(_))) || field.is_running_state() {
            return;
        }
        let first_once = match &field.kind {
            Kind::Text { alphabet, .. } => alphabet.len() as i128,
            _ => i128::MAX,
        };
        let values = node.values_mut().iter_mut();
        values.filter(|value| **value < first_once).for_each(|value| visit(id, value));
    });
}
