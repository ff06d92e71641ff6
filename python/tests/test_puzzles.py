import copy
import doctest
import math
from pathlib import Path

import numpy as np
import pytest

import puzzlewise as pw

FUNCTIONS = [name for name in pw.__all__ if name[0].islower()]


def test_there_is_a_function_for_each_puzzle():
    assert len(FUNCTIONS) == 13


@pytest.mark.parametrize("name", FUNCTIONS)
def test_docstring_examples(name):
    examples = doctest.DocTestParser().get_doctest(getattr(pw, name).__doc__, vars(pw), name, "", 0)
    outcome = doctest.DocTestRunner().run(examples, clear_globs=False)
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize(
    "page", ["README.md", "docs/python.md", "docs/routing.md", "docs/terrain.md"]
)
def test_examples_of_the_manual(page):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page, "", 0)
    )
    assert outcome.attempted and not outcome.failed


def test_witnesses_are_as_in_the_json():
    assert pw.bishop("b4").reach == {"down_left": 1, "up_left": 1, "down_right": 3, "up_right": 4}
    assert pw.board_cutting([2], [1]).cuts == [
        {"axis": "x", "index": 0, "pieces": 1},
        {"axis": "y", "index": 0, "pieces": 2},
    ]
    assert pw.equal_sums([-1, -1]).splits == [{"sum": -1, "ends": [1, 2]}]
    picks = pw.closest_triplet([9, 1], [2], [3])
    assert (picks.answer, picks.values, picks.indices) == (2, [1, 2, 3], [1, 0, 0])


def test_no_answer_is_none_throughout():
    hunt, time, sums = (
        pw.pawn_hunt("bishop", "a1", ["a2"]),
        pw.palindromic_time("23:32"),
        pw.equal_sums([5]),
    )
    route = pw.min_cost_path([[1, math.inf, 1]])
    found = [hunt.answer, hunt.route, time.answer, time.minutes, sums.answer, sums.splits]
    assert [*found, route.answer, route.path] == [None] * 8


def test_options():
    assert pw.bishop("a1", size=10**9).answer == 999999999000000000
    assert pw.palindromic_time("23:32", wrap=True).answer == "00:00"
    assert pw.volleyball([True, 0, 1, 1], target=3) == pw.volleyball("1, 0 11", target=3)


def test_integers_of_every_kind_stay_exact():
    assert pw.polynomial(971 * 10**9000 - 5).answer == 469
    assert pw.max_cuts(10**19, np.uint64(10**19)).answer == (10**19 - 1) ** 2
    assert pw.difference_game(np.array([1, 2**53 + 1])).moves == 2**53 - 1
    assert pw.equal_sums(value for value in [2.0, np.float32(2)]).answer == [2]


def test_results_are_immutable():
    hunt, route = pw.pawn_hunt("knight", "b1", ["c3"]), pw.min_cost_path([[1, 2]])
    with pytest.raises(AttributeError):
        hunt.answer = 0
    assert {hunt} == {copy.deepcopy(hunt), pw.pawn_hunt("knight", "b1", {"c3"})}
    hunt.route.clear()
    route.path.fill(7)
    assert (hunt.route, route.path.tolist()) == (["b1", "c3"], [[0, 0], [0, 1]])


def test_a_repr_is_short():
    assert repr(pw.min_cost_path([[1, 2]])) == "MinCostPath(answer=3, path=<array of shape (2, 2)>)"
    assert len(repr(pw.board_cutting(range(5000), range(5000)))) < 500


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: pw.bishop("z9"), ValueError, "off the 8x8 board"),
        (lambda: pw.bishop(None), TypeError, "string"),
        (lambda: pw.pawn_hunt("knight", "b1", "c3"), TypeError, "list"),
        (lambda: pw.volleyball("1017"), ValueError, "7"),
        (lambda: pw.difference_game([47, 9, 47]), ValueError, "47 is repeated"),
        (lambda: pw.difference_game([-1]), ValueError, "from 0"),
        (lambda: pw.equal_sums([10**5000]), ValueError, "2\\^63"),
        (lambda: pw.equal_sums([1.5]), ValueError, "1.5"),
        (lambda: pw.equal_sums(["1"]), TypeError, "integer"),
        (lambda: pw.polynomial(math.nan), ValueError, "nan"),
        (lambda: pw.polynomial(1e23), ValueError, "float"),
        (lambda: pw.equal_sums({1, 2, 3}), TypeError, "set"),
        (lambda: pw.surface_area(np.broadcast_to(1, (10**6, 10**6))), ValueError, "10\\^9"),
        (lambda: pw.closest_triplet([1], []), ValueError, "empty"),
        (lambda: pw.surface_area([[0.5]]), ValueError, "whole"),
        (lambda: pw.min_cost_path([[1, 2], [3]]), ValueError, "equally long"),
        (lambda: pw.min_cost_path([1, 2]), ValueError, "shape"),
        (lambda: pw.min_cost_path([[]]), ValueError, "at least one"),
        (lambda: pw.min_cost_path([[1j]]), TypeError, "real"),
        (lambda: pw.min_cost_path([[1, None]]), TypeError, "NoneType"),
        (lambda: pw.min_cost_path([[2**64]]), ValueError, "64-bit"),
        (lambda: pw.min_cost_path([[1, -2], [1, 1]]), ValueError, "wall=-2"),
        (lambda: pw.min_cost_path([[1]], end=(-1, -1)), ValueError, "from 0"),
        (lambda: pw.min_cost_path([[1]], end=(0, 1)), ValueError, "outside"),
        (lambda: pw.min_cost_path([[1]], moves=6), ValueError, "right-down"),
    ],
)
def test_bad_input(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
