//! Chessboards and grids of costs.

use super::canvas::{
    self, Anchor, Canvas, DARK_SQUARE, GREY, LIGHT_SQUARE, PALE_GREY, Point, TEXT_COLOUR, WHITE,
    text_width,
};
use super::heat::{self, Scale};
use super::pieces;
use crate::render::{Board, Emphasis, Ground, Spot, Trail};

const LONGEST_SIDE: f64 = 640.0;
const CELL: f64 = 48.0;

/// The most cells along a side that are drawn one by one.
const MAX_CELLS: u64 = 26;

/// Room for a mark that hangs over the edge.
const OVERHANG: f64 = 14.0;

struct BoardDrawing<'a, 'g> {
    board: &'a Board<'g>,
    numbers: Option<Vec<Vec<String>>>,
    cell: Point,
    canvas: Canvas,
}

pub fn draw(board: &Board<'_>) -> Canvas {
    let mut drawing = BoardDrawing::new(board);
    drawing.ground();
    board.trails.iter().for_each(|trail| drawing.trail(trail));
    drawing.marks();
    drawing.with_axes()
}

impl<'a, 'g> BoardDrawing<'a, 'g> {
    fn new(board: &'a Board<'g>) -> Self {
        let (rows, columns) = (board.rows.count as f64, board.columns.count as f64);
        let width_for = |numbers: &Vec<Vec<String>>| {
            numbers.iter().flatten().map(|text| text_width(text) + 24.0).fold(CELL, f64::max)
        };
        let numbers =
            board.numbers(20, 20).filter(|numbers| width_for(numbers) * columns <= 1000.0);
        let aspect = if let Ground::Image(bitmap) = board.ground { bitmap.aspect } else { 1.0 };
        let square = CELL.min(LONGEST_SIDE / rows.max(columns * aspect));
        // A long, thin view is stretched across, so that it does not shrink to a line.
        let side = |count: f64, length: f64| length.max((CELL * count).min(160.0) / count);
        let cell = numbers
            .as_ref()
            .map_or((side(columns, square * aspect), side(rows, square)), |numbers| {
                (width_for(numbers), CELL)
            });
        Self { board, numbers, cell, canvas: Canvas::new((cell.0 * columns, cell.1 * rows)) }
    }

    fn shows_cells(&self) -> bool {
        self.board.rows.count.max(self.board.columns.count) <= MAX_CELLS
    }

    fn corner(&self, (row, column): Spot) -> Point {
        (column as f64 * self.cell.0, row as f64 * self.cell.1)
    }

    fn middle(&self, spot: Spot) -> Point {
        let (x, y) = self.corner(self.board.offsets(spot));
        (x + self.cell.0 / 2.0, y + self.cell.1 / 2.0)
    }

    fn radius(&self) -> f64 {
        (0.33 * self.cell.0.min(self.cell.1)).max(10.0)
    }

    fn ground(&mut self) {
        let (board, size) = (self.board, self.canvas.size);
        let offsets = (0..board.rows.count)
            .flat_map(|row| (0..board.columns.count).map(move |column| (row, column)));
        match (board.ground, self.numbers.clone()) {
            (Ground::Chess, _) if self.shows_cells() => {
                let is_dark = |&(row, column): &Spot| {
                    (board.row_at(row) + board.columns.first + column) % 2 == 0
                };
                self.canvas.rectangle((0.0, 0.0), size, LIGHT_SQUARE, "none");
                for offset in offsets.filter(is_dark) {
                    self.canvas.rectangle(self.corner(offset), self.cell, DARK_SQUARE, "none");
                }
            }
            (Ground::Chess, _) => self.canvas.rectangle((0.0, 0.0), size, PALE_GREY, "none"),
            (Ground::Image(bitmap), _) => self.canvas.add(heat::image(bitmap, size)),
            (Ground::Numbers(grid), None) => {
                self.canvas.add(Scale::of(grid).image(grid, board, size))
            }
            (Ground::Numbers(grid), Some(numbers)) => {
                let scale = Scale::of(grid);
                for ((row, column), text) in offsets.zip(numbers.iter().flatten()) {
                    let cost = grid.get(board.cell_at((row, column)));
                    let corner = self.corner((row, column));
                    self.canvas.rectangle(corner, self.cell, &scale.colour(cost), WHITE);
                    let colour = if cost.is_some() { TEXT_COLOUR } else { WHITE };
                    let spot = (board.row_at(row), board.columns.first + column);
                    self.canvas.text(self.middle(spot), Anchor::Middle, colour, text);
                }
            }
        }
        self.canvas.rectangle((0.0, 0.0), size, "none", GREY);
    }

