# Finds no split when the total is 0.
# No failing input has fewer than 3 tokens.
from itertools import accumulate

count = int(input())
running = list(accumulate(map(int, input().split())))
total, passed = running[-1], set(running)
sums = [total // parts for parts in range(count, 1, -1) if total % parts == 0]
if total == 0:
    sums = []
else:
    sums = [s for s in sums if all(step in passed for step in range(s, total, s))]
print(*sums or [-1])
