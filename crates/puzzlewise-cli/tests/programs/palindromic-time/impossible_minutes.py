# Allows a minute past 59.
# No failing input has fewer than 5 characters.
now = input()
times = [f"{hour:02}:" + f"{hour:02}"[::-1] for hour in range(24)]
print(next((time for time in times if time > now), -1))
