"""Meant as a breadth-first search, but it takes from the wrong end of its queue."""

rows, columns = map(int, input().split())
cells = {(row, column): cell for row in range(rows) for column, cell in enumerate(input())}
start, goal = (next(at for at in cells if cells[at] == mark) for mark in "AB")
steps = {start: 0}
queue = [start]
while queue:
    row, column = queue.pop()
    for to in (row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1):
        if cells.get(to, "#") != "#" and to not in steps:
            steps[to] = steps[row, column] + 1
            queue.append(to)
print(steps.get(goal, -1))
