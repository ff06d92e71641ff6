"""Forgets to empty the set between test cases."""

seen: set[str] = set()
for _ in range(int(input())):
    input()
    seen.update(input().split())
    print(len(seen))
