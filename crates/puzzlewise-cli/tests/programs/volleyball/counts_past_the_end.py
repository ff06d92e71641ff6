# Goes on after the deciding point.
# No failing input has fewer than 32 characters.
ours = theirs = 0
result = "unfinished"
for point in input():
    ours, theirs = ours + (point == "1"), theirs + (point == "0")
    if max(ours, theirs) >= 15 and abs(ours - theirs) >= 2:
        result = "won" if ours > theirs else "lost"
print(result)
