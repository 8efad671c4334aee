# judge: problem=diameter expect=AC
# The vertex farthest from any vertex is one end of a longest path.
n = int(input())
neighbours = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v, w = map(int, input().split())
    neighbours[u].append((v, w))
    neighbours[v].append((u, w))


def farthest(start):
    reached = [(0, start, 0)]
    for distance, vertex, parent in reached:
        reached += [(distance + w, v, vertex) for v, w in neighbours[vertex] if v != parent]
    return max(reached)


print(farthest(farthest(1)[1])[0])
