# judge: problem=14500 expect=AC
# A search that gives up where even the largest cells could not beat the best.
# It is quick on most boards; judge scale finds the ones where it is not.
import sys

rows, columns = map(int, sys.stdin.readline().split())
board = [list(map(int, sys.stdin.readline().split())) for _ in range(rows)]
largest = max(map(max, board))
used = [[False] * columns for _ in range(rows)]
best = 0


def grow(r, c, cells, total):
    global best
    if total + largest * (4 - cells) <= best:
        return
    if cells == 4:
        best = total
        return
    for nr, nc in ((r, c + 1), (r + 1, c), (r, c - 1), (r - 1, c)):
        if 0 <= nr < rows and 0 <= nc < columns and not used[nr][nc]:
            used[nr][nc] = True
            if cells == 2:  # stay, to make a T
                grow(r, c, cells + 1, total + board[nr][nc])
            grow(nr, nc, cells + 1, total + board[nr][nc])
            used[nr][nc] = False


for r in range(rows):
    for c in range(columns):
        used[r][c] = True
        grow(r, c, 1, board[r][c])
        used[r][c] = False
print(best)
