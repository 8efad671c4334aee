# judge: problem=median expect=AC
n = int(input())
ordered = sorted(map(float, input().split()))
print(f"{(ordered[n // 2] + ordered[(n - 1) // 2]) / 2:.8f}")
