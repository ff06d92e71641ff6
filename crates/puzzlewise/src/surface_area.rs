//! What is the surface area of a figure built of towers of unit cubes, its bottom included?
//!
//! A tower has no gaps, so it shows one face upwards and one downwards, unless it has no cubes at
//! all. Every other face is part of a wall between two neighbouring cells, where the taller tower
//! shows as many faces as it exceeds the shorter by. Take the ground around the grid to have
//! height 0, and the outer walls follow the same rule. Adding up these differences also counts
//! the walls of a hollow, which a view from each side would miss.

use crate::{Cell, Error, Grid, Number};

const TWO_TO_THE_64: f64 = (1_u128 << 64) as f64;

/// The surface area, and its parts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Solution {
    towers: u128,
    sides: u128,
}

impl Solution {
    /// The whole surface: top, bottom and sides.
    pub fn area(&self) -> u128 {
        self.top() + self.bottom() + self.sides()
    }

    /// The number of faces that look up.
    pub fn top(&self) -> u128 {
        self.towers
    }

    /// The number of faces that rest on the ground.
    pub fn bottom(&self) -> u128 {
        self.towers
    }

    /// The number of upright faces.
    pub fn sides(&self) -> u128 {
        self.sides
    }
}

/// Measures the figure that has as many cubes on each cell as `heights` says.
///
/// # Errors
///
/// - [`Error::Negative`] if a height is below 0.
/// - [`Error::NotWhole`] if a height is a float that is not a whole number below 2⁶⁴.
/// - [`Error::NoHeight`] if a cell is a wall.
///
/// # Complexity
///
/// Linear time, and memory for one row.
///
/// # Example
///
/// ```
/// use puzzlewise::{Grid, surface_area};
///
/// let figure = surface_area::solve(Grid::new(&[1, 4, 5, 3, 3, 4, 1, 3, 5], 3, 3)?)?;
/// assert_eq!((figure.area(), figure.top(), figure.sides()), (72, 9, 54));
/// # Ok::<(), puzzlewise::Error>(())
/// ```
pub fn solve(heights: Grid<'_>) -> Result<Solution, Error> {
    let (mut towers, mut sides) = (0, 0);
    let mut row_above = vec![0; heights.columns()];
    for row in 0..heights.rows() {
        let mut left = 0;
        for (column, above) in row_above.iter_mut().enumerate() {
            let cell = Cell::new(row, column);
            let Some(value) = heights.get(cell) else { return Err(Error::NoHeight { cell }) };
            let height = whole_height(value, cell)?;
            towers += u128::from(height > 0);
            sides += u128::from(height.abs_diff(left)) + u128::from(height.abs_diff(*above));
            (left, *above) = (height, height);
        }
        // The wall at the end of the row.
        sides += u128::from(left);
    }
    // The wall along the last row.
    sides += row_above.into_iter().map(u128::from).sum::<u128>();
    Ok(Solution { towers, sides })
}

fn whole_height(value: Number, cell: Cell) -> Result<u64, Error> {
    match value {
        _ if value.is_negative() => Err(Error::Negative { cell, value }),
        Number::Integer(height) => Ok(height as u64),
        Number::Float(height) if height < TWO_TO_THE_64 && height.fract() == 0.0 => {
            Ok(height as u64)
        }
        Number::Float(_) => Err(Error::NotWhole { cell, value }),
    }
}
