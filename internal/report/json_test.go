package report

import "testing"

func TestJSONHoldsNoControlCharacter(t *testing.T) {
	encoded, err := EncodeJSON("\x1b\u009b2J\x7f é°한")
	if want := `"\u001b\u009b2J\u007f é°한"` + "\n"; err != nil || string(encoded) != want {
		t.Errorf("got %q, %v", encoded, err)
	}
}
