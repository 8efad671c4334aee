package workspace

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/judge/judge/internal/blob"
	"github.com/judge/judge/internal/check"
	"github.com/judge/judge/internal/engine"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/testenv"
)

// desk is a folder in which someone works on a.py.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T, more files) desk {
	d := desk{T: t, dir: testenv.Write(t, files{"a.py": "", "brute.py": "# another program\n", "check.py": "", "talk.py": ""})}
	d.write(more)
	return d
}

func (d desk) write(contents files) {
	for name, content := range contents {
		path := filepath.Join(d.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			d.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			d.Fatal(err)
		}
	}
}

func (d desk) remove(name string) {
	if err := os.RemoveAll(filepath.Join(d.dir, name)); err != nil {
		d.Fatal(err)
	}
}

// find saves a failure as a stress run with these flags would, and returns the text of the file.
func (d desk) find(flags Options) string {
	flags.Dir = d.dir
	task := taskOf(d.T, flags, "a.py")
	failure := &engine.Failure{Input: blob.Of([]byte("2\n1 1\n"))}
	if task.Problem.HasReference() {
		failure.Expected = new(blob.Of([]byte("0.5\n")))
	}
	path, err := open(d, flags).SaveFound(task, failure)
	if err != nil {
		d.Fatal(err)
	}
	content, err := os.ReadFile(filepath.Join(d.dir, path))
	if err != nil {
		d.Fatal(err)
	}
	return string(content)
}

// expect checks how a test with these flags would judge the found cases, and that it has a note with the given part, or none.
func (d desk) expect(flags Options, want, note string) {
	d.Helper()
	flags.Dir = d.dir
	p := taskOf(d.T, flags, "a.py").Problem
	var got []string
	for _, c := range filter(p.Cases, isFound) {
		got = append(got, howJudged(p, c))
	}
	notes := strings.Join(p.Notes, "\n")
	if strings.Join(got, ", ") != want || !strings.Contains(notes, note) || note == "" && notes != "" {
		d.Errorf("judged by %q with the notes %q; want %q and %q", got, notes, want, note)
	}
}

func howJudged(p *problem.Problem, c problem.Case) string {
	switch {
	case p.Interactor != nil:
		return filepath.Base(p.Interactor.Path)
	case c.Answer == nil && !p.HasReference():
		return "nothing"
	case c.Checker != nil:
		return filepath.Base(c.Checker.Path)
	case p.Checker != nil:
		return filepath.Base(p.Checker.Path)
	case c.Rule != nil:
		return c.Rule.Name()
	case p.Compare != check.Rule{}:
		return p.Compare.Name()
	}
	return "default"
}

var noFlags Options

func TestAFoundCaseIsComparedAsItWasFound(t *testing.T) {
	for flag, want := range map[string]string{"": "default", "tokens": "tokens", "float:1e-9": "float:1e-09", "kattis:check.py": "check.py"} {
		d := newDesk(t, nil)
		flags := Options{Reference: "brute.py", Checker: flag}
		if first := d.find(flags); d.find(flags) != first {
			t.Errorf("with --checker %q, it was saved twice", flag)
		}
		d.expect(noFlags, want, "")
		d.expect(Options{Cases: "cases/a.found.yaml"}, want, "")
		d.expect(Options{Checker: "exact"}, "exact", "")
	}
}

func TestAFoundCaseOutlivesItsProblemsReferenceAndChecker(t *testing.T) {
	d := newDesk(t, files{"problems/a/problem.yaml": "reference: ../../brute.py\nchecker: tokens\n"})
	d.find(noFlags)
	d.remove("brute.py")
	d.write(files{"problems/a/problem.yaml": "checker: tokens\n"})
	d.expect(noFlags, "tokens", "")
	d.remove("problems")
	d.expect(noFlags, "tokens", "")
}

func TestAProblemsOwnCheckerIsNotOverruled(t *testing.T) {
	d := newDesk(t, files{"problems/a/problem.yaml": "reference: ../../brute.py\nchecker: tokens\n"})
	d.find(Options{Checker: "exact"})
	d.expect(noFlags, "tokens", "was found with --checker exact")
	d.write(files{"problems/a/problem.yaml": "checker: tokens\n"})
	d.expect(noFlags, "nothing", "is not compared")
}

