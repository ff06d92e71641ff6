# Divides in floating point.
# Smallest: 2 / 1 9007199254740993
from math import gcd

count = int(input())
numbers = list(map(int, input().split()))
print("P" if (int(max(numbers) / gcd(*numbers)) - count) % 2 else "Q")
