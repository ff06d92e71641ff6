# Takes the columns for the rows.
# No failing input has fewer than 4 tokens.
from heapq import heappop, heappush

columns, rows = map(int, input().split())
costs = [list(map(int, input().split())) for _ in range(rows)]
best = [[10**18] * columns for _ in range(rows)]
best[0][0] = costs[0][0]
heap = [(costs[0][0], 0, 0)]
while heap:
    total, row, column = heappop(heap)
    for r, c in (row + 1, column), (row, column + 1), (row - 1, column), (row, column - 1):
        if 0 <= r < rows and 0 <= c < columns and total + costs[r][c] < best[r][c]:
            best[r][c] = total + costs[r][c]
            heappush(heap, (best[r][c], r, c))
print(best[-1][-1])
