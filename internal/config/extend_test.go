package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/testenv"
)

func TestExtendNeverMixesEncodings(t *testing.T) {
	const inCP949 = "title: \xc7\xd5\n"
	file := filepath.Join(testenv.Write(t, map[string]string{ProblemFile: inCP949}), ProblemFile)
	err := ExtendProblem(file, Accepted{Format: "N in 1..9 # 개수\n"})
	if now, _ := os.ReadFile(file); err == nil || string(now) != inCP949 {
		t.Fatalf("%v, and the file is now %q", err, now)
	}
	err = ExtendProblem(file, Accepted{Format: "N in 1..9\n"})
	if now, _ := os.ReadFile(file); err != nil || !strings.HasPrefix(string(now), inCP949) {
		t.Errorf("%v, and the file is now %q", err, now)
	}
}

func TestExtendSavesAFormatWithAControlCharacter(t *testing.T) {
	file := filepath.Join(t.TempDir(), ProblemFile)
	if err := ExtendProblem(file, Accepted{Format: "S in {\"a\x1bb\"}\n"}); err != nil {
		t.Fatal(err)
	}
	saved, _ := os.ReadFile(file)
	parts, err := parseProblem(file, saved)
	if err != nil || parts.Format.Validate([]byte("a\x1bb\n")) != nil {
		t.Errorf("%v, from %q", err, saved)
	}
}
