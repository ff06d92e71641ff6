"""Improves routes along every road, n times over."""

n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
best = {1: (0, [1])}
for _ in range(n):
    for u, v, length in roads:
        for a, b in (u, v), (v, u):
            if a in best and (b not in best or best[a][0] + length < best[b][0]):
                best[b] = (best[a][0] + length, [*best[a][1], b])
print(*best[n][1])
