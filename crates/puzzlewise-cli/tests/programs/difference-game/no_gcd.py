# Forgets the common divisor.
# Smallest: 1 / 2
count = int(input())
numbers = list(map(int, input().split()))
print("P" if (max(numbers) - count) % 2 else "Q")
