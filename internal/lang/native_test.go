package lang

import "testing"

func TestReplacesOnlyPlainDelete(t *testing.T) {
	for code, want := range map[string]bool{
		"void operator delete(void*) {}":                                                  true,
		"void operator delete[](void*) {}":                                                true,
		"void operator delete(void*) {} void operator delete(void*, const nothrow_t&) {}": true,
		"void operator delete(void*, std::size_t) {}":                                     false,
		"void operator delete(void*) {} void operator delete[](void*, size_t) {}":         true,
		"int main() { delete p; }":                                                        false,
	} {
		if got := ReplacesOnlyPlainDelete(native.Split(Source{Ext: ".cpp", Text: []byte(code)})); got != want {
			t.Errorf("%q: got %t", code, got)
		}
	}
}
