//! Random grids, with every combination of options.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::min_cost_path::graph::Graph;
use crate::min_cost_path::{Corners, Moves, Options, Pricing, Slope, StepLengths, Terrain};
use crate::{Cell, Grid, Number};

const WALL: u64 = 99;

#[derive(Debug, Clone, Copy)]
enum Storage {
    WallValue,
    TwoWallValues,
    NarrowWithMask,
    /// Each cost times this. The walls are not finite.
    Floats(f32),
}

#[derive(Debug, Clone)]
pub struct Case {
    rows: usize,
    columns: usize,
    /// Each cell is one of these.
    palette: Vec<u64>,
    seed: u64,
    points: Vec<Index>,
    storage: Storage,
    options: Options,
    ground: Ground,
}

#[derive(Debug, Clone, Default)]
struct Ground {
    wraps: bool,
    /// How much the lengths bend from cell to cell, and whether they also change along a row.
    lengths: Option<(f64, bool)>,
    /// The range of the heights, and the function.
    hills: Option<(f32, Slope)>,
    max_slope: Option<f64>,
}

/// A number that looks random, and is the same on every run.
pub fn noise(seed: u64, index: usize) -> u64 {
    (seed ^ index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3) >> 40
}

fn options() -> impl Strategy<Value = Options> {
    let moves =
        select(vec![Moves::Four, Moves::Eight, Moves::Eight, Moves::Eight, Moves::RightDown]);
    let corners = select(vec![Corners::Squeeze, Corners::Cut, Corners::Avoid]);
    let by_distance = |spacing| (Pricing::Distance, spacing);
    let pricing = select(vec![
        (Pricing::Cells, (1.0, 1.0)),
        (Pricing::Entered, (1.0, 1.0)),
        by_distance((1.0, 1.0)),
        by_distance((0.3, 0.3)),
        by_distance((0.7, 2.5)),
    ]);
    (moves, corners, pricing).prop_map(|(moves, corners, (pricing, (down, right)))| {
        Options::new().moves(moves).corners(corners).pricing(pricing).spacing(down, right)
    })
}

pub fn cases() -> impl Strategy<Value = Case> {
    let side = || prop_oneof![1..4_usize, 14..19_usize, 29..34_usize, 40..70_usize];
    let palettes: [&[u64]; 13] = [
        &[1, 2, 3, 4, 5, 6, 7, 8, 9],
        &[0],
        &[(1 << 21) - 1, (1 << 21) - 2, WALL],
        &[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1 << 30, WALL],
        &[0, 0, 0, 1],
        &[0, 0, WALL],
        &[1, 1, WALL],
        &[3, 3, 3, 3, 3, 3, 3, 3, 3, WALL],
        &[5],
        &[0, 1, 127, WALL],
        &[1, 10, 1000, 100_000, 10_000_000],
        &[4_000_000_000, 3_999_999_999, 0, WALL],
        &[1 << 53, (1 << 53) + 1, 1, 1],
    ];
    let storage = select(vec![
        Storage::WallValue,
        Storage::TwoWallValues,
        Storage::NarrowWithMask,
        Storage::Floats(1.0),
        Storage::Floats(0.1),
    ]);
    let points = prop::collection::vec(any::<Index>(), 2..7);
    (side(), side(), select(palettes.to_vec()), any::<u64>(), points, storage, options()).prop_map(
        |(rows, columns, palette, seed, points, storage, options)| Case {
            rows,
            columns,
            palette: palette.into(),
            seed,
            points,
            storage,
            options,
            ground: Ground::default(),
        },
    )
}

/// One cost, among few or many walls, mostly under the rules of jump point search.
pub fn maps() -> impl Strategy<Value = Case> {
    (cases(), select(vec![2, 3, 4, 8, 30, 300]), 0..4).prop_map(|(case, one_wall_in, kind)| {
        let mut palette = vec![7; one_wall_in];
        palette[1] = WALL;
        let by_distance = case.options.clone().moves(Moves::Eight).pricing(Pricing::Distance);
        Case { palette, options: if kind == 0 { case.options } else { by_distance }, ..case }
    })
}

/// With 16 moves, heights, uneven lengths or no edge at the sides.
pub fn terrains() -> impl Strategy<Value = Case> {
    let table = Slope::table(&super::oracle::TABLE);
    let slope = select(vec![Slope::tobler(), Slope::langmuir(), table.unwrap()]);
    let hills = prop::option::of((select(vec![0.0, 0.2, 1.5]), slope));
    let lengths = prop::option::of((select(vec![1e-4, 0.004, 0.3]), any::<bool>()));
    let ground = (any::<bool>(), lengths, hills, prop::option::weighted(0.2, 0.1..1.0));
    (cases(), ground, 0..5).prop_map(|(case, (wraps, lengths, hills, max_slope), kind)| {
        // The oracle's fixed point has no room for huge costs times steep slopes.
        let palette = Vec::from_iter(case.palette.iter().map(|cost| cost % 1009));
        let by_distance = case.options.clone().pricing(Pricing::Distance);
        let (options, ground) = match kind {
            0 => (case.options.clone(), Ground { wraps: true, ..Ground::default() }),
            1 | 2 => (by_distance, Ground { wraps, lengths, hills, max_slope }),
            _ => (by_distance.moves(Moves::Sixteen), Ground { wraps, lengths, hills, max_slope }),
        };
        Case { palette, options, ground, ..case }
    })
}

