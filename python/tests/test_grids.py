import sys
import threading
import tracemalloc

import numpy as np
import pytest
from skimage.graph import route_through_array

import puzzlewise as pw

COSTS = np.random.default_rng(1).integers(0, 10, (50, 70))


@pytest.mark.parametrize("seed", range(40))
def test_against_scikit_image(seed):
    random = np.random.default_rng(seed)
    shape = random.integers(1, 150, 2)
    grid = random.integers(0, 10, shape) * (1.0 if seed % 3 else random.random(shape))
    start, end = (tuple(random.integers(0, shape)) for _ in range(2))
    walls = random.random(shape) < [0, 0.1, 0.3, 0.45][seed % 4]
    walls[start] = walls[end] = False
    grid[walls] = np.inf
    for moves in (4, 8):
        for pricing in ("cells", "distance"):
            route = pw.min_cost_path(grid, start, end, moves, pricing, corners="squeeze")
            try:
                _, least = route_through_array(grid, start, end, moves == 8, pricing == "distance")
            except ValueError:
                assert route.answer is None
            else:
                assert route.answer == pytest.approx(least, rel=1e-9)
                assert [tuple(route.path[0]), tuple(route.path[-1])] == [start, end]


@pytest.mark.parametrize("dtype", [*"bBhHiIlLqQefdgO", ">i4", ">f8"])
def test_every_real_type_and_layout(dtype):
    cells = COSTS.astype(dtype)
    layouts = [cells, np.asfortranarray(cells), cells[::-1, ::-1], np.repeat(cells, 2, 1)[:, ::2]]
    for solve in (pw.min_cost_path, pw.surface_area):
        assert {solve(grid).answer for grid in layouts} == {solve(COSTS.tolist()).answer}


def test_unaligned_cells():
    unaligned = np.frombuffer(b"\0" + COSTS.tobytes(), COSTS.dtype, offset=1).reshape(COSTS.shape)
    assert pw.min_cost_path(unaligned) == pw.min_cost_path(COSTS)


def test_large_integers_in_lists_are_not_rounded():
    assert pw.min_cost_path([[2**63 + 1, 1]]).answer == 2**63 + 2
    assert pw.min_cost_path([[1, 2**53 + 1, 1]], wall=2**53).answer == 2**53 + 3


def test_integers_beside_floats_are_not_rounded():
    assert pw.min_cost_path([[2**53 + 1, np.inf], [1, 1.0]]).answer == 2**53 + 3
    assert pw.min_cost_path([[np.uint64(2**53 + 1), 1]]).answer == 2**53 + 2
    assert pw.min_cost_path([[1, 0.5]]).answer == 1.5


def test_walls_survive_conversion():
    halves = np.array([[1, 0.1, 1], [1, 3, 1]], np.float16)
    assert pw.min_cost_path(halves, end=(0, 2), wall=0.1).answer == 7
    assert pw.min_cost_path(list(np.ma.masked_less(halves, 1)), end=(0, 2)).answer == 7


def test_a_mask_gives_walls():
    grid = np.ma.masked_less([[1, -5, 1], [1, 3, 1]], 0)
    assert (
        pw.min_cost_path(grid, end=(0, 2)).answer
        == pw.min_cost_path(grid.T, end=(2, 0)).answer
        == 7
    )
    assert pw.min_cost_path(grid, wall=3).answer is None


def test_a_contiguous_array_is_not_copied():
    grid = np.ones((1000, 1000), np.float32)
    pw.min_cost_path([[1]])
    tracemalloc.start()
    pw.min_cost_path(grid)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < grid.nbytes / 10


def test_other_threads_run_during_a_search():
    grid = np.random.default_rng(1).random((2000, 2000))
    pw.min_cost_path([[1.0]])
    events = []
    searcher = threading.Thread(target=lambda: events.extend([pw.min_cost_path(grid), "done"]))
    # With so long an interval, this thread runs again only when the searcher lets go of the GIL.
    interval = sys.getswitchinterval()
    sys.setswitchinterval(100)
    try:
        searcher.start()
        events.append("meanwhile")
        searcher.join()
    finally:
        sys.setswitchinterval(interval)
    assert events[0] == "meanwhile"


def test_a_raster_of_one_band():
    masked = np.ma.masked_equal(COSTS, 9)
    masked[0, 0] = masked[-1, -1] = 1
    for solve in (pw.min_cost_path, pw.surface_area):
        for band in (COSTS[None], [COSTS], [COSTS.tolist()], np.asfortranarray(COSTS[None])):
            assert solve(band) == solve(COSTS)
    assert pw.min_cost_path(masked[None]) == pw.min_cost_path([masked]) == pw.min_cost_path(masked)
    assert pw.min_cost_path(np.ma.masked_less([[[1, -1, 1]]], 0)).answer is None
    with pytest.raises(ValueError, match="one band"):
        pw.min_cost_path(np.stack([COSTS] * 3))
    with pytest.raises(ValueError, match=r"grid\[:, :, 0\]"):
        pw.min_cost_path(COSTS[:, :, None])


def test_rows_that_are_arrays_keep_their_type():
    assert pw.min_cost_path(list(np.float32([[1, 0.1, 1]])), wall=0.1).answer is None


@pytest.mark.parametrize("block_cells", [1, 7, 150])
def test_the_size_of_the_blocks_changes_nothing(monkeypatch, block_cells):
    rows = COSTS.tolist()
    grids = [np.asfortranarray(COSTS), COSTS.astype("e"), COSTS.astype("O"), rows]
    grids += [[*rows, [last] * 70] for last in (2**63 + 1, 0.5, 2.0)]
    grids += [[*rows, [np.inf] * 69 + [2**53 + 1]]]
    expected = [pw.min_cost_path(grid, wall=9.5) for grid in grids]
    monkeypatch.setattr("puzzlewise._grids.BLOCK_CELLS", block_cells)
    assert [pw.min_cost_path(grid, wall=9.5) for grid in grids] == expected
