#!/usr/bin/env node
/** Starts the worker threads first, so that they boot while this thread loads and runs the compiler. */
import { sharedPool } from "../node/pool.ts";

const args = process.argv.slice(2);
const mentions = (pattern: RegExp): boolean => pattern.test(args.join(" "));

if (args[0] === "render" && !mentions(/--backend[ =]gpu/)) {
  const pool = sharedPool();
  pool.warm(mentions(/--threads/) ? 1 : pool.size, !mentions(/--backend[ =]wasm/));
}

const { runCommandLine } = await import("./program.ts");
await runCommandLine(args);
