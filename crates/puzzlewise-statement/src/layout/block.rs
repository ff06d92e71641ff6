//! AtCoder's style: a block of names, with dots for what repeats.

use super::forms;
use crate::document::Line;
use crate::formula::{Expr, Id, Name, Token, tokens};
use crate::model::{Item, Kind, Model, Repeat};

const MAX_ROWS: usize = 200;

/// A name without the marks of its indices, which copying may have lost.
#[derive(Clone, PartialEq)]
struct Cell {
    base: String,
    index: String,
}

/// One value, or a list.
#[derive(Clone)]
struct Group {
    first: Cell,
    last: Option<Cell>,
    /// Whether no spaces stand between the values of the list.
    is_joined: bool,
}

/// It is empty for a line of dots.
type Row = Vec<Group>;

/// The model, and the lines that are no part of a block.
pub fn read(lines: &[Line]) -> Option<(Model, Vec<Line>)> {
    let is_format = |line: &Line| {
        let has_words =
            regex!(r"[A-Za-z]{2} [a-z]{3}|[a-z]{3} [a-z]{2}|[<=>]|[^\x00-\x7f]|^Copy$|^$")
                .is_match(&line.text);
        let is_names = regex!(r"^[a-z]+ [a-z]+$").is_match(&line.text);
        (line.is_verbatim && !line.text.is_empty())
            || !has_words
            || is_names
            || !line.text.is_empty() && line.text.chars().all(|c| c == '・')
    };
    let runs = Vec::from_iter(lines.chunk_by(|a, b| is_format(a) == is_format(b)));
    let mut blocks = runs.iter().filter(|run| is_format(&run[0]) && run.len() <= MAX_ROWS).copied();
    let mut model = Model::default();
    model.items = items(&mut model, blocks.next()?, &Vec::from_iter(blocks), false)?;
    Some((model, lines.iter().filter(|line| !is_format(line)).cloned().collect()))
}

fn row(text: &str) -> Option<Row> {
    if text.chars().all(|c| ".: ・".contains(c)) {
        return Some(Row::new());
    }
    let piece = regex!(
        r"(?x) \.{2,} | ・+ | \|?([A-Za-z]+)\|?
        ((?: _\{(?:[^{}]|\{[^{}]*\})*\} | _\d+[A-Z]\b | _?\d+(?:,\w+)? | _[A-Za-z](?:[a-z]*\b)? | _?[\[(][^\])]*[\])] | ,\w+ )* (?:[-+]\d)?)
        | \S"
    );
    let (mut groups, mut dots, mut end) = (Row::new(), false, 0);
    for found in piece.captures_iter(text) {
        let whole = found.get(0)?;
        let touches = std::mem::replace(&mut end, whole.end()) == whole.start();
        let Some(base) = found.get(1) else {
            dots = whole.len() > 1 || whole.as_str() == "," && dots;
            (dots || whole.as_str() == ",").then_some(())?;
            continue;
        };
        let index =
            found[2].replace("][", ",").replace(['_', '{', '}', '(', ')', '[', ']', ' '], "");
        let cell = Cell { base: base.as_str().into(), index };
        let continued = groups.last().and_then(|group| cell.like(&group.first));
        match (continued, std::mem::take(&mut dots)) {
            (Some(last), true) => {
                let is_same = |group: &Group| group.last.is_none() && group.first.base == last.base;
                let start = groups.iter().rposition(|it| !is_same(it)).map_or(0, |at| at + 1);
                let is_joined = touches || groups.last()?.is_joined;
                let first = groups.drain(start.min(groups.len() - 1)..).next()?.first;
                groups.push(Group { first, last: Some(last), is_joined });
            }
            (Some(last), false) if groups.last()?.last.is_some() && !last.index.is_empty() => {
                groups.last_mut()?.last = Some(last)
            }
            (_, false) => groups.push(Group {
                first: cell,
                last: None,
                is_joined: touches && whole.start() > 0,
            }),
            (None, true) => return None,
        }
    }
    // `C_{11}C_{12}C_{13}` is one word.
    if let [first, rest @ .., last] = &groups[..]
        && rest
            .iter()
            .chain([last])
            .all(|it| it.is_joined && it.last.is_none() && it.first.base == first.first.base)
    {
        return Some(vec![first.clone()]);
    }
    Some(groups)
}

impl Cell {
    /// This cell with the base of `model`: `AN` is like `A1`.
    fn like(&self, model: &Self) -> Option<Self> {
        let rest = self.base.strip_prefix(&model.base).filter(|rest| rest.len() <= 2)?;
        let index = format!("{rest}{}", self.index);
        (!model.index.is_empty() && !index.is_empty())
            .then(|| Self { base: model.base.clone(), index })
    }

    /// The first and the last value of the index that differs in `last`.
    fn range(&self, last: &Self) -> Option<(i128, String)> {
        let (from, to) = match self.index.as_bytes() {
            _ if self.index.contains(',') => {
                self.index.split(',').zip(last.index.split(',')).find(|(a, b)| a != b)?
            }
            [_, _] => {
                let (row, column) = self.index.split_at_checked(1)?;
                let along = last.index.strip_prefix(row).map(|to| (column, to));
                along.or(last.index.strip_suffix(column).map(|to| (row, to)))?
            }
            _ => (&*self.index, &*last.index),
        };
        Some((from.parse::<i8>().ok()?.into(), to.into()))
    }
}

