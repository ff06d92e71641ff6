# Divides in floating point.
# No failing input has fewer than 3 tokens.
from math import gcd

count = int(input())
numbers = list(map(int, input().split()))
print("P" if (int(max(numbers) / gcd(*numbers)) - count) % 2 else "Q")
