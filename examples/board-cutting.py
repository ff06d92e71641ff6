"""A wrong solution of board-cutting: it takes the dearer of the next two lines, unsorted."""

input()
xs, ys = (list(map(int, input().split())) for _ in range(2))
x_pieces = y_pieces = 1
total = 0
while xs or ys:
    if xs and (not ys or xs[0] > ys[0]):
        total += xs.pop(0) * x_pieces
        y_pieces += 1
    else:
        total += ys.pop(0) * y_pieces
        x_pieces += 1
print(total)
