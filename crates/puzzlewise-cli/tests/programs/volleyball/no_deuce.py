# Needs no lead of two.
# Smallest: 01010101010101010101010101010
ours = theirs = 0
result = "unfinished"
for point in input():
    ours, theirs = ours + (point == "1"), theirs + (point == "0")
    if max(ours, theirs) >= 15:
        result = "won" if ours > theirs else "lost"
        break
print(result)
