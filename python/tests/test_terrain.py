import math

import numpy as np
import pytest

from puzzlewise import Router

HEIGHTS = np.random.default_rng(1).random((40, 50)) * 8
RULES = {"moves": 16, "pricing": "distance", "spacing": (20, 30)}


@pytest.mark.parametrize(
    ("slope", "up", "down"),
    [
        ("tobler", math.exp(0.35), 1),
        ("langmuir", 1 + 0.6 / 0.72, 1 - 0.19998 / 0.72),
        ([(-0.2, 3), (0, 1), (0.4, 9)], 3, 2),
    ],
)
def test_a_step_has_the_factor_of_its_slope(slope, up, down):
    router = Router([[2, 2]], **RULES, elevation=[[100, 103]], slope=slope)
    assert router.route((0, 0), (0, 1)).answer == pytest.approx(60 * up)
    assert router.route((0, 1), (0, 0)).answer == pytest.approx(60 * down)


@pytest.mark.parametrize("orders", ["CC", "CF", "FC", "FF"])
def test_surfaces_agree_with_routes_in_any_order_of_memory(orders):
    costs = np.random.default_rng(2).uniform(1, 3, HEIGHTS.shape)
    grid, heights = (
        np.array(it, order=to) for it, to in zip((costs, HEIGHTS), orders, strict=True)
    )
    router = Router(grid, **RULES, elevation=heights)
    heights[...] = 0
    outward, inward = router.cost_distance((3, 4)), router.cost_distance((3, 4), reverse=True)
    plain = Router(costs.tolist(), **RULES, elevation=HEIGHTS.tolist())
    for cell in [(39, 0), (20, 49), (0, 0)]:
        assert outward.totals[cell] == pytest.approx(plain.route((3, 4), cell).answer)
        assert inward.totals[cell] == pytest.approx(plain.route(cell, (3, 4)).answer)
        assert inward.totals[cell] != pytest.approx(outward.totals[cell])


def test_cliffs_and_missing_heights_close_the_way():
    for heights in ([[0, 0, 16]], [[0, math.nan, 0]]):
        router = Router([[1, 1, 1]], **RULES, elevation=heights, max_slope=0.5)
        assert router.cost_distance((0, 0)).totals[0, 2] == math.inf


@pytest.mark.parametrize(
    "keywords",
    [
        {"elevation": [[1, 2, 3]]},
        {"elevation": [[1, 2]], "slope": "naismith"},
        {"elevation": [[1, 2]], "slope": [(0, 1), (0, 2)]},
        {"elevation": [[1, 2]], "pricing": "cells"},
        {"slope": "langmuir"},
    ],
)
def test_bad_terrain_is_refused(keywords):
    with pytest.raises(ValueError):
        Router([[1, 1]], **{"pricing": "distance"} | keywords)
