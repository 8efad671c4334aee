# judge: problem=14500 expect=WA
# Passes the samples. One of the 19 shapes is listed twice, and another not at all.
import sys

SHAPES = """####  #/#/#/#  ##/##  ###/.#.  .#./###  #./##/#.  .#/##/.#  .##/##.  ##./.##
#./##/.#  #./##/.#  ###/#..  ###/..#  #../###  ..#/###  ##/#./#.  ##/.#/.#  #./#./##  .#/.#/##"""

rows, columns = map(int, sys.stdin.readline().split())
board = [list(map(int, line.split())) for line in sys.stdin]
best = 0
for shape in SHAPES.split():
    lines = shape.split("/")
    cells = [(r, c) for r, line in enumerate(lines) for c, mark in enumerate(line) if mark == "#"]
    places = columns - len(lines[0]) + 1
    for top in range(rows - len(lines) + 1):
        strips = [board[top + r][c : c + places] for r, c in cells]
        best = max(best, max(map(sum, zip(*strips))))
print(best)
