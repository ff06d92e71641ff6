import contextlib
import gc
import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from skimage.graph import MCP, MCP_Geometric

import puzzlewise as pw

RIVER = [[1, 1, np.inf], [1, np.inf, 1], [np.inf, 1, 1]]
POST = [[1, np.inf, 1], [1, 1, 1]]


@pytest.mark.parametrize("seed", range(40))
def test_surfaces_against_scikit_image(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 400 if seed % 5 else 30, 2)
    grid = random.integers(0, 10, shape) * (1.0 if seed % 3 else random.random(shape))
    sources = random.integers(0, shape, (1 + seed % 7, 2))
    walls = random.random(shape) < [0, 0.1, 0.3, 0.45][seed % 4]
    walls[tuple(sources.T)] = False
    grid[walls] = np.inf
    grid = np.asfortranarray(grid) if seed % 2 else grid
    spacing = tuple(random.uniform(0.5, 30, 2))
    for moves in (4, 8):
        for router, peer in [
            (pw.Router(grid, moves, corners="squeeze"), MCP(grid, fully_connected=moves == 8)),
            (
                pw.Router(grid, moves, "distance", corners="squeeze", spacing=spacing),
                MCP_Geometric(grid, fully_connected=moves == 8, sampling=spacing),
            ),
        ]:
            surface = router.cost_distance(sources)
            np.testing.assert_allclose(surface.totals, peer.find_costs(sources)[0], rtol=1e-12)
            alone = np.stack([router.cost_distance(source).totals for source in sources])
            from_nearest = np.take_along_axis(alone, surface.nearest[None], 0)[0]
            np.testing.assert_allclose(from_nearest, surface.totals, rtol=1e-12)
            assert ((surface.nearest == -1) == np.isinf(surface.totals)).all()

            end = tuple(random.choice(np.argwhere(surface.nearest >= 0)))
            route, start = surface.route(end), sources[surface.nearest[end]]
            assert [tuple(route.path[0]), tuple(route.path[-1])] == [tuple(start), end]
            assert route.answer == pytest.approx(surface.totals[end], rel=1e-12)
            assert route.answer == pytest.approx(router.route(start, end).answer, rel=1e-12)


def test_corners():
    def answers(grid, end):
        rules = ("squeeze", "cut", "avoid")
        return [pw.min_cost_path(grid, end=end, moves=8, corners=rule).answer for rule in rules]

    assert answers(RIVER, (2, 2)) == [4, None, None]
    assert pw.min_cost_path(RIVER, moves=8).answer is None
    assert pw.Router(RIVER, moves=8).route((0, 0), (2, 2)).answer is None
    assert answers(POST, (0, 2)) == [3, 3, 5]


def test_spacing_is_between_rows_and_then_between_columns():
    assert pw.min_cost_path([[1, 1]], pricing="distance", spacing=(3, 4)).answer == 4
    assert pw.min_cost_path([[1], [1]], pricing="distance", spacing=(3, 4)).answer == 3


def test_a_limit_is_included():
    surface = pw.Router([[1, 2, 3]]).cost_distance([(0, 0)], limit=3)
    assert surface.totals.tolist() == [[1, 3, math.inf]]
    assert surface.nearest.tolist() == [[0, 0, -1]]
    assert surface.route((0, 2)).answer is None


@pytest.mark.parametrize("walls", [[7, 8], {7, 8}, np.array([7.0, 8.0]), range(7, 9)])
@pytest.mark.parametrize("dtype", "Bled")
def test_several_wall_values(walls, dtype):
    surface = pw.Router(np.array([[1, 7], [8, 1]], dtype), wall=walls).cost_distance((0, 0))
    assert np.isinf(surface.totals).sum() == 3


