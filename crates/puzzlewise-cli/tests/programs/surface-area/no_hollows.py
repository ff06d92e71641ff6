# Counts only what is seen from outside.
# Smallest: 1 3 / 1 0 1
rows, _ = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
area = 2 * sum(height > 0 for row in grid for height in row)
for line in [*grid, *zip(*grid, strict=True)]:
    area += 2 * max(line)
print(area)
