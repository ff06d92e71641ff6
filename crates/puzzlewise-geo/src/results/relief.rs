//! Hill shading: the ground as it looks in light from the north-west.

use puzzlewise::Cell;
use puzzlewise_catalog::render::{Axis, Bitmap, WALL_COLOUR};

use crate::map::{Ground, Map};

/// The most pixels along a side.
const SIDE: u64 = 640;

/// The colours of the deepest shade and of full light. The next one is for walls.
const SHADES: u8 = 64;
const DARKEST: [f64; 3] = [84.0, 88.0, 82.0];
const LIGHTEST: [f64; 3] = [255.0, 253.0, 243.0];

/// The part of `map` in these rows and columns.
pub fn shade(map: &Map, ground: &Ground, rows: Axis, columns: Axis) -> Bitmap {
    let (height, width) = (rows.count.min(SIDE), columns.count.min(SIDE));
    let at = |axis: Axis, pixel: u64, pixels: u64| {
        (axis.first + (2 * pixel + 1) * axis.count / (2 * pixels)) as usize
    };
    let sides = |cell| [(1, 0), (0, 1)].map(|step| ground.step_length(cell, step));
    let [down, right] = sides(Cell::new(at(rows, 0, 1).saturating_sub(1), at(columns, 0, 1)));
    // A pixel is shaded by the slope across all of its cells.
    let (reach_down, reach_right) =
        (rows.count.div_ceil(2 * height) as usize, columns.count.div_ceil(2 * width) as usize);
    let pixel = |index: u64| {
        let cell @ Cell { row, column } =
            Cell::new(at(rows, index / width, height), at(columns, index % width, width));
        let Some(own) = map.height(cell).filter(|_| map.is_open(cell)) else { return SHADES };
        let rise = |from, to| map.height(to).unwrap_or(own) - map.height(from).unwrap_or(own);
        let east = rise(
            Cell::new(row, column.wrapping_sub(reach_right)),
            Cell::new(row, column + reach_right),
        );
        let south = rise(
            Cell::new(row.wrapping_sub(reach_down), column),
            Cell::new(row + reach_down, column),
        );
        let (east, south) =
            (east / (2.0 * reach_right as f64 * right), south / (2.0 * reach_down as f64 * down));
        // The cosine between the ground's normal and a sun 45° high.
        let light = (0.5 * east + 0.5 * south + 0.5_f64.sqrt())
            / (1.0 + east * east + south * south).sqrt();
        (light * f64::from(SHADES - 1)) as u8
    };
    let colour = |shade: u8| {
        std::array::from_fn(|it| {
            (DARKEST[it] + (LIGHTEST[it] - DARKEST[it]) * f64::from(shade) / f64::from(SHADES - 1))
                as u8
        })
    };
    let aspect = Some(right / down).filter(|aspect| (0.1..10.0).contains(aspect)).unwrap_or(1.0);
    Bitmap {
        width,
        pixels: (0..width * height).map(pixel).collect(),
        palette: (0..SHADES).map(colour).chain([WALL_COLOUR]).collect(),
        aspect,
    }
}
