//! Reading the typed form: input as people write it.

use super::grid::{GridBuilder, GridRules};
use super::raster::Raster;
use super::scan::{Sink, Wanted, scan};
use super::sizes::{self, Size};
use super::{Content, Input, asc, thousands};
use crate::shape::Shape;
use crate::text::{Fault, Integer, Source, Token, counted};

const MAX_VALUES: usize = 100_000_000;

/// No puzzle that takes words takes nearly as many.
const MAX_WORDS: usize = 10_000;

#[derive(Debug, Clone, Copy)]
pub struct ListRules {
    pub usual: usize,
    /// Whether any number of lists from two up will do.
    pub any_number: bool,
    /// Whether the lists are the lines of a board: they may be empty, and sizes count pieces.
    pub are_lines: bool,
}

/// A value, and the label that it comes under.
#[derive(Debug, Clone, Copy)]
pub struct Word<'a> {
    pub token: Token<'a>,
    pub label: Option<&'a str>,
}

pub struct Typed<'a> {
    input: &'a Input,
    judge_form: &'a Shape,
    /// The text last read, for showing faults.
    source: &'a Source,
    pub notes: Vec<String>,
}

impl<'a> Typed<'a> {
    pub fn new(input: &'a Input, judge_form: &'a Shape) -> Self {
        Self { input, judge_form, source: input.source(), notes: Vec::new() }
    }

    pub fn source(&self) -> &'a Source {
        self.source
    }

    pub fn words(&mut self) -> Result<Vec<Word<'a>>, Fault> {
        self.words_among(|_| false)
    }

    /// Words, some of which may be names that `is_known_word` accepts.
    pub fn words_among(&mut self, is_known_word: fn(&str) -> bool) -> Result<Vec<Word<'a>>, Fault> {
        let mut words = Vec::new();
        let visit = |word: Word<'a>| {
            if words.len() == MAX_WORDS {
                return Err(word.token.fault("there are far more values than this puzzle takes"));
            }
            words.push(word);
            Ok(())
        };
        self.scan(
            Wanted::Words { is_known_word, are_numbers: true },
            &mut Words { visit, label: None },
        )?;
        Ok(words)
    }

    /// Exactly one word.
    pub fn word(&mut self, what: &str) -> Result<Token<'a>, Fault> {
        match self.words()?[..] {
            [only] => Ok(only.token),
            _ => Err(self.expected(what)),
        }
    }

    /// The fault that the input as a whole is not `what`.
    pub fn expected(&self, what: &str) -> Fault {
        let text = self.source.text();
        Token::whole(text).part(text.trim()).expected(what)
    }

    /// Visits words that are no numbers, and so have no thousands, however many there are.
    pub fn each_word(
        &mut self,
        visit: impl FnMut(Word<'a>) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let wanted = Wanted::Words { is_known_word: |_| false, are_numbers: false };
        self.scan(wanted, &mut Words { visit, label: None }).map(drop)
    }

    pub fn list<T: Integer>(&mut self) -> Result<Vec<T>, Fault> {
        let mut list = Vec::new();
        let sizes = self.scan(Wanted::List, &mut |token| push_value(&mut list, token))?;
        sizes::check_lists(&sizes, &[list.len()], false)?;
        if list.is_empty() {
            return Err(Fault::at(
                0..self.source.text().len(),
                "the list is empty: it needs a number",
            ));
        }
        Ok(list)
    }

    /// The place of a value of the list last read.
    pub fn place(&mut self, index: usize) -> Option<Token<'a>> {
        let (mut seen, mut place) = (0, None);
        let mut find = |token| {
            place = place.or((seen == index).then_some(token));
            seen += 1;
            Ok(())
        };
        self.scan(Wanted::List, &mut find).ok()?;
        place
    }

    pub fn lists<T: Integer>(&mut self, rules: ListRules) -> Result<Vec<Vec<T>>, Fault> {
        let mut sink = Lists { rules, done: Vec::new(), current: Vec::new() };
        let sizes = self.scan(Wanted::Lists { usual: rules.usual }, &mut sink)?;
        let lengths: Vec<_> = sink.done.iter().map(Vec::len).collect();
        if lengths.len() < 2 {
            let least = if rules.any_number { "at least " } else { "" };
            let message =
                format!("expected {least}2 lists, found {}", counted(lengths.len(), "list"));
            return Err(Fault::at(0..self.source.text().len(), message)
                .help("put each list in brackets, in quotes or on a line of its own"));
        }
        sizes::check_lists(&sizes, &lengths, rules.are_lines)?;
        Ok(sink.done)
    }

    pub fn grid(&mut self, rules: GridRules) -> Result<Raster, Fault> {
        if let Content::Grid { raster, .. } = &self.input.content {
            return raster.take().ok_or_else(|| Fault::new("this grid has been read already"));
        }
        let text = self.source.text();
        let mut builder = GridBuilder::new(rules, text.len() as u64);
        if !rules.digits && asc::is_asc(text) {
            return asc::read(text, builder);
        }
        let sizes = self.scan(Wanted::Grid { digits: rules.digits }, &mut builder)?;
        let raster = builder.finish()?;
        sizes::check_grid(&sizes, raster.grid().rows(), raster.grid().columns())?;
        Ok(raster)
    }

    fn scan(&mut self, wanted: Wanted, sink: &mut impl Sink<'a>) -> Result<Vec<Size<'a>>, Fault> {
        let mut judge_form = Some(self.judge_form);
        if let Content::Values { values, as_lines, .. } = &self.input.content {
            if are_rows(values, wanted) {
                self.source = as_lines;
            }
            judge_form = judge_form.filter(|_| values.iter().any(|value| value.contains('\n')));
        }
        let findings = scan(self.source.text(), judge_form, wanted, sink)?;
        self.notes.extend(findings.notes);
        Ok(findings.sizes)
    }
}

