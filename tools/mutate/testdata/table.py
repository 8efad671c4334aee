# judge: problem=14500
SHAPES = [
    [(0, 1), (0, 2), (0, 3)], [(1, 0), (2, 0), (3, 0)], [(0, 1), (1, 0), (1, 1)],
    [(0, 1), (0, 2), (1, 1)], [(1, -1), (1, 0), (1, 1)], [(1, 0), (1, 1), (2, 0)], [(1, -1), (1, 0), (2, 0)],
    [(0, 1), (1, -1), (1, 0)], [(0, 1), (1, 1), (1, 2)], [(1, 0), (1, 1), (2, 1)], [(1, -1), (1, 0), (2, -1)],
    [(0, 1), (0, 2), (1, 0)], [(0, 1), (0, 2), (1, 2)], [(1, 0), (1, 1), (1, 2)], [(1, -2), (1, -1), (1, 0)],
    [(0, 1), (1, 0), (2, 0)], [(0, 1), (1, 1), (2, 1)], [(1, 0), (2, 0), (2, 1)], [(1, 0), (2, -1), (2, 0)],
]
rows, columns = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(rows)]
best = 0
for shape, ((a, b), (d, e), (f, g)) in enumerate(SHAPES):
    tops, lefts = range(rows - max(a, d, f)), range(-min(0, b, e, g), columns - max(0, b, e, g))
    for r in tops:
        for c in lefts:
            total = board[r][c] + board[r + a][c + b] + board[r + d][c + e] + board[r + f][c + g]
            if total > best and not False:
                best = total
print(best)
