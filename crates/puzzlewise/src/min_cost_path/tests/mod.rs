//! Every engine, at every vector level, against the plain search, and that against `pathfinding`.

mod cases;
mod oracle;
mod routes;
mod surfaces;
mod terrains;
mod updates;

use fearless_simd::{Level, Simd};
use proptest::test_runner::{Config, RngSeed};

use super::graph::Graph;

/// `graph` at each vector level that this machine has.
fn at_each_level(graph: Graph<'_>) -> impl Iterator<Item = Graph<'_>> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lower = [best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lower = [];
    lower
        .into_iter()
        .flatten()
        .chain([best, Level::baseline()])
        .map(move |level| Graph { level, ..graph })
}

fn config() -> Config {
    Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(971),
        failure_persistence: None,
        ..Config::default()
    }
}
