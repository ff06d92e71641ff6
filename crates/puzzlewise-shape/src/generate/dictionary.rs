//! Inputs with the words and numbers that a program quotes, or with near misses of them.
//!
//! Chance would not spell such a word or hit such a number, and a program often treats it apart.

use super::choose::Random;
use crate::data::{Data, Node, each_field, each_node};
use crate::syntax::{Extent, Field, FieldId, Item, Kind, MAX_MAGNITUDE, Shape};

/// A quoted number is tried as it is, and then moved by these.
const OFFSETS: [i128; 3] = [0, 1, -1];

#[derive(Default)]
pub struct Dictionary {
    /// Each with a field that can hold it. A phrase is there whole, and token by token.
    phrases: Vec<(FieldId, Vec<String>)>,
    pub numbers: Vec<i128>,
}

impl Dictionary {
    pub fn new(shape: &Shape, quotes: &[String], numbers: &[i128]) -> Self {
        let mut phrases = Vec::new();
        for (id, field) in
            shape.fields.iter().enumerate().filter(|(_, it)| it.is_text() && it.pool().is_none())
        {
            for quote in quotes {
                // The program may change the case before it compares.
                for text in [quote.clone(), quote.to_lowercase(), quote.to_uppercase()] {
                    let tokens = Vec::from_iter(text.split_whitespace().map(String::from));
                    let singles = tokens
                        .iter()
                        .filter(|token| token.len() > 1)
                        .map(|token| vec![token.clone()]);
                    let all = [vec![text.clone()], tokens.clone()].into_iter().chain(singles);
                    let fits = |phrase: &Vec<String>| {
                        phrase.first().is_some_and(|it| field.spelled(it).is_some())
                    };
                    phrases.extend(all.filter(fits).map(|phrase| (id, phrase)));
                }
            }
        }
        phrases.sort();
        phrases.dedup();
        Self { phrases, numbers: numbers.into() }
    }

    pub fn is_empty(&self) -> bool {
        self.phrases.is_empty() && self.numbers.is_empty()
    }
}

impl Shape {
    /// `data` with an entry of `dictionary`, which must not be empty. The entries take turns, each
    /// first as it is and later with an edit. `None` if the shape has no room for it there.
    pub fn quoting(
        &self,
        data: &Data,
        dictionary: &Dictionary,
        turn: usize,
        random: &mut Random,
    ) -> Option<Data> {
        let Dictionary { phrases, numbers } = dictionary;
        let (round, index) =
            (turn / (phrases.len() + numbers.len()), turn % (phrases.len() + numbers.len()));
        let Some((field, phrase)) = phrases.get(index) else {
            return self.with_quoted_number(data, numbers[index - phrases.len()], round, random);
        };
        let mut draft = data.clone();
        self.write_phrase(&mut draft, *field, phrase, round % 4 > 0, random);
        // Two lines may have to match, or a program may look for two words.
        if round > 0 && random.one_in(3) {
            let (field, phrase) = if random.one_in(2) {
                &phrases[random.below(phrases.len())]
            } else {
                &phrases[index]
            };
            self.write_phrase(&mut draft, *field, phrase, random.one_in(2), random);
        }
        self.repair(draft)
    }

    fn with_quoted_number(
        &self,
        data: &Data,
        number: i128,
        round: usize,
        random: &mut Random,
    ) -> Option<Data> {
        let sign = if round >= OFFSETS.len() && random.one_in(4) { -1 } else { 1 };
        let numbers = self.numbers(data);
        let place = random.below(numbers.len().max(1));
        let unit = 10_i128.pow(self.fields[numbers.get(place)?.0].decimals);
        let value = (sign * number).checked_mul(unit)? + OFFSETS[round % OFFSETS.len()];
        self.with_number(data, place, value)
            .filter(|(_, reached)| *reached == value)
            .map(|(data, _)| data)
    }

    /// Each number of `data` that is no size, with its field.
    pub fn numbers(&self, data: &Data) -> Vec<(usize, i128)> {
        let mut numbers = Vec::new();
        each_field(&self.body, &mut data.0.clone(), &mut |id, node| {
            numbers.extend(
                node.values()
                    .iter()
                    .filter(|_| self.fields[id].is_free_number())
                    .map(|&it| (id, it)),
            );
        });
        numbers
    }

