package lang

import (
	"path/filepath"
	"slices"

	"github.com/judge/judge/internal/disk"
)

// UnusedHelperNotes names a Java class of the user's that the source seems to use, but that was not compiled into
// a folder of classes. The JDK's class of that name has then been used.
func (s *Stage) UnusedHelperNotes(classes string) []string {
	if s.Source.Ext != ".java" || len(s.Modules) == 0 || !disk.IsDir(classes) {
		return nil
	}
	tokens := s.Source.Tokens
	own := outlineJVM(s.Source)
	for _, module := range s.Modules {
		name := disk.Stem(module.Abs)
		isNamed := func(class *jvmClass) bool { return class.name == name }
		helper := outlineJVM(module)
		isHelper := helper.pkg == "" && slices.ContainsFunc(helper.classes, isNamed) && !module.Tokens.Contains("void", "main", "(")
		isUsed := tokens.Contains("new", name) || tokens.Contains(name, ".")
		isOther := tokens.Contains(".", name) || slices.ContainsFunc(own.classes, isNamed)
		if own.pkg == "" && isHelper && isUsed && !isOther && !disk.IsFile(filepath.Join(classes, name+".class")) {
			return []string{module.Path + " was not used, since " + s.Source.Path + " compiles without it, as on a real judge; to use it, rename that class"}
		}
	}
	return nil
}
