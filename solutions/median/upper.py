# judge: problem=median expect=WA
# An even count has two middles.
n = int(input())
print(sorted(map(float, input().split()))[n // 2])
