package engine

import "testing"

func TestWhichRemarksMayBeErrors(t *testing.T) {
	const inGo = "var expected int\nif err != nil { fmt.Println(err) }\n"
	for _, row := range []struct {
		line, source string
		want         bool
	}{
		{"expected integer", inGo, true},
		{"expected integer.", "if err!=nil {}", true},
		{"EOF", inGo, true},
		{"duplicate vertex", "throw string(\"duplicate vertex\");\ncatch (const string& s) { cerr << s; }", true},
		{"duplicate vertex", "throw \"duplicate vertex\";\ncatch (const char *s) { cerr << s; }", true},
		{"7", "print(sys.exception())", true},
		{"read: Success", `fprintf(stderr, "read: %s\n", strerror(errno));`, true},
		{"fscanf: Success", `perror("fscanf"); puts("OK: Success"); printf("%d: Success", n);`, true},
		{"json: cannot unmarshal number 6.5 into Go value of type int", inGo, true},
		{`cannot parse "x" as "15"`, inGo, true},
		{"3 numbers, want 1", inGo + `fmt.Errorf("%d numbers, want 1", n)`, true},
		{"number too large to fit in target type", `parse().unwrap_or_else(|e| eprintln!("{e}"))`, true},
		{`For input string: "x"`, "System.err.println(e.getLocalizedMessage());", true},
		{"Success", `perror("fopen"); puts("Success");`, false},
		{"case 8: Success", `perror("fopen"); printf("case %d: Success", n);`, false},
		{"winner: Alice", inGo + `fmt.Println("winner:", name)`, false},
		{"winner is Alice", inGo + `fmt.Printf("winner is %s", name)`, false},
		{"Alice wins", inGo + `fmt.Println(name, "wins")`, false},
		{"expected integer", "package main", false},
	} {
		var said remarks
		if got := said.isOdd(row.line, []byte(row.source)); got != row.want {
			t.Errorf("%q from %q: got %v", row.line, row.source, got)
		}
	}
}

func TestWhichTracesShowTheEndOfInput(t *testing.T) {
	const handling = "EOFError: EOF when reading a line\n\nDuring handling of the above exception, another exception occurred:\n"
	for printed, want := range map[string]bool{
		"EOFError: EOF when reading a line":                                            true,
		handling + "    sys.exit(0)\nSystemExit: 0":                                    true,
		handling + "    raise Done()\nDone":                                            true,
		handling + "    a[3]\nIndexError: list index out of range":                     false,
		handling + "    raise ValueError('too few')\nValueError: few":                  false,
		handling + "    raise Done('no more')  # end\nDone: no more":                   true,
		handling + "    except EOFError: solve()\nZeroDivisionError: division by zero": false,
		handling + "    raise ValueError\nValueError":                                  false,
		"AssertionError: EOF reached":                                                  true,
		"AssertionError: EOF expected":                                                 false,
		handling + "Exception: no path found":                                          false,
		"AssertionError: EOF not reached":                                              false,
		"AssertionError: EOF":                                                          true,
		"AssertionError: extra data before EOF":                                        false,
		"java.lang.IllegalStateException: Expected EOF":                                false,
		"panic: unexpected EOF":                                                        true,
	} {
		if got := namesEndOfInput(printed); got != want {
			t.Errorf("%q: got %v", printed, got)
		}
	}
}
