# Forgets the common divisor.
# No failing input has fewer than 2 tokens.
count = int(input())
numbers = list(map(int, input().split()))
print("P" if (max(numbers) - count) % 2 else "Q")
