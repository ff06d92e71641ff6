use std::ops::ControlFlow;
use std::sync::Mutex;

use proptest::prelude::*;
use proptest::sample::Index;

use super::cases::{cases, terrains};
use super::oracle::{self, assert_same, checked_total};
use super::{at_each_level, config};
use crate::min_cost_path::graph::{EXACT_BELOW, Graph};
use crate::min_cost_path::tiles::{self, Budget};
use crate::min_cost_path::{Options, Router, Surface, plain};
use crate::{Cell, Error, Grid, Number};

/// With `limiting`, the limit is the total of some cell.
fn check_engines(graph: Graph<'_>, points: &[usize], limiting: Option<Index>, is_inward: bool) {
    let searched = |graph| if is_inward { Graph::reversed(graph) } else { graph };
    let sources = Vec::from_iter(points.iter().map(|&index| graph.source(index)));
    let (mut least, progress) =
        (vec![0.0; graph.grid.cell_count()], &mut graph.grid.start_progress());
    plain::surface(&searched(graph), &sources, f64::INFINITY, &mut least, progress).unwrap();
    let oracle = if is_inward { oracle::totals_to } else { oracle::totals };
    for (&total, wanted) in least.iter().zip(oracle(&graph, points)) {
        let as_float = |total: Number| total.to_f64().into();
        assert_same(total.is_finite().then_some(total.into()), wanted.map(as_float), "plain");
    }
    let limit = limiting.map_or(f64::INFINITY, |index| *index.get(&least));
    least.iter_mut().filter(|total| **total > limit).for_each(|total| *total = f64::INFINITY);
    let is_rounded =
        graph.is_exact() && least.iter().any(|&total| total.is_finite() && total >= EXACT_BELOW);

    let cells = Vec::from_iter(points.iter().map(|&index| graph.cell(index)));
    for graph in at_each_level(graph) {
        let mut tiled = vec![f64::NAN; least.len()];
        tiles::surface(
            &searched(graph),
            &sources,
            limit,
            &mut tiled,
            Budget::unlimited(),
            progress,
        )
        .unwrap();
        let mut pairs = tiled.iter().zip(&least).enumerate();
        assert_eq!(pairs.find(|(_, (tiled, least))| tiled != least), None);
        match Surface::new(&Router::for_graph(graph).unwrap(), &cells, Some(limit), is_inward) {
            Ok(surface) => {
                assert!(surface.totals() == least && !is_rounded);
                check_routes(&graph, &surface, points, is_inward);
            }
            Err(error) => assert!(error == Error::TotalNotExact && is_rounded, "{error}"),
        }
    }
}

fn check_routes(graph: &Graph<'_>, surface: &Surface<'_>, sources: &[usize], is_inward: bool) {
    let (totals, nearest) = (surface.totals(), surface.nearest().unwrap());
    assert!(totals.iter().zip(&nearest).all(|(total, &source)| total.is_finite() == (source >= 0)));
    let spaced = (0..totals.len()).step_by(totals.len() / 8 + 1);
    for end in spaced.chain(sources.iter().copied()).filter(|&end| graph.cost(end).is_some()) {
        let total = surface.route(graph.cell(end)).unwrap().map(|route| {
            let start = sources[nearest[end] as usize];
            assert_eq!(
                sources.iter().position(|&source| source == start),
                Some(nearest[end] as usize)
            );
            assert_eq!(route.total().to_f64(), totals[end]);
            checked_total(graph, if is_inward { [end, start] } else { [start, end] }, &route.path)
                .to_f64()
                .into()
        });
        assert_same(total, totals[end].is_finite().then_some(totals[end].into()), "route");
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_engine_finds_the_least_totals(case in cases(), is_single: bool, limiting: Option<Index>, is_inward: bool) {
        case.check(|graph| check_engines(graph, &case.points()[usize::from(is_single)..], limiting, is_inward));
    }

    #[test]
    fn every_engine_finds_the_least_totals_over_terrain(case in terrains(), limiting: Option<Index>, is_inward: bool) {
        case.check(|graph| check_engines(graph, &case.points(), limiting, is_inward));
    }
}

#[test]
fn the_nearest_source_is_found_across_a_wide_grid() {
    let cells = vec![1_u8; 3 * 701];
    let router = Router::new(Grid::new(&cells, 3, 701).unwrap(), &Options::new()).unwrap();
    let surface = router.cost_distance(&[Cell::new(1, 0), Cell::new(1, 599)], None).unwrap();
    let wanted = (0..cells.len()).map(|index| i32::from(index % 701 >= 300));
    assert!(surface.nearest().unwrap().into_iter().eq(wanted));
}

#[test]
fn bad_requests_are_refused() {
    let router =
        Router::new(Grid::new(&[1e307; 64 * 64], 64, 64).unwrap(), &Options::new()).unwrap();
    let error = |sources: &[Cell], limit| router.cost_distance(sources, limit).err();
    let corner = [Cell::new(0, 0)];
    assert_eq!(error(&corner, None), Some(Error::TotalTooLarge));
    assert_eq!(error(&corner, Some(1e308)), None);
    assert_eq!(error(&[], None), Some(Error::NoSources));
    assert_eq!(error(&corner, Some(-1.0)), Some(Error::LimitOutOfRange { limit: -1.0 }));
    assert!(matches!(error(&corner, Some(f64::NAN)), Some(Error::LimitOutOfRange { .. })));
    assert!(matches!(error(&[Cell::new(64, 0)], None), Some(Error::EndOutside { .. })));
}

#[test]
fn the_progress_of_nearest_never_decreases() {
    let (cells, fractions) = (vec![1_u8; 600 * 600], Mutex::new(Vec::new()));
    let record = |fraction| {
        fractions.lock().unwrap().push(fraction);
        ControlFlow::Continue(())
    };
    let grid = Grid::new(&cells, 600, 600).unwrap().with_progress(&record);
    let router = Router::new(grid, &Options::new()).unwrap();
    let surface = router.cost_distance(&[Cell::new(0, 0)], None).unwrap();
    fractions.lock().unwrap().clear();
    surface.nearest().unwrap();
    assert!(fractions.lock().unwrap().is_sorted());
}
