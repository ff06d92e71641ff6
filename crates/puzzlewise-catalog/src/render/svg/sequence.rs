//! Rows of boxes, and number lines.

use super::canvas::{self, Anchor, Canvas, GREY, LIGHT_GREY, PALE_BLUE, TEXT_COLOUR, text_width};
use super::{MIN_WIDTH, Medium};
use crate::render::{Emphasis, Item, NumberLine, Row};

const WIDTH: f64 = 640.0;
const BOX_HEIGHT: f64 = 30.0;
const LINE_SPACING: f64 = 56.0;

pub fn draw_rows(rows: &[Row], medium: Medium) -> Canvas {
    let (least, most) = match medium {
        Medium::File => (MIN_WIDTH, WIDTH),
        Medium::Page { width } => (0.0, width),
    };
    let mut canvas = Canvas::new((least, 0.0));
    let mut y = 0.0;
    for row in rows {
        // Bold letters are wider.
        for line in textwrap::wrap(
            &row.label,
            crate::render::lines_of((most / (1.05 * text_width("n"))) as usize),
        ) {
            canvas.add(canvas::bold_at((0.0, y + 8.0), Anchor::Start, TEXT_COLOUR, &line));
            canvas.size.0 = canvas.size.0.max(1.12 * text_width(&line));
            y += 18.0;
        }
        y += 6.0;
        let has_captions = row.items.iter().any(|item| !item.caption.is_empty());
        let line_height = BOX_HEIGHT + if has_captions { 28.0 } else { 8.0 };
        let needed =
            |item: &Item| (text_width(&item.text) + 14.0).max(text_width(&item.caption) + 8.0);
        let boxes = row.items.iter().filter(|item| item.emphasis.is_some());
        let box_width = boxes.map(needed).fold(BOX_HEIGHT, f64::max);
        let mut x = 0.0;
        for item in &row.items {
            let width =
                if item.emphasis.is_some() { box_width } else { text_width(&item.text) + 4.0 };
            if x > 0.0 && x + width > most {
                (x, y) = (0.0, y + line_height);
            }
            let middle = x + width / 2.0;
            match item.emphasis {
                Some(emphasis) => {
                    canvas.labelled_box((x, y), (width, BOX_HEIGHT), emphasis, &item.text)
                }
                None => {
                    canvas.text((middle, y + BOX_HEIGHT / 2.0), Anchor::Middle, GREY, &item.text)
                }
            }
            canvas.text((middle, y + BOX_HEIGHT + 12.0), Anchor::Middle, GREY, &item.caption);
            canvas.size.0 = canvas.size.0.max(x + width);
            x += width + 5.0;
        }
        y += if row.items.is_empty() { 6.0 } else { line_height + 6.0 };
    }
    canvas.size.1 = y - 10.0;
    canvas
}

pub fn draw_number_line(line: &NumberLine<'_>, medium: Medium) -> Canvas {
    let ends = [line.view.start(), line.view.end()].map(|end| text_width(&end.to_string()));
    let overhang = ends[0].max(ends[1]) / 2.0 + 10.0;
    let left =
        line.lists.iter().map(|(name, ..)| text_width(name)).fold(0.0, f64::max) + 10.0 + overhang;
    let steps = match medium {
        Medium::File => 520,
        Medium::Page { width } => (width - left - overhang).max(200.0) as usize,
    };
    let height = LINE_SPACING * line.lists.len() as f64;
    let mut canvas = Canvas::new((left + steps as f64 + overhang, height));
    let x_of = |value| left + line.position(value, steps).unwrap_or(0) as f64;

    let (from, to) = (x_of(*line.window.start()), x_of(*line.window.end()));
    canvas.rectangle((from - 1.0, 0.0), (to - from + 2.0, height), PALE_BLUE, "#9dbfe6");
    for (index, (name, values, pick)) in line.lists.iter().enumerate() {
        let y = LINE_SPACING * index as f64 + 20.0;
        canvas.text((0.0, y), Anchor::Start, TEXT_COLOUR, name);
        canvas.solid_line(&[(left - 8.0, y), (left + steps as f64 + 8.0, y)], LIGHT_GREY, 1.5);
        let others: Vec<_> = line
            .spread(values, steps)
            .into_iter()
            .flatten()
            .filter(|value| value != pick)
            .collect();
        others.iter().for_each(|&value| canvas.disc((x_of(value), y), 4.5, Emphasis::Plain, ""));
        canvas.disc((x_of(*pick), y), 7.5, Emphasis::Main, "");

        // A number is written only where it has room, and the pick comes first.
        let mut written: Vec<(f64, f64)> = Vec::new();
        for &value in [pick].into_iter().chain(&others) {
            let (x, half) = (x_of(value), text_width(&value.to_string()) / 2.0 + 3.0);
            if written.iter().all(|(other, other_half)| (x - other).abs() >= half + other_half) {
                written.push((x, half));
                let colour = if value == *pick { TEXT_COLOUR } else { GREY };
                canvas.text((x, y + 20.0), Anchor::Middle, colour, &value.to_string());
            }
        }
    }
    canvas
}
