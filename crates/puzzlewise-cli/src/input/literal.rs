//! Text with brackets or labels, as pasted from a statement or a program.

use super::lexer::{Lexer, Piece};
use super::scan::{Sink, Wanted};
use super::sizes::{self, Size, is_size_name};
use super::table::empty_cell;
use super::thousands;
use super::words::is_name;
use crate::text::{Fault, Token};

/// Wrappers add no depth to the data, so they have a limit of their own.
const MAX_BRACKETS: usize = 8;

struct Bracket<'a> {
    opening: Token<'a>,
    closer: char,
    is_wrapper: bool,
    holds_brackets: bool,
    holds_values: bool,
}

struct Literal<'a, 's, S> {
    text: Token<'a>,
    lexer: Lexer<'a>,
    wanted: Wanted,
    sink: &'s mut S,
    brackets: Vec<Bracket<'a>>,
    /// How many of the open brackets hold data.
    depth: usize,
    /// From the first value of the row being read to its last.
    row: Option<Token<'a>>,
    rows: usize,
    outer_brackets: usize,
    /// Whether the text has just one outer bracket, once that is known.
    is_one_bracket: Option<bool>,
    /// Whether several labels part the data, once a first has been seen.
    labels_part_rows: Option<bool>,
    /// Values since the row's start or the last semicolon.
    run: usize,
    /// Whether a semicolon ended the last row.
    has_semicolon_rows: bool,
    /// Whether a bracket of brackets has closed, after which no data may come.
    is_complete: bool,
    sizes: Vec<Size<'a>>,
}

/// Passes on the values that `lexer` finds in `text`, and returns the labelled sizes.
pub fn scan<'a>(
    text: &'a str,
    lexer: Lexer<'a>,
    wanted: Wanted,
    sink: &mut impl Sink<'a>,
) -> Result<Vec<Size<'a>>, Fault> {
    let mut literal = Literal {
        text: Token::whole(text),
        lexer,
        wanted,
        sink,
        brackets: Vec::new(),
        depth: 0,
        row: None,
        rows: 0,
        outer_brackets: 0,
        is_one_bracket: None,
        labels_part_rows: None,
        run: 0,
        has_semicolon_rows: false,
        is_complete: false,
        sizes: Vec::new(),
    };
    literal.run()?;
    if literal.rows == 0 && literal.sizes.len() == 1 {
        // With no data beside it, `N = 7` is the data.
        let only = literal.sizes.remove(0).value;
        literal.sink.value(only)?;
        literal.sink.end_row(only)?;
    }
    Ok(literal.sizes)
}

impl<'a, S: Sink<'a>> Literal<'a, '_, S> {
    fn run(&mut self) -> Result<(), Fault> {
        let mut previous = Piece::LineEnd;
        while let Some((piece, token)) = self.lexer.next() {
            match piece {
                Piece::Value if token.text.is_empty() => return Err(empty_cell(token)),
                Piece::Value => self.value(token)?,
                Piece::Label => self.label(token)?,
                Piece::Open(closer) => self.open(token, closer, false)?,
                Piece::Wrapper(closer) => self.open(token, closer, true)?,
                Piece::Close(closer) => self.close(token, closer)?,
                Piece::Comma | Piece::Semicolon
                    if (previous == piece || matches!(previous, Piece::Open(_)))
                        && self.value_follows() =>
                {
                    return Err(empty_cell(token));
                }
                Piece::Comma => {}
                Piece::Semicolon | Piece::LineEnd => self.separate(piece)?,
            }
            previous = piece;
        }
        match self.brackets.last() {
            Some(open) => Err(open
                .opening
                .fault(format!("expected a `{}` to close this bracket", open.closer))),
            None => self.end_row(),
        }
    }

    fn value_follows(&self) -> bool {
        matches!(self.lexer.clone().next(), Some((Piece::Value | Piece::Open(_), _)))
    }

    fn value(&mut self, token: Token<'a>) -> Result<(), Fault> {
        if self.is_in_call() && self.rows > 0 && self.depth == 0 && is_name(token.text) {
            self.skip_arguments();
            return Ok(());
        }
        self.run += 1;
        if let Some(bracket) = self.brackets.iter_mut().rfind(|bracket| !bracket.is_wrapper) {
            bracket.holds_values = true;
            if bracket.holds_brackets && !matches!(self.wanted, Wanted::Words { .. }) {
                return Err(token.expected("a row in brackets, as the one before is"));
            }
        }
        if token.text.contains(',') && thousands::is_grouped(token.text, |c| c == ',') {
            return Err(thousands::fault(token));
        }
        let start = match self.row {
            Some(row) => row.start,
            None => self.start_row(token).map(|()| token.start)?,
        };
        self.row = Some(self.text.part(&self.text.text[start..token.span().end]));
        self.sink.value(token)?;
        match self.wanted {
            // `["116", "138"]` is two rows.
            Wanted::Grid { digits: true } if self.depth < 2 && token.text.len() > 1 => {
                self.end_row()
            }
            _ => Ok(()),
        }
    }

