//! One pass over typed text, whatever its syntax, handing values to a [`Sink`].

use super::heading;
use super::layout::Layout;
use super::lexer::Lexer;
use super::lines::Lines;
use super::literal;
use super::sizes::Size;
use super::table::Table;
use crate::shape::Shape;
use crate::text::{Fault, Token, clipped};

/// What a puzzle needs from the text.
#[derive(Debug, Clone, Copy)]
pub enum Wanted {
    /// A few values of any kind. A line that is one known word is no title.
    Words {
        is_known_word: fn(&str) -> bool,
        are_numbers: bool,
    },
    List,
    Lists {
        usual: usize,
    },
    Grid {
        digits: bool,
    },
}

/// Receives values in the order in which they are meant. A list is a row.
pub trait Sink<'a> {
    fn value(&mut self, token: Token<'a>) -> Result<(), Fault>;

    /// `row` is the place to show if the row is at fault.
    fn end_row(&mut self, _row: Token<'a>) -> Result<(), Fault> {
        Ok(())
    }

    /// May take all the values of a plain line at once, and count them.
    fn whole_line(&mut self, _line: &str) -> Option<usize> {
        None
    }

    fn label(&mut self, _name: Token<'a>) {}
}

impl<'a, F: FnMut(Token<'a>) -> Result<(), Fault>> Sink<'a> for F {
    fn value(&mut self, token: Token<'a>) -> Result<(), Fault> {
        self(token)
    }
}

/// What a pass found besides the values.
#[derive(Debug, Default)]
pub struct Findings<'a> {
    pub notes: Vec<String>,
    pub sizes: Vec<Size<'a>>,
}

/// `judge_form` is given for text that has lines of its own, and so may have titles or counts.
pub fn scan<'a>(
    text: &'a str,
    judge_form: Option<&Shape>,
    wanted: Wanted,
    sink: &mut impl Sink<'a>,
) -> Result<Findings<'a>, Fault> {
    let all = Lines::new(text);
    let mut lines = all.clone();
    let mut headings =
        if judge_form.is_some() { heading::take(&mut lines, wanted) } else { Vec::new() };
    let mut findings = Findings::default();
    // `X:` above a list is the first of several labels.
    let has_label = |line: Token<'_>| line.text.contains([':', '=']);
    if headings.last().is_some_and(ends_in_label) && lines.clone().any(has_label) {
        headings.pop();
        lines = all.clone();
        lines.by_ref().take(headings.len()).count();
    }
    let Some(first) = lines.peek() else { return Err(no_values(headings.first())) };

    let is_literal = lines.clone().enumerate().any(|(index, line)| match index {
        0..4 => heading::is_literal(line.text) || ends_in_label(&line),
        _ => line.text.trim_start().starts_with(['[', '(', '{']),
    });
    let counts = first.part(first.text.trim_matches([' ', '"', ',', ';']));
    let as_judged = [counts].into_iter().chain(lines.clone().skip(1));
    if !is_literal && judge_form.is_some_and(|form| form.fits_with_counts(as_judged)) {
        return Err(first.fault("this line may be data, or counts of the lines below").help(
            "add --judge if it holds counts; if it is data, put brackets around the values",
        ));
    }
    if is_literal || matches!(wanted, Wanted::Words { .. }) {
        let has_row_labels = !is_literal
            && matches!(wanted, Wanted::Words { is_known_word, .. } if heading::labels_words(&lines, is_known_word));
        findings.notes.extend(has_row_labels.then(|| "skipped a column of row labels".into()));
        findings.sizes = literal::scan(text, Lexer::new(lines, has_row_labels), wanted, sink)?;
    } else {
        if matches!(wanted, Wanted::Grid { digits: false }) {
            check_digit_rows(&lines)?;
        }
        let layout = Layout::find(&mut lines, &mut headings, wanted);
        let declares_semicolons = text
            .trim_start_matches('"')
            .get(..5)
            .is_some_and(|start| start.eq_ignore_ascii_case("sep=;"));
        Table::new(lines, layout, declares_semicolons).scan(wanted, sink, &mut findings.notes)?;
    }
    if let Some(first) = headings.first() {
        let more = if headings.len() > 1 {
            format!(" and {} more", headings.len() - 1)
        } else {
            String::new()
        };
        findings
            .notes
            .insert(0, format!("skipped the heading `{}`{more}", clipped(first.text.trim(), 40)));
    }
    Ok(findings)
}

fn ends_in_label(line: &Token<'_>) -> bool {
    line.text
        .trim_end()
        .strip_suffix([':', '='])
        .is_some_and(|name| name.contains(char::is_alphabetic))
}

fn no_values(heading: Option<&Token<'_>>) -> Fault {
    match heading {
        Some(line) => line.part(line.text.trim()).expected("the puzzle's values"),
        None => Fault::new("the input is empty: it holds no values"),
    }
}

fn check_digit_rows(lines: &Lines<'_>) -> Result<(), Fault> {
    let Some(first) = lines.peek().filter(|_| lines.clone().nth(1).is_some()) else {
        return Ok(());
    };
    let width = first.text.trim().len();
    let is_digits =
        |row: &str| row.len() == width && row.bytes().all(|b| b.is_ascii_digit() || b == b'#');
    if width >= 3 && lines.clone().all(|line| is_digits(line.text.trim())) {
        return Err(first.fault("each line may be one number, or a row of digits").help(
            "add --digits if each digit is a cell; for a column of numbers, use brackets: [[123], [456]]",
        ));
    }
    Ok(())
}
