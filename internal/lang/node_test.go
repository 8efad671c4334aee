package lang

import "testing"

func TestAwaitsAtTop(t *testing.T) {
	for code, want := range map[string]bool{
		"const n = await read()":                             true,
		"for await (const line of lines) {}":                 true,
		"const f = async x => x, y = await f(3)":             true,
		"async function f() {}\n{\n  await f()\n}":           true,
		"async function f<A, B = number>() { await g }":      false,
		"if (x) { await f() }":                               true,
		"async function f() { await g() } await f()":         true,
		"const f = async () => await g()\nawait f()":         true,
		"xs.map(async (x) => await x); await f()":            true,
		"class A { async f() { await g() } }\nawait f()":     true,
		"(async () => { await f(); await g() })()":           false,
		"async function f()\n{\n  g()\n  await g()\n}":       false,
		"const f = async () =>\n  await g()":                 false,
		"const f = async (x) => x\n  ? await g()\n  : 0":     false,
		"async function f(): Promise<{a: 1}> { await g }":    false,
		"class A { async f() {} async g() { await h() } }":   false,
		"x = { async f() {}, async g() { await h() } }":      false,
		"async function f() { a.pop()! / (b / 2); await g }": false,
		"if (!/async (/.test(s)) await f()":                  true,
		"var await = 1; x.await(); '' // await f()":          false,
	} {
		if got := awaitsAtTop(node.Split(Source{Ext: ".js", Text: []byte(code)}).Tokens); got != want {
			t.Errorf("%q: got %v", code, got)
		}
	}
}

func TestAScriptThatMakesItsOwnRequireIsAModule(t *testing.T) {
	for code, want := range map[string]bool{
		"const {createRequire} = await import('module'); const require = createRequire('/'); require('fs')": true,
		"const {createRequire} = require('module'); createRequire('/')('fs')":                               false,
	} {
		if got := isESModule(node.Split(Source{Ext: ".js", Text: []byte(code)})); got != want {
			t.Errorf("%q: got %v", code, got)
		}
	}
}