    /// `data` with the number at `place` of [`Self::numbers`] as near to `value` as can be, and that number.
    pub fn with_number(&self, data: &Data, place: usize, value: i128) -> Option<(Data, i128)> {
        let (mut draft, mut places) = (data.clone(), 0..);
        each_field(&self.body, &mut draft.0, &mut |id, node| {
            for old in node.values_mut().iter_mut().filter(|_| self.fields[id].is_free_number()) {
                if places.next() == Some(place) {
                    *old = value.clamp(-MAX_MAGNITUDE, MAX_MAGNITUDE);
                }
            }
        });
        let data = self.repair(draft)?;
        // Sorting may have moved it.
        let numbers = Vec::from_iter(self.numbers(&data).into_iter().map(|(_, number)| number));
        let reached = if numbers.contains(&value) { value } else { *numbers.get(place)? };
        Some((data, reached))
    }

    /// Writes `phrase` from one string of the field `id` on, or as the whole list that has such strings.
    fn write_phrase(
        &self,
        data: &mut Data,
        id: FieldId,
        phrase: &[String],
        has_edit: bool,
        random: &mut Random,
    ) {
        let is_list = |item: &Item| matches!(item, Item::Repeat(list) if list.is_list() && list.body[0].as_field() == Some(id));
        let takes_list = self.items().any(is_list) && (phrase.len() > 1 || random.one_in(2));
        let is_place =
            |item: &Item| if takes_list { is_list(item) } else { item.as_field() == Some(id) };
        let mut places = 0;
        each_node(&self.body, &mut data.0, &mut |items, _| {
            places += usize::from(is_place(&items[0]))
        });
        let (mut before, mut resized) = (Some(random.below(places.max(1))), None);
        let edited = has_edit.then(|| random.below(phrase.len()));
        each_node(&self.body, &mut data.0, &mut |items, nodes| {
            let Some(left) = before.filter(|_| is_place(&items[0])) else { return };
            before = left.checked_sub(1);
            let mut string = |at: usize, field: &Field| {
                let mut string = field.spelled(&phrase[at])?;
                if edited == Some(at) {
                    misspell(&mut string, field, random);
                }
                Some(string)
            };
            match &items[0] {
                _ if left > 0 => {}
                Item::Repeat(list) => {
                    let tokens = (0..phrase.len()).filter_map(|at| string(at, &self.fields[id]));
                    let turns = Vec::from_iter(tokens.map(|token| vec![Node::List(token)]));
                    resized = list.turns.high.as_field().zip(Some(turns.len()));
                    nodes[0] = Node::Repeat(turns);
                }
                _ => {
                    let fields = items.iter().map_while(Item::as_field).map(|id| &self.fields[id]);
                    for (at, (field, node)) in fields.zip(nodes).enumerate().take(phrase.len()) {
                        let Some(new) = string(at, field) else { continue };
                        if let Extent::List(length) = &field.extent {
                            resized = length.as_field().zip(Some(new.len()));
                        }
                        overwrite(node, new, resized.is_some() || field.size_bounds().is_some());
                    }
                }
            }
        });
        each_field(&self.body, &mut data.0, &mut |id, node| {
            if let Some((_, length)) =
                resized.filter(|&(count, _)| count == id && self.fields[id].is_single())
            {
                *node = Node::One(length as i128);
            }
        });
    }
}

/// A string of a fixed length, or a grid, gets `new` at its start.
fn overwrite(node: &mut Node, new: Vec<i128>, may_resize: bool) {
    match node {
        Node::List(string) if may_resize => *string = new,
        _ => node.values_mut().iter_mut().zip(new).for_each(|(old, new)| *old = new),
    }
}

/// One letter more, less, changed or moved.
fn misspell(string: &mut Vec<i128>, field: &Field, random: &mut Random) {
    let Kind::Text { alphabet, .. } = &field.kind else { return };
    let (letter, at) = (random.below(alphabet.len()) as i128, random.below(string.len()));
    match random.below(7) {
        0 => string.insert(at, letter),
        1 => string.insert(0, letter),
        2 => string.push(letter),
        3 => string.insert(at, string[at]),
        4 => _ = string.remove(at),
        5 => string[at] = letter,
        _ => string.swap(at.saturating_sub(1), at),
    }
}