/// The distance across a sheet that is stretched and sheared, more in some places than in others.
pub fn bent(bend: f64, along_rows: bool, from: Cell, to: Cell) -> f64 {
    let change = |of: fn(Cell) -> usize| of(to) as f64 - of(from) as f64;
    let (down, right) = (change(|cell| cell.row), change(|cell| cell.column));
    let across = if along_rows { (from.column + to.column) as f64 } else { 0.0 };
    let phase = bend * ((from.row + to.row) as f64 + 0.7 * across);
    (right * (1.3 + phase.cos()) + 1.5 * down * (0.5 + phase).sin()).hypot(down)
}

impl Case {
    /// Two or more open cells, which may be the same.
    pub fn points(&self) -> Vec<usize> {
        let count = self.rows * self.columns;
        match self.seed % 8 {
            0 => vec![self.points[0].index(count); 2],
            1..3 => vec![0, count - 1],
            _ => self.points.iter().map(|point| point.index(count)).collect(),
        }
    }

    fn cells(&self) -> Vec<u64> {
        let points = self.points();
        let noise = |index| noise(self.seed, index);
        let cell = |index| match self.palette[noise(index) as usize % self.palette.len()] {
            WALL if points.contains(&index) => self.palette[0],
            cost => cost,
        };
        (0..self.rows * self.columns).map(cell).collect()
    }

    pub fn check(&self, check: impl Fn(Graph<'_>)) {
        let check = |grid| self.check_over_ground(grid, &check);
        let (cells, rows, columns) = (self.cells(), self.rows, self.columns);
        let convert =
            |(index, &cell): (usize, &u64)| (cell != WALL).then_some(cell).ok_or(index % 2);
        let converted = || cells.iter().enumerate().map(convert);
        let walls = [Number::Float(-1.0), Number::Integer(-2)];
        let mask = Vec::from_iter(converted().map(|cell| cell.is_err()));
        let signed = Vec::from_iter(
            converted().map(|cell| cell.map_or_else(|kind| !(kind as i64), |cost| cost as i64)),
        );
        let narrow = Vec::from_iter(signed.iter().map(|cell| (cell % 30_011) as i16));
        let floats: Vec<_>;
        check(match self.storage {
            Storage::WallValue => Grid::new(&cells, rows, columns).unwrap().with_wall(WALL),
            Storage::TwoWallValues => Grid::new(&signed, rows, columns).unwrap().with_walls(&walls),
            Storage::NarrowWithMask => {
                Grid::new(&narrow, rows, columns).unwrap().with_mask(&mask).unwrap()
            }
            Storage::Floats(scale) => {
                let wall = |kind: usize| [f32::INFINITY, f32::NAN][kind];
                floats = converted()
                    .map(|cell| cell.map_or_else(wall, |cost| cost as f32 * scale))
                    .collect();
                Grid::new(&floats, rows, columns).unwrap()
            }
        });
    }

    fn check_over_ground(&self, grid: Grid<'_>, check: &impl Fn(Graph<'_>)) {
        let (Ground { wraps, lengths, hills, max_slope }, moves) =
            (&self.ground, self.options.moves);
        let lengths = lengths.map(|(bend, along_rows)| match along_rows {
            true => StepLengths::sampled(grid, moves, |from, to| bent(bend, true, from, to)),
            false => StepLengths::by_row(grid, moves, |from, to| bent(bend, false, from, to)),
        });
        let (points, range) = (self.points(), hills.as_ref().map_or(0.0, |hills| hills.0));
        let height = |index| match noise(!self.seed, index) % 100 {
            0 if !points.contains(&index) => f32::NAN,
            share => range * (share as f32 / 100.0 - 0.5),
        };
        let heights = Vec::from_iter((0..grid.cell_count()).map(height));
        let mut terrain = if *wraps { Terrain::new().wrapping() } else { Terrain::new() };
        if let Some(lengths) = &lengths {
            terrain = terrain.lengths(lengths);
        }
        if let Some((_, slope)) = hills {
            let heights = Grid::new(&heights, self.rows, self.columns).unwrap();
            terrain = terrain.elevation(heights).slope(slope.clone()).pace(0.7);
        }
        let terrain = terrain.max_slope(max_slope.unwrap_or(f64::INFINITY));
        check(Graph::new(grid, &terrain, &self.options).unwrap());
    }
}
