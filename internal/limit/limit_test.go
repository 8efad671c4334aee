package limit

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for s, want := range map[string]time.Duration{"2s": 2e9, "1.5 s": 15e8, "500ms": 5e8, "1m30s": 9e10, "2 seconds": 2e9, "0": 0, "2": -1, "-1s": -1, "fast": -1, "999h": -1} {
		if got, err := ParseTime(s); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParseTime(%q) = %v, %v", s, got, err)
		}
	}
	for s, want := range map[string]Bytes{"256MB": 256 << 20, "64 KiB": 64 << 10, "1.5g": 3 << 29, "10B": 10, "256": -1, "1e9MB": -1, "99999GB": -1} {
		if got, err := ParseBytes(s); (err != nil) != (want < 0) || err == nil && got != want {
			t.Errorf("ParseBytes(%q) = %v, %v", s, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1.5s")
	f.Add("256 MB")
	f.Fuzz(func(t *testing.T, s string) {
		if d, err := ParseTime(s); err == nil && (d < 0 || d > 24*time.Hour) {
			t.Fatalf("time %v", d)
		}
		if b, err := ParseBytes(s); err == nil && (b < 0 || b > 1024*GB) {
			t.Fatalf("size %v", b)
		}
	})
}
