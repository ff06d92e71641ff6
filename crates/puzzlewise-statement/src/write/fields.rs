//! One field of a shape: its name, its sizes and its values.

use std::collections::BTreeSet;

use super::Writer;
use crate::facts::{Fact, Property};
use crate::formula::{Expr, Id};
use crate::model::Kind;

/// A larger integer is drawn as a string of digits.
const MAX_INTEGER: f64 = 1e37;

/// A size with no bound may reach this, if the samples have only smaller ones.
const MODEST_SIZE: i128 = 10;

impl Writer {
    fn properties<T>(&mut self, id: Id, wanted: impl Fn(&Property) -> Option<T>) -> Vec<T> {
        self.take(|_, fact| {
            if let Fact::Property(other, it) = fact {
                wanted(it).filter(|_| *other == id)
            } else {
                None
            }
        })
    }

    /// With `height`, it is a grid of so many rows.
    pub(super) fn field(&mut self, id: Id, height: Option<&Expr>) -> String {
        let variable = self.model[id].clone();
        // Conditions on a string count from 1.
        let first = if variable.text_length().is_some() { 1 } else { variable.first };
        let first = self.has_counter(id).then_some(first).filter(|_| height.is_none());
        let mut sizes = Vec::from_iter(height.and_then(|it| self.text(it)));
        sizes.extend(variable.size.map(|size| self.size(size, first)));
        let choices =
            self.properties(id, |it| {
                if let Property::Choices(all) = it { Some(all.clone()) } else { None }
            })
            .pop();
        let member = self.take(|writer, fact| match fact {
            Fact::Property(own, Property::MemberOf(list)) if *own == id => {
                Some(writer.model[*list].name.clone())
            }
            _ => None,
        });
        let mut values = match (&variable.kind, choices) {
            (Kind::Literal(word), _) => return format!("\"{word}\""),
            _ if !member.is_empty() => {
                self.bounds(id);
                variable.text_length().map(|length| self.bounds(length));
                format!("one of {}", member[0])
            }
            (Kind::Boolean, _) => "true|false".into(),
            (_, Some(choices)) => self.choices(id, &choices),
            (Kind::Text(length), _) if variable.size.is_some() => self.pattern(id, *length),
            (Kind::Text(length), _) => {
                sizes.push(self.size(*length, first));
                self.characters(id)
            }
            (Kind::Decimal(places), _) => format!("{} decimals {}", self.range(id), places),
            _ => self.range(id),
        };
        if self.has(&Fact::Property(id, Property::Parents)) {
            self.has(&Fact::Graph("tree"));
        }
        if variable.is_tree {
            values += " binary";
        }
        if variable.size.is_some()
            || self.model.rows_of(id).is_none() && variable.text_length().is_some()
        {
            for (property, word) in
                [(Property::Sorted, " sorted"), (Property::Descending, " sorted descending")]
            {
                values.extend(
                    (!values.contains(" sorted") && self.has(&Fact::Property(id, property)))
                        .then_some(word),
                );
            }
            values.extend(self.has(&Fact::Distinct(vec![id])).then_some(" distinct"));
        }
        self.visible
            .extend([Some(id), variable.size, variable.text_length()].into_iter().flatten());
        format!(
            "{}{}: {values}",
            variable.name,
            String::from_iter(sizes.iter().map(|it| format!("[{it}]")))
        )
    }

    /// With `first`, it has a counter that starts there.
    pub(super) fn size(&mut self, size: Id, first: Option<i128>) -> String {
        let count = self.model.expanded(&Expr::Value(size));
        match first {
            _ if count == Expr::Value(size) && !self.visible.contains(&size) => {
                let range = self.range(size);
                if range.contains("..") { range } else { format!("{range}..{range}") }
            }
            Some(first) => format!(
                "{} in {first}..{}",
                self.counter(),
                self.text(&count.plus(first - 1)).unwrap_or_default()
            ),
            None => self.text(&count).unwrap_or_default(),
        }
    }

    /// An end that the statement does not give is taken from the samples.
    fn ends(&mut self, id: Id) -> [Expr; 2] {
        let [low, high] = self.bounds(id);
        let is_size = matches!(self.model[id].kind, Kind::Size { .. });
        let is_count = self
            .model
            .variables
            .iter()
            .flat_map(|it| &it.definition)
            .any(|it| it.variables().contains(&id));
        let aliases =
            self.model.variables.iter().filter(|it| it.definition == Some(Expr::Value(id)));
        let seen = aliases.chain([&self.model[id]]).flat_map(|it| &it.seen);
        let around = |it: &String| {
            it.parse::<i128>()
                .map(|it| [it; 2])
                .or(it.parse::<f64>().map(|it| [it.floor() as i128, it.ceil() as i128]))
        };
        let seen = BTreeSet::from_iter(seen.flat_map(around).flatten());
        let [least, most] = [seen.first(), seen.last()].map(|it| it.copied().unwrap_or(1));
        let missing = match (&low, &high) {
            (None, None) => "the range",
            (_, None) => "the upper bound",
            (None, _) if !is_size && !is_count => "the lower bound",
            _ => "",
        };
        if !missing.is_empty() {
            let name = match self.model[id].kind {
                Kind::Size { of: Some(owner) } => {
                    format!("the length of {}", self.model[owner].name)
                }
                _ => self.model[id].name.clone(),
            };
            self.guesses.push(format!("{missing} of {name}, which was taken from the samples"));
        }
        let most = if is_size || is_count { most.max(MODEST_SIZE) } else { most };
        let above_low =
            |low: &Expr| low.constant().map_or(most.into(), |it| most.max(it as i128).into());
        let high = high.unwrap_or_else(|| low.as_ref().map_or(most.into(), above_low));
        [low.unwrap_or(if is_size { least.min(1) } else { least }.into()), high]
    }

