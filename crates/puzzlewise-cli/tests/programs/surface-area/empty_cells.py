# Gives an empty cell a top and a bottom.
# No failing input has fewer than 3 tokens.
rows, _ = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
area = 2 * sum(height >= 0 for row in grid for height in row)
for line in [*grid, *zip(*grid, strict=True)]:
    area += sum(abs(a - b) for a, b in zip([0, *line], [*line, 0], strict=True))
print(area)
