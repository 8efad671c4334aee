// The warm runner for node: each input evaluates the solution afresh, as a
// main module, with new standard streams. See protocol.go for the protocol.
// A run that does what cannot be imitated is spoiled, and left to a new process.
// @ts-check
"use strict";

const { Console } = require("node:console");
const fs = require("node:fs");
const Module = require("node:module");
const path = require("node:path");
const { Readable, Writable } = require("node:stream");
const vm = require("node:vm");
const modules = require("./modules.cjs");

const REQUESTS = process.env.JUDGE_FD3 ? fs.openSync(process.env.JUDGE_FD3, "r") : 3;
const REPLIES = process.env.JUDGE_FD4 ? fs.openSync(process.env.JUDGE_FD4, "r+") : 4;
const TELLS_ERRORS = "JUDGE_TELLS_ERRORS" in process.env;
const SPOILED = -1;
const NEVER_SETTLED = 13; // node's exit code for a top-level await that has nothing left to wait for
const EXIT = Symbol("exit");

const file = process.argv[2];
const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
const isModule = process.execArgv.includes("--experimental-vm-modules");
const main = vm.compileFunction(isModule ? "" : source, ["exports", "require", "module", "__filename", "__dirname"], { filename: file });
const baseRequire = Module.createRequire(file);
const { readSync, writeSync, close, closeSync, fstatSync } = fs;
const { setImmediate: later, clearTimeout: cancelTimer, clearImmediate: cancelImmediate } = globalThis;
const quit = process.exit.bind(process);
const chunk = Buffer.allocUnsafe(1 << 16);