func TestTheAnswerOfAnEditedReferenceIsNotUsed(t *testing.T) {
	d := newDesk(t, nil)
	flags := Options{Reference: "brute.py"}
	d.find(flags)
	d.write(files{"brute.py": "# mended\n"})
	d.expect(noFlags, "nothing", "brute.py, which has changed")
	d.expect(flags, "default", "")
	d.find(flags)
	d.expect(noFlags, "default", "")
}

func TestFindingACaseAgainGivesItAnAnswer(t *testing.T) {
	d := newDesk(t, nil)
	d.find(Options{InputFormat: "N in 1..2; N ints in 1..2"})
	d.expect(noFlags, "nothing", "")
	d.find(Options{Reference: "brute.py", Checker: "tokens"})
	d.expect(noFlags, "tokens", "")
}

func TestAFoundCaseWhoseCheckerIsGone(t *testing.T) {
	d := newDesk(t, nil)
	d.find(Options{Reference: "brute.py", Checker: "check.py"})
	d.remove("check.py")
	d.expect(noFlags, "", "check.py is gone")
	d.expect(Options{Reference: "brute.py"}, "", "check.py is gone")
	d.expect(Options{Checker: "tokens"}, "tokens", "")
}

func TestAFoundCaseKeepsItsInteractor(t *testing.T) {
	d := newDesk(t, nil)
	d.find(Options{Interactor: "talk.py"})
	d.expect(noFlags, "talk.py", "which is used here too")
	d.expect(Options{Interactor: "check.py"}, "check.py", "")
	d.expect(Options{Reference: "brute.py"}, "", "it needs --interactor")
	if task, err := open(t, Options{Dir: d.dir}).Task("a.py", false); err != nil || task.Problem.Interactor != nil {
		t.Errorf("a plain run must not become interactive: %v", err)
	}
	d.remove("talk.py")
	d.expect(noFlags, "", "it needs --interactor")
}

func TestAFoundCaseThatNeedsItsPackage(t *testing.T) {
	const absoluteOnly = "validator_flags: float_absolute_tolerance 0.5\nlimits: {time_limit: 1}\n" // no built-in one ignores case too
	d := newDesk(t, files{"problems/a/data/secret/1.in": "", "problems/a/data/secret/1.ans": "", "problems/a/problem.yaml": absoluteOnly})
	d.find(Options{Reference: "brute.py"})
	d.expect(noFlags, "float:abs=0.5,rel=0", "")
	d.remove("problems")
	d.expect(noFlags, "", "name the package")
}

func TestAReusedSourceLeavesItsFoundCasesBehind(t *testing.T) {
	const leftOut = "found for another problem"
	flags := Options{Reference: "brute.py"}
	d := newDesk(t, files{"test/1.in": "1\n5\n", "test/1.out": "5\n"})
	d.find(flags)

	d.write(files{"a.py": "# edited\n", "a0.in": "1\n7\n", "a0.out": "7\n", "test/1.in": "1 \r\n5\r\n"})
	d.expect(noFlags, "default", "")

	d.write(files{"a.py": "# the next problem\n", "test/1.out": "25\n", "a0.out": "49\n"})
	d.expect(noFlags, "", leftOut)
	d.expect(flags, "", leftOut)
	d.expect(Options{Cases: "cases/a.found.yaml"}, "default", "")

	d.find(flags)
	d.expect(noFlags, "default", "")
}

func TestAFoundCaseThatKnowsNoSamplesGoesByItsLooks(t *testing.T) {
	const released = `cases: [{name: found-1, folder: "..", input: "2\n1 1\n", output: "2\n"}]`
	for sample, fits := range map[string]bool{"3\n4 5 6\n": true, "3 4\n5 6 7\n": false, "abc\nd\n": false, "7\n": false} {
		want := "default"
		note := "was not found beside these samples"
		if !fits {
			want = ""
			note = "found for another problem"
		}
		old := newDesk(t, files{"cases/a.found.yaml": released})
		old.expect(noFlags, "default", "")
		old.write(files{"a.in": sample, "a.out": "1\n"})
		old.expect(noFlags, want, note)

		d := newDesk(t, nil)
		d.find(Options{Reference: "brute.py"})
		d.write(files{"a.in": sample, "a.out": "1\n"})
		d.expect(noFlags, "default", "") // the source is as it was
		d.write(files{"a.py": "# edited\n"})
		d.expect(noFlags, want, note)
	}
}
