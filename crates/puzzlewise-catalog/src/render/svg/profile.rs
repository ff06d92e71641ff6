//! A board above the heights along its route.

use super::board;
use super::canvas::{Anchor, Canvas, GREY, PALE_BLUE, text_width};
use crate::render::{Board, Emphasis, Profile};

const HEIGHT: f64 = 110.0;
const MIN_WIDTH: f64 = 440.0;

pub fn draw(
    board: &Board<'_>,
    Profile { points, labels: [lowest, highest, length] }: &Profile,
) -> Canvas {
    let above = board::draw(board);
    let (width, top) = (above.size.0.max(MIN_WIDTH), above.size.1 + 8.0);
    let (left, bottom) = (text_width(lowest).max(text_width(highest)) + 8.0, top + HEIGHT);
    let mut canvas = Canvas::new((width, bottom + 22.0));
    let offset = (width - above.size.0) / 2.0;
    canvas.place(above, (offset, 0.0));

    let right = width - 14.0;
    let line = Vec::from_iter(
        points.iter().map(|(x, y)| (left + x * (right - left), bottom - y * HEIGHT)),
    );
    canvas.polygon(&[&line[..], &[(right, bottom), (left, bottom)]].concat(), PALE_BLUE, "none");
    canvas.line(&line, Emphasis::Main, 2.0);
    canvas.solid_line(&[(left, top), (left, bottom), (right, bottom)], GREY, 1.0);
    canvas.text((left - 6.0, top), Anchor::End, GREY, highest);
    canvas.text((left - 6.0, bottom), Anchor::End, GREY, lowest);
    canvas.text((left, bottom + 14.0), Anchor::Start, GREY, "start");
    canvas.text((right, bottom + 14.0), Anchor::End, GREY, length);
    canvas
}
