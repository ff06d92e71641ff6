//! An explanation as text, 80 columns wide. Colour only repeats what the characters already say.

mod board;
mod sequence;

use anstyle::{AnsiColor, Style};
use puzzlewise_text::{Advice, Mention, Wording};
use serde::Serialize;

use super::{Board, CutBoard, Emphasis, Excerpt, Ground, NumberLine, Row};

/// With a small margin in a terminal of 80 columns.
const WIDTH: usize = 78;
const INDENT: &str = "  ";

/// What is left for a drawing or a table.
const INNER_WIDTH: usize = WIDTH - INDENT.len();

/// Blocks of text, with a blank line between them.
pub struct Page {
    wording: Wording,
    blocks: Vec<String>,
    /// The same, for a reader that breaks its own lines.
    pub structure: Vec<Block>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Block {
    Paragraph {
        text: String,
    },
    Lines {
        lines: Vec<String>,
    },
    /// The first row has the headings. A row of one cell says what is left out.
    Table {
        rows: Vec<Vec<String>>,
    },
    /// It needs a fixed-width font.
    Drawing {
        text: String,
    },
}

impl Default for Page {
    fn default() -> Self {
        Self::new(Mention::in_general)
    }
}

impl Page {
    pub fn new(wording: Wording) -> Self {
        Self { wording, blocks: Vec::new(), structure: Vec::new() }
    }

    /// For a terminal: the text with ANSI escape sequences for its colours.
    pub fn text(&self) -> String {
        self.blocks.join("\n\n") + "\n"
    }

    pub fn paragraph(&mut self, text: impl AsRef<str>) {
        self.structure.push(Block::Paragraph { text: text.as_ref().into() });
        self.blocks.push(textwrap::fill(text.as_ref(), wrapping("", "")));
    }

    pub fn advise(&mut self, advice: &Advice) {
        self.paragraph(advice.worded(self.wording));
    }

    /// The answer, which may be a very long list.
    pub fn headline(&mut self, text: &str) {
        let lines = Excerpt::of(textwrap::wrap(text, wrapping("", "")), 16, 4);
        let lines =
            lines.show(String::from, |count| format!("({count} lines of the answer left out)"));
        self.blocks.push(lines.join("\n"));
    }

    /// Calculations, lists and keys, each indented on lines of its own.
    pub fn indented<T: AsRef<str>>(&mut self, lines: impl IntoIterator<Item = T>) {
        let lines = Vec::from_iter(lines.into_iter().map(|line| line.as_ref().to_owned()));
        let filled = lines.iter().map(|line| textwrap::fill(line, wrapping(INDENT, "    ")));
        self.blocks.push(filled.collect::<Vec<_>>().join("\n"));
        self.structure.push(Block::Lines { lines });
    }

    /// Columns of numbers are aligned to the right. `noun` names the rows that are left out.
    pub fn table<const N: usize, T>(
        &mut self,
        headings: [&str; N],
        rows: Excerpt<T>,
        noun: &str,
        mut cells: impl FnMut(T) -> [String; N],
    ) {
        let gap = |count| Err(format!("... {} left out", puzzlewise_text::counted(count, noun)));
        let rows = rows.show(|row| Ok(cells(row)), gap);
        let column = |index: usize| rows.iter().flatten().map(move |row| row[index].as_str());
        let widths: [usize; N] = std::array::from_fn(|index| {
            let width = |cell: &str| cell.chars().count();
            column(index).map(width).fold(width(headings[index]), usize::max)
        });
        if widths.iter().sum::<usize>() + 2 * (N - 1) > INNER_WIDTH {
            let in_words = |row: &[String; N]| {
                let pairs =
                    headings.iter().zip(row).map(|(heading, cell)| format!("{heading} {cell}"));
                pairs.collect::<Vec<_>>().join(", ")
            };
            return self.indented(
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
        self.blocks.push(set_in([line(headings)].into_iter().chain(body).collect()));
        let rows = rows.into_iter().map(|row| row.map_or_else(|gap| vec![gap], Vec::from));
        let rows = [headings.map(String::from).into()].into_iter().chain(rows).collect();
        self.structure.push(Block::Table { rows });
    }

    /// `key` says what the caller's marks mean. This adds the characters that the drawing chooses.
    pub fn board(&mut self, board: &Board<'_>, key: &str) {
        let (lines, is_scaled) = board::draw(board);
        let shows = |symbol| lines.iter().any(|line| line.contains(symbol));
        let (rows, columns) = (board.rows.count, board.columns.count);
        let scale =
            format!("{rows}x{columns} cells are scaled down to fit, so detail is left out.");
        let is_chess = matches!(board.ground, Ground::Chess);
        let sentences = [
            (!key.is_empty(), key),
            (is_chess && shows('*'), "Each * is a number that is too long to fit."),
            (!is_scaled && shows('#'), "Each # is a wall."),
            (is_scaled, &scale),
            (is_scaled && shows('#'), "Each # is an area that is mostly walls."),
            (is_scaled && shows('+'), "Each + is an area with some walls."),
        ];
        let key =
            Vec::from_iter(sentences.iter().filter_map(|&(applies, text)| applies.then_some(text)));
        self.drawing(lines);
        if !key.is_empty() {
            self.indented([key.join(" ")]);
        }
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
        let drawing = set_in(lines);
        self.structure.push(Block::Drawing { text: without_colours(&drawing) });
        self.blocks.push(drawing);
    }
}

fn set_in(lines: Vec<String>) -> String {
    let lines = lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n").trim_end().into()
}

fn without_colours(styled: &str) -> String {
    let mut parts = styled.split('\x1b');
    let first = parts.next();
    // Every sequence comes from `painted`, and so ends at its first `m`.
    let later = parts.filter_map(|part| Some(part.split_once('m')?.1));
    first.into_iter().chain(later).collect()
}

fn wrapping<'a>(first: &'a str, later: &'a str) -> textwrap::Options<'a> {
    lines_of(WIDTH).initial_indent(first).subsequent_indent(later)
}

/// Every choice is spelled out, since textwrap's defaults depend on the features that other crates ask for.
pub fn lines_of(width: usize) -> textwrap::Options<'static> {
    textwrap::Options::new(width)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
}

fn painted(text: &str, emphasis: Emphasis) -> String {
    let style = match emphasis {
        Emphasis::Plain => Style::new(),
        Emphasis::Main => AnsiColor::Cyan.on_default().bold(),
        Emphasis::Secondary => AnsiColor::Magenta.on_default(),
        Emphasis::Faded => Style::new().dimmed(),
    };
    format!("{style}{text}{style:#}")
}

#[test]
fn a_drawing_loses_only_its_colours() {
    let mut page = Page::default();
    page.paragraph("some sums");
    let items = [Emphasis::Main, Emphasis::Plain, Emphasis::Faded]
        .map(|emphasis| super::Item::new("m1", "", emphasis));
    page.sequence(&[Row { label: "items".into(), items: items.into() }]);
    assert!(page.text().contains('\x1b'));
    assert_eq!(without_colours(&page.text()), "some sums\n\n  items\n    m1 m1 m1\n");
}
