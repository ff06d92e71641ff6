"""Dijkstra's algorithm, but it settles a vertex when it is first seen."""

from heapq import heappop, heappush

n, m = map(int, input().split())
roads: list[list[tuple[int, int]]] = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, length = map(int, input().split())
    roads[u].append((v, length))
    roads[v].append((u, length))
before = {1: 0}
heap = [(0, 1)]
while heap:
    total, u = heappop(heap)
    for v, length in roads[u]:
        if v not in before:
            before[v] = u
            heappush(heap, (total + length, v))
path = [n]
while path[-1] != 1:
    path.append(before[path[-1]])
print(*reversed(path))
