//go:build ignore

// judge: problem=3085 expect=AC
// Makes each swap, and measures the runs through the two cells.
package main

import "fmt"

func main() {
	var n int
	fmt.Scan(&n)
	board := make([][]byte, n)
	for i := range board {
		fmt.Scan(&board[i])
	}
	best := 0
	measure := func(r, c int) {
		for _, d := range [][2]int{{0, 1}, {1, 0}} {
			length := -1
			for _, sign := range []int{-1, 1} {
				for y, x := r, c; y >= 0 && x >= 0 && y < n && x < n && board[y][x] == board[r][c]; y, x = y+sign*d[0], x+sign*d[1] {
					length++
				}
			}
			if length > best {
				best = length
			}
		}
	}
	for r := 0; r < n; r++ {
		for c := 0; c < n; c++ {
			measure(r, c)
			for _, to := range [][2]int{{r, c + 1}, {r + 1, c}} {
				if y, x := to[0], to[1]; y < n && x < n {
					board[r][c], board[y][x] = board[y][x], board[r][c]
					measure(r, c)
					measure(y, x)
					board[r][c], board[y][x] = board[y][x], board[r][c]
				}
			}
		}
	}
	fmt.Println(best)
}
