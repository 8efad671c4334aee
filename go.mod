module github.com/judge/judge

go 1.26.0

require (
	github.com/gofrs/flock v0.13.2
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
)

require golang.org/x/sync v0.25.0 // indirect
