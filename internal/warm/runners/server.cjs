// The warm runner for node: each input evaluates the solution afresh, as a
// main module, with new standard streams. See warm.go for the protocol.
// @ts-check
"use strict";

const { Console } = require("node:console");
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { Readable, Writable } = require("node:stream");
const vm = require("node:vm");

const REQUESTS = 3;
const REPLIES = 4;
const SPOILED = -1;
const EXIT = Symbol("exit");

const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const main = vm.compileFunction(source, ["exports", "require", "module", "__filename", "__dirname"], { filename: file });
const baseRequire = Module.createRequire(file);
const { readSync, writeSync, closeSync } = fs;
const { setImmediate: later, clearTimeout: cancelTimer, clearImmediate: cancelImmediate } = globalThis;
const quit = process.exit.bind(process);
const chunk = Buffer.allocUnsafe(1 << 16);
process.argv.splice(1, 1);

/** The state of one input's run. */
class Run {
  exited = false;
  status = 0;
  /** @type {Array<() => void>} */
  cancels = [];
  /** @type {Map<string, unknown>} */
  made = new Map();
}
let run = new Run();

/**
 * Defines a property that is made anew, on first use, in each run.
 * @param {object} owner
 * @param {string} name
 * @param {() => unknown} make
 */
function perRun(owner, name, make) {
  Object.defineProperty(owner, name, {
    configurable: true,
    get: () => (run.made.has(name) ? run.made : run.made.set(name, make())).get(name),
    set(value) {
      run.made.set(name, value);
    },
  });
}

/**
 * @param {number} fd
 * @returns {Writable}
 */
function output(fd) {
  const mine = run;
  const stream = new Writable({
    write(data, _encoding, done) {
      for (let at = 0; fd === 1 && !mine.exited && at < data.length; ) at += writeSync(fd, data, at);
      done();
    },
  });
  return Object.assign(stream, { fd });
}

/** @returns {Readable} */
function input() {
  const mine = run;
  const stream = new Readable({
    read() {
      // A real standard input never answers within the same tick.
      later(() => {
        if (mine.exited) return;
        const n = readSync(0, chunk);
        this.push(n > 0 ? Buffer.from(chunk.subarray(0, n)) : null);
      });
    },
  });
  return Object.assign(stream, { fd: 0 });
}

/** @param {number} status */
function end(status) {
  if (run.exited) return;
  const listeners = process.listeners("exit");
  process.removeAllListeners("exit");
  run.status = status;
  try {
    for (const listener of listeners) listener(status);
  } catch (thrown) {
    if (thrown !== EXIT) run.status = 1;
  }
  run.exited = true;
  for (const cancel of run.cancels) cancel();
}

/** @param {unknown} thrown */
function crash(thrown) {
  if (thrown !== EXIT) end(1);
}

perRun(process, "stdin", input);
perRun(process, "stdout", () => output(1));
perRun(process, "stderr", () => output(2));
perRun(globalThis, "console", () => new Console({ stdout: process.stdout, stderr: process.stderr }));
process.exit = (code) => {
  end(Number(code ?? process.exitCode ?? 0));
  throw EXIT;
};
Object.assign(fs, {
  /** @param {number} fd */
  closeSync: (fd) => (fd > REPLIES ? closeSync(fd) : undefined),
  /** @param {unknown[]} args */
  writeSync: (...args) => {
    if (run.exited) throw EXIT;
    return Reflect.apply(writeSync, fs, args);
  },
});
for (const name of ["setTimeout", "setInterval", "setImmediate"]) {
  const start = Reflect.get(globalThis, name);
  /** @param {unknown[]} args */
  const tracked = (...args) => {
    if (run.exited) throw EXIT;
    const timer = start(...args);
    run.cancels.push(() => (name === "setImmediate" ? cancelImmediate(timer) : cancelTimer(timer)));
    return timer;
  };
  Reflect.set(globalThis, name, tracked);
}

/**
 * Returns a function that undoes later changes to an object's own properties.
 * @param {object} owner
 * @param {boolean} values whether changed values matter too, or only additions
 * @returns {() => boolean}
 */
function remember(owner, values) {
  const saved = new Map(Reflect.ownKeys(owner).map((key) => [key, Reflect.getOwnPropertyDescriptor(owner, key)]));
  return () => {
    let restored = true;
    for (const key of Reflect.ownKeys(owner)) {
      if (!saved.has(key)) restored = Reflect.deleteProperty(owner, key) && restored;
    }
    for (const [key, was] of values ? saved : []) {
      if (was?.writable && !Object.is(Reflect.get(owner, key), was.value)) restored = Reflect.defineProperty(owner, key, was) && restored;
    }
    return restored;
  };
}

// All runs share one realm, which keeps compiled code and instanceof working,
// so whatever a run adds to it is taken out again.
const patches = /prototype|__proto__|defineProperty|Object\.assign|require\(["']\.|\b(?:[A-Z]\w+|process|fs)\.\w+\s*(?:\|\||\?\?|\+)?=[^=]/.test(source);
const builtins = [Object, Array, String, Number, BigInt, Map, Set, Function, Boolean];
const shared = patches ? [Math, JSON, fs, process, ...builtins, ...builtins.map((type) => type.prototype)] : [];
const restorers = [remember(globalThis, patches), ...shared.map((owner) => remember(owner, owner !== process))];

function start() {
  run = new Run();
  const module = Object.assign(new Module(file), { id: ".", filename: file });
  /** @param {string} name */
  const load = (name) => baseRequire(name);
  const require = Object.assign(load, { main: module, resolve: baseRequire.resolve, cache: baseRequire.cache });
  main.call(module.exports, module.exports, require, module, file, path.dirname(file));
}

// The event loop running dry is what ends a node program.
function next() {
  end(Number(process.exitCode ?? 0));
  process.exitCode = undefined;
  for (const event of ["beforeExit", "uncaughtException", "unhandledRejection"]) process.removeAllListeners(event);
  process.on("beforeExit", next).on("uncaughtException", crash);
  for (const name of Object.keys(baseRequire.cache)) delete baseRequire.cache[name];
  const clean = restorers.every((restore) => restore());
  chunk.writeInt32LE(clean ? (run.status & 255) << 8 : SPOILED, 0);
  chunk.writeInt32LE(0, 4);
  writeSync(REPLIES, chunk, 0, 8);
  if (readSync(REQUESTS, chunk, 0, 1, null) === 0) quit(0);
  later(start);
}

next();
