# Prints nothing unless the game ends.
# No failing input has fewer than 1 character.
ours = theirs = 0
result = ""
for point in input():
    ours, theirs = ours + (point == "1"), theirs + (point == "0")
    if max(ours, theirs) >= 15 and abs(ours - theirs) >= 2:
        result = "won" if ours > theirs else "lost"
        break
print(result)