/// Whether each argument is a row or a list, and not a piece of one text that the shell split.
fn are_rows(values: &[String], wanted: Wanted) -> bool {
    let holds_several = |value: &String| {
        value.trim_end_matches([',', ';']).contains(|c: char| c.is_whitespace() || ",;".contains(c))
    };
    let is_whole = |value: &String| {
        value.matches(['[', '(', '{']).count() == value.matches([']', ')', '}']).count()
            && !value.ends_with(['=', ':'])
            && (holds_several(value) || !value.ends_with(','))
    };
    let may_be_thousands = values
        .iter()
        .filter(|value| holds_several(value))
        .all(|value| thousands::is_grouped(value, |c| c == ','));
    let by_content = values.iter().any(holds_several) && !may_be_thousands;
    let is_plain = |value: &String| !value.contains(char::is_alphabetic) && !value.contains(',');
    values.iter().all(is_whole)
        && match wanted {
            Wanted::Words { .. } | Wanted::List => false,
            Wanted::Lists { usual } => {
                by_content || (values.len() == usual && values.iter().all(is_plain))
            }
            Wanted::Grid { digits } => by_content || digits,
        }
}

pub fn push_value<T: Integer>(list: &mut Vec<T>, token: Token<'_>) -> Result<(), Fault> {
    if list.len() == MAX_VALUES {
        return Err(token.fault("a list may have at most 10^8 values"));
    }
    list.push(token.integer()?);
    Ok(())
}

struct Words<'a, Visit> {
    visit: Visit,
    label: Option<&'a str>,
}

impl<'a, Visit: FnMut(Word<'a>) -> Result<(), Fault>> Sink<'a> for Words<'a, Visit> {
    fn value(&mut self, token: Token<'a>) -> Result<(), Fault> {
        (self.visit)(Word { token, label: self.label })
    }

    fn label(&mut self, name: Token<'a>) {
        self.label = Some(name.text);
    }
}

struct Lists<T> {
    rules: ListRules,
    done: Vec<Vec<T>>,
    current: Vec<T>,
}

impl<'a, T: Integer> Sink<'a> for Lists<T> {
    fn value(&mut self, token: Token<'a>) -> Result<(), Fault> {
        push_value(&mut self.current, token)
    }

    fn end_row(&mut self, row: Token<'a>) -> Result<(), Fault> {
        let ListRules { usual, any_number, are_lines } = self.rules;
        if self.current.is_empty() && !are_lines {
            return Err(row.fault("this list is empty: it needs a number to pick"));
        }
        if self.done.len() == usual && !any_number {
            return Err(row
                .fault(format!("expected {usual} lists, but here is one more"))
                .help("put brackets around a list that runs over several lines"));
        }
        self.current.shrink_to_fit();
        self.done.push(std::mem::take(&mut self.current));
        Ok(())
    }
}
