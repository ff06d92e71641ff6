"""Times queries on one Router beside the fastest peer, checks every answer, and prints tables."""

import argparse
import math
import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial

import numpy as np
from measure import heading, read_only, timed
from peers import MAKERS, Cell, Route, price
from workloads import BY_DISTANCE, Grid, Rules, maze, obstacles, pocket, rooms, small_integers

import puzzlewise

Ends = list[tuple[Cell, Cell]]


def random_ends(grid: Grid, count: int, apart: int | None = None) -> Ends:
    """Open cells between which there is a route. `apart` is their distance in a straight line."""
    random, router = np.random.default_rng(1), puzzlewise.Router(grid)
    ends: Ends = []
    while len(ends) < count:
        start, end = random.integers(0, grid.shape, (2, 2))
        if apart:
            angle = random.uniform(0, math.tau)
            end = start + np.rint([apart * math.sin(angle), apart * math.cos(angle)]).astype(int)
        pair = (int(start[0]), int(start[1])), (int(end[0]), int(end[1]))
        is_open = (end >= 0).all() and (end < grid.shape).all()
        if is_open and all(np.isfinite(grid[cell]) for cell in pair) and router.route(*pair).answer:
            ends.append(pair)
    return ends


def ends_in_the_pocket(grid: Grid, count: int) -> Ends:
    middle = grid.shape[0] // 2, grid.shape[1] // 2
    return [(start, middle) for start, _ in random_ends(grid, count)]


@dataclass(frozen=True)
class Queries:
    name: str
    target: float
    make: Callable[[], Grid]
    ends: Callable[[Grid], Ends]
    rules: Rules = Rules()


def _ends(count: int, apart: int | None = None) -> Callable[[Grid], Ends]:
    return partial(random_ends, count=count, apart=apart)


_integers, _obstacles = partial(small_integers, 2048, 1), partial(obstacles, 2048, 0.1)

QUERIES = [
    Queries("Costs 1..9, 10 apart", 2, _integers, _ends(1000, 10)),
    Queries("Costs 1..9, 50 apart", 2, _integers, _ends(200, 50)),
    Queries("10% obstacles, 8 moves, 50 apart", 2, _obstacles, _ends(500, 50), BY_DISTANCE),
    Queries("10% obstacles, 8 moves, 300 apart", 2, _obstacles, _ends(50, 300), BY_DISTANCE),
    Queries("10% obstacles, random ends", 2, _obstacles, _ends(40)),
    Queries("No obstacles, random ends", 2, partial(obstacles, 2048, 0), _ends(40)),
    Queries("32², 20% obstacles", 1.5, partial(obstacles, 32, 0.2), _ends(2000)),
    Queries("64², 20% obstacles", 1.5, partial(obstacles, 64, 0.2), _ends(2000)),
    Queries(
        "The end in a pocket", 1, partial(pocket, 2048), partial(ends_in_the_pocket, count=200)
    ),
    Queries("Maze 1025², 8 moves", 4, partial(maze, 1025, 1), _ends(20), BY_DISTANCE),
    Queries(
        "Rooms 512², 8 moves, `avoid`",
        150,
        partial(rooms, 512, 1),
        _ends(100),
        Rules(8, "distance", "avoid"),
    ),
]


def seconds_each(route: Route, ends: Ends, repeats: int) -> float:
    def route_all() -> None:
        for start, end in ends:
            route(start, end)

    return timed(route_all, repeats)[0] / len(ends)


def fastest_peer(
    grid: Grid, rules: Rules, ends: Ends, least: list[float], repeats: int
) -> tuple[float, str]:
    """Of those whose every route costs the `least`. None may find a cheaper one."""

    def is_in_the_race(route: Route, best: float) -> bool:
        spent = 0.0
        for (start, end), wanted in zip(ends, least, strict=True):
            started = time.perf_counter()
            path = route(start, end)
            spent += time.perf_counter() - started
            total = price(grid, rules, start, end, path)
            assert total >= wanted * (1 - 1e-9), (start, end, total, wanted)
            if not math.isclose(total, wanted, rel_tol=1e-9) or spent > 3 * best * len(ends):
                return False
        return True

    best = math.inf, ""
    for name, make in MAKERS.items():
        route = make(grid, rules)
        if is_in_the_race(route, best[0]):
            best = min(best, (seconds_each(route, ends, repeats), name))
    assert best[1], "no peer confirms our answers"
    return best


def compare(queries: Queries, repeats: int) -> str:
    grid, rules = queries.make(), queries.rules
    ends, router = queries.ends(grid), puzzlewise.Router(grid, **asdict(rules))
    least = []
    for start, end in ends:
        route = router.route(start, end)
        least.append(price(grid, rules, start, end, route.path))
        assert math.isclose(least[-1], route.answer or math.inf, rel_tol=1e-9)
    ours = seconds_each(lambda start, end: router.route(start, end).path, ends, 2 * repeats)
    theirs, peer = fastest_peer(grid, rules, ends, least, repeats)
    return (
        f"| {queries.name} | {ours * 1e6:.1f} µs | {theirs * 1e6:.1f} µs | {peer} "
        f"| {theirs / ours:.1f}× | {queries.target}× |"
    )


def compare_orders(apart: int, repeats: int) -> str:
    grid = _integers()
    ends = random_ends(grid, 10_000 // apart, apart)
    routers = puzzlewise.Router(grid), puzzlewise.Router(np.asfortranarray(grid))
    assert all(routers[0].route(*pair).answer == routers[1].route(*pair).answer for pair in ends)
    rows, columns = (seconds_each(router.route, ends, 2 * repeats) * 1e6 for router in routers)
    return f"| {apart} | {rows:.1f} µs | {columns:.1f} µs | {columns / rows:.2f} |"


def compare_setup(name: str, grid: Grid, rules: Rules, repeats: int) -> str:
    one_pass, _ = timed(grid.sum, 5 * repeats)
    row = f"| {name} | {one_pass * 1e3:.2f} ms |"
    for given in (read_only(grid.copy()), grid):
        ours, _ = timed(partial(puzzlewise.Router, given, **asdict(rules)), 5 * repeats)
        row += f" {ours * 1e3:.2f} ms, {ours / one_pass:.2f}× |"
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", default="", help="the queries whose name has this text")
    options = parser.parse_args()
    repeats = options.repeats

    heading("Queries", "puzzlewise", "The fastest peer", "Which is", "Ratio", "Target")
    for queries in QUERIES:
        if options.only in queries.name:
            print(compare(queries, repeats), flush=True)
    if options.only:
        return
    heading("Cells apart", "C order", "Fortran order", "Fortran ÷ C")
    for apart in (10, 1000):
        print(compare_orders(apart, repeats), flush=True)
    heading("A `Router` for", "`grid.sum()`", "From a read-only array", "With a copy")
    print(compare_setup("Costs 1..9", _integers(), Rules(), repeats))
    print(compare_setup("10% obstacles, 8 moves", _obstacles(), BY_DISTANCE, repeats))


if __name__ == "__main__":
    main()
