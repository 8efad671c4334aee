//go:build !linux

package run

import (
	"os"

	"github.com/judge/judge/internal/limit"
)

const filesInMemory = false // those of tempFile

// Self is a path that starts this program again.
func Self() (string, error) { return os.Executable() }

func tempFile(dir, name string) (*os.File, string, error) { return diskFile(dir, name) }

// onlyAppend has nothing to do where /dev/fd shares a file's offset, or does not exist.
func onlyAppend(*os.File) error { return nil }

// missingFor says what a guard needs that this system lacks.
func missingFor(string) string { return "Linux" }

// LargestMapping is not known on this system.
func LargestMapping() limit.Bytes { return unlimited }
