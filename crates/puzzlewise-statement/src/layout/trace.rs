//! Following a layout through the samples. They mend it, and show what kind of value each variable has.

use puzzlewise_text::{Diagnostic, clipped};

use crate::document::{Document, sentences};
use crate::formula::{Expr, Id};
use crate::model::{Item, Kind, Model, Repeat};

const MAX_REPAIRS: usize = 12;

/// A line of the layout that a line of a sample does not fit.
struct Misfit {
    fields: Vec<Id>,
    /// Counted from 0.
    line: usize,
    /// How many fields had been read, and how many words were then left.
    read: usize,
    words: usize,
}

struct Trace<'a> {
    model: Model,
    lines: Vec<(usize, &'a str)>,
    next: usize,
    /// The latest value of each integer.
    known: Vec<Option<f64>>,
}

pub fn fit(model: &mut Model, document: &Document) -> Result<(), Diagnostic> {
    let mut first_error = None;
    for _ in 0..MAX_REPAIRS {
        let mut trace =
            Trace { model: model.clone(), lines: Vec::new(), next: 0, known: Vec::new() };
        let misfit = (1..).zip(&document.samples).find_map(|(number, sample)| {
            Some((number, &sample.input, trace.sample(&model.items, &sample.input).err()?))
        });
        let Some((number, input, misfit)) = misfit else {
            *model = trace.model;
            settle_kinds(model, document);
            return Ok(());
        };
        first_error.get_or_insert_with(|| describe(model, number, input, &misfit));
        let mut items = std::mem::take(&mut model.items);
        let is_mended = repair(model, &mut items, &misfit);
        model.items = items;
        if !is_mended {
            break;
        }
    }
    Err(first_error.unwrap_or_else(|| Diagnostic::new("the samples do not fit")))
}

fn describe(model: &Model, number: usize, input: &str, misfit: &Misfit) -> Diagnostic {
    let names = Vec::from_iter(misfit.fields.iter().map(|&id| &*model[id].name)).join(", ");
    let wanted = if names.is_empty() { "no such line".into() } else { format!("`{names}` there") };
    let found = input
        .lines()
        .nth(misfit.line)
        .map_or("is missing".into(), |it| format!("is `{}`", clipped(it, 40)));
    Diagnostic::new(format!(
        "line {} of sample {number} {found}, but the statement, as it was read, has {wanted}",
        misfit.line + 1
    ))
    .help("check that the statement is whole, or write a shape for this problem")
}

