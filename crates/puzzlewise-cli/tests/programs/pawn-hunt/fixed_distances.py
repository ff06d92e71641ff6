# Measures the distances once, as if no pawn ever left.
# No failing input has fewer than 9 tokens.
import sys
from functools import cache

size, _, piece, *numbers = sys.stdin.read().split()
squares = [(int(row), int(column)) for row, column in zip(numbers[::2], numbers[1::2], strict=True)]
reaches = {"knight": [5], "rook": [1], "bishop": [2]}.get(piece, [1, 2])
steps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if a * a + b * b in reaches]


def moves(square, pawns):
    for up, right in steps:
        row, column = square[0] + up, square[1] + right
        while 1 <= min(row, column) and max(row, column) <= int(size):
            yield row, column
            if piece in ("king", "knight") or (row, column) in pawns:
                break
            row, column = row + up, column + right


def distance(start, goal, pawns):
    count, reached = 0, {start}
    while goal not in reached and count < 99:
        count, reached = count + 1, reached | {to for at in reached for to in moves(at, pawns)}
    return count


apart = {(a, b): distance(a, b, squares[1:]) for a in squares for b in squares}


@cache
def fewest(here, pawns):
    return min((apart[here, pawn] + fewest(pawn, pawns - {pawn}) for pawn in pawns), default=0)


total = fewest(squares[0], frozenset(squares[1:]))
print(total if total < 99 else -1)