    fn range(&mut self, id: Id) -> String {
        let [mut low, mut high] = self.ends(id);
        if let Some(digits) =
            digits_of(&high).filter(|_| high.constant().is_none_or(|it| it > MAX_INTEGER))
        {
            return format!("/[1-9][0-9]{{0,{}}}/", digits - 1);
        }
        let is_row_value = self.model.rows_of(id).is_some() && self.model[id].size.is_none();
        for (property, end, step) in
            [(Property::Sorted, &mut low, 1), (Property::Descending, &mut high, -1)]
        {
            if is_row_value && self.has(&Fact::Property(id, property)) {
                let step = step * i128::from(self.facts.contains(&Fact::Distinct(vec![id])));
                *end =
                    Expr::Call("prev", vec![Expr::Value(id), end.clone().plus(-step)]).plus(step);
            }
        }
        let [low, high] = [low, high].map(|it| self.text(&it).unwrap_or_default());
        if low == high { low } else { format!("{low}..{high}") }
    }

    fn choices(&mut self, id: Id, choices: &[String]) -> String {
        self.bounds(id);
        self.model[id].text_length().map(|length| self.bounds(length));
        self.properties(id, |it| {
            matches!(it, Property::Choices(_) | Property::Alphabet(_)).then_some(())
        });
        let numbers = BTreeSet::from_iter(choices.iter().filter_map(|it| it.parse::<i128>().ok()));
        match numbers.first().zip(numbers.last()).filter(|_| self.model[id].kind == Kind::Integer) {
            Some((low, high)) if low == high => low.to_string(),
            Some((low, high)) if high - low < numbers.len() as i128 => format!("{low}..{high}"),
            _ => Vec::from_iter(BTreeSet::from_iter(choices).iter().map(|it| format!("\"{it}\"")))
                .join("|"),
        }
    }

    fn alphabet(&mut self, id: Id) -> BTreeSet<char> {
        let stated = self.properties(id, |it| {
            if let Property::Alphabet(all) = it { Some(all.clone()) } else { None }
        });
        if stated.is_empty() {
            self.guesses.push(format!(
                "the characters of {}, which were taken from the samples",
                self.model[id].name
            ));
        }
        let seen = || self.model[id].seen.concat();
        let common = stated
            .into_iter()
            .reduce(|all, other| all.chars().filter(|c| other.contains(*c)).collect());
        let all = common
            .unwrap_or_else(|| Some(seen()).filter(|it| !it.is_empty()).unwrap_or("a".into()));
        all.chars().filter(|c| !c.is_control()).collect()
    }

    fn characters(&mut self, id: Id) -> String {
        if self.has(&Fact::Property(id, Property::Balanced)) {
            self.properties(id, |it| matches!(it, Property::Alphabet(_)).then_some(()));
            return "\"()\" balanced".into();
        }
        let mut all = self.alphabet(id);
        let once = BTreeSet::from_iter(
            self.properties(id, |it| if let Property::Once(c) = it { Some(*c) } else { None }),
        );
        all.retain(|c| !once.contains(c));
        // Quotes have no escapes, so a set cannot hold both kinds.
        let quote = if all.contains(&'"') && !all.contains(&'\'') { '\'' } else { '"' };
        all.remove(&quote);
        let once = if once.is_empty() {
            String::new()
        } else {
            format!(" once \"{}\"", String::from_iter(once))
        };
        format!("{quote}{}{quote}{once}", ranges(&all, |c| c.into()))
    }

    /// For the words of one line.
    fn pattern(&mut self, id: Id, length: Id) -> String {
        let mut all = self.alphabet(id);
        all.remove(&' ');
        let exact = self
            .model
            .expanded(&Expr::Value(length))
            .constant()
            .map(|it| [it as i128; 2].map(Expr::from));
        let [low, high] = exact
            .unwrap_or_else(|| self.ends(length))
            .map(|it| it.constant().unwrap_or(MODEST_SIZE as f64) as i128);
        let class = ranges(&all, |c| {
            if c.is_ascii_punctuation() && !"<>".contains(c) { format!("\\{c}") } else { c.into() }
        });
        format!("/[{class}]{{{},{high}}}/", low.min(high).max(1))
    }
}

/// Of the largest number below a power of ten.
fn digits_of(bound: &Expr) -> Option<i128> {
    match (bound, bound.parts()) {
        (Expr::Operation('^', _), [ten, exponent]) if ten.integer() == Some(10) => {
            Some(exponent.constant()? as i128).filter(|it| *it > 1)
        }
        (Expr::Operation('-', _), [power, _]) => digits_of(power),
        _ => None,
    }
}

/// Signs come first, and a dash last, so that none is taken for a separator or a range.
fn ranges(set: &BTreeSet<char>, written: fn(char) -> String) -> String {
    let (letters, signs): (Vec<char>, Vec<char>) =
        set.iter().partition(|c| c.is_ascii_alphanumeric());
    let digits = letters.iter().filter(|c| c.is_numeric()).count();
    let runs = letters.chunk_by(|a, b| *a as u8 + 1 == *b as u8).map(|run| match run {
        // `0-69` would look like a range of numbers.
        [first, _, _, .., last] if !first.is_numeric() || run.len() == digits => {
            format!("{first}-{last}")
        }
        _ => String::from_iter(run),
    });
    let signs = signs.into_iter().filter(|c| *c != '-').map(written);
    signs.chain(runs).chain(set.contains(&'-').then(|| written('-'))).collect()
}
