"""Accepts any path from 1 to n that is as short as the reference's."""

import sys
from itertools import pairwise
from pathlib import Path

given, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])
lengths = {frozenset(given[at : at + 2]): int(given[at + 2]) for at in range(2, len(given), 3)}


def length(path: list[str]) -> int:
    roads = [frozenset(step) for step in pairwise(path)]
    if path[:1] + path[-1:] != ["1", given[0]] or not all(road in lengths for road in roads):
        sys.exit("this is no path from 1 to n")
    return sum(lengths[road] for road in roads)


if length(output) > length(answer):
    sys.exit(f"the path has length {length(output)}, but the shortest has {length(answer)}")
