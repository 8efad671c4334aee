# judge: problem=3085 expect=WA
# Passes the samples, and never swaps vertically in the last column.
from itertools import groupby

n = int(input())
board = [list(input()) for _ in range(n)]


def longest(k):
    lines = board[k], [row[k] for row in board]
    return max(len(list(run)) for line in lines for _, run in groupby(line))


best = max(map(longest, range(n)))
for r in range(n):
    for c in range(n - 1):
        for y, x in ((r, c + 1), (r + 1, c)):
            if y < n:
                board[r][c], board[y][x] = board[y][x], board[r][c]
                best = max(best, *map(longest, {r, c, y, x}))
                board[r][c], board[y][x] = board[y][x], board[r][c]
print(best)
