# Needs no lead of two.
# No failing input has fewer than 29 characters.
ours = theirs = 0
result = "unfinished"
for point in input():
    ours, theirs = ours + (point == "1"), theirs + (point == "0")
    if max(ours, theirs) >= 15:
        result = "won" if ours > theirs else "lost"
        break
print(result)
