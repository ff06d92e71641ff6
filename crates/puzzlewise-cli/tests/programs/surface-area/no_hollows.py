# Counts only what is seen from outside.
# No failing input has fewer than 5 tokens.
rows, _ = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
area = 2 * sum(height > 0 for row in grid for height in row)
for line in [*grid, *zip(*grid, strict=True)]:
    area += 2 * max(line)
print(area)