/** The state of one input's run. */
class Run {
  exited = false;
  status = 0;
  spoiled = false;
  /** Whether it was ended in the middle of its code, which goes on for a moment here. */
  interrupted = false;
  /** Whether an ES module still waits at its top level. */
  waiting = false;
  /** @type {number | undefined} the size of the output at the end, if code may run after that */
  finalSize;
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
 * @param {Run} owner the run that the stream was made for
 * @param {Buffer} data
 */
function print(owner, data) {
  if (!owner.exited) {
    for (let at = 0; at < data.length; ) at += writeSync(1, data, at);
  } else if (owner !== run || !owner.interrupted) {
    run.spoiled = true; // A new process might have printed this.
  }
}

/**
 * @param {number} fd
 * @returns {Writable}
 */
function output(fd) {
  const mine = run;
  const stream = new Writable({
    write(data, _encoding, done) {
      if (fd === 1) print(mine, data);
      else if (TELLS_ERRORS && !mine.exited) writeSync(2, data);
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
  process.exitCode = status;
  try {
    for (const listener of listeners) listener(status);
    run.status = Number(process.exitCode ?? 0);
  } catch (thrown) {
    if (thrown !== EXIT) run.status = 1;
  }
  run.exited = true;
  if (run.interrupted || listeners.length > 0) run.finalSize ??= fstatSync(1).size;
  for (const cancel of run.cancels) cancel();
}

/** @param {unknown} thrown */
function crash(thrown) {
  if (thrown === EXIT) return;
  if (process.listenerCount("uncaughtException") > 1) run.spoiled = true; // The solution would handle it, and go on.
  run.interrupted = true;
  if (TELLS_ERRORS && thrown instanceof Error) writeSync(2, `\n${thrown.name}\n`);
  end(1);
}

perRun(process, "stdin", input);
perRun(process, "stdout", () => output(1));
perRun(process, "stderr", () => output(2));
perRun(globalThis, "console", () => new Console({ stdout: process.stdout, stderr: process.stderr }));
process.exit = (code) => {
  run.interrupted = true;
  end(Number(code ?? process.exitCode ?? 0));
  throw EXIT;
};
Object.assign(fs, {
  /** @param {number} fd */
  closeSync: (fd) => (fd > REPLIES ? closeSync(fd) : undefined),
  /**
   * @param {number} fd
   * @param {fs.NoParamCallback} [done]
   */
  close: (fd, done = () => {}) => (fd > REPLIES ? close(fd, done) : later(done, null)),
  /** @param {unknown[]} args */
  writeSync: (...args) => {
    if (run.exited && run.interrupted) throw EXIT;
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
  const saved = new Map((values ? Reflect.ownKeys(owner) : []).map((key) => [key, Reflect.getOwnPropertyDescriptor(owner, key)]));
  const known = new Set(Reflect.ownKeys(owner)); // From node 22 on, looking at one global may add another.
  return () => {
    let restored = true;
    for (const key of Reflect.ownKeys(owner)) {
      if (!known.has(key)) restored = Reflect.deleteProperty(owner, key) && restored;
    }
    for (const [key, was] of saved) {
      if (was?.writable && !Object.is(Reflect.get(owner, key), was.value)) restored = Reflect.defineProperty(owner, key, was) && restored;
    }
    return restored;
  };
}

// All runs share one realm, which keeps compiled code and instanceof working,
// so whatever a run adds to it is taken out again.
const patches =
  /prototype|__proto__|defineProperty|Object\.assign|(?:require\(|from\s*|import\s*)["']\./.test(source) ||
  /\b(?:[A-Z]\w+|process|env|fs)\.\w+\s*(?:\|\||\?\?|\+)?=[^=]/.test(source);
const builtins = [Object, Array, String, Number, BigInt, Map, Set, Function, Boolean];
const shared = patches ? [Math, JSON, fs, process, process.env, ...builtins, ...builtins.map((type) => type.prototype)] : [];
const restorers = [remember(globalThis, patches), ...shared.map((owner) => remember(owner, owner !== process))];

// A module that import() loads is evaluated only once.
const importsModules = /\bimport\s*\(/.test(source);

/** @param {string[]} args */
function start(args) {
  run = new Run();
  run.spoiled = importsModules;
  process.argv.splice(1, Infinity, file, ...args);
  if (isModule) startModule(run);
  else startScript();
}

/** @param {Run} mine */
async function startModule(mine) {
  const loaded = await modules.load(file).catch(() => undefined);
  if (!loaded) {
    mine.spoiled = true;
    return;
  }
  mine.waiting = true;
  await loaded.evaluate().catch(crash);
  mine.waiting = false;
}

function startScript() {
  const module = Object.assign(new Module(file), { id: ".", filename: file });
  /** @param {string} name */
  const load = (name) => baseRequire(name);
  const require = Object.assign(load, { main: module, resolve: baseRequire.resolve, cache: baseRequire.cache });
  main.call(module.exports, module.exports, require, module, file, path.dirname(file));
}

// The event loop running dry is what ends a node program.
function finish() {
  if (!run.exited && process.listenerCount("beforeExit") > 1) run.spoiled = true; // The solution has more to do.
  end(Number(process.exitCode ?? (run.waiting ? NEVER_SETTLED : 0)));
  process.removeAllListeners("beforeExit");
  later(next); // Promises that are still pending settle first.
}

/** @returns {boolean} whether all is as it was before the run */
function reset() {
  process.exitCode = undefined;
  for (const event of ["exit", "beforeExit", "uncaughtException", "uncaughtExceptionMonitor", "unhandledRejection"]) {
    process.removeAllListeners(event);
  }
  process.on("beforeExit", finish).on("uncaughtException", crash);
  for (const name of Object.keys(baseRequire.cache)) delete baseRequire.cache[name];
  return restorers.every((restore) => restore()) && !process.hasUncaughtExceptionCaptureCallback();
}

/** Replies for the last run, and starts the next. */
function next() {
  const printedAfterEnd = run.finalSize !== undefined && run.finalSize !== fstatSync(1).size;
  const clean = reset() && !run.spoiled && !printedAfterEnd;
  chunk.writeInt32LE(clean ? (run.status & 255) << 8 : SPOILED, 0);
  chunk.writeInt32LE(process.resourceUsage().maxRSS, 4);
  writeSync(REPLIES, chunk, 0, 8);
  const size = readSync(REQUESTS, chunk);
  if (size === 0) quit(0);
  start(chunk.toString("utf8", 1, size).split("\0").slice(0, -1));
}

later(next);
