// Package blob holds an input or an output that may be too large to keep in memory.
package blob

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"

	"github.com/judge/judge/internal/disk"
	"github.com/judge/judge/internal/limit"
	"github.com/judge/judge/internal/text"
)

const (
	// Small is the size up to which data is read whole rather than streamed.
	Small = 1 << 20
	// MaxInMemory bounds data that has to be held whole, to validate or shrink it.
	MaxInMemory = 256 * limit.MB
	// MaxFile bounds a streamed input or answer.
	MaxFile = limit.GB
)

// Blob is bytes in memory or a way to read them again. The zero Blob is empty.
type Blob struct {
	data []byte
	open func() (io.ReadCloser, error)
	size int64

	saved *Blob // what it was decoded from, if anything
}

// Of wraps b, which must not change afterwards.
func Of(b []byte) Blob { return Blob{data: b, size: int64(len(b))} }

// Stream is a Blob that open yields afresh on each use.
func Stream(size int64, open func() (io.ReadCloser, error)) Blob {
	return Blob{open: open, size: size}
}

// File streams the file at path, byte for byte.
func File(path string) (Blob, error) {
	size, err := disk.Measure(path, MaxFile)
	return Stream(size, func() (io.ReadCloser, error) { return os.Open(path) }), err
}

// Decoded is b read as text: UTF-8 with LF, however it was saved.
func (b Blob) Decoded() Blob {
	decoded := Stream(b.size, b.openDecoded)
	decoded.saved = &b
	return decoded
}

// Readings is text.Readings for a Blob that Decoded made, and nil for any other.
func (b Blob) Readings() (readings []Blob) {
	if b.saved == nil || b.size > Small && b.saved.isUTF8() {
		return nil
	}
	raw, _ := b.saved.Bytes() // what cannot be read or held has no other reading
	for _, reading := range text.Readings(raw) {
		readings = append(readings, Of(reading))
	}
	return readings
}

func (b Blob) isUTF8() bool {
	r, err := b.Open()
	if err != nil {
		return false
	}
	defer r.Close()
	return text.IsUTF8(r)
}

// Unguessed is b with its own bytes in place of any guess at their encoding. Stored so, it keeps all its Readings.
func (b Blob) Unguessed() Blob {
	if readings := b.Readings(); readings != nil {
		return readings[0]
	}
	return b
}

func (b Blob) openDecoded() (io.ReadCloser, error) {
	if b.size <= Small {
		raw, err := b.Bytes()
		if err != nil {
			return nil, err
		}
		return Of(text.Decode(raw)).Open()
	}
	raw, err := b.Open()
	if err != nil {
		return nil, err
	}
	return readCloser{Reader: text.NewDecoder(raw), Closer: raw}, nil
}

type readCloser struct {
	io.Reader
	io.Closer
}

// Size is the length as stored, before any decoding.
func (b Blob) Size() int64 { return b.size }

// Loaded returns the bytes if they are in memory already.
func (b Blob) Loaded() ([]byte, bool) { return b.data, b.open == nil }

// Open starts a read from the beginning.
func (b Blob) Open() (io.ReadCloser, error) {
	if b.open == nil {
		return io.NopCloser(bytes.NewReader(b.data)), nil
	}
	return b.open()
}

// WriteTo copies the whole of b to w.
func (b Blob) WriteTo(w io.Writer) (int64, error) {
	if b.open == nil {
		n, err := w.Write(b.data)
		return int64(n), err
	}
	r, err := b.open()
	if err != nil {
		return 0, err
	}
	defer r.Close()
	return io.Copy(w, r)
}

// Slice returns up to n bytes from offset on.
func (b Blob) Slice(offset, n int64) ([]byte, error) {
	if b.open == nil {
		return b.data[min(offset, b.size):min(offset+n, b.size)], nil
	}
	r, err := b.open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	_, err = io.CopyN(io.Discard, r, offset)
	if err != nil && err != io.EOF {
		return nil, err
	}
	buf := bytes.NewBuffer(make([]byte, 0, min(n, b.size)+bytes.MinRead))
	_, err = buf.ReadFrom(io.LimitReader(r, n))
	return buf.Bytes(), err
}

// Bytes returns the whole of b, which callers must not change.
func (b Blob) Bytes() ([]byte, error) {
	if b.open != nil && b.size > int64(MaxInMemory) {
		return nil, fmt.Errorf("%v of data is more than the %v that can be held in memory", limit.Bytes(b.size), MaxInMemory)
	}
	// Decoding CP949 makes a text longer than its Size.
	return b.Slice(0, 2*int64(MaxInMemory))
}

// Load brings a small Blob into memory and leaves a large one as it is.
func (b Blob) Load() (Blob, error) {
	if b.size > Small {
		return b, nil
	}
	data, err := b.Bytes()
	return Of(data), err
}

// Digest identifies the content of b. White space at line ends counts only in a large stream.
func (b Blob) Digest() (string, error) { return b.digestAfter(text.Tidy) }

// InputDigest is Digest for an input, where a space may be the very trap. It forgives only a missing final newline.
func (b Blob) InputDigest() (string, error) {
	return b.digestAfter(func(data []byte) []byte { return []byte(text.EndLine(string(data))) })
}

func (b Blob) digestAfter(tidy func([]byte) []byte) (string, error) {
	b, err := b.Load()
	if err != nil {
		return "", err
	}
	data, loaded := b.Loaded()
	if loaded {
		b = Of(tidy(data))
	}
	hash := sha256.New()
	_, err = b.WriteTo(hash)
	return string(hash.Sum(nil)), err
}