impl<'a> Trace<'a> {
    fn sample(&mut self, items: &[Item], text: &'a str) -> Result<(), Misfit> {
        self.lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).collect();
        (self.next, self.known) = (0, vec![None; self.model.variables.len()]);
        self.block(items)?;
        self.lines.get(self.next).map_or(Ok(()), |&(line, _)| {
            Err(Misfit { fields: Vec::new(), line, read: 0, words: 0 })
        })
    }

    /// `None` if nothing defines it.
    fn size(&self, size: Id) -> Option<usize> {
        let value = self.model[size].definition.as_ref()?.value(&|id| self.known[id]);
        Some(value.filter(|it| *it >= 0.0).map_or(usize::MAX, |it| it as usize))
    }

    fn block(&mut self, items: &[Item]) -> Result<(), Misfit> {
        for item in items {
            match item {
                Item::Line(fields) => self.line(fields)?,
                Item::Repeat(Repeat { count, body, .. }) => {
                    for _ in 0..self.size(*count).unwrap_or_default() {
                        let before = self.next;
                        self.block(body)?;
                        if self.next == before {
                            break;
                        }
                    }
                }
                Item::Either(forms) => {
                    let words = Vec::from_iter(
                        self.lines
                            .get(self.next)
                            .into_iter()
                            .flat_map(|it| it.1.split_whitespace()),
                    );
                    let fits = |form: &&Vec<Id>| {
                        words.first().is_some_and(|word| {
                            self.model[form[0]].kind == Kind::Literal((*word).into())
                        })
                    };
                    self.line(forms.iter().find(fits).ok_or_else(|| self.misfit(&[], 0, 0))?)?
                }
            }
        }
        Ok(())
    }

    fn misfit(&self, fields: &[Id], read: usize, words: usize) -> Misfit {
        let end = || self.lines.last().map_or(0, |(line, _)| line + 1);
        Misfit {
            fields: fields.into(),
            line: self.lines.get(self.next).map_or_else(end, |it| it.0),
            read,
            words,
        }
    }

    fn line(&mut self, fields: &[Id]) -> Result<(), Misfit> {
        if matches!(fields, [id] if self.model.length_of(*id).and_then(|it| self.size(it)) == Some(0))
        {
            return Ok(());
        }
        let text = self.lines.get(self.next).map_or("", |it| it.1);
        let all = Vec::from_iter(text.split_whitespace());
        let is_phrase = matches!(fields, [id] if matches!(self.model[*id].kind, Kind::Text(_)) && self.model[*id].size.is_none());
        let mut words =
            if is_phrase && all.len() > 1 { std::slice::from_ref(&text) } else { &all[..] };
        for (read, &id) in fields.iter().enumerate() {
            let open = words.len().saturating_sub(fields.len() - read - 1).max(1);
            let count = self.model[id].size.map_or(1, |size| self.size(size).unwrap_or(open));
            let own;
            (own, words) = words
                .split_at_checked(count)
                .ok_or_else(|| self.misfit(fields, read, words.len()))?;
            self.model[id].size.into_iter().for_each(|size| self.measure(size, count));
            for word in own {
                let length = self.model[id].text_length();
                if length.and_then(|it| self.size(it)).is_some_and(|it| it != word.chars().count())
                {
                    return Err(self.misfit(fields, read, word.split_whitespace().count()));
                }
                self.model[id].seen.push((*word).into());
                let equals = self.equal_to(word.chars().count(), &self.model[id].equals);
                self.model[id].equals = Some(equals);
            }
            self.known[id] = own
                .first()
                .and_then(|it| it.parse().ok())
                .filter(|_| self.model[id].size.is_none());
        }
        if !words.is_empty() {
            return Err(self.misfit(fields, fields.len(), words.len()));
        }
        self.next += 1;
        Ok(())
    }

    /// Those of `so_far` that have this value. At first, any integer may.
    fn equal_to(&self, value: usize, so_far: &Option<Vec<Id>>) -> Vec<Id> {
        let ids = so_far.clone().unwrap_or_else(|| (0..self.known.len()).collect());
        ids.into_iter().filter(|&id| self.known[id] == Some(value as f64)).collect()
    }

    fn measure(&mut self, size: Id, value: usize) {
        self.model[size].seen.push(value.to_string());
        self.model[size].equals = Some(self.equal_to(value, &self.model[size].equals));
    }
}

