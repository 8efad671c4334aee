//go:build unix

package cli

import "os"

const endOfInput = "Ctrl-D"

func enableColor(*os.File) bool { return true }

// systemLocale is empty: the environment says it all.
func systemLocale() string { return "" }