def test_a_boolean_grid_without_a_wall_is_an_error():
    is_open = np.array([[True, False, True]])
    for call in (pw.min_cost_path, pw.Router):
        with pytest.raises(ValueError, match="wall=False"):
            call(is_open)
    assert pw.min_cost_path(is_open, wall=False).answer is None


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: pw.Router([[1, -1]]), "negative"),
        (lambda: pw.Router([[1]], corners="round"), "cut, squeeze or avoid"),
        (lambda: pw.Router([[1]], spacing=(2, 2)), "distance"),
        (lambda: pw.Router([[1]], pricing="distance", spacing=(1, -30)), "-30"),
        (lambda: pw.Router([[1]], pricing="distance", spacing=(1, 1, 1)), "between rows"),
        (lambda: pw.Router([[1]]).route((0, 0), (0, -1)), "from 0"),
        (lambda: pw.Router([[1]]).cost_distance([]), "at least one source"),
        (lambda: pw.Router([[1]]).cost_distance([(0, 0), (1, 0)]), "outside"),
        (lambda: pw.Router([[1]]).cost_distance((0, 0), -1), "limit"),
        (lambda: pw.Router([[1]]).cost_distance((0, 0), 10**400), "limit"),
        (lambda: pw.Router(POST).cost_distance((0, 1)), "is a wall[^=]*$"),
        (lambda: pw.min_cost_path(POST, end=(0, 1)), "start= and end="),
        (lambda: pw.Router([[2**53, 1]]).cost_distance((0, 0)), "2\\^53"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_read_only_array_is_not_copied_and_errors_name_the_users_cells():
    grid = np.ones((900, 1000), np.float32, order="F")
    grid[2, 5] = np.inf
    grid.flags.writeable = False
    pw.Router([[1]])
    tracemalloc.start()
    router = pw.Router(grid)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < grid.nbytes / 10
    assert pw.min_cost_path(grid).path[-1].tolist() == [899, 999]
    with pytest.raises(ValueError, match=r"\[2, 5\] is a wall"):
        router.route((0, 0), (2, 5))
    with pytest.raises(ValueError, match=r"\[900, 1\] is outside the 900x1000"):
        router.route((0, 0), (900, 1))


def test_arrays_outlive_their_surface_and_cannot_change_it():
    surface = pw.Router(np.ones((800, 800))).cost_distance((0, 0))
    totals = surface.totals
    gc.collect()
    assert surface.route((799, 799)).answer == 1599
    for array in (totals, surface.nearest):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 5
    del surface
    gc.collect()
    assert totals[-1, -1] == 1599


def test_threads_share_a_router():
    router = pw.Router(np.random.default_rng(1).integers(1, 10, (300, 300)))
    ends = [(row, 299 - row) for row in range(0, 300, 3)]
    totals = router.cost_distance((7, 7)).totals
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda end: router.route((7, 7), end).answer, ends))
    assert answers == [totals[end] for end in ends]


def router_whose_grid_can_change(grid, *arguments):
    """A router trusts an array that is read-only, but its owner can undo that."""
    grid.flags.writeable = False
    router = pw.Router(grid, *arguments)
    grid.flags.writeable = True
    return router


@pytest.mark.parametrize("value", [-5.0, np.inf])
@pytest.mark.parametrize("pricing", ["cells", "distance"])
def test_a_grid_that_changes_causes_no_panic_or_hang(value, pricing):
    grid = np.ones((100, 100))
    # If all cells cost the same, routes are found without reading the grid again.
    grid[0, 99] = 2
    router = router_whose_grid_can_change(grid, 8, pricing)
    surface = router.cost_distance((0, 0))
    grid[40:60] = value
    with pytest.raises(ValueError, match="was changed"):
        surface.route((99, 99))
    try:
        assert router.route((0, 0), (99, 99)).answer is None
    except ValueError as error:
        assert "was changed" in str(error)


def test_an_end_that_was_a_wall_is_noticed():
    grid = np.ones((40, 40))
    grid[1::2, 1::2] = np.inf
    router = router_whose_grid_can_change(grid)
    grid[:] = 1
    with pytest.raises(ValueError, match="was changed"):
        router.route((0, 0), (39, 39))


@pytest.mark.parametrize("value", [-1, -1e-3, -np.inf, np.nan, 1e308])
@pytest.mark.parametrize("pricing", ["cells", "distance"])
def test_scattered_changes_cause_no_panic_or_hang(value, pricing):
    random = np.random.default_rng(0)
    for moves in [4, 8, "right-down"] * 20:
        grid = random.integers(0, 9, (40, 40)).astype(float)
        router = router_whose_grid_can_change(grid, moves, pricing)
        grid[random.random(grid.shape) < 0.02] = value
        start, end = random.integers(0, 40, (2, 2))
        with contextlib.suppress(ValueError):
            router.route(start, end)
        with contextlib.suppress(ValueError):
            router.cost_distance(start).route(end)