/// Changes the line of `misfit` to what a statement may have meant, and tells whether it could.
fn repair(
    model: &mut Model,
    items: &mut Vec<Item>,
    misfit @ Misfit { fields, read, words, .. }: &Misfit,
) -> bool {
    let is_it = |item: &Item| matches!(item, Item::Line(ids) if ids == fields);
    let Some(at) = items.iter().position(is_it) else {
        return items.iter_mut().any(|item| {
            let Item::Repeat(repeat) = item else { return false };
            let is_column =
                matches!(&repeat.body[..], [only] if is_it(only)) && *read == fields.len();
            match fields[..] {
                // All turns are on one line.
                [id] if is_column
                    && model[id].size.is_none()
                    && !repeat.is_tests
                    && !is_unnamed(model, id) =>
                {
                    (model[id].size, model[id].first) = (Some(repeat.count), repeat.first);
                    *item = Item::Line(vec![id]);
                    true
                }
                _ => repair(model, &mut repeat.body, misfit),
            }
        });
    };
    let (field, last) = (fields.get(*read).copied(), fields[fields.len() - 1]);
    match (
        field.and_then(|id| model[id].size),
        field.and_then(|id| model[id].text_length()),
        items.get(at + 1),
    ) {
        (_, _, _) if *words == 0 && *read > 0 => {
            items.splice(
                at..=at,
                [&fields[..*read], &fields[*read..]].map(|it| Item::Line(it.into())),
            );
        }
        // A list of characters has no spaces. If that fails too, which `seen` tells, each value has a line.
        (Some(size), None, _) if *words == 1 && model[fields[*read]].seen.is_empty() => {
            model[fields[*read]] = crate::model::Variable {
                kind: Kind::Text(size),
                size: None,
                seen: vec![String::new()],
                ..model[fields[*read]].clone()
            }
        }
        (None, Some(length), _)
            if *words == 1 && fields.len() == 1 && !model[last].seen.is_empty() =>
        {
            (model[last].kind, model[last].seen) = (Kind::Integer, Vec::new());
            items[at] = Item::Repeat(Repeat {
                count: length,
                first: model[last].first,
                body: vec![items[at].clone()],
                is_tests: false,
            });
        }
        (None, Some(length), _) if *words > 1 => {
            (model[fields[*read]].kind, model[fields[*read]].size) = (Kind::Integer, Some(length))
        }
        (None, Some(length), _) => return model[length].definition.take().is_some(),
        _ if field.is_some() => return false,
        _ if model[last].size.is_none() && is_unnamed(model, last) => {
            _ = model.make_list(last, None)
        }
        (.., Some(Item::Line(next))) => {
            _ = items
                .splice(at..=at + 1, [Item::Line([fields.clone(), next.clone()].concat())])
                .count()
        }
        _ => return false,
    }
    true
}

fn is_unnamed(model: &Model, id: Id) -> bool {
    model[id].name.starts_with("value")
}

fn settle_kinds(model: &mut Model, document: &Document) {
    let rules = [sentences(&document.constraints), sentences(&document.input)].concat();
    for id in model.fields() {
        model[id].seen.retain(|it| !it.is_empty());
        // A list that has one value in every sample, and no count, is that value.
        if model[id].size.is_some_and(|it| {
            model[it].definition.is_none() && model[it].seen.iter().all(|it| it == "1")
        }) {
            model[id].size = None;
        }
        let (name, seen) = (&model[id].name, &model[id].seen);
        let described = regex!(
            r"^(?:Each |All )?([A-Za-z]+)\S*(?:(?:,| and|, and) (\w)\S*)* (?:is an? |are )?(?:\w+ )?(?:string|consist)|^\d <=? \|([A-Za-z]+)"
        );
        let is_described = rules
            .iter()
            .flat_map(|it| described.captures_iter(it))
            .any(|it| it.iter().skip(1).flatten().any(|it| it.as_str() == name));
        let all_match = |pattern: &regex_lite::Regex| seen.iter().all(|it| pattern.is_match(it));
        let is_row = name.starts_with("row")
            && seen.iter().all(|it| it.len() > 1)
            && model[id].size.is_none();
        if model[id].kind == Kind::Integer
            && (is_described || is_row || !all_match(regex!(r"^-?(0|[1-9]\d{0,36})(\.\d+)?$")))
        {
            model.make_text(id, None);
        } else if model[id].kind == Kind::Integer && !all_match(regex!(r"^-?\d+$")) {
            let places = seen.iter().filter_map(|it| Some(it.split_once('.')?.1.len())).max();
            model[id].kind = Kind::Decimal(places.unwrap_or(1));
        }
        if let Kind::Text(length) = model[id].kind {
            model[length].seen =
                model[id].seen.iter().map(|it| it.chars().count().to_string()).collect();
            model[length].equals = model[id].equals.take();
        }
        // A list is as long as a count before it.
        let Some(size) = model[id].size.filter(|&it| model[it].definition.is_none()) else {
            continue;
        };
        if let Some([count]) = model[size].equals.as_deref() {
            model[size].definition = Some(Expr::Value(*count));
        }
    }
}
