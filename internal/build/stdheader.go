package build

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/judge/judge/internal/text"
)

const standardHeaderNames = `algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv
	chrono cinttypes climits clocale cmath compare complex concepts csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib
	cstring ctime cwchar cwctype deque exception forward_list fstream functional initializer_list iomanip ios iostream
	istream iterator limits list locale map memory mutex new numbers numeric optional ostream queue random ranges ratio
	regex set span sstream stack stdexcept streambuf string string_view thread tuple type_traits typeinfo unordered_map
	unordered_set utility valarray variant vector`

// standardHeaders takes the place of GCC's bits/stdc++.h, which Apple's clang lacks and MinGW 8.1 cannot compile.
func standardHeaders() []byte {
	var header []byte
	for name := range strings.FieldsSeq(standardHeaderNames) {
		header = fmt.Appendf(header, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", name)
	}
	return fmt.Appendf(header, "#include <%s>\n", gnuHeader)
}

const gnuHeader = "judge_gnu.h"

//go:embed judge_gnu.h
var gnuFunctions []byte

func (e *CompileError) isFromClang() bool { return e.says("error generated", "errors generated") }

// lacksGNUFunction reports whether clang may have refused a source for lack of what gnuHeader has.
func lacksGNUFunction(refused *CompileError) bool {
	return refused.says("__gcd", "__lg") && refused.isFromClang()
}

// lacksOldName reports whether clang may have refused a source for a name that the standard removed and GCC still has.
func lacksOldName(refused *CompileError) bool {
	const names = `random_shuffle auto_ptr unary_function binary_function bind1st bind2nd ptr_fun mem_fun not1 not2 result_of`
	return refused.says(strings.Fields(names)...) && refused.isFromClang()
}

// oldNameFlags make libc++ declare those names.
func oldNameFlags() []string {
	const parts = `17_REMOVED_RANDOM_SHUFFLE 17_REMOVED_AUTO_PTR 17_REMOVED_UNARY_BINARY_FUNCTION 17_REMOVED_BINDERS
		20_REMOVED_NEGATORS 20_REMOVED_BINDER_TYPEDEFS 20_REMOVED_TYPE_TRAITS`
	var flags []string
	for part := range strings.FieldsSeq(parts) {
		flags = append(flags, "-D_LIBCPP_ENABLE_CXX"+part)
	}
	return flags
}

// extensionErrors matches how clang misses the parts of GCC's library that the judge does not supply.
var extensionErrors = text.Pattern(`'((?:ext|tr2)/[\w/.]+|bits/extc\+\+\.h)' file not found|no member named '(_Find_first|_Find_next)'`)

// lackedExtension names such a part, as a policy-based container is, or returns "".
func lackedExtension(refused *CompileError) string {
	match := extensionErrors().FindStringSubmatch(refused.Output)
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

var filesystemError = text.Pattern(`bits[/\\]fs_path\.h:\d+:\d+: error`)

// hasBrokenFilesystem recognises MinGW 8.1, whose bits/stdc++.h includes a <filesystem> that fails in C++17.
func (g *gccRun) hasBrokenFilesystem(refused *CompileError) bool {
	return filesystemError().MatchString(refused.Output) && !g.program.stage.Source.Tokens.Contains("filesystem")
}
