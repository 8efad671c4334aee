package engine

import (
	"crypto/sha256"
	"encoding/hex"
	"sync"

	"github.com/judge/judge/internal/cache"
)

// answerMemory keeps a reference's answers to the inputs that come again in
// every run. It holds only what a new process printed: a warm run may differ
// from that, and a timing is true of one moment. It is safe for concurrent use.
type answerMemory struct {
	store Store

	mu      sync.Mutex
	key     string
	known   map[string][]byte // by the hash of the input; nil until loaded
	size    int
	changed bool
	owner   *program
}

// mostRemembered bounds the bytes that are kept for one reference.
const mostRemembered = 16 << 20

func rememberedSize(answer []byte) int {
	const overhead = 64
	return len(answer) + overhead
}

// recall returns what was kept for a question.
func (m *answerMemory) recall(reference *program, q question) ([]byte, bool) {
	hash, ok := rememberedAs(reference, q)
	if !ok {
		return nil, false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.isOf(reference) {
		return nil, false
	}
	answer, known := m.known[hash]
	return answer, known
}

// keep remembers an answer, if there is room.
func (m *answerMemory) keep(reference *program, q question, answer []byte) {
	hash, ok := rememberedAs(reference, q)
	if !ok {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.isOf(reference) || m.size+rememberedSize(answer) > mostRemembered {
		return
	}
	m.known[hash] = answer
	m.size += rememberedSize(answer)
	m.changed = true
}

// rememberedAs returns false for a question whose answer is not to be kept.
func rememberedAs(reference *program, q question) (string, bool) {
	input, inMemory := q.input.Loaded()
	if !q.remember || !inMemory || reference.built.Key() == "" {
		return "", false
	}
	sum := sha256.Sum256(input)
	return hex.EncodeToString(sum[:16]), true
}

// isOf binds the memory to the first reference that uses it. Found cases may each name another, whose answers differ.
func (m *answerMemory) isOf(reference *program) bool {
	if m.owner == nil {
		m.load(reference)
	}
	return m.owner == reference
}

func (m *answerMemory) load(reference *program) {
	m.owner = reference
	m.key = cache.Key("cold-answers", reference.built.Key(), reference.files.IO)
	m.known = map[string][]byte{}
	m.store.Load(m.key, &m.known)
	for _, answer := range m.known {
		m.size += rememberedSize(answer)
	}
}

func (m *answerMemory) save() {
	if m.changed {
		m.store.Put(m.key, m.known)
	}
}
