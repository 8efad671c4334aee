# judge: problem=diameter expect=WA
# Assumes that the longest path passes through vertex 1.
n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]


def depths(vertex, parent):
    for u, v, w in edges:
        if vertex in (u, v) and parent not in (u, v):
            yield w + max(depths(u + v - vertex, vertex), default=0)


print(sum(sorted(depths(1, 0))[-2:]))
