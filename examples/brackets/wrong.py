"""A stack, but one that is never cleared between the strings."""

stack: list[str] = []
for _ in range(int(input())):
    input()
    for bracket in input():
        if stack and stack[-1] + bracket in ("()", "[]"):
            stack.pop()
        else:
            stack.append(bracket)
    print("NO" if stack else "YES")
