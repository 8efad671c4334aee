module github.com/judge/judge

go 1.26.0

require (
	github.com/gofrs/flock v0.13.2
	golang.org/x/sys v0.51.0
	golang.org/x/text v0.45.0
)

require (
	github.com/mattn/go-shellwords v1.0.17 // indirect
	golang.org/x/sync v0.25.0 // indirect
	gopkg.in/yaml.v3 v3.0.1 // indirect
)
