//! A board with its cuts.

use super::canvas::{self, Anchor, Canvas, INK, MUTED, RULE, TINT, text_width};
use crate::render::CutBoard;

const CELL: f64 = 40.0;

pub fn draw(board: &CutBoard) -> Canvas {
    let label_width = |is_upright| {
        let cuts =
            board.cuts.iter().filter(|cut| cut.is_upright == is_upright && !cut.label.is_empty());
        cuts.map(|cut| text_width(&cut.label) + 14.0).fold(0.0, f64::max)
    };
    // Labels of upright lines slant, so that long ones do not run into each other.
    let slanted = label_width(true) * 0.75;
    let (left, top) = (label_width(false), slanted + 2.0);
    let size = (CELL * board.columns as f64, CELL * board.rows as f64);
    let mut canvas = Canvas::new((left + size.0 + (slanted - CELL).max(0.0), top + size.1));
    canvas.rectangle((left, top), size, TINT, "none");

    let ends = |is_upright, after: usize, spared: usize| {
        let (across, along) = (CELL * after as f64, CELL * spared as f64);
        match is_upright {
            true => [(left + across, top + along), (left + across, top + size.1)],
            false => [(left + along, top + across), (left + size.0, top + across)],
        }
    };
    for (is_upright, cells) in [(true, board.columns), (false, board.rows)] {
        (1..cells).for_each(|after| canvas.rule(&ends(is_upright, after, 0), RULE, 1.0));
    }
    canvas.rectangle((left, top), size, "none", MUTED);
    for cut in &board.cuts {
        let [(x, y), end] = ends(cut.is_upright, cut.after, cut.spared);
        canvas.line(&[(x, y), end], cut.role, 3.5);
        if cut.is_upright {
            let (x, y) = (canvas::round(x), canvas::round(y - 9.0));
            let label = canvas::text_at((x, y), Anchor::Start, INK, &cut.label);
            canvas.add(label.set("transform", format!("rotate(-45 {x} {y})")));
        } else {
            canvas.text((x - 8.0, y), Anchor::End, INK, &cut.label);
        }
    }
    canvas
}
