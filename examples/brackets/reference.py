"""Strikes out matched pairs until none is left."""

for _ in range(int(input())):
    input()
    s = input()
    while "()" in s or "[]" in s:
        s = s.replace("()", "").replace("[]", "")
    print("NO" if s else "YES")