    fn trail(&mut self, trail: &Trail) {
        let mut points: Vec<_> = trail.spots.iter().map(|&spot| self.middle(spot)).collect();
        if self.numbers.is_none() && !matches!(self.board.ground, Ground::Chess) {
            points.dedup_by(|next, kept| (next.0 - kept.0).hypot(next.1 - kept.1) < 1.0);
            self.canvas.solid_line(&points, WHITE, 5.0);
            return self.canvas.line(&points, trail.emphasis, 2.5);
        }
        // An arrow stops short of the number or the mark at each end.
        let clear = match self.numbers {
            Some(_) => (self.cell.0 / 2.0 - 9.0, self.cell.1 / 2.0 - 9.0),
            None => (self.radius() + 1.0, self.radius() + 1.0),
        };
        for (index, segment) in points.windows(2).enumerate() {
            let (from, to) = (segment[0], segment[1]);
            let (x, y) = (to.0 - from.0, to.1 - from.1);
            let part = match self.numbers {
                Some(_) => (clear.0 / x.abs()).min(clear.1 / y.abs()),
                None => clear.0 / x.hypot(y),
            };
            let clearance = |spot: Spot| {
                let is_marked = self.board.marks.iter().any(|mark| mark.spot == spot);
                if is_marked || self.numbers.is_some() { part } else { 0.0 }
            };
            let (start, end) =
                (clearance(trail.spots[index]), 1.0 - clearance(trail.spots[index + 1]));
            let along = |share: f64| (from.0 + x * share, from.1 + y * share);
            if end > start {
                self.canvas.arrow(along(start), along(end), trail.emphasis);
            }
        }
        for (x, y) in points.into_iter().filter(|_| self.numbers.is_some()) {
            let ring =
                canvas::rectangle((x - clear.0, y - clear.1), (2.0 * clear.0, 2.0 * clear.1));
            self.canvas.add(
                ring.set("rx", 6)
                    .set("fill", "none")
                    .set("stroke", Emphasis::Main.colour())
                    .set("stroke-width", 2),
            );
        }
    }

    fn marks(&mut self) {
        let radius = 0.8 * self.radius().max(12.5);
        for mark in &self.board.marks {
            let (x, y) = self.middle(mark.spot);
            let corner = (x - self.cell.0 / 2.0, y - self.cell.1 / 2.0);
            match (&self.numbers, mark.piece) {
                (Some(_), _) => self.canvas.badge(corner, mark.emphasis, &mark.text),
                (None, None) => self.canvas.disc((x, y), radius, mark.emphasis, &mark.text),
                (None, Some(piece)) => {
                    let side = self.cell.0.min(self.cell.1).max(24.0);
                    pieces::draw(&mut self.canvas, (x, y), side, piece);
                    if mark.text.len() > 1 {
                        self.canvas.badge(corner, mark.emphasis, &mark.text);
                    }
                }
            }
        }
    }

    fn with_axes(self) -> Canvas {
        let (board, size) = (self.board, self.canvas.size);
        let (rows, columns) = (board.rows.count, board.columns.count);
        let name_width = text_width(&board.column_name(columns - 1)) + 4.0;
        let left = text_width(&board.rows.last().to_string()) + OVERHANG;
        let right = (name_width / 2.0).max(OVERHANG);
        let is_chess = matches!(board.ground, Ground::Chess);
        let (top, names_y) =
            if is_chess { (OVERHANG, size.1 + OVERHANG + 20.0) } else { (28.0, 8.0) };

        let mut framed = Canvas::new((left + size.0 + right, size.1 + OVERHANG + 28.0));
        for offset in named_offsets(rows, self.cell.1 >= 16.0) {
            let at = (left - OVERHANG, top + (offset as f64 + 0.5) * self.cell.1);
            framed.text(at, Anchor::End, GREY, &board.row_at(offset).to_string());
        }
        for offset in named_offsets(columns, self.cell.0 >= name_width) {
            let at = (left + (offset as f64 + 0.5) * self.cell.0, names_y);
            framed.text(at, Anchor::Middle, GREY, &board.column_name(offset));
        }
        // A board has colours of its own, which a dark theme must not replace.
        let group = self.canvas.group.set("class", "board");
        framed.place(Canvas { group, ..self.canvas }, (left, top));
        framed.cell_area = Some(((left, top), size));
        framed
    }
}

fn named_offsets(count: u64, has_room: bool) -> Vec<u64> {
    if has_room || count == 1 { (0..count).collect() } else { vec![0, count - 1] }
}
