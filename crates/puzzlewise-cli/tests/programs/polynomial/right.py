x = int(input())
print((x**6 + x**2 + 9894845) % 971)
