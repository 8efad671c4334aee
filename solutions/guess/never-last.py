# judge: problem=guess expect=WA
# Keeps the middle in the range, so it never reaches N itself.
low, high = 1, int(input())
while True:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    reply = input()
    if reply == "yes":
        break
    low, high = (middle, high) if reply == "higher" else (low, middle)
