//! Moving values towards 0. Mending then stops each at the end of its range.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use super::{Shrinker, each_field};
use crate::shape::data::Data;
use crate::shape::syntax::{FieldId, Kind, Shape};

/// Values are tried one at a time only in an input that has this few.
const FEW_VALUES: usize = 300;

/// Each value that is no count, with its field.
type Values = Vec<(FieldId, i128)>;

fn each_value(shape: &Shape, data: &mut Data, mut visit: impl FnMut(FieldId, &mut i128)) {
    each_field(&shape.body, &mut data.0, &mut |id, node| {
        let field = &shape.fields[id];
        let is_count = field.is_count && matches!(node, crate::shape::data::Node::One(_));
        let once_from = if let Kind::Text { alphabet, .. } = &field.kind {
            alphabet.len() as i128
        } else {
            i128::MAX
        };
        node.values_mut()
            .iter_mut()
            .filter(|value| !is_count && **value < once_from)
            .for_each(|value| visit(id, value));
    });
}

impl Shrinker<'_, '_> {
    fn values(&mut self) -> Values {
        let mut values = Vec::new();
        each_value(self.shape, &mut self.best, |id, value| values.push((id, *value)));
        values
    }

    /// `change` is given each value's index, field and value.
    fn attempt_change(
        &mut self,
        change: impl Fn(usize, FieldId, i128) -> i128,
    ) -> ControlFlow<(), bool> {
        let (shape, mut index) = (self.shape, 0);
        self.attempt(|data| {
            each_value(shape, data, |id, value| {
                *value = change(index, id, *value);
                index += 1;
            });
        })
    }

    /// Changes to all fields, and then to each, that keep order, ties or common factors.
    pub(super) fn lower_together(&mut self) -> ControlFlow<()> {
        let fields = BTreeSet::from_iter(self.values().into_iter().map(|(id, _)| Some(id)));
        for group in [None].into_iter().chain(fields) {
            let is_in = |id: FieldId| group.is_none_or(|only| only == id);
            let chosen = BTreeSet::from_iter(
                self.values().into_iter().filter(|(id, _)| is_in(*id)).map(|(_, value)| value),
            );
            let sorted = Vec::from_iter(chosen);
            let Some(&least) = sorted.first() else { continue };
            let zero = sorted.partition_point(|&value| value < 0) as i128;
            let place = |value| sorted.partition_point(|&other| other < value) as i128 - zero;
            let factor = sorted.iter().fold(0, |factor, value| gcd(factor, value.abs())).max(1);
            let changes: [&dyn Fn(i128) -> i128; 9] = [
                &|_| 0,
                &place,
                &|value| place(value) + i128::from(value > 0 && sorted.binary_search(&0).is_err()),
                &|value| value / factor,
                &|value| value / factor * 2,
                &|value| value - least,
                &|value| value - least + 1,
                &|value| value % 10,
                &|value| value.clamp(-9, 9),
            ];
            for change in changes {
                if self
                    .attempt_change(|_, id, value| if is_in(id) { change(value) } else { value })?
                {
                    break;
                }
            }
            for divisor in [1000, 10, 2] {
                while self.attempt_change(
                    |_, id, value| if is_in(id) { value / divisor } else { value },
                )? {}
            }
        }
        ControlFlow::Continue(())
    }

    /// Zeroes runs of values, and then tries a few short numbers for each.
    pub(super) fn lower_each(&mut self) -> ControlFlow<()> {
        let count = self.values().len();
        for length in std::iter::successors(Some(count / 2), |length| Some(length / 2))
            .take_while(|&length| length > 1)
        {
            for start in (0..count).step_by(length) {
                self.attempt_change(|index, _, value| {
                    if (start..start + length).contains(&index) { 0 } else { value }
                })?;
            }
        }
        for index in 0..count {
            let Some(&(_, old)) = self.values().get(index) else { break };
            let round = old
                .checked_abs()
                .and_then(i128::checked_ilog10)
                .map_or(0, |digits| old.signum() * 10_i128.pow(digits));
            let short =
                [0, 1, 2, old.signum(), 9 * old.signum(), old / 1000, old / 10, round, old.abs()];
            for new in short.into_iter().take(if count <= FEW_VALUES { short.len() } else { 1 }) {
                if self.attempt_value(index, old, new)? {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Finds for each value a point at which the input starts to fail.
    pub(super) fn bisect_each(&mut self) -> ControlFlow<()> {
        let count = self.values().len();
        for index in (0..count).filter(|_| count <= FEW_VALUES) {
            let Some(&(_, mut failing)) = self.values().get(index) else { break };
            let mut passing = 0_i128;
            // The last digits of a long number are not worth the runs, unless it is all there is.
            let precision = if count <= 2 { 1 << 40 } else { 16 };
            while (failing - passing).abs() > 1 + failing.abs() / precision {
                let middle = passing.midpoint(failing);
                *(if self.attempt_value(index, failing, middle)? {
                    &mut failing
                } else {
                    &mut passing
                }) = middle;
            }
            // Failures that come and go, as with parity, hide from bisection.
            for new in (3..failing.min(40)).filter(|_| count <= 4) {
                if self.attempt_value(index, failing, new)? {
                    break;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Changes all values that equal `old`, in case the failure needs their tie, or else just one.
    fn attempt_value(&mut self, index: usize, old: i128, new: i128) -> ControlFlow<(), bool> {
        ControlFlow::Continue(
            self.attempt_change(|_, _, value| if value == old { new } else { value })?
                || self.attempt_change(|at, _, value| if at == index { new } else { value })?,
        )
    }
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}
