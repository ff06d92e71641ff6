"""Joins the two deepest branches, as if the longest path had to pass through vertex 1."""

n = int(input())
neighbours: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].append(v)
    neighbours[v].append(u)


def height(root: int, parent: int) -> int:
    level, count = [(root, parent)], 0
    while level := [(to, at) for at, before in level for to in neighbours[at] if to != before]:
        count += 1
    return count


print(sum(sorted(1 + height(child, 1) for child in neighbours[1])[-2:]))
