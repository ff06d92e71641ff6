//! Costs as shades: a higher cost is darker.

use base64::Engine;
use puzzlewise::{Grid, Number};
use svg::node::element::Image;

use super::canvas::{self, Canvas, LIGHT_GREY, Point};
use crate::render::{Bitmap, Board, WALL_COLOUR, cells, short_number};

/// Light enough throughout for dark text.
const RAMP: [[u8; 3]; 3] = [[255, 252, 235], [248, 200, 104], [217, 112, 54]];

/// Shades are 0 to this, and the next is a wall.
const DARKEST: u8 = 63;

/// The most pixels along a side of the image.
const SIDE: u64 = 640;

pub struct Scale {
    low: Number,
    high: Number,
    has_walls: bool,
}

impl Scale {
    pub fn of(grid: Grid<'_>) -> Self {
        let (mut ends, mut has_walls): (Option<(Number, Number)>, _) = (None, false);
        for cell in cells(grid) {
            match (grid.get(cell), &mut ends) {
                (None, _) => has_walls = true,
                (Some(cost), None) => ends = Some((cost, cost)),
                (Some(cost), Some((low, _))) if cost.to_f64() < low.to_f64() => *low = cost,
                (Some(cost), Some((_, high))) if cost.to_f64() > high.to_f64() => *high = cost,
                _ => {}
            }
        }
        let (low, high) = ends.unwrap_or((0.into(), 0.into()));
        Self { low, high, has_walls }
    }

    fn shade(&self, cost: Option<Number>) -> u8 {
        let (low, high) = (self.low.to_f64(), self.high.to_f64());
        // The square root gives more shades to the cheap cells, where routes run.
        // If all costs are equal, 0 / 0 is NaN, which becomes shade 0.
        cost.map_or(DARKEST + 1, |cost| {
            (((cost.to_f64() - low) / (high - low)).sqrt() * f64::from(DARKEST)) as u8
        })
    }

    pub fn colour(&self, cost: Option<Number>) -> String {
        hex(self.shade(cost))
    }

    /// The part of `grid` that `board` has in view, stretched to `size`.
    pub fn image(&self, grid: Grid<'_>, board: &Board<'_>, size: Point) -> Image {
        let (rows, columns) = (board.rows.count, board.columns.count);
        let (height, width) = (rows.min(SIDE), columns.min(SIDE));
        let middle = |pixel: u64, pixels: u64, cells: u64| (2 * pixel + 1) * cells / (2 * pixels);
        let cell = |pixel| {
            board.cell_at((
                middle(pixel / width, height, rows),
                middle(pixel % width, width, columns),
            ))
        };
        let pixels: Vec<_> =
            (0..width * height).map(|pixel| self.shade(grid.get(cell(pixel)))).collect();

        image(
            &Bitmap { width, pixels, palette: (0..=DARKEST + 1).map(rgb).collect(), aspect: 1.0 },
            size,
        )
    }

    pub fn legend(&self) -> Vec<(Canvas, String)> {
        let swatches = |shades: &[u8]| {
            let mut key = Canvas::new((14.0 * shades.len() as f64, 16.0));
            for (index, &shade) in shades.iter().enumerate() {
                key.rectangle((14.0 * index as f64, -8.0), (14.0, 16.0), &hex(shade), LIGHT_GREY);
            }
            key
        };
        let [low, high] = [self.low, self.high].map(short_number);
        let costs = match self.low == self.high {
            true => (swatches(&[0]), format!("value {low}")),
            false => (swatches(&[0, 21, 42, DARKEST]), format!("values {low} to {high}")),
        };
        let walls = self.has_walls.then(|| (swatches(&[DARKEST + 1]), "wall".into()));
        [costs].into_iter().chain(walls).collect()
    }
}

/// Stretched to `size`.
pub fn image(Bitmap { width, pixels, palette, .. }: &Bitmap, size: Point) -> Image {
    let file = super::png::encode(*width as usize, pixels, palette);
    let data = base64::engine::general_purpose::STANDARD.encode(file);
    (Image::new().set("width", canvas::round(size.0)).set("height", canvas::round(size.1)))
        .set("preserveAspectRatio", "none")
        .set("style", "image-rendering:pixelated")
        .set("href", format!("data:image/png;base64,{data}"))
}

fn rgb(shade: u8) -> [u8; 3] {
    if shade > DARKEST {
        return WALL_COLOUR;
    }
    let along = 2.0 * f64::from(shade) / f64::from(DARKEST);
    let (from, to, along) =
        if along < 1.0 { (RAMP[0], RAMP[1], along) } else { (RAMP[1], RAMP[2], along - 1.0) };
    std::array::from_fn(|channel| {
        (f64::from(from[channel]) * (1.0 - along) + f64::from(to[channel]) * along) as u8
    })
}

fn hex(shade: u8) -> String {
    let [red, green, blue] = rgb(shade);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
