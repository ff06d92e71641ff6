from math import gcd

count = int(input())
numbers = list(map(int, input().split()))
print("P" if (max(numbers) // gcd(*numbers) - count) % 2 else "Q")
