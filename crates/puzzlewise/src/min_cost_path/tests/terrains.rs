use super::cases::bent;
use crate::min_cost_path::steps::{STEPS, ends_of};
use crate::min_cost_path::{Moves, Options, Pricing, Router, Slope, StepLengths, Terrain};
use crate::{Cell, Error, Grid};

#[test]
fn sampled_lengths_are_close_to_the_true_ones() {
    let grid = Grid::new(&[1_u8; 300 * 290], 300, 290).unwrap();
    for bend in [1e-6, 1e-4, 1e-3, 3e-3, 0.1] {
        // A corner is off the map.
        let distance = |from: Cell, to: Cell| match from.row + from.column + to.row + to.column {
            ..90 => f64::NAN,
            _ => bent(bend, true, from, to),
        };
        let lengths = StepLengths::sampled(grid, Moves::Sixteen, distance);
        for anchor in (0..300 * 290).step_by(7).map(|index| Cell::from_index(index, 290)) {
            for step in 0..STEPS.len() {
                let ([from, to], length) =
                    (ends_of(step).map(|it| anchor.plus(it)), lengths.at(anchor, step));
                let error = (length / distance(from, to) - 1.0).abs();
                assert!(
                    if error.is_nan() { length.is_infinite() } else { error < 5e-4 },
                    "{bend} {anchor} {step}"
                );
            }
        }
    }
}

fn total(heights: [f64; 2], terrain: Terrain<'_>) -> Result<Option<f64>, Error> {
    let terrain = terrain.elevation(Grid::new(&heights, 1, 2)?);
    let options = Options::new().pricing(Pricing::Distance).spacing(100.0, 100.0);
    let route = Router::over(Grid::new(&[1, 1], 1, 2)?, &terrain, &options)?
        .route(Cell::new(0, 0), Cell::new(0, 1));
    Ok(route?.map(|route| route.total().to_f64()))
}

#[test]
fn toblers_function_is_right_up_to_a_cliff() {
    for rise in (-1000..=1000).map(|tens| f64::from(tens) * 9.99) {
        let wanted = 100.0 * (3.5 * (rise / 100.0 + 0.05).abs() - 0.175).exp();
        let got = total([0.0, rise], Terrain::new()).unwrap().unwrap();
        assert!((got / wanted - 1.0).abs() < 1e-12, "{rise}");
    }
    assert_eq!(total([0.0, 0.0], Terrain::new()), Ok(Some(100.0)));
    assert_eq!(total([0.0, -3.4e38], Terrain::new()), Ok(None));
}

#[test]
fn the_steepest_slope_and_the_ends_of_a_table_are_allowed() {
    let table = Terrain::new().slope(Slope::table(&[(0.1, 3.0), (-0.1, 2.0)]).unwrap());
    for terrain in [Terrain::new().max_slope(0.1), table] {
        let is_allowed = |rise| total([0.0, rise], terrain.clone()).unwrap().is_some();
        assert_eq!([-10.01, -10.0, 10.0, 10.01].map(is_allowed), [false, true, true, false]);
    }
}

#[test]
fn bad_terrain_is_refused() {
    for pairs in [
        &[(0.0, 1.0)][..],
        &[(0.0, 1.0), (-0.0, 2.0)],
        &[(0.0, 1.0), (1.0, -1.0)],
        &[(0.0, 1.0), (f64::NAN, 1.0)],
    ] {
        assert!(matches!(Slope::table(pairs), Err(Error::SlopeTable { .. })), "{pairs:?}");
    }
    for terrain in [Terrain::new().max_slope(-1.0), Terrain::new().pace(0.0)] {
        assert!(matches!(total([0.0; 2], terrain), Err(Error::Terrain { .. })));
    }
    for missing in [f64::NAN, f64::NEG_INFINITY] {
        assert_eq!(
            total([0.0, missing], Terrain::new()),
            Err(Error::NoHeight { cell: Cell::new(0, 1) })
        );
    }
    let (wide, tall) = (Grid::new(&[1; 2], 1, 2).unwrap(), Grid::new(&[1; 2], 2, 1).unwrap());
    let error = |terrain, options: Options| Router::over(wide, &terrain, &options).err();
    assert!(matches!(
        error(Terrain::new().elevation(tall), Options::new()),
        Some(Error::OtherShape { .. })
    ));
    assert!(matches!(
        error(Terrain::new().elevation(wide), Options::new()),
        Some(Error::NeedsDistance { .. })
    ));
    assert!(matches!(
        error(Terrain::new(), Options::new().moves(Moves::Sixteen)),
        Some(Error::NeedsDistance { .. })
    ));
}
