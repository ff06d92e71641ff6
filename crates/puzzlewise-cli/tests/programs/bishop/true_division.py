# Takes the column by true division.
# No failing input has fewer than 2 characters.
square = int(input())
column, row = square / 10, square % 10
left, right, down, up = column - 1, 8 - column, row - 1, 8 - row
print(int(63 - min(left, down) - min(left, up) - min(right, down) - min(right, up)))
