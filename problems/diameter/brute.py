n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
best = 0
for start in range(1, n + 1):
    distance = {start: 0}
    while len(distance) < n:
        for u, v, w in edges:
            if (u in distance) != (v in distance):
                known, new = (u, v) if u in distance else (v, u)
                distance[new] = distance[known] + w
    best = max(best, *distance.values())
print(best)
