# Lets the pawns pass through each other.
# No failing input has fewer than 4 tokens.
white, white_column, black, black_column = map(int, input().split())
gap = abs(white_column - black_column)
turn = 0
while True:
    if black - white == 1 and gap == 1:
        winner = turn
        break
    if (black == 1) if turn else (white == 8):
        winner = 1 - turn
        break
    white, black, turn = white + 1 - turn, black - turn, 1 - turn
print(["White", "Black"][winner])
