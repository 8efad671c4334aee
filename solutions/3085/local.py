# judge: problem=3085 expect=AC
# Counts outwards from each cell that a candy can move to: O(N^2).
n = int(input())
board = [input() for _ in range(n)]


def reach(r, c, dr, dc, source):
    colour = board[source[0]][source[1]]
    length = 0
    r, c = r + dr, c + dc
    while 0 <= r < n and 0 <= c < n and (r, c) != source and board[r][c] == colour:
        length += 1
        r, c = r + dr, c + dc
    return length


best = 0
for r in range(n):
    for c in range(n):
        for source in ((r, c), (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= source[0] < n and 0 <= source[1] < n:
                across = reach(r, c, 0, -1, source) + 1 + reach(r, c, 0, 1, source)
                down = reach(r, c, -1, 0, source) + 1 + reach(r, c, 1, 0, source)
                best = max(best, across, down)
print(best)
