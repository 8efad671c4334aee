package run

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

// unlimited is the value of a limit that is not set.
const unlimited = math.MaxInt64

// ulimits are the hard limits that the judge inherited from its shell. No run can be given more.
type ulimits struct {
	stack        limit.Bytes
	fileSize     limit.Bytes
	addressSpace limit.Bytes
	data         limit.Bytes
	cpu          time.Duration
	processes    int64
	openFiles    int64
}

func noUlimits() ulimits {
	return ulimits{
		stack:        unlimited,
		fileSize:     unlimited,
		addressSpace: unlimited,
		data:         unlimited,
		cpu:          unlimited,
		processes:    unlimited,
		openFiles:    unlimited,
	}
}

// lowLimit is a hard limit that is lower than a run may need.
type lowLimit struct {
	what  string
	flag  string // of ulimit
	value string

	// What a failed run shows, in lower case, in its output or in how it ended.
	proofs   []string // The limit stopped it for certain.
	signs    []string // The limit may have stopped it.
	requests []string // It asked for more. A compiler only names these.

	mayHang  bool // Some runtimes wait for ever for a thread or a file that was refused.
	mayCrash bool // Any crash may come from it, since few programs check that they got their memory.
}

func (l lowLimit) String() string {
	return fmt.Sprintf("the shell limits %s to %s (ulimit %s)", l.what, l.value, l.flag)
}

func (l lowLimit) advice() string {
	return fmt.Sprintf("run the judge from a new shell, where `ulimit -H %s` shows a higher limit", l.flag)
}

// stopped is the error for a program that this limit stopped.
func (l lowLimit) stopped(spec *Spec) error {
	return hint.Add(fmt.Errorf("%s could not do its work, because %v", filepath.Base(spec.Argv[0]), l), l.advice())
}

var fileTooLarge = []string{"sigxfsz", "efbig", "file size limit exceeded", "file too large"}

// FilledFile reports whether a run seems to have ended because a file could grow no more.
func (u *Usage) FilledFile(l limit.Set) bool {
	return mentions(u.Ending(l)+"\n"+string(u.Stderr), fileTooLarge)
}

func (u ulimits) fileSizeLimit() lowLimit {
	return lowLimit{
		what:   "the size of a file",
		flag:   "-f",
		value:  u.fileSize.String(),
		proofs: fileTooLarge,
	}
}

func (u ulimits) cpuLimit() lowLimit {
	return lowLimit{what: "CPU time", flag: "-t", value: limit.FormatTime(u.cpu), proofs: []string{"sigxcpu"}}
}

func (u ulimits) stackLimit() lowLimit {
	return lowLimit{
		what:  "the stack",
		flag:  "-s",
		value: u.stack.String(),
		signs: []string{
			"segmentation fault", "sigbus", "overflowed its stack", "recursionerror", "stack level too deep",
			"stack-overflow", "stack overflow", "stackoverflowexception",
		},
		requests: []string{"setrlimit", "not allowed to raise maximum limit", "current limit exceeds maximum limit"},
	}
}

func (u ulimits) processLimit() lowLimit {
	return lowLimit{
		what:    "processes and threads",
		flag:    "-u",
		value:   text.Number(u.processes),
		mayHang: true,
		proofs: []string{
			"resource temporarily unavailable", "eagain", "can't start new thread", "unable to create native thread",
			"failed to create new os thread", "pthread_create", "uv_thread_create", "cannot fork",
		},
	}
}

func (u ulimits) openFileLimit() lowLimit {
	return lowLimit{
		what:    "open files",
		flag:    "-n",
		value:   text.Number(u.openFiles),
		proofs:  []string{"too many open files", "emfile", "error 24"},
		mayHang: true,
	}
}

// memoryLimit describes a limit on memory that is reserved, whether or not it
// is used. Runtimes reserve gigabytes, so any such limit may be too low.
func memoryLimit(what, flag string, value, allowed limit.Bytes) lowLimit {
	l := lowLimit{what: what, flag: flag, value: value.String(), mayHang: true, mayCrash: true}
	l.proofs = []string{ // A runtime or a compiler could not even start.
		"could not reserve", "failed to reserve", "failed to map segment", "virtual memory exhausted", "reserveshadowmemoryrange",
		"error occurred during initialization of vm", "insufficient memory for the java runtime", "fatal process oom",
		"fatal process out of memory", "out of memory allocating", "failed to create coreclr",
	}
	if value < allowed {
		l.proofs = append(l.proofs, "cannot allocate memory", "out of memory", "bad_alloc", "\nmemoryerror", "memory allocation of")
	}
	return l
}

// lowerThan lists the limits that are lower than a run of spec may need.
func (u ulimits) lowerThan(spec *Spec) []lowLimit {
	var low []lowLimit
	if u.fileSize < spec.fileSize() {
		low = append(low, u.fileSizeLimit())
	}
	if u.cpu <= spec.Limits.Time {
		low = append(low, u.cpuLimit())
	}
	if u.stack < spec.stack() {
		low = append(low, u.stackLimit())
	}
	if u.addressSpace != unlimited {
		low = append(low, memoryLimit("address space", "-v", u.addressSpace, spec.Limits.Memory))
	}
	if u.data != unlimited {
		low = append(low, memoryLimit("data memory", "-d", u.data, spec.Limits.Memory))
	}
	if u.processes < spareTasks {
		low = append(low, u.processLimit())
	}
	if u.openFiles < MaxFiles {
		low = append(low, u.openFileLimit())
	}
	return low
}

