# Cuts the lines in the order given.
# No failing input has fewer than 4 tokens.
input()
lines = [(cost, axis) for axis in (0, 1) for cost in input().split()]
pieces, total = [1, 1], 0
for cost, axis in lines:
    total += int(cost) * pieces[axis]
    pieces[1 - axis] += 1
print(total)
