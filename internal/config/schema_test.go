package config

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/hint"
	"github.com/judge/judge/internal/testenv"
)

// schemaCheck runs one kind of file through both its schema and its loader.
type schemaCheck struct {
	*testing.T
	kind   string
	schema *jsonschema.Schema
	dir    string // holds x.py
}

func newSchemaCheck(t *testing.T, kind string) schemaCheck {
	schema, err := jsonschema.NewCompiler().Compile("../../schemas/" + kind + ".schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schemaCheck{T: t, kind: kind, schema: schema, dir: testenv.Write(t, map[string]string{"x.py": ""})}
}

func (c schemaCheck) errors(content string) (bySchema, byLoader error) {
	var value any
	if err := yaml.Unmarshal([]byte(content), &value); err != nil {
		c.Fatal(err)
	}
	return c.schema.Validate(value), load(c.kind, filepath.Join(c.dir, "f.yaml"), content)
}

func (c schemaCheck) bothAccept(contents ...string) {
	for _, content := range contents {
		if bySchema, byLoader := c.errors(content); bySchema != nil || byLoader != nil {
			c.Errorf("%q must be accepted\nschema: %v\nloader: %v", content, bySchema, byLoader)
		}
	}
}

func (c schemaCheck) bothRefuse(contents ...string) {
	for _, content := range contents {
		if bySchema, byLoader := c.errors(content); bySchema == nil || byLoader == nil {
			c.Errorf("%q must be refused\nschema: %v\nloader: %v", content, bySchema, byLoader)
		}
	}
}

// sameKeys compares the keys of a part of the schema with those that the
// loader lists for a key that is like none of them, put in place of KEY.
func (c schemaCheck) sameKeys(part *jsonschema.Schema, content string) {
	want := "use one of: " + strings.Join(slices.Sorted(maps.Keys(part.Properties)), ", ")
	err := load(c.kind, "f.yaml", strings.Replace(content, "KEY", "zzzzzzzzz: 1", 1))
	if got := hint.List(err); !slices.Equal(got, []string{want}) {
		c.Errorf("in %s, the schema says %q, and the loader %q", content, want, got)
	}
}

func repoFile(t *testing.T, path string) string {
	data, err := os.ReadFile("../../" + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const everyFormOfCase = `cases:
- {name: a, input: 1, output: no}
- {input_file: x.py, output_file: x.py}
- {input: 1, found_with: {checker: tokens, interactor: gone.py, needs_package: false, sample_hashes: ["0a"]}}
- generate: {family: a, size: max, seed: 7, count: 3}
`

func TestSchemaOfSettings(t *testing.T) {
	c := newSchemaCheck(t, "judge")
	c.bothAccept("", "testlib: x\ncollections: [~/a]\nlanguages: {x: {run: x, extra_time: 0}}", repoFile(t, "judge.yaml"))
	c.bothAccept("version: 1.0", "limits: null", "languages: ~", "sites: null", "languages: {cpp: {env: null}}")
	c.bothRefuse("version: 2", "time_scale: 0", "limits: {time: 2}", "limits: {memory: 256}",
		"languages: {cpp: {runtime: x}}", "languages: []")
	c.sameKeys(c.schema, "{KEY}")
	c.sameKeys(c.schema.Properties["limits"], "limits: {KEY}")
	c.sameKeys(c.schema.Properties["languages"].AdditionalProperties.(*jsonschema.Schema), "languages: {cpp: {KEY}}")

	c.bothAccept("site: x\nsites: {x: {languages: {y: {flags: -g, extra_time: 1s}}}}\nlanguages: {y: {compile: 'y {source}', run: y}}")
	c.bothRefuse("sites: {x: {checker: x.py}}", "sites: {x: {ids: [{url: a}]}}", "sites: {x: {defines: [A=1]}}", "site: [boj]")
	oneSite := c.schema.Properties["sites"].AdditionalProperties.(*jsonschema.Schema)
	c.sameKeys(oneSite, "sites: {x: {KEY}}")
	c.sameKeys(oneSite.Properties["ids"].Items2020, "sites: {x: {ids: [{KEY}]}}")
	c.sameKeys(oneSite.Properties["languages"].AdditionalProperties.(*jsonschema.Schema), "sites: {x: {languages: {cpp: {KEY}}}}")
}

func TestSchemaOfCases(t *testing.T) {
	c := newSchemaCheck(t, "cases")
	c.bothAccept(everyFormOfCase, "cases: null", repoFile(t, "cases/14500.yaml"))
	c.bothRefuse("cases: {}", "cases: [{}]", "cases: [{input: [1]}]", "cases: [{input: 1, input_file: x.py}]",
		"cases: [{generate: {}, output: 1}]", "cases: [{generate: {count: 0}}]")
	c.sameKeys(c.schema, "{KEY}")
	c.sameKeysOfCases()
}

func (c schemaCheck) sameKeysOfCases() {
	oneCase := c.schema.Properties["cases"].Items2020
	c.sameKeys(oneCase, "cases: [{KEY}]")
	c.sameKeys(oneCase.Properties["found_with"], "cases: [{found_with: {KEY}}]")
	c.sameKeys(oneCase.Properties["generate"], "cases: [{generate: {KEY}}]")
}

func TestSchemaOfProblems(t *testing.T) {
	const programs = "reference: x.py\nvalidator: kattis:x.py\ninteractor: x.py\nchecker: tokens\ngenerators: [x.py]"
	c := newSchemaCheck(t, "problem")
	c.bothAccept(ProblemTemplate("x"), everyFormOfCase+"url: u\ninteractive: true\n"+programs)
	c.bothAccept("interactive: True", "interactive: FALSE")
	c.bothAccept("site: usaco\nextra_time: false\nio: {input: cow.in, output: cow.out}")
	c.bothRefuse("io: {input: ../cow.in}", "io: {output: ..}", "io: cow.in", "extra_time: 2s")
	c.sameKeys(c.schema.Properties["io"], "io: {KEY}")
	c.bothRefuse("interactive: 1", "reference: [x.py]", "limits: 2s")
	c.sameKeys(c.schema, "{KEY}")
	c.sameKeysOfCases()
}

// agree puts each value in place of VALUE, and returns how many the loader accepted.
func (c schemaCheck) agree(template string, values []string) (accepted int) {
	for _, value := range values {
		content := strings.Replace(template, "VALUE", value, 1)
		bySchema, byLoader := c.errors(content)
		if (bySchema == nil) != (byLoader == nil) {
			c.Errorf("%s\nschema: %v\nloader: %v", content, bySchema, byLoader)
		}
		if byLoader == nil {
			accepted++
		}
	}
	return accepted
}

// amounts pairs every number with every unit, with and without a space.
func amounts(numbers, units string) []string {
	values := strings.Fields(numbers)
	for number := range strings.FieldsSeq(numbers) {
		for unit := range strings.FieldsSeq(units) {
			values = append(values, number+unit, number+" "+unit)
		}
	}
	return values
}

func TestSchemasAndLoaderAgreeOnAmounts(t *testing.T) {
	testenv.SkipEveryday(t)
	const numbers = "0 0.0 1 02 1.5 .5 2. +3 -1 1e3 1,5 "
	times := amounts(numbers+"24 24.5 25 1440 1441 86400 86401 86400000 86400001", "us µs US ms MS s S sec Seconds secs m M min MIN h H d")
	times = append(times, "1m30s", "1m 30s", "1min30s", "0m0s", "1h0.5m", "1000ns", "s", `" 2s "`, `"0"`, `""`)
	sizes := amounts(numbers+"1024 1024.5 1025 1048576 1048577", "B b k KB kib M mb MiB Mi g GB GiB TB bytes")
	sizes = append(sizes, "MB", "1GB5MB", `" 1MB "`, `"0"`, `""`)
	counts := strings.Fields(`min max Max 0 20 2e5 1E3 1e+3 1.5e3 1.5 -1 1e15 1e16 1.2.3 "20" exact-20 exact-2e5 exact-1.5 exact- exact-max`)

	settings := newSchemaCheck(t, "judge")
	problems := newSchemaCheck(t, "problem")
	cases := newSchemaCheck(t, "cases")
	for what, accepted := range map[string]int{
		"time":           settings.agree("limits:\n  time: VALUE", times),
		"memory":         settings.agree("limits:\n  memory: VALUE", sizes),
		"cache_size":     settings.agree("cache_size: VALUE", sizes),
		"extra_time":     settings.agree("languages:\n  cpp:\n    extra_time: VALUE", times),
		"extra_memory":   settings.agree("languages:\n  cpp:\n    extra_memory: VALUE", sizes),
		"problem time":   problems.agree("limits:\n  time: VALUE", times),
		"problem output": problems.agree("limits:\n  output: VALUE", sizes),
		"problem size":   problems.agree("cases: [{generate: {size: VALUE}}]", counts),
		"case size":      cases.agree("cases: [{generate: {size: VALUE}}]", counts),
	} {
		if accepted < 10 {
			t.Errorf("%s: only %d values were accepted", what, accepted)
		}
	}
	settings.bothAccept("limits: {time: 2S}", "limits: {time: 500us}")
	settings.bothRefuse("limits: {time: 0s}", "limits: {time: 1 h}")
}

func TestSchemasAndLoaderAgreeOnMerges(t *testing.T) {
	settings := newSchemaCheck(t, "judge")
	settings.bothAccept("languages:\n  a: &a {run: a}\n  b: {<<: *a, time_factor: 2}", "<<: {limits: {<<: [{time: 1s}, {time: never}]}}")
	settings.bothRefuse("<<: {zzz: 1}", `"<<": {time_scale: 2}`)
	cases := newSchemaCheck(t, "cases")
	cases.bothAccept("cases: [&a {input: 1, output: 2}, {<<: *a, output: 3}]")
	cases.bothRefuse("cases: [&a {input: 1}, {<<: *a, input_file: x.py}]")
}
