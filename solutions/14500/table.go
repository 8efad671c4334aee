//go:build ignore

// judge: problem=14500 expect=AC
// Grows the 19 shapes from a single cell, and tries each everywhere.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
)

// shapes returns the tetrominoes as masks of a 4x4 square, pushed to its top left.
func shapes() (all []int) {
	for mask := 1; mask < 1<<16; mask++ {
		cells, touching := 0, 0
		for i := 0; i < 16; i++ {
			if mask>>i&1 == 1 {
				cells++
				touching += mask >> (i + 4) & 1
				if i%4 < 3 {
					touching += mask >> (i + 1) & 1
				}
			}
		}
		if cells == 4 && touching >= 3 && mask&0xf != 0 && mask&0x1111 != 0 {
			all = append(all, mask)
		}
	}
	return all
}

func main() {
	in := bufio.NewScanner(os.Stdin)
	in.Split(bufio.ScanWords)
	next := func() int {
		in.Scan()
		n, _ := strconv.Atoi(in.Text())
		return n
	}
	rows, columns := next(), next()
	width := columns + 3 // the margin is zero, which never beats a real placement
	board := make([]int, (rows+3)*width)
	for r := 0; r < rows; r++ {
		for c := 0; c < columns; c++ {
			board[r*width+c] = next()
		}
	}
	best := 0
	for _, mask := range shapes() {
		var at []int
		for i := 0; i < 16; i++ {
			if mask>>i&1 == 1 {
				at = append(at, i/4*width+i%4)
			}
		}
		for r := 0; r < rows; r++ {
			for p := r * width; p < r*width+columns; p++ {
				if sum := board[p+at[0]] + board[p+at[1]] + board[p+at[2]] + board[p+at[3]]; sum > best {
					best = sum
				}
			}
		}
	}
	fmt.Println(best)
}
