//! A picture as SVG: a title, a scene and a legend, on an opaque card that suits any page.

mod board;
mod canvas;
mod cut_board;
mod figure;
mod heat;
mod pieces;
mod png;
mod profile;
mod sequence;
mod towers;

use svg::node::element::Title;

use super::{Emphasis, Ground, Key, Picture, Scene};
use canvas::{
    Anchor, Canvas, FONT_SIZE, GREY, LIGHT_GREY, PALE_BLUE, Point, TEXT_COLOUR, WHITE, bold_at,
    round, text_width,
};

pub use figure::Figure;

const MARGIN: f64 = 24.0;
const MIN_WIDTH: f64 = 440.0;
const TITLE_SIZE: f64 = 17.0;
const KEY_WIDTH: f64 = 28.0;

/// Where a scene will be shown.
#[derive(Clone, Copy, PartialEq)]
enum Medium {
    File,
    Page { width: f64 },
}

impl Picture<'_> {
    pub fn to_svg(&self) -> String {
        let (scene, remark) = self.draw_scene(Medium::File);
        let width = scene.size.0.max(MIN_WIDTH);
        let caption = format!("{} {remark}", self.caption);
        let parts = [
            (paragraph(&self.title, width, true), 4.0),
            (paragraph(caption.trim(), width, false), 16.0),
            (scene, 16.0),
            (self.draw_legend(width), 0.0),
        ];
        let height: f64 = parts.iter().map(|(part, gap)| part.size.1 + gap).sum();
        let size = ((width + 2.0 * MARGIN).ceil(), (height + 2.0 * MARGIN).ceil());

        let mut card = Canvas::new(size);
        let backing = canvas::rectangle((0.5, 0.5), (size.0 - 1.0, size.1 - 1.0));
        card.add(backing.set("rx", 8).set("fill", WHITE).set("stroke", LIGHT_GREY));
        let mut y = MARGIN;
        for (part, gap) in parts {
            let (x, below) = (MARGIN + (width - part.size.0) / 2.0, y + part.size.1 + gap);
            card.place(part, (x, y));
            y = below;
        }
        let document = (canvas::document((0.0, 0.0), size).set("role", "img"))
            .set("font-family", "system-ui, sans-serif");
        format!("{}\n", document.add(Title::new(&self.title)).add(card.group))
    }

    /// With a remark on what it leaves out.
    fn draw_scene(&self, medium: Medium) -> (Canvas, String) {
        match &self.scene {
            Scene::Board(board) => (board::draw(board), String::new()),
            Scene::Hike(board, heights) => (profile::draw(board, heights), String::new()),
            Scene::CutBoard(board) => (cut_board::draw(board), String::new()),
            Scene::Sequence(rows) => (sequence::draw_rows(rows, medium), String::new()),
            Scene::NumberLine(line) => (sequence::draw_number_line(line, medium), String::new()),
            Scene::Towers(heights) => towers::draw(*heights, medium),
        }
    }

    fn legend_entries(&self) -> Vec<(Canvas, String)> {
        let mut entries: Vec<_> =
            self.legend.iter().map(|(key, text)| (draw_key(*key), text.clone())).collect();
        if let Scene::Board(super::Board { ground: Ground::Numbers(grid), .. }) = self.scene {
            entries.extend(heat::Scale::of(grid).legend());
        }
        entries
    }

    fn draw_legend(&self, width: f64) -> Canvas {
        let mut legend = Canvas::new((width, 24.0));
        let mut x = 0.0;
        for (key, text) in self.legend_entries() {
            let (key_width, entry_width) = (key.size.0 + 8.0, key.size.0 + 8.0 + text_width(&text));
            if x > 0.0 && x + entry_width > width {
                (x, legend.size.1) = (0.0, legend.size.1 + 26.0);
            }
            let y = legend.size.1 - 12.0;
            legend.place(key, (x, y));
            legend.text((x + key_width, y), Anchor::Start, TEXT_COLOUR, &text);
            x += entry_width + 20.0;
        }
        legend
    }
}

/// A sample, whose origin is the middle of its left side.
fn draw_key(key: Key) -> Canvas {
    const CORNER: Point = (0.0, -8.0);
    const SIZE: Point = (KEY_WIDTH, 16.0);
    let mut canvas = Canvas::new(SIZE);
    match key {
        Key::Box(emphasis) => canvas.labelled_box(CORNER, SIZE, emphasis, ""),
        Key::Disc(emphasis, text) => {
            let radius = if text.is_empty() { 6.0 } else { 10.0 };
            canvas.disc((KEY_WIDTH / 2.0, 0.0), radius, emphasis, text);
        }
        Key::Piece(piece) => {
            canvas.rectangle((2.0, -12.0), (24.0, 24.0), canvas::LIGHT_SQUARE, "none");
            pieces::draw(&mut canvas, (KEY_WIDTH / 2.0, 0.0), 24.0, piece);
        }
        Key::Line(emphasis) => canvas.line(&[(0.0, 0.0), (KEY_WIDTH, 0.0)], emphasis, 3.0),
        Key::Face(face) => towers::draw_key(&mut canvas, face),
        Key::Window => canvas.rectangle(CORNER, SIZE, PALE_BLUE, Emphasis::Main.colour()),
    }
    canvas
}

fn paragraph(text: &str, width: f64, is_title: bool) -> Canvas {
    // Bold letters are wider.
    let (size, scale) =
        if is_title { (TITLE_SIZE, 1.12 * TITLE_SIZE / FONT_SIZE) } else { (FONT_SIZE, 1.0) };
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}")) * scale <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    let line_height = round(1.4 * size);
    let mut canvas = Canvas::new((width, line_height * lines.len() as f64));
    for (index, line) in lines.iter().enumerate() {
        let at = (0.0, line_height * (index as f64 + 0.5));
        if is_title {
            canvas.add(bold_at(at, Anchor::Start, TEXT_COLOUR, line).set("font-size", size));
        } else {
            canvas.add(canvas::text_at(at, Anchor::Start, GREY, line));
        }
    }
    canvas
}
