# judge: problem=14500
GONE = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 2), (3, 5), (0, 5), (2, 3), (0, 3), (2, 5)]
rows, columns = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
best = 0
for grid in board, list(zip(*board)):
    for line in grid:
        best = max(best, max(sum(line[c : c + 4]) for c in range(len(line) - 3)))
    for top, bottom in zip(grid, grid[1:]):
        for c in range(len(top) - 2):
            window = top[c : c + 3] + bottom[c : c + 3]
            if sum(window) > best:
                best = max(best, sum(window) - min(window[i] + window[j] for i, j in GONE))
print(best)
