# Evaluates in floating point.
# No failing input has fewer than 3 characters.
x = float(input())
print(int((x**6 + x**2 + 9894845) % 971))
