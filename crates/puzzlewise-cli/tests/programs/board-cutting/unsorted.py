# Cuts the lines in the order given.
# Smallest: 2 2 / 0 / 1
input()
lines = [(cost, axis) for axis in (0, 1) for cost in input().split()]
pieces, total = [1, 1], 0
for cost, axis in lines:
    total += int(cost) * pieces[axis]
    pieces[1 - axis] += 1
print(total)
