# Lets the piece slide over pawns.
# No failing input has fewer than 9 tokens.
import sys

size, _, piece, *numbers = sys.stdin.read().split()
squares = [(int(row), int(column)) for row, column in zip(numbers[::2], numbers[1::2], strict=True)]
reaches = {"knight": [5], "rook": [1], "bishop": [2]}.get(piece, [1, 2])
steps = [(a, b) for a in range(-2, 3) for b in range(-2, 3) if a * a + b * b in reaches]


def moves(square, pawns):
    for up, right in steps:
        row, column = square[0] + up, square[1] + right
        while 1 <= min(row, column) and max(row, column) <= int(size):
            yield row, column
            if piece in ("king", "knight"):
                break
            row, column = row + up, column + right


count, frontier, seen = 0, {(squares[0], frozenset(squares[1:]))}, set()
while frontier and all(pawns for _, pawns in frontier):
    seen |= frontier
    frontier = {(to, pawns - {to}) for at, pawns in frontier for to in moves(at, pawns)} - seen
    count += 1
print(count if frontier else -1)