// quotedSource matches a line that a compiler quotes: after its number, above a caret, or below Python's name of its place.
var quotedSource = text.Pattern(`(?m)^[ >]*\d+ \|.*|^.*\n[ \t|~]*\^[~^]*\r?$|^ +File ".*", line \d+\r?\n    .*`)

// blameShell returns an error if a limit of the shell stopped the run for certain,
// and notes in usage one that may have.
func (w *Worker) blameShell(spec *Spec, usage *Usage, stdout *os.File) error {
	if exhausted, ok := w.ulimits.exhausted(spec, usage); ok {
		return exhausted.stopped(spec)
	}
	hung := usage.Stop == StopWall
	crashed := usage.Stop == 0 && usage.crashed()
	if usage.Stop == 0 && !crashed && w.launcher.guarded && len(usage.Stderr) > 0 {
		usage.shellLimit = w.ulimits.behindComplaint(spec, usage.Stderr)
	}
	if !hung && !crashed || usage.overLimit(spec.Limits) {
		return nil
	}
	low := w.ulimits.lowerThan(spec)
	if len(low) == 0 {
		return nil
	}
	shown := fmt.Sprintf("%s\n%s\n%s", usage.Ending(spec.Limits), usage.Stderr, startOf(stdout))
	if !w.launcher.guarded {
		shown = quotedSource().ReplaceAllString(shown, "")
	}
	var notes []string
	for _, l := range low {
		likely := mentions(shown, l.signs) || hung && l.mayHang
		// A compiler, which runs unguarded, does not crash or hang by a fault in the source.
		if mentions(shown, l.proofs) || likely && !w.launcher.guarded {
			return l.stopped(spec)
		}
		askedForMore := w.launcher.guarded && mentions(shown, l.requests)
		if likely || askedForMore || crashed && l.mayCrash {
			notes = append(notes, fmt.Sprintf("%v, which may have caused this failure: %s", l, l.advice()))
		}
	}
	usage.shellLimit = strings.Join(notes, "; ")
	return nil
}

// behindComplaint is the note for a run that ended well, though a limit may have ended one of its threads, or "".
func (u ulimits) behindComplaint(spec *Spec, stderr []byte) string {
	low := u.lowerThan(spec)
	if len(low) == 0 {
		return ""
	}
	shown := strings.ReplaceAll(string(stderr), "RecursionError", "") // in a thread, that is Python's own limit
	for _, l := range low {
		if mentions(shown, l.proofs) || mentions(shown, l.signs) {
			return fmt.Sprintf("%v, which may have caused an error that a program printed: %s", l, l.advice())
		}
	}
	return ""
}

// exhausted returns a limit that the run's own figures show it to have reached.
func (u ulimits) exhausted(spec *Spec, usage *Usage) (lowLimit, bool) {
	// Some runtimes ignore a refused write, and end as if all were well.
	if usage.Output >= u.fileSize && usage.Output <= spec.Limits.Output {
		return u.fileSizeLimit(), true
	}
	// The kernel kills at this limit with a plain SIGKILL, which a compiler's driver reports in words.
	// It counts whole ticks, so on a busy machine the exact time may be well under the limit.
	nearLimit := u.cpu <= spec.Limits.Time && usage.CPU >= u.cpu/2
	if nearLimit && usage.Stop == 0 && usage.crashed() && !usage.overLimit(spec.Limits) {
		kills := []string{"sigkill", "exit code 137", "killed signal", ": killed", "[killed]"}
		return u.cpuLimit(), mentions(usage.Ending(spec.Limits)+"\n"+string(usage.Stderr), kills)
	}
	return lowLimit{}, false
}

// startOf returns the first bytes of a file, and none of a pipe.
func startOf(f *os.File) []byte {
	start := make([]byte, min(fileSize(f), 4*limit.KB))
	n, _ := f.ReadAt(start, 0)
	return start[:n]
}

// explain names the limit of the shell that is behind an error of the judge's own, if one is.
func (u ulimits) explain(spec *Spec, err error) error {
	for _, l := range u.lowerThan(spec) {
		if mentions(err.Error(), l.proofs) {
			return l.caused(err)
		}
	}
	return err
}

func (l lowLimit) caused(err error) error {
	return hint.Add(fmt.Errorf("%w, because %v", err, l), l.advice())
}

func mentions(shown string, phrases []string) bool {
	shown = strings.ToLower(shown)
	for _, phrase := range phrases {
		if strings.Contains(shown, phrase) {
			return true
		}
	}
	return false
}

// ShellLimit is a sentence that names a limit of the judge's shell or machine that may
// have made the run crash, hang or print an error, and how to lift it. It is empty if there is none.
func (u *Usage) ShellLimit() string { return u.shellLimit }
