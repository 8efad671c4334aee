// Makes node look to a solution as it does on a judge, which runs Linux. Node loads it first where that differs.
// @ts-check
"use strict";

const fs = require("node:fs");

/** @type {Map<unknown, number>} */
const descriptors = new Map([
  ["./dev/stdin", 0],
  ["dev/stdin", 0],
]);

/**
 * Replaces a function whose first argument is a path, for the paths in descriptors alone.
 * @param {object} owner
 * @param {string} name
 * @param {(original: Function, fd: number, rest: any[]) => unknown} onDescriptor
 */
function redirect(owner, name, onDescriptor) {
  const original = Reflect.get(owner, name);
  /**
   * @param {unknown} path
   * @param {unknown[]} rest
   */
  const replacement = (path, ...rest) => {
    const fd = descriptors.get(path);
    return fd === undefined ? original(path, ...rest) : onDescriptor(original, fd, rest);
  };
  Reflect.set(owner, name, Object.assign(replacement, original));
}

function addDevices() {
  for (const name of ["readFileSync", "readFile", "writeFileSync", "writeFile", "appendFileSync", "appendFile"]) {
    redirect(fs, name, (original, fd, rest) => original(fd, ...rest));
  }
  redirect(fs, "openSync", (_original, fd) => fd);
  redirect(fs, "open", (_original, fd, rest) => process.nextTick(rest[rest.length - 1], null, fd)); // Streams use it too.
  redirect(fs, "statSync", (_original, fd, rest) => fs.fstatSync(fd, ...rest));
  redirect(fs, "existsSync", () => true);
  redirect(fs.promises, "readFile", async (_original, fd, rest) => fs.readFileSync(fd, ...rest));
}

// Many solutions read input.txt unless the platform is Linux.
function poseAsLinux() {
  for (const name of ["child_process", "net", "os", "readline", "tty"]) require(name); // These look at it as they load.
  Object.defineProperty(process, "platform", { value: "linux" });
}

if (process.platform === "win32") {
  descriptors.set("/dev/stdin", 0).set("/dev/stdout", 1).set("/dev/stderr", 2);
  Object.defineProperty(require("node:os"), "EOL", { value: "\n" }); // Solutions split their input at it.
}
addDevices();
if (process.env.JUDGE_POSE_AS_LINUX) poseAsLinux();
