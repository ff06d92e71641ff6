import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import puzzlewise as pw


def read_only_view(array):
    view = array.view()
    view.flags.writeable = False
    return view


@pytest.mark.parametrize(
    "given", [lambda it: it, read_only_view, memoryview, np.ma.masked_invalid, lambda it: it[None]]
)
def test_a_router_keeps_the_grid_that_it_was_given(given):
    grid = np.arange(1.0, 4.0)[None]
    router = pw.Router(given(grid))
    grid[0, 1] = np.inf
    assert router.route((0, 0), (0, 2)).answer == 6


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", "?Bhlfd")
def test_an_updated_router_agrees_with_a_new_one(dtype, order):
    random = np.random.default_rng(1)
    grid = np.ones((250, 280), dtype, order)
    grid.flags.writeable = order == "C"
    options = {"moves": 8, "pricing": "distance", "wall": [0, -1]}
    router, expected = pw.Router(grid, **options), grid.astype(float)
    for values in [
        0,
        1,
        [0, 1] * 450,
        np.inf,
        -1,
        7,
        [np.nan, 300] * 450,
        np.full(900, 0.5),
        2**40,
    ]:
        cells = np.transpose(np.divmod(1 + random.permutation(grid.size - 2)[:900], 280))
        router.update(cells, values)
        expected[tuple(cells.T)] = values
        new = pw.Router(expected, **options)
        assert router.route((0, 0), (249, 279)).answer == pytest.approx(
            new.route((0, 0), (249, 279)).answer
        )
        assert (router.cost_distance((0, 0)).totals == new.cost_distance((0, 0)).totals).all()
    assert (grid == 1).all()


def test_an_update_opens_a_masked_cell_and_leaves_older_surfaces_alone():
    grid = np.ma.masked_equal([[1, 9, 1], [1, 1, 1]], 9)
    router = pw.Router(grid)
    surface = router.cost_distance((0, 0))
    router.update([(0, 1), (1, 1)], [2, np.inf])
    assert router.route((0, 0), (0, 2)).answer == 4
    assert surface.route((0, 2)).path.tolist() == [[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
    assert grid.mask.sum() == 1


def test_an_update_does_not_copy_the_grid():
    router = pw.Router(np.ones((1000, 1000), np.float32))
    router.update((0, 0), 1)
    tracemalloc.start()
    router.update([(5, 5), (6, 6)], [np.inf, 0.1])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 100_000


@pytest.mark.parametrize(
    ("cells", "values", "cause"),
    [
        ([(0, 0), (0, 1)], [5, -2], r"\[0, 1\] is -2, which is negative"),
        ([(0, 0), (1, 0)], 5, r"\[1, 0\] is outside"),
        ([(0, 0), (0, 1)], [5, 5, 5], "one for each cell"),
        ((0, 0), "5", "real numbers"),
    ],
)
def test_a_bad_update_changes_nothing(cells, values, cause):
    router = pw.Router([[1, 2]])
    with pytest.raises((ValueError, TypeError), match=cause):
        router.update(cells, values)
    assert router.route((0, 0), (0, 1)).answer == 3


def test_a_route_sees_the_whole_of_an_update_or_none_of_it():
    router = pw.Router(np.ones((300, 300)))
    gate = [(row, column) for row in range(300) for column in (100, 200)]

    def work(turn):
        router.update(gate, 1 + turn % 2)
        return router.route((0, 0), (299, 299)).answer

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(work, range(100))) == {599, 601}


def test_rows_and_columns_are_not_taken_for_two_cells():
    router = pw.Router(np.ones((3, 3)))
    with pytest.raises(ValueError, match="argwhere"):
        router.update(np.where([[0, 0, 1], [0, 0, 1]]), 5)


def test_walls_stay_when_the_type_widens():
    router = pw.Router(np.array([[1, 0.1, 1]], np.float32), wall=0.1)
    router.update((0, 2), 1e39)
    assert router.cost_distance((0, 0)).totals.tolist() == [[1, np.inf, np.inf]]
