#!/usr/bin/env node
// Runs the program that this package carries for this system.
const { spawn } = require("node:child_process");
const { chmodSync, existsSync, readdirSync, statSync } = require("node:fs");
const { join } = require("node:path");

/** @param {string} message */
function fail(message) {
  console.error(`loadlint: ${message}`);
  // Status 1 would say that there are findings.
  process.exit(2);
}

const isWindows = process.platform === "win32";
// Windows on Arm runs x64 programs.
const system = isWindows ? "win32-x64" : `${process.platform}-${process.arch}`;
const programs = join(__dirname, "programs");
const program = join(programs, system, isWindows ? "loadlint.exe" : "loadlint");
if (!existsSync(program)) fail(`this package has no program for ${system}, only for ${readdirSync(programs).join(" and ")}`);

try {
  // Some package managers keep the mode only of the files in `bin`.
  if (!isWindows && (statSync(program).mode & 0o111) === 0) chmodSync(program, 0o755);
} catch (error) {
  fail(`cannot run ${program}: ${error}`);
}

const child = spawn(program, process.argv.slice(2), { stdio: "inherit" });
for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"]) {
  // On Windows the console tells the program itself, and a kill would not let it finish a write.
  process.on(signal, () => isWindows || child.kill(signal));
}
child.on("error", (error) => fail(`cannot run ${program}: ${error.message}`));
child.on("exit", (status, signal) => {
  if (signal) {
    process.removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exitCode = status ?? 2;
});
