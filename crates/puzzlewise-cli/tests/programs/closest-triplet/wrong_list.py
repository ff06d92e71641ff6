# Moves on from the largest pick.
# No failing input has fewer than 7 tokens.
input()
lists = [list(map(int, input().split())) for _ in range(3)]
at, best = [0, 0, 0], 10**18
while all(index < len(numbers) for index, numbers in zip(at, lists, strict=True)):
    picks = [numbers[index] for index, numbers in zip(at, lists, strict=True)]
    best = min(best, max(picks) - min(picks))
    at[picks.index(max(picks))] += 1
print(best)
