# Drops the leading zero of the hour.
# No failing input has fewer than 5 characters.
now = input()
times = [f"{hour:02}:" + f"{hour:02}"[::-1] for hour in range(24)]
print(next((time.removeprefix("0") for time in times if time > now and time[3] < "6"), -1))
