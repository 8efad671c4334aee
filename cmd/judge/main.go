// Command judge is a local online judge: it gives the verdict that a real judge
// would, and the smallest input that breaks a solution.
package main

import (
	"os"

	"github.com/judge/judge/cmd/judge/internal/cli"
)

func main() { os.Exit(cli.Main()) }
