//! From text to an input.
//!
//! A text may be read in several ways: the forms of an `either` may overlap, and a list without a
//! count may share its line. So this is a beam search. It follows a few readings side by side, and
//! drops each when it breaks a rule. If all fail and some were left out, a wider beam starts again.
//! It recurses only as deep as the shape is nested.
//!
//! [`Shape::read`] checks every rule. [`Shape::locate`] runs the same reader with the rules off, for
//! a solver that takes larger inputs than its shape describes.

mod alternatives;
mod beam;
mod call;
mod call_text;
mod cursor;
mod fields;
mod hidden;
mod reader;
mod reading;

use crate::data::Data;
use crate::rules::MAX_VALUES;
use crate::syntax::{Field, FieldId, Item, Origin, Shape};
use beam::Beam;
pub use call_text::arguments_in;
use cursor::{Cursor, LineBreaks, lines_of};
use puzzlewise_text::{Advice, Diagnostic, Mention, Span, Token};
use reader::Reader;
use reading::Reading;

/// Items and values that may be read. Overlapping forms can make them far more than the input has.
const MAX_STEPS: usize = 32 * MAX_VALUES;

/// Wider beams get these steps together, which is a second or two, and more for a long text.
const WIDE_STEPS: usize = 10_000_000;
const WIDE_STEPS_PER_BYTE: usize = 16;

/// Each beam is this many times as wide as the last, so the earlier ones cost little beside it.
const WIDENING: usize = 8;

impl Shape {
    /// An input that keeps every rule, as far as that can be told without its hidden values. Errors
    /// are placed in `text`.
    pub fn read(&self, text: &str) -> Result<Data, Diagnostic> {
        let is_ambiguous = |item: &Item| match item {
            Item::Field(id) => {
                let field = &self.fields[*id];
                field.has_open_end() || field.is_hidden() || field.origin == Origin::PatternCount
            }
            other => matches!(other, Item::Either(_)),
        };
        // Blank lines and spaces are forgiven, which may allow a second reading. A text that
        // `write` could have made must stay as it is.
        if self.items().any(is_ambiguous)
            && (text.is_empty() || text.ends_with('\n'))
            && let Ok(data) = self.search(text, true)
        {
            return Ok(data);
        }
        self.search(text, false).map_err(|error| match self.watch.has_stopped() {
            true => Diagnostic::new("checking this input against the shape took too long")
                .help(Advice::new("{} gives it more time", [Mention::LongerSearch])),
            false => error,
        })
    }

    /// Finds the fields of a shape of lines and repeats by its counts. No range is checked, and a
    /// line may be wrapped.
    pub fn locate<'a>(&'a self, text: &'a str) -> Result<Fields<'a>, Diagnostic> {
        let breaks =
            if text.trim().contains('\n') { LineBreaks::Wrapped } else { LineBreaks::Joined };
        let spans = self.spans(Cursor::new(lines_of(text), breaks))?;
        Ok(Fields { shape: self, text, spans })
    }

    /// Whether this shape begins with counts, and `lines` agree with them.
    pub fn fits_with_counts<'a>(
        &'a self,
        lines: impl Iterator<Item = Token<'a>> + Clone + 'a,
    ) -> bool {
        self.fields.iter().any(Field::is_count)
            && self.spans(Cursor::new(lines, LineBreaks::Table)).is_ok()
    }

    fn spans<'a>(&'a self, cursor: Cursor<'a>) -> Result<Vec<(FieldId, Span)>, Diagnostic> {
        // There is only one reading, so the beam needs no text to look ahead in.
        let mut reader = Reader::<false> { shape: self, beam: Beam::new("", usize::MAX) };
        let reading = reader.run(Reading::new(self, cursor, None));
        reading.map(|reading| reading.spans).ok_or_else(|| reader.beam.into_error())
    }

    fn search(&self, text: &str, is_exact: bool) -> Result<Data, Diagnostic> {
        let mut reader = Reader::<true> { shape: self, beam: Beam::new(text, MAX_STEPS) };
        loop {
            let cursor = Cursor::new(lines_of(text), LineBreaks::Exact);
            if let Some(reading) = reader.run(Reading::new(self, cursor, is_exact.then_some(text)))
            {
                return Ok(reading.into_data());
            }
            let beam = &mut reader.beam;
            if !beam.has_left_out || beam.steps == 0 {
                return Err(reader.beam.into_error());
            }
            if beam.width == 1 {
                let steps =
                    WIDE_STEPS_PER_BYTE.saturating_mul(text.len()).saturating_add(WIDE_STEPS);
                beam.steps = beam.steps.min(steps);
            }
            (beam.width, beam.has_left_out) = (beam.width * WIDENING, false);
        }
    }
}

/// Where each field of an input stands.
pub struct Fields<'a> {
    shape: &'a Shape,
    text: &'a str,
    spans: Vec<(FieldId, Span)>,
}

impl<'a> Fields<'a> {
    /// Every word of the fields called `name`, through all repeats.
    pub fn tokens(&self, name: &str) -> impl Iterator<Item = Token<'a>> {
        self.words(move |field| field.name == name)
    }

    /// Every word, counts aside.
    pub fn values(&self) -> impl Iterator<Item = Token<'a>> {
        self.words(|field| !field.is_count())
    }

    /// The first word of the field called `name`.
    pub fn token(&self, name: &str) -> Token<'a> {
        self.tokens(name).next().unwrap_or(Token::whole(""))
    }

    fn words(&self, is_wanted: impl Fn(&Field) -> bool) -> impl Iterator<Item = Token<'a>> {
        let whole = Token::whole(self.text);
        let wanted = self.spans.iter().filter(move |(id, _)| is_wanted(&self.shape.fields[*id]));
        wanted
            .flat_map(|(_, span)| self.text[span.clone()].split_whitespace())
            .map(move |word| whole.part(word))
    }
}
