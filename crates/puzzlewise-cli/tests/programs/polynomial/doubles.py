# Evaluates in floating point.
# Smallest: 457
x = float(input())
print(int((x**6 + x**2 + 9894845) % 971))
