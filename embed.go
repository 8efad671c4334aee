// Package defaults holds the files that are built into the judge. It serves
// the judge's own packages and is not a public API; that is package judge.
package defaults

import "embed"

// Files are the default settings, the built-in problems' cases and the schemas.
//
//go:embed judge.yaml cases/14500.yaml cases/3085.yaml schemas/*.json
var Files embed.FS
