//go:build linux || darwin

package run

import (
	"encoding/binary"
	"encoding/json"
	"runtime"
	"unsafe"
)

// The judge and a helper talk over a socket, which is the helper's standard input.
//
// The helper starts by sending its greeting, which names its protocol.
// A request is a uint32 length and a sentSpec in JSON, with the program's files
// attached. A length of 0, with no files, cancels the run. A reply is a
// replyHeader, then stderr or, if Failed, why the program did not start.
const (
	helperName = "judge-helper" // its argv[0]
	judgeFD    = 0
	lengthSize = 4

	// protocol is raised with every change to the arguments, to a Spec, to a
	// replyHeader, or to what they mean. The greeting keeps its form.
	protocol = "7"
	greeting = helperName + " " + protocol + " " + runtime.GOARCH + "\n"

	// helperFlag is a helper's first argument, before its folder and whether it is guarded.
	// A program that is no helper of ours is likely to refuse it and exit at once.
	helperFlag = "--judge-helper"
)

// sentSpec is a Spec with its text as bytes. A path or a variable need not be UTF-8, and JSON would change such a string.
type sentSpec struct {
	Spec
	Argv, Env [][]byte
	Dir       []byte
}

func convertEach[To, From string | []byte](list []From) []To {
	var converted []To
	for _, item := range list {
		converted = append(converted, To(item))
	}
	return converted
}

func decodeSpec(body []byte) (Spec, error) {
	var sent sentSpec
	err := json.Unmarshal(body, &sent)
	spec := sent.Spec
	spec.Argv = convertEach[string](sent.Argv)
	spec.Env = convertEach[string](sent.Env)
	spec.Dir = string(sent.Dir)
	return spec, err
}

func encodeRequest(spec *Spec) ([]byte, error) {
	body, err := json.Marshal(sentSpec{
		Spec: *spec,
		Argv: convertEach[[]byte](spec.Argv),
		Env:  convertEach[[]byte](spec.Env),
		Dir:  []byte(spec.Dir),
	})
	if err != nil {
		return nil, err
	}
	request := binary.LittleEndian.AppendUint32(nil, uint32(len(body)))
	return append(request, body...), nil
}

func cancelRequest() []byte { return make([]byte, lengthSize) }

type replyHeader struct {
	Figures
	Failed bool
	Retire bool // The helper is to be replaced before the next run.
	Length uint32
}

// bytes is the header as it lies in memory, which is the same at both ends.
// Reflection would cost the helper more pages than all the rest of a run.
func (h *replyHeader) bytes() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(h)), unsafe.Sizeof(*h))
}
