"""Lowers distances until nothing changes."""

rows, columns = map(int, input().split())
cells = {(row, column): cell for row in range(rows) for column, cell in enumerate(input())}
start, goal = (next(at for at in cells if cells[at] == mark) for mark in "AB")
steps = {start: 0}
for _ in cells:
    for (row, column), count in list(steps.items()):
        for to in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
            if cells.get(to, "#") != "#":
                steps[to] = min(steps.get(to, count + 1), count + 1)
print(steps.get(goal, -1))
