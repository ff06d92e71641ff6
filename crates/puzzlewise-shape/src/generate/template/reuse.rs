//! Parts of an input that repeat earlier parts: whole turns, or the values of one field in another.
//!
//! No style of a single field gives these, so they are edits of a finished input.

use std::collections::HashMap;

use super::sequence::{Places, Repetition};
use crate::data::{Block, Data, Node, each_field, each_node};
use crate::generate::choose::Random;
use crate::rules::MAX_VALUES;
use crate::syntax::{Extent, Field, FieldId, Item, Kind, LoopId, Shape};

#[derive(Clone)]
pub enum Reuse {
    /// Turns with one key are copies of one turn, as when one query is asked again and again.
    Turns(LoopId, Repetition),
    /// A field takes values that its donor has had, as when a name is used after it is defined.
    Values { donors: Vec<Option<FieldId>>, is_latest: bool, exceptions: Option<Places> },
}

impl Reuse {
    /// `None` if the shape has no repeat.
    pub fn random(shape: &Shape, random: &mut Random) -> Option<Self> {
        let free = |item: &Item| match item {
            Item::Repeat(repeat) => repeat.id.zip(Some(repeat.distinct.is_none())),
            _ => None,
        };
        let loops = Vec::from_iter(shape.items().filter_map(free));
        let (id, may_repeat) = *loops.get(random.below(loops.len().max(1)))?;
        if may_repeat && random.one_in(2) {
            return Some(Self::Turns(id, Repetition::of_turns(random)));
        }
        let donor = |field: &Field| {
            let donors = Vec::from_iter(
                (0..shape.fields.len()).filter(|&id| may_give(&shape.fields[id], field)),
            );
            let takes = field.home.is_some() && !donors.is_empty() && random.one_in(2);
            takes.then(|| random.pick(&donors))
        };
        let donors = shape.fields.iter().map(donor).collect();
        let exceptions = (!random.one_in(3)).then(|| Places::few(random));
        Some(Self::Values { donors, is_latest: random.one_in(3), exceptions })
    }

    /// The result needs a repair.
    pub fn apply(&self, shape: &Shape, data: &mut Data, random: &mut Random) {
        match self {
            Self::Turns(id, repetition) => {
                each_node(&shape.body, &mut data.0, &mut |items, nodes| {
                    if let (Item::Repeat(repeat), Node::Repeat(turns)) = (&items[0], &mut nodes[0])
                        && repeat.id == Some(*id)
                    {
                        copy_turns(&repeat.body, turns, *repetition, random);
                    }
                })
            }
            Self::Values { donors, is_latest, exceptions } => {
                let mut totals = vec![0; shape.fields.len()];
                each_field(&shape.body, &mut data.0, &mut |id, _| totals[id] += 1);
                let (mut earlier, mut seen) =
                    (vec![Vec::<Vec<i128>>::new(); totals.len()], vec![0; totals.len()]);
                each_field(&shape.body, &mut data.0, &mut |id, node| {
                    let is_exception =
                        exceptions.is_some_and(|it| it.split(seen[id], totals[id], random).0);
                    let (field, length) = (&shape.fields[id], node.values().len());
                    if let Some(donor) =
                        donors[id].filter(|&it| !is_exception && !earlier[it].is_empty())
                    {
                        let mut take = || {
                            let last = earlier[donor].len() - 1;
                            let values = &earlier[donor]
                                [if *is_latest { last } else { random.below(last + 1) }];
                            field.translated(&shape.fields[donor], values)
                        };
                        match node {
                            Node::List(string) if field.is_text() => {
                                _ = take().map(|new| *string = new)
                            }
                            _ => node
                                .values_mut()
                                .iter_mut()
                                .for_each(|old| _ = take().map(|new| *old = new[0])),
                        }
                    }
                    if donors.contains(&Some(id)) && length > 0 {
                        let length = if field.is_text() { node.values().len().max(1) } else { 1 };
                        earlier[id].extend(node.values().chunks(length).map(Vec::from));
                    }
                    seen[id] += 1;
                });
            }
        }
    }
}

/// Whether `taker` holds values of the same kind as `donor`, and neither is a count.
fn may_give(donor: &Field, taker: &Field) -> bool {
    let is_string = |field: &Field| field.is_text() && !matches!(field.extent, Extent::Grid { .. });
    match (&donor.kind, &taker.kind) {
        (Kind::Integer(_), Kind::Integer(_)) => {
            donor.is_free_number() && taker.is_free_number() && donor.decimals == taker.decimals
        }
        _ => is_string(donor) && is_string(taker),
    }
}

fn copy_turns(body: &[Item], turns: &mut [Block], repetition: Repetition, random: &mut Random) {
    let (mut room, count) = (MAX_VALUES, turns.len());
    // The first turn often has the least values.
    let mut first_with_key = HashMap::from([(0, random.below(count.max(1)))]);
    for at in 0..count {
        let first = *first_with_key.entry(repetition.key((at, count), random).0).or_insert(at);
        let mut copy = turns[first].clone();
        // Copies of one long turn could fill the memory.
        each_field(body, &mut copy, &mut |_, node| room = room.saturating_sub(node.values().len()));
        if room == 0 {
            return;
        }
        turns[at] = copy;
    }
}
