//! An explanation as text, 80 columns wide. Colour only stresses what the characters already say.

mod board;
mod sequence;

use anstyle::{AnsiColor, Style};

use super::{Board, CutBoard, Excerpt, NumberLine, Role, Row};

const WIDTH: usize = 78;
const INDENT: &str = "  ";

/// What is left for a drawing or a table.
const INNER_WIDTH: usize = WIDTH - INDENT.len();

/// Blocks of text, with a blank line between them.
#[derive(Default)]
pub struct Page {
    blocks: Vec<String>,
}

impl Page {
    pub fn text(&self) -> String {
        self.blocks.join("\n\n") + "\n"
    }

    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        self.blocks.push(textwrap::fill(text.as_ref(), wrapping("", "")));
    }

    /// The answer, which may be a very long list.
    pub fn headline(&mut self, text: &str) {
        let lines = Excerpt::of(textwrap::wrap(text, wrapping("", "")), 16, 4);
        let lines =
            lines.show(String::from, |count| format!("({count} lines of the answer left out)"));
        self.blocks.push(lines.join("\n"));
    }

    /// Sums and lists, each set in on lines of its own.
    pub fn workings<T: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = T>) {
        let filled =
            lines.into_iter().map(|line| textwrap::fill(line.as_ref(), wrapping(INDENT, "    ")));
        self.blocks.push(filled.collect::<Vec<_>>().join("\n"));
    }

    /// Columns of digits are set flush right. `noun` names the rows that are left out.
    pub fn table<const N: usize, T>(
        &mut self,
        headings: [&str; N],
        rows: Excerpt<T>,
        noun: &str,
        mut cells: impl FnMut(T) -> [String; N],
    ) {
        let gap = |count| Err(format!("... {} left out", crate::text::counted(count, noun)));
        let rows = rows.show(|row| Ok(cells(row)), gap);
        let column = |index: usize| rows.iter().flatten().map(move |row| row[index].as_str());
        let widths: [usize; N] = std::array::from_fn(|index| {
            column(index)
                .chain([headings[index]])
                .map(|cell| cell.chars().count())
                .max()
                .unwrap_or(0)
        });
        if widths.iter().sum::<usize>() + 2 * (N - 1) > INNER_WIDTH {
            let in_words = |row: &[String; N]| {
                let pairs =
                    headings.iter().zip(row).map(|(heading, cell)| format!("{heading} {cell}"));
                pairs.collect::<Vec<_>>().join(", ")
            };
            return self.workings(
                rows.iter().map(|row| row.as_ref().map_or_else(String::clone, in_words)),
            );
        }
        let is_numeric: [bool; N] =
            std::array::from_fn(|index| column(index).all(|cell| cell.parse::<f64>().is_ok()));
        let line = |cells: [&str; N]| {
            let padded = (0..N).map(|index| match (cells[index], widths[index]) {
                (cell, width) if is_numeric[index] => format!("{cell:>width$}"),
                (cell, width) => format!("{cell:width$}"),
            });
            padded.collect::<Vec<_>>().join("  ")
        };
        let body = rows.iter().map(|row| {
            row.as_ref().map_or_else(String::clone, |row| line(row.each_ref().map(String::as_str)))
        });
        self.drawing([line(headings)].into_iter().chain(body).collect());
    }

    /// `key` says what the characters mean.
    pub fn board(&mut self, board: &Board<'_>, key: &str) {
        let (lines, is_to_scale) = board::draw(board);
        let mixed = if is_to_scale && lines.iter().any(|line| line.contains('+')) {
            " + stands for some walls."
        } else {
            ""
        };
        self.drawing(lines);
        let (rows, columns) = (board.rows.count, board.columns.count);
        let scale = format!(
            " {rows}x{columns} cells are scaled down to fit, so detail is left out.{mixed}"
        );
        self.workings([format!("{key}{}", if is_to_scale { &scale } else { "" })]);
    }

    /// Whether the numbers of `board` are few and short enough to be written out.
    pub fn shows_numbers(board: &Board<'_>) -> bool {
        board::with_numbers(board).is_some()
    }

    pub fn cut_board(&mut self, board: &CutBoard) {
        self.drawing(board::draw_cuts(board));
    }

    pub fn sequence(&mut self, rows: &[Row]) {
        self.drawing(rows.iter().flat_map(sequence::draw_row).collect());
    }

    pub fn number_line(&mut self, line: &NumberLine<'_>) {
        self.drawing(sequence::draw_number_line(line));
    }

    fn drawing(&mut self, lines: Vec<String>) {
        let lines = lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned());
        self.blocks.push(lines.collect::<Vec<_>>().join("\n").trim_end().into());
    }
}

fn wrapping<'a>(first: &'a str, later: &'a str) -> textwrap::Options<'a> {
    let options = textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(later);
    options.word_splitter(textwrap::WordSplitter::NoHyphenation)
}

fn painted(text: &str, role: Role) -> String {
    let style = match role {
        Role::Plain => Style::new(),
        Role::Main => AnsiColor::Cyan.on_default().bold(),
        Role::Rival => AnsiColor::Magenta.on_default(),
        Role::Faded => Style::new().dimmed(),
    };
    format!("{style}{text}{style:#}")
}
