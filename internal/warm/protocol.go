package warm

import (
	"encoding/binary"

	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/run"
)

// A runner is an ordinary process under a worker's limits and guards. It writes a reply to
// descriptor 4 when it is ready. For each request that it then reads from descriptor 3, it
// runs the program on its standard input and output, and writes another reply.
// Windows has no such descriptors, so there the variables JUDGE_FD0 to JUDGE_FD4 hold paths to open in their place.
//
// A request is a letter and then the program's arguments, each ended by a zero byte. They take the
// place of as many arguments at the end of the runner's own command. One read gets all of a request.
//
// A reply is two little-endian int32: a wait status, and the peak memory in KB or 0.

// The letters of a request. A runner gets the same one for all its life.
const (
	asItPrefers = 'r'
	pleaseFork  = 'f'
)

// longestRequest is what a pipe keeps in one piece.
const longestRequest = 4096

// spoiled is the status of a run that does not count. The runner cannot be used again.
const spoiled = -1

// The bits of the first reply's status.
const (
	hasFallback = 1 // what spoils this runner may work with pleaseFork
	keepsSeed   = 2 // all its runs share a hash seed, which each new process would draw afresh
)

func encodeRequest(letter byte, args []string) []byte {
	request := []byte{letter}
	for _, arg := range args {
		request = append(request, arg...)
		request = append(request, 0)
	}
	return request
}

// reply is what a runner says of one run.
type reply struct {
	status int32 // as wait gives it
	peak   limit.Bytes
}

func decodeReply(data [8]byte) reply {
	return reply{
		status: int32(binary.LittleEndian.Uint32(data[:4])),
		peak:   limit.Bytes(binary.LittleEndian.Uint32(data[4:])) * limit.KB,
	}
}

func (r reply) usage() run.Usage {
	return run.Usage{Figures: run.Figures{Signal: r.status & 0x7f, Exit: r.status >> 8 & 0xff}}
}