    fn start_row(&self, place: Token<'a>) -> Result<(), Fault> {
        if self.rows > 0 && matches!(self.wanted, Wanted::List) {
            return Err(place.fault("expected one list, but more values start here"));
        }
        if self.is_complete && matches!(self.wanted, Wanted::Grid { .. }) {
            return Err(place.fault("expected one grid, but more values start here"));
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        let Some(row) = self.row.take() else { return Ok(()) };
        if self.depth == 0 && !matches!(self.wanted, Wanted::Words { are_numbers: false, .. }) {
            thousands::check(row)?;
        }
        (self.rows, self.run, self.has_semicolon_rows) = (self.rows + 1, 0, false);
        self.sink.end_row(row)
    }

    fn label(&mut self, name: Token<'a>) -> Result<(), Fault> {
        if self.is_in_call() {
            self.skip_arguments();
            return Ok(());
        }
        if self.depth > 0 && !matches!(self.wanted, Wanted::Words { .. }) {
            return Err(name.expected("a value or a closing bracket"));
        }
        self.end_row()?;
        self.sink.label(name);
        self.sizes.extend(sizes::declared_by(name));
        let may_be_size = match self.wanted {
            Wanted::Words { .. } => false,
            Wanted::Grid { digits: false } => true,
            _ => is_size_name(name.text),
        };
        let mut ahead = self.lexer.clone();
        if may_be_size && let Some((Piece::Value, value)) = ahead.next() {
            let mut rest = ahead.clone().map(|(piece, _)| piece);
            let next = rest.find(|piece| !matches!(piece, Piece::Comma | Piece::Semicolon));
            if next != Some(Piece::Value) {
                self.sizes.push(Size { name, value });
                self.lexer = ahead;
                return Ok(());
            }
        }
        let mut rest = self.lexer.clone().map(|(piece, _)| piece);
        let is_assignment = self.text.text[name.span().end..].trim_start().starts_with('=');
        let next = rest.find(|&piece| piece != Piece::LineEnd);
        if is_assignment && matches!(next, None | Some(Piece::Label)) {
            return Err(name
                .fault("this label has an empty list or no value")
                .help("write an empty list as []"));
        }
        if next == Some(Piece::Value) {
            self.labels_part_rows.get_or_insert_with(|| rest.any(|piece| piece == Piece::Label));
        }
        Ok(())
    }

    fn is_in_call(&self) -> bool {
        self.brackets.last().is_some_and(|bracket| bracket.is_wrapper && bracket.closer == ')')
    }

    /// Passes over `dtype=int32` and the like, up to the bracket that ends the call.
    fn skip_arguments(&mut self) {
        let mut depth = 0_usize;
        loop {
            let before = self.lexer.clone();
            match self.lexer.next().map(|(piece, _)| piece) {
                Some(Piece::Open(_) | Piece::Wrapper(_)) => depth += 1,
                Some(Piece::Close(_)) if depth > 0 => depth -= 1,
                Some(Piece::Close(_)) | None => return self.lexer = before,
                _ => {}
            }
        }
    }

    fn open(&mut self, opening: Token<'a>, closer: char, is_wrapper: bool) -> Result<(), Fault> {
        let deepest = if matches!(self.wanted, Wanted::List) { 1 } else { 2 };
        if self.brackets.len() == MAX_BRACKETS || (!is_wrapper && self.depth == deepest) {
            return Err(opening.fault("brackets are nested deeper than this puzzle needs"));
        }
        if !is_wrapper {
            if let Some(row) = self.row.filter(|row| row.span().end == opening.start) {
                return Err(row.expected("a value or a plain list"));
            }
            if let Some(outer) = self.brackets.iter_mut().rfind(|bracket| !bracket.is_wrapper) {
                outer.holds_brackets = true;
                if outer.holds_values && !matches!(self.wanted, Wanted::Words { .. }) {
                    return Err(opening.expected("a value, as the one before is"));
                }
            }
            self.end_row()?;
            self.start_row(opening)?;
            self.outer_brackets += usize::from(self.depth == 0);
            self.depth += 1;
        }
        let (holds_brackets, holds_values) = (false, false);
        self.brackets.push(Bracket { opening, closer, is_wrapper, holds_brackets, holds_values });
        Ok(())
    }

    fn close(&mut self, token: Token<'a>, closer: char) -> Result<(), Fault> {
        let bracket = self.brackets.pop().ok_or_else(|| token.fault("this bracket closes none"))?;
        if bracket.closer != closer {
            return Err(token.expected(&format!("`{}`", bracket.closer)));
        }
        if bracket.is_wrapper {
            return Ok(());
        }
        if !bracket.holds_values && !bracket.holds_brackets {
            self.row =
                Some(self.text.part(&self.text.text[bracket.opening.start..token.span().end]));
        }
        self.end_row()?;
        self.depth -= 1;
        self.is_complete |= bracket.holds_brackets;
        Ok(())
    }

    /// A semicolon or a line's end parts rows wherever brackets and labels do not.
    fn separate(&mut self, piece: Piece) -> Result<(), Fault> {
        let is_semicolon = piece == Piece::Semicolon;
        let ends_row = match (self.wanted, self.depth) {
            (Wanted::List | Wanted::Words { .. }, _) => false,
            _ if self.row.is_none() => false,
            (_, 1) if is_semicolon && self.is_one_bracket() => true,
            // In `1;4;5` it only parts values.
            _ if is_semicolon => self.has_semicolon_rows || self.run > 1 || self.several_follow(),
            (_, 0) => self.labels_part_rows != Some(true),
            (Wanted::Grid { .. }, 1) => self.is_one_bracket(),
            _ => false,
        };
        self.run = 0;
        if ends_row {
            self.end_row()?;
            self.has_semicolon_rows = is_semicolon;
        }
        Ok(())
    }

    fn several_follow(&self) -> bool {
        let pieces =
            self.lexer.clone().map(|(piece, _)| piece).filter(|&piece| piece != Piece::Comma);
        pieces.take(2).eq([Piece::Value; 2])
    }

    fn is_one_bracket(&mut self) -> bool {
        let opens_no_more =
            || !self.lexer.clone().any(|(piece, _)| matches!(piece, Piece::Open(_)));
        *self.is_one_bracket.get_or_insert_with(|| self.outer_brackets == 1 && opens_no_more())
    }
}
