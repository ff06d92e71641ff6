from collections.abc import Iterable
from typing import (
    Final,
    Literal,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypedDict,
    final,
    type_check_only,
)

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import Self

__all__ = [
    "Bishop",
    "BoardCutting",
    "ClosestTriplet",
    "DifferenceGame",
    "EqualSums",
    "MaxCuts",
    "MinCostPath",
    "PalindromicTime",
    "PawnDuel",
    "PawnHunt",
    "Polynomial",
    "Router",
    "Surface",
    "SurfaceArea",
    "Volleyball",
    "__version__",
    "bishop",
    "board_cutting",
    "closest_triplet",
    "difference_game",
    "equal_sums",
    "max_cuts",
    "min_cost_path",
    "palindromic_time",
    "pawn_duel",
    "pawn_hunt",
    "polynomial",
    "surface_area",
    "volleyball",
]
__version__: str

_Integers: TypeAlias = Iterable[SupportsIndex]
_Moves: TypeAlias = Literal[4, 8, 16, "right-down"]
_Pricing: TypeAlias = Literal["cells", "entered", "distance"]
_Corners: TypeAlias = Literal["squeeze", "cut", "avoid"]
_Walls: TypeAlias = SupportsFloat | Iterable[SupportsFloat] | None

class _Reach(TypedDict):
    down_left: int
    up_left: int
    down_right: int
    up_right: int

class _Cut(TypedDict):
    axis: Literal["x", "y"]
    index: int
    pieces: int

class _Split(TypedDict):
    sum: int
    ends: list[int]

@type_check_only
class _Result:
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, memo: object, /) -> Self: ...

@final
class Bishop(_Result):
    answer: Final[int]
    reach: Final[_Reach]

@final
class PawnDuel(_Result):
    answer: Final[Literal["White", "Black"]]
    reason: Final[Literal["capture", "blocked", "last-row"]]
    moves: Final[int]

@final
class PawnHunt(_Result):
    answer: Final[int | None]
    route: Final[list[str] | None]

@final
class Volleyball(_Result):
    answer: Final[Literal["won", "lost", "unfinished"]]
    score: Final[list[int]]
    ignored: Final[int]

@final
class DifferenceGame(_Result):
    answer: Final[Literal["P", "Q"]]
    gcd: Final[int]
    moves: Final[int]

@final
class MaxCuts(_Result):
    answer: Final[int]
    edges: Final[int]
    kept: Final[int]

@final
class Polynomial(_Result):
    answer: Final[int]
    terms: Final[list[int]]

@final
class BoardCutting(_Result):
    answer: Final[int]
    cuts: Final[list[_Cut]]

@final
class PalindromicTime(_Result):
    answer: Final[str | None]
    minutes: Final[int | None]

@final
class MinCostPath(_Result):
    answer: Final[int | float | None]
    path: Final[NDArray[np.intp] | None]

@final
class SurfaceArea(_Result):
    answer: Final[int]
    top: Final[int]
    bottom: Final[int]
    sides: Final[int]

@final
class EqualSums(_Result):
    answer: Final[list[int] | None]
    splits: Final[list[_Split] | None]

@final
class ClosestTriplet(_Result):
    answer: Final[int]
    values: Final[list[int]]
    indices: Final[list[int]]

def bishop(square: str, *, size: SupportsIndex = 8) -> Bishop: ...
def pawn_duel(white: str, black: str, *, size: SupportsIndex = 8) -> PawnDuel: ...
def pawn_hunt(
    piece: str, start: str, pawns: Iterable[str], *, size: SupportsIndex = 8
) -> PawnHunt: ...
def volleyball(points: str | _Integers, *, target: SupportsIndex = 15) -> Volleyball: ...
def difference_game(numbers: _Integers) -> DifferenceGame: ...
def max_cuts(rows: SupportsIndex, columns: SupportsIndex) -> MaxCuts: ...
def polynomial(x: SupportsIndex) -> Polynomial: ...
def board_cutting(xs: _Integers, ys: _Integers) -> BoardCutting: ...
def palindromic_time(time: str, *, wrap: bool = False) -> PalindromicTime: ...
def surface_area(grid: ArrayLike) -> SurfaceArea: ...
def equal_sums(numbers: _Integers) -> EqualSums: ...
def closest_triplet(*lists: _Integers) -> ClosestTriplet: ...
def min_cost_path(
    grid: ArrayLike,
    start: _Integers = (0, 0),
    end: _Integers | None = None,
    moves: _Moves = 4,
    pricing: _Pricing = "cells",
    wall: _Walls = None,
    corners: _Corners = "cut",
    spacing: Iterable[SupportsFloat] = (1, 1),
) -> MinCostPath: ...

@final
class Router:
    def __new__(
        cls,
        grid: ArrayLike,
        moves: _Moves = 4,
        pricing: _Pricing = "cells",
        wall: _Walls = None,
        corners: _Corners = "cut",
        spacing: Iterable[SupportsFloat] = (1, 1),
        *,
        elevation: ArrayLike | None = None,
        slope: Literal["tobler", "langmuir"] | Iterable[Iterable[SupportsFloat]] = "tobler",
        max_slope: SupportsFloat | None = None,
    ) -> Router: ...
    def route(self, start: _Integers, end: _Integers) -> MinCostPath: ...
    def cost_distance(
        self,
        sources: _Integers | Iterable[_Integers],
        limit: SupportsFloat | None = None,
        *,
        reverse: bool = False,
    ) -> Surface: ...
    def update(self, cells: _Integers | Iterable[_Integers], values: ArrayLike) -> None: ...

@final
class Surface:
    totals: Final[NDArray[np.float64]]
    nearest: Final[NDArray[np.int32]]
    def route(self, end: _Integers) -> MinCostPath: ...