fn count(model: &Model, first: &Cell, last: &Cell) -> Option<(i128, Expr)> {
    let (from, to) = first.range(last)?;
    let to = model.size_in(&to).or_else(|| model.size_in(to.trim_end_matches(char::is_numeric)))?;
    Some((from, to.plus(1 - from)))
}

fn are_alike(first: &[Row], last: &[Row]) -> bool {
    let is_like = |(a, b): (&Group, &Group)| b.first.like(&a.first).is_some();
    first
        .iter()
        .zip(last)
        .all(|(a, b)| a.len() == b.len() && !a.is_empty() && a.iter().zip(b).all(is_like))
}

/// `later` are the blocks that may say what a case or a query is.
fn items(
    model: &mut Model,
    lines: &[Line],
    later: &[&[Line]],
    is_inner: bool,
) -> Option<Vec<Item>> {
    let mut rows = lines.iter().map(|line| row(&line.text)).collect::<Option<Vec<_>>>()?;
    rows.dedup_by(|a, b| a.is_empty() && b.is_empty());
    // The `i`-th row between two lines of dots adds nothing.
    while let Some(at) = rows
        .windows(3)
        .position(|it| it[0].is_empty() && it[2].is_empty() && it[1][0].first.index == "i")
    {
        rows.drain(at..at + 2);
    }
    let (mut items, mut rest) = (Vec::new(), &rows[..]);
    while let Some(dots) = rest.iter().position(Vec::is_empty) {
        let (above, below) = (&rest[..dots], &rest[dots + 1..]);
        let period =
            (1..=dots.min(below.len())).find(|&it| are_alike(&above[dots - it..], &below[..it]))?;
        let (mut start, mut end) = (dots - period, period);
        let is_before = |a: &Row, b: &Row| {
            (a[0].first.index.len(), &a[0].first.index)
                < (b[0].first.index.len(), &b[0].first.index)
        };
        while start >= period
            && are_alike(&above[start - period..start], &above[start..])
            && is_before(&above[start - period], &above[start])
        {
            start -= period;
        }
        // As `A_{N-1}` above `A_N`.
        while below.len() >= end + period
            && are_alike(&above[start..][..period], &below[end..])
            && below[end - period][0].first.index.contains('-')
            && !below[end][0].first.index.starts_with(char::is_numeric)
        {
            end += period;
        }
        above[..start].iter().for_each(|row| items.push(line(model, row, is_inner)));
        let (turn, last) = (&above[start..][..period], &below[end - period]);
        let (first, size) =
            count(model, &turn[0][0].first, &last[0].first.like(&turn[0][0].first)?)?;
        let count = model.add_size("lines", None, Some(size));
        let unit = turn[0][0].first.base.to_lowercase();
        let is_tests = ["case", "test", "testcase"].contains(&&*unit) && !later.is_empty();
        let body = match () {
            _ if is_tests => self::items(model, later[0], &later[1..], false)?,
            // All queries have one form, with no word to tell it by.
            _ if unit.len() > 3
                && matches!(later, [[only]] if regex!(r"^[A-Za-z]\b").is_match(&only.text)) =>
            {
                self::items(model, later[0], &[], true)?
            }
            _ if unit.len() > 3 && turn[0].len() == 1 && !later.is_empty() => {
                let forms =
                    later.concat().into_iter().filter_map(|line| forms::read(model, &line.text));
                vec![Item::Either(forms.collect())]
            }
            _ => turn.iter().map(|row| line(model, row, true)).collect(),
        };
        items.push(Item::Repeat(Repeat { count, first, body, is_tests }));
        rest = &below[end..];
    }
    rest.iter().for_each(|row| items.push(line(model, row, is_inner)));
    (!items.is_empty()).then_some(items)
}

fn line(model: &mut Model, row: &Row, is_repeated: bool) -> Item {
    let is_shared =
        |group: &Group| row.iter().filter(|it| it.first.base == group.first.base).count() > 1;
    Item::Line(row.iter().map(|group| field(model, group, is_repeated, is_shared(group))).collect())
}

fn field(
    model: &mut Model,
    Group { first, last, is_joined }: &Group,
    is_repeated: bool,
    is_shared: bool,
) -> Id {
    // In a row such as `x_{1,1} x_{1,2}`, the second index is a part of the name.
    let own = match () {
        _ if last.is_some() => "",
        _ if is_repeated => {
            first.index.get(1..).filter(|_| is_shared).unwrap_or_default().trim_start_matches(',')
        }
        _ => &first.index,
    };
    let name = format!("{}{}", first.base, own.replace(',', ""));
    let is_word = matches!(tokens(own).first(), Some(Token::Name(_)));
    let id = model
        .add(&if is_word { format!("{}_{own}", first.base) } else { name.clone() }, Kind::Integer);
    model.name(&Name { base: name, ..Name::default() }, id);
    if !own.is_empty() || last.is_some() {
        model.call(&format!("{}#", first.base), id);
    }
    if let Some(last) = last {
        let (start, size) = count(model, first, last).unzip();
        model[id].first = start.unwrap_or(1);
        if *is_joined {
            model.make_text(id, size)
        } else {
            model.make_list(id, size)
        };
    }
    id
}
