from itertools import combinations

n, k = map(int, input().split())
print(sum(a + b == k for a, b in combinations(map(int, input().split()), 2)))
